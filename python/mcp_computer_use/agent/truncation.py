"""Noticing that an endpoint has cut a prompt and not said so, as Ollama does."""

_MOST_BYTES_PER_TOKEN = 7
"""Prose has under 5."""
_LEAST_WINDOW = 2_000
_USUAL_WINDOWS = (2_048, 4_096, 8_192, 16_384)
_SLACK_TOKENS = 8


class Truncation:
    def __init__(self) -> None:
        self._sparsest = 0.0
        """The most bytes to a token of the prompts that were whole."""

    def has_cut(self, size: int, counted_tokens: int) -> bool:
        if not counted_tokens:
            return False
        density = size / counted_tokens
        fills_a_window = any(abs(counted_tokens - window) <= _SLACK_TOKENS for window in _USUAL_WINDOWS)
        is_too_few = density > _MOST_BYTES_PER_TOKEN and counted_tokens >= _LEAST_WINDOW
        if is_too_few or (fills_a_window and density > self._sparsest):
            return True
        self._sparsest = max(self._sparsest, density)
        return False
