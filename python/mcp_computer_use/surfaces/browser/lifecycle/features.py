"""Turning off features of Chromium that Playwright leaves on."""

import functools
import re
from importlib.resources import files

_UNWANTED = ["WebUIOmniboxPopup", "WebUIOmniboxAimPopup"]
"""They load the address bar's pop-ups in a renderer of their own, at a second of CPU for each start."""


@functools.cache
def feature_flags() -> list[str]:
    """Chromium heeds only the last such flag, so ours must repeat Playwright's list, or not be given."""
    bundle = files("playwright") / "driver/package/lib/coreBundle.js"
    own = bundle.is_file() and re.search(rb"disabledFeatures = \[\n(.*?)\n *\]", bundle.read_bytes(), re.S)
    names = re.findall(r'^ *"(\w+)",?$', own[1].decode(), re.M) if own else []
    return [f"--disable-features={','.join(names + _UNWANTED)}"] if names else []
