"""Stand-ins for characters that must stay text. They are noncharacters, which Unicode keeps for such use."""

STAR = "\ufdd0"
"""A `*` that is no wildcard. The runtime knows it too."""
BRACE = "\ufdd1"
"""A `{` that begins no placeholder."""


def restored(text: str) -> str:
    return text.replace(STAR, "*").replace(BRACE, "{")
