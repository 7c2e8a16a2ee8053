"""Taking arguments as hosts and models really send them."""

import contextlib
import json
import re
from collections.abc import Mapping
from typing import Any, Literal, get_args, get_origin

from pydantic import ValidationError
from pydantic.fields import FieldInfo

from ..model.errors import ComputerError, invalid
from ..session.step import CONTENT

_POINTS = ((("x", "y"), ("target", "query")), (("to_x", "to_y"), ("to",)))


def unmangle(arguments: Mapping[str, Any], fields: Mapping[str, FieldInfo]) -> dict[str, Any]:
    clean = {}
    for name, value in arguments.items():
        field = fields.get(name)
        if field is None:
            clean[name] = value
        elif field.is_required() or not (value is None or (isinstance(value, str) and not value.strip())):
            clean[name] = _coerce(name, value, field.annotation)
    for axes, others in _POINTS:
        # Hosts that fill in every argument send 0, 0 for no point.
        if any(other in clean for other in others) and all(clean.get(axis, 0) == 0 for axis in axes):
            clean = {name: value for name, value in clean.items() if name not in axes or name not in fields}
    return clean


def _coerce(name: str, value: Any, annotation: Any) -> Any:
    kinds = {get_origin(kind) or kind for kind in (annotation, *get_args(annotation))}
    if list in kinds:
        return _list(value) if isinstance(value, str) else value
    if Literal in kinds:
        return value.strip().lower() if isinstance(value, str) else value
    if str in kinds:
        return _text(name, value)
    if int in kinds and not isinstance(value, bool):
        with contextlib.suppress(TypeError, ValueError, OverflowError):
            return round(float(value))
    return value.strip() if isinstance(value, str) else value


def _list(text: str) -> Any:
    if not text.lstrip().startswith(("[", "{")):
        return [word for word in re.split(r"[\s,+]+", text) if word]
    try:
        return json.loads(text, strict=False)
    except (ValueError, RecursionError) as error:
        raise invalid(f"a list that is sent as text must be JSON: {error}") from None


def _text(name: str, value: Any) -> Any:
    if isinstance(value, bool | int | float):
        return json.dumps(value)
    if not isinstance(value, str):
        return value
    if re.search("[\0\ud800-\udfff]", value):
        raise invalid(f"{name} holds a NUL or half a surrogate pair, which no application takes")
    return value if name in (*CONTENT, "code") else value.strip()


def as_texts(named: Any) -> Any:
    """An object whose values are texts, though they may have been sent as numbers."""
    if isinstance(named, str):
        named = json.loads(named, strict=False, parse_int=str, parse_float=str)
    if not isinstance(named, dict):
        return named
    return {
        name: json.dumps(own) if isinstance(own, bool | int | float) else own for name, own in named.items()
    }


def refusal(error: ValidationError, fields: Mapping[str, FieldInfo]) -> ComputerError:
    """Names each wrong argument, and never its value, which may be a password."""
    problems, next_step = [], "correct that and call again"
    for problem in error.errors():
        name = ".".join(map(str, problem["loc"]))
        if problem["type"] == "extra_forbidden":
            problems.append(f"there is no argument {json.dumps(name)}")
            next_step = f"use only {', '.join(fields)}" if fields else "call it without arguments"
        elif problem["type"] == "missing":
            problems.append(f"{name} is required")
        elif problem["type"] in ("string_too_long", "too_long"):
            limit = problem.get("ctx", {})["max_length"]
            return ComputerError("LIMIT_EXCEEDED", f"{name} is longer than {limit}", "send it in parts")
        else:
            problems.append(f"{name}: {problem['msg']}")
    return invalid("; ".join(problems), next_step)
