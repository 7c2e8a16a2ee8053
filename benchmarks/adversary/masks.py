"""Masks that reformat a field. The page has the same rule in `page/form.js`."""

import re


def masked(template: str, text: str) -> str:
    """`template` is `upper`, or has a `#` for each digit."""
    if template == "upper":
        return text.upper()
    digits = list(re.sub(r"\D", "", text.removeprefix(template.partition("#")[0])))
    result = ""
    for mark in template:
        if not digits:
            break
        result += digits.pop(0) if mark == "#" else mark
    return result
