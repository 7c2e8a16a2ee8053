"""ES modules as one expression, since an isolated world cannot import and a user has no build step."""

import functools
import re
from dataclasses import dataclass
from pathlib import Path

SCRIPTS = Path(__file__).parents[1] / "script"

_IMPORT = re.compile(r'^import \{\s*(\w+(?:,\s*\w+)*),?\s*\} from "\./(\w+\.js)";$', re.MULTILINE)
_EXPORT = re.compile(r"^export (?=(?:const|class|(?:async )?function\*?) (\w+))", re.MULTILINE)
"""Not `let`: an importer gets a copy, which would miss later assignments."""
_OTHER_FORM = re.compile(r"^[ \t]*(?:import|export)\b.*|\bimport(?:\(|\.meta\b).*", re.MULTILINE)


class BundleError(Exception):
    """A module cannot be bundled as it is written."""


@dataclass(frozen=True)
class _Module:
    imports: list[tuple[str, list[str]]]
    """Each file, with the names that are taken from it."""
    exports: list[str]
    body: str


@functools.cache
def bundle(entry: Path) -> str:
    """An expression whose value is the entry's exports. Each module runs once, after those it imports."""
    modules: dict[str, _Module] = {}

    def add(file: str, importers: tuple[str, ...]) -> None:
        if file in importers:
            raise BundleError(f"a circle of imports: {' -> '.join((*importers, file))}")
        if file in modules:
            return
        module = _parse(entry.with_name(file))
        for source, names in module.imports:
            add(source, (*importers, file))
            if missing := [name for name in names if name not in modules[source].exports]:
                raise BundleError(f"{file} imports {missing[0]!r}, which {source} does not export")
        modules[file] = module

    add(entry.name, ())
    scopes = "".join(_scope(file, module) for file, module in modules.items())
    return (
        f'(() => {{\n"use strict";\nconst $modules = {{}};\n{scopes}return $modules["{entry.name}"];\n}})()'
    )


def _parse(path: Path) -> _Module:
    source = path.read_text(encoding="utf-8")
    body = _EXPORT.sub("", _IMPORT.sub("", source))
    if other := _OTHER_FORM.search(body):
        raise BundleError(
            f'{path.name} has {other[0].strip()!r}, but only `import {{ a, b }} from "./x.js";` '
            "and `export` before a const, a function or a class are supported"
        )
    imports = [(file, re.findall(r"\w+", names)) for names, file in _IMPORT.findall(source)]
    return _Module(imports, _EXPORT.findall(source), body)


def _scope(file: str, module: _Module) -> str:
    imports = "".join(
        f'const {{ {", ".join(names)} }} = $modules["{source}"];\n' for source, names in module.imports
    )
    exports = f"return {{ {', '.join(module.exports)} }};"
    return f'$modules["{file}"] = (() => {{\n{imports}{module.body}\n{exports}\n}})();\n'
