"""An observation as a tree, in which a condition can be looked for later."""

from dataclasses import dataclass, replace

from ..model.matching import CELL_SEPARATOR, Node, find
from ..model.patterns import Step, is_on_a_page
from .computer import Json

_FACTS = ("role", "name", "ref", "value", "states", "attributes")


@dataclass(frozen=True)
class Snapshot:
    ref: str
    attributes: dict[str, str]
    tops: list[Node]
    is_whole: bool
    """Nothing in the scope was left out, so what it lacks was not there."""

    @classmethod
    def of(cls, observation: Json, sighted: Json | None = None) -> "Snapshot":
        """`sighted` is the text that was read in its pixels."""
        scope, root = observation["scope"], Node(role="")
        ancestors = [(-1, root)]
        for element in observation.get("elements", []):
            depth = element.get("depth", 0)
            ancestors = [each for each in ancestors if each[0] < depth]
            ancestors[-1][1].children.append(node := node_of(element))
            ancestors.append((depth, node))
        root.children += [
            Node(role="text", name=each.get("name", "")) for each in (sighted or {}).get("visuals", [])
        ]
        attributes = scope.get("attributes", {})
        roles = ["page"] if is_on_a_page(scope["ref"]) else ["window", *["dialog"] * _is_dialog(scope)]
        tops = [node_of(scope | {"role": role, "name": scope["title"]}) for role in roles]
        for top in tops:
            top.children = root.children
        gaps = [observation.get(key) for key in ("unshown", "behind", "omitted")]
        gaps += [node.attributes.get("shown") for node in root.descendants()]
        if has_pixels(observation):
            gaps += [sighted.get("unshown"), sighted.get("unsure")] if sighted else ["unread"]
        elif not root.children:
            gaps.append(observation.get("empty"))
        return cls(scope["ref"], attributes, tops, not any(gaps))

    @classmethod
    def unread(cls, scope: Json) -> "Snapshot":
        return replace(cls.of({"scope": scope}), is_whole=False)

    def matches(self, steps: list[Step]) -> bool:
        return matches(steps, self.tops)


def matches(steps: list[Step], nodes: list[Node]) -> bool:
    return bool(find(steps, Node(role="", children=nodes), closed_too=False))


def node_of(element: Json) -> Node:
    node = Node(**{key: element[key] for key in _FACTS if key in element})
    if node.role == "row":
        node.children = [Node(role="cell", name=text) for text in node.name.split(CELL_SEPARATOR)]
    return node


def has_pixels(observation: Json) -> bool:
    """Whether it shows something that has no structure."""
    hints = (each.get("attributes", {}).get("hint") for each in observation.get("elements", []))
    return "pixels" in observation.get("empty", "") or "canvas" in hints


def _is_dialog(scope: Json) -> bool:
    return "owner" in scope.get("attributes", {}) or "modal" in scope.get("states", [])
