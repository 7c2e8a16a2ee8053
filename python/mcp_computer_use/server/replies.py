"""A result as a tool's reply, and a picture as a resource."""

import base64

from mcp import MCPError, types

from ..model.errors import ComputerError
from ..model.patterns import is_on_a_page
from ..model.render import render
from ..model.results import CAPTURE_URI, LIVE_URI, Result
from ..model.surface import BROWSER
from ..session.session import Session
from ..surfaces.pixels.store import Store

RESULT_KEY = "mcp-computer-use/result"
CAPTURES = types.ResourceTemplate(
    uri_template=CAPTURE_URI + "{capture}",
    name="capture",
    description="A stored picture",
    mime_type="image/png",
)
_KNOWS_LINKS = "2025-06-18"


def reply(result: Result, protocol_version: str) -> types.CallToolResult:
    content: list[types.ContentBlock] = [types.TextContent(text=render(result))]
    for picture in filter(None, (each.screenshot for each in [result, *result.steps])):
        # Never both: some hosts read the link too, and give the model the picture twice.
        if picture.inline:
            content.append(
                types.ImageContent(data=base64.b64encode(picture.png).decode(), mime_type="image/png")
            )
        elif protocol_version >= _KNOWS_LINKS:
            link = types.ResourceLink(
                uri=picture.uri, name=picture.ref, mime_type="image/png", size=len(picture.png)
            )
            content.append(link)
    content += [
        types.ImageContent(data=base64.b64encode(image.data).decode(), mime_type=image.mime_type)
        for image in result.images
    ]
    return types.CallToolResult(
        content=content,
        is_error=result.error is not None,
        _meta={RESULT_KEY: {"version": 1, **result.model_dump(mode="json", exclude_defaults=True)}},
    )


def list_captures(store: Store) -> types.ListResourcesResult:
    return types.ListResourcesResult(
        resources=[
            types.Resource(uri=CAPTURE_URI + ref, name=ref, mime_type="image/png", size=len(capture.png))
            for ref, capture in store.captures().items()
        ]
    )


async def read_picture(session: Session, uri: str) -> types.ReadResourceResult:
    """The live one is for a person who watches. It is not stored, and moves neither scope nor coordinates."""
    try:
        if uri == LIVE_URI:
            await session.secrets.learn_stored()
            shows_a_page = is_on_a_page(session.scope) or not session.settings.has_desktop
            png = (await session.sight.camera.take_live(BROWSER if shows_a_page else "desktop")).png
        else:
            png = session.sight.store.capture(uri.removeprefix(CAPTURE_URI)).png
    except ComputerError as error:
        raise MCPError(
            types.INVALID_PARAMS, session.secrets.mask.text(render(Result(error=error.failure)))
        ) from None
    blob = types.BlobResourceContents(uri=uri, mime_type="image/png", blob=base64.b64encode(png).decode())
    return types.ReadResourceResult(contents=[blob])
