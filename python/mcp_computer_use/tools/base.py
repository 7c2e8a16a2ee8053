"""What verbs share: how they are declared, and the arguments of every action."""

from collections.abc import Mapping
from typing import Annotated, Any, ClassVar, Literal, Self

from pydantic import BaseModel, ConfigDict, Field, ValidationError

from ..model.errors import invalid
from ..model.literal import unmarked
from ..model.masking import PLACEHOLDER
from ..model.patterns import REF, VISUAL, Pattern, is_scope, parse_condition, parse_query
from ..model.results import Result
from ..model.surface import PointTarget, QueryTarget, Target, VisualTarget
from ..session.pipeline import Call
from ..session.step import CONTENT
from ..system.settings import Settings
from .arguments import refusal, unmangle

MOST_TEXT = 1_000_000

Within = Annotated[str | None, Field(description="a ref, app or title")]
Ref = Annotated[str | None, Field(description="a ref")]
Query = Annotated[str | None, Field(description="a pattern")]
Timeout = Annotated[int, Field(ge=0, le=600_000)]
MaxChars = Annotated[int, Field(ge=500, le=200_000)]
Text = Annotated[str, Field(max_length=MOST_TEXT)]

DEFAULT_TIMEOUT_MS = 5_000
_READING_S = 55
_MARGIN_S = 15
_MOST_TYPING_S = 600


def waiting_seconds(timeout_ms: int) -> float:
    """The wait for the person, for the target and for the effect may each take the timeout."""
    return 3 * timeout_ms / 1000 + _MARGIN_S


def typing_seconds(text: str, pauses: str) -> float:
    return min(_MOST_TYPING_S, len(text) / 100 + sum(map(text.count, pauses)) / 4)


class Verb(BaseModel):
    """A subclass's docstring is the tool's description."""

    model_config = ConfigDict(extra="forbid", frozen=True, defer_build=True)

    name: ClassVar[str]
    needs: ClassVar[Literal["desktop", "browser"] | None] = None
    """The surface without which it is not offered."""
    acts: ClassVar[bool] = False
    has_steps: ClassVar[bool] = False
    harmless: ClassVar[bool] = False
    """It acts, but destroys nothing."""
    takes_no_secrets: ClassVar[tuple[str, ...]] = ()
    """The arguments in which a placeholder would silently stay one."""

    @classmethod
    def tool(cls) -> str:
        return f"{'browser' if cls.needs == 'browser' else 'computer'}_{cls.name}"

    @classmethod
    def is_offered(cls, settings: Settings) -> bool:
        return {"desktop": settings.has_desktop, "browser": settings.has_browser, None: True}[cls.needs]

    @classmethod
    def parse(cls, arguments: Mapping[str, Any]) -> Self:
        """Finds all that is wrong without the application, so that a batch fails before its first step."""
        try:
            verb = cls.model_validate(unmangle(arguments, cls.model_fields))
        except ValidationError as error:
            raise refusal(error, cls.model_fields) from None
        for name in cls.takes_no_secrets:
            if PLACEHOLDER.search(getattr(verb, name) or ""):
                raise invalid(f"{name} cannot hold a secret", "use computer_type or computer_set_value")
        verb.check()
        return verb

    def check(self) -> None:
        """Raises if the arguments do not go together."""

    def only_looks(self) -> bool:
        return not self.acts

    def seconds(self) -> float:
        return _READING_S

    def arguments(self) -> dict[str, Any]:
        given = self.model_dump(exclude_defaults=True)
        return given | {key: unmarked(given[key]) for key in CONTENT if key in given}

    async def run(self, call: Call) -> Result:
        raise NotImplementedError


def check_where(target: str | None, query: str | None, x: int | None, y: int | None, required: bool) -> None:
    if (x is None) != (y is None):
        raise invalid("a point needs both of its coordinates")
    given = sum(way is not None for way in (target, query, x))
    if given > 1 or (required and not given):
        raise invalid(f"pass {'exactly' if required else 'at most'} one of target, query, or x and y")
    if VISUAL.match(target or query or ""):
        return
    if target and not REF.fullmatch(target):
        raise invalid(
            f"target {target!r} is not a ref such as ui_7 or web_7", "pass a name or a pattern as query"
        )
    if query:
        parse_query(query)


def where(call: Call, target: str | None, query: str | None, x: int | None, y: int | None) -> Target | None:
    """None for a scope, which is passed on as `within`."""
    ref = target or query
    if visual := VISUAL.match(ref or ""):
        x, y = call.session.sight.store.visual(visual[0]).area.centre
        return VisualTarget(ref=visual[0], x=x, y=y)
    if ref and REF.fullmatch(ref):
        return None if is_scope(ref) else call.ref(ref)
    if query:
        return QueryTarget(pattern=call.known(parse_query(query)))
    return None if x is None or y is None else PointTarget(x=x, y=y)


class Expecting(Verb):
    acts = True

    expect: Annotated[str | None, Field(description="a pattern to wait for")] = None
    timeout_ms: Timeout = DEFAULT_TIMEOUT_MS

    def check(self) -> None:
        if self.expect:
            parse_condition(self.expect)

    def seconds(self) -> float:
        return waiting_seconds(self.timeout_ms)

    def expected(self, call: Call) -> Pattern | None:
        return call.known(parse_condition(self.expect)) if self.expect else None


class Pointed(Expecting):
    """An action on a place. Its own arguments go to the surface as they are."""

    needs_target: ClassVar[bool] = True

    target: Ref = None
    query: Query = None
    x: int | None = None
    y: int | None = None
    within: str | None = None
    capture: str | None = None

    def check(self) -> None:
        super().check()
        check_where(self.target, self.query, self.x, self.y, self.needs_target)
        if any(abs(coordinate or 0) > 100_000 for coordinate in (self.x, self.y)):
            raise invalid("the point is far outside any screen")

    def label(self) -> str:
        return self.name

    def action_for(self, call: Call) -> dict[str, Any]:
        return {"do": self.name, **self.model_dump(exclude=set(Pointed.model_fields))}

    async def run(self, call: Call) -> Result:
        within = next(filter(is_scope, (self.target, self.query)), self.within)
        target = where(call, self.target, self.query, self.x, self.y)
        return await call.act(
            self.label(),
            self.action_for(call),
            within,
            target,
            self.expected(call),
            self.timeout_ms,
            self.capture,
        )
