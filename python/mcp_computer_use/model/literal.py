"""Stand-ins for characters that must stay text. They are noncharacters, which Unicode keeps for such use."""

STAR = "\ufdd0"
"""A `*` that is no wildcard. The runtime knows it too."""
BRACE = "\ufdd1"
"""A `{` that begins no placeholder."""
OPEN, CLOSE = "\ufdd2", "\ufdd3"
"""Around a flow's input or a secret, which a spreadsheet must not take for a formula or for several cells."""


def marked(text: str) -> str:
    return text and OPEN + unmarked(text) + CLOSE


def unmarked(text: str) -> str:
    return text.replace(OPEN, "").replace(CLOSE, "")


def restored(text: str) -> str:
    return unmarked(text).replace(STAR, "*").replace(BRACE, "{")
