"""What a session has for pixels."""

from collections.abc import Callable

from ...model.elements import Capability, Scope
from ...model.errors import ComputerError
from ...model.geometry import Frame, Rect
from ...model.masking import Mask
from ...model.surface import Surface
from ...system.settings import Settings
from .camera import Camera
from .store import Store
from .vision.mock import Mock
from .vision.ocr import Ocr
from .vision.provider import Provider


class Sight:
    def __init__(self, settings: Settings, surface: Surface, mask: Callable[[], Mask]) -> None:
        self.settings = settings
        self.surface = surface
        self.mask = mask
        self.camera = Camera(surface, mask)
        self.store = Store(settings)
        self.ocr = Ocr(settings.vision_timeout_ms)
        self._remote: Provider | None = None

    def provider(self) -> Provider:
        if not self.settings.vision_enabled:
            advice = (
                "use computer_screenshot with image=true, or ask the user to set COMPUTER_VISION_ENABLED=1"
            )
            raise ComputerError("VISION_DISABLED", "vision is switched off", advice)
        if self.settings.vision_provider == "openai-compatible":
            from .vision.openai_compatible import OpenAiCompatible

            self._remote = self._remote or OpenAiCompatible(self.settings)
            return self._remote
        return self.ocr if self.settings.vision_provider == "ocr" else Mock()

    async def capability(self) -> Capability:
        backend, detail = str(self.settings.vision_provider), None
        try:
            backend = await self.provider().probe()
        except ComputerError as error:
            detail = f"{error.failure.message}; {error.failure.next}"
        permission = "granted" if self.settings.vision_enabled else "denied"
        return Capability(
            part="vision", permission=permission, available=not detail, backend=backend, detail=detail
        )

    def frame_of(self, scope: Scope) -> Frame:
        """That of its latest uncropped screenshot, else its own. A resize ends the screenshot's."""
        latest = self.store.latest.get(scope.ref)
        if latest and latest.layout.scope.bounds.size == scope.bounds.size:
            return latest.frame
        return Frame.plain(Rect.between(0, 0, *scope.bounds.size))

    def frame_for_bounds(self, scope: Scope) -> tuple[Frame, list[str]]:
        """For a reply that gives bounds, which the caller must then be able to point at."""
        frame, latest = self.frame_of(scope), self.store.latest.get(scope.ref)
        is_elsewhere = latest and latest.layout.scope.attributes.get("url") != scope.attributes.get("url")
        if not latest or (latest.frame is frame and not is_elsewhere):
            return frame, []
        del self.store.latest[scope.ref]
        how = "has another address" if is_elsewhere else "has been resized"
        note = f"{scope.ref} {how}, so pixels are its own again, not those of {latest.capture}"
        return self.frame_of(scope), [note] * (latest.frame.scale != 1 or not is_elsewhere)
