import inspect
import json
import re
import shutil
import subprocess
from pathlib import Path

import pytest
from mcp_computer_use.surfaces.browser.pages import script
from mcp_computer_use.surfaces.browser.pages.bundle import SCRIPTS, BundleError, bundle

MODULES = {
    "a.js": "const own = 1;\nexport const a = own;\nexport const log = [];",
    "b.js": 'import { log } from "./a.js";\nconst own = 2;\nlog.push("b");\nexport const b = own;',
    "kinds.js": "export class C {}\nexport function* g() {}\nexport async function f() {}",
    "circle.js": 'import { x } from "./main.js";\nexport const y = 1;',
}


def bundled(folder: Path, main: str) -> str:
    for name, source in {**MODULES, "main.js": main}.items():
        (folder / name).write_text(source)
    return bundle(folder / "main.js")


@pytest.mark.skipif(not shutil.which("node"), reason="needs Node")
@pytest.mark.parametrize(
    ("main", "value"),
    [
        ("const hidden = 1;\nexport const x = hidden; // The end.", 1),
        ('import { b } from "./b.js";\nimport { a } from "./a.js";\nexport const x = [a, b];', [1, 2]),
        ('import { log } from "./a.js";\nimport { b } from "./b.js";\nexport const x = log;', ["b"]),
        (
            'import {\n  C,\n  f,\n  g,\n} from "./kinds.js";\nexport const x = C.name + f.name + g.name;',
            "Cfg",
        ),
        ('import { a } from "./a.js";\nexport const x = typeof own + typeof log;', "undefinedundefined"),
        ("export const x = (function () { return typeof this; })();", "undefined"),
    ],
    ids=["exports", "own scopes", "runs once", "declarations", "imports only", "strict mode"],
)
def test_the_value_is_the_entrys_exports(tmp_path: Path, main: str, value: object) -> None:
    program = f"console.log(JSON.stringify({bundled(tmp_path, main)}))"
    printed = subprocess.run(["node"], input=program, capture_output=True, text=True, check=True).stdout
    assert json.loads(printed) == {"x": value}


@pytest.mark.parametrize(
    ("main", "message"),
    [
        ('import a from "./a.js";', "main.js has 'import a from"),
        ('import * as a from "./a.js";', "are supported"),
        ('import "./a.js";', "are supported"),
        ('import { a } from "../a.js";', "are supported"),
        ('const a = await import("./a.js");', "are supported"),
        ("export default 1;", "are supported"),
        ("export let x = 1;", "are supported"),
        ("export const { x } = {};", "are supported"),
        ('export { a } from "./a.js";', "are supported"),
        ('import { a as x } from "./a.js";', "are supported"),
        ('import { own } from "./a.js";', "main.js imports 'own', which a.js does not export"),
        ('import { y } from "./circle.js";', "main.js -> circle.js -> main.js"),
    ],
)
def test_what_cannot_be_bundled_is_named(tmp_path: Path, main: str, message: str) -> None:
    with pytest.raises(BundleError, match=message):
        bundled(tmp_path, main)


def test_the_typed_calls_are_those_that_the_script_has():
    table = re.search(r"const calls = \{(.*?)\n\};", (SCRIPTS / "main.js").read_text(), re.DOTALL)[1]

    offered = set(re.findall(r"(\w+)(?=[,:]| \})", table))

    assert set(re.findall(r'_call\("(\w+)"', inspect.getsource(script))) == offered
