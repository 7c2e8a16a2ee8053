"""A task that crosses a page and an editor: an order is placed, and a note about it is saved."""

import asyncio
import contextlib
import csv
import json
import subprocess
import sys

from tests.harness import SERVER, bare_environment, connect, until
from tests.site.server import PRELUDE

FORM = """<title>Orders</title><h1>New order</h1>
<label>Customer <input id="customer"></label>
<label>Size <select id="size"><option>Small<option>Medium<option>Large</select></label>
<table><tr><td>Tea<td>{stock} left<td><button onclick="add('Tea')">Add</button>
<tr><td>Coffee<td>{stock} left<td><button onclick="add('Coffee')">Add</button></table>
<button onclick="place()">{button}</button><p id="basket"></p><p id="outcome"></p>
<script>
let item = null;
const add = (name) => (basket.textContent = `${{(item = name)}} is in the basket`);
function place() {{
  record([customer.value, size.value, item]);
  const number = Math.random().toString(36).slice(2, 7) + "7";
  outcome.textContent = `Order ${{number}} for ${{customer.value}} placed on ${{new Date().toUTCString()}}`;
}}
</script>"""
# Each would mean something to a pattern, a placeholder, YAML or a page.
CUSTOMERS = [
    'Ada "the Countess"',
    "a*b > c gone",
    "{{secret:KEY}} {{size}}",
    "<b>&amp;</b>",
    "007",
    "Zoë, 世界; \\n",
]
SIZES = ["Small", "Medium", "large"]


def offer(site, button="Place order"):
    def route(request):
        request.answer(PRELUDE + FORM.format(button=button, stock=len(site.requests)))

    site.routes["/"] = route
    return site.url


def ref_of(reply, role, name="", row=None):
    elements = [each for view in reply.result["observations"] for each in view["elements"]]
    start = next(at for at, each in enumerate(elements) if not row or each.get("name", "").startswith(row))
    return next(
        each["ref"] for each in elements[start:] if (each["role"], each.get("name", "")) == (role, name)
    )


async def order(computer, url):
    """By refs, as a model does."""
    page = await computer.do("browser_navigate", url=url)
    await computer.do("set_value", target=ref_of(page, "textbox", "Customer"), value="Grace Hopper")
    await computer.do("set_value", target=ref_of(page, "combobox", "Size"), value="Large")
    await computer.do("click", target=ref_of(page, "button", "Add", row="Coffee"))
    await computer.do("click", target=ref_of(page, "button", "Place order"))
    return {"customer": "Grace Hopper", "size": "Large"}


async def order_and_note(computer, url):
    file, inputs = str(computer.home / "first note.txt"), await order(computer, url)
    editor = await computer.do("launch", app="Mousepad")
    await computer.do("action", action="move", bounds="30,40,700,500")
    await computer.do("type", target=ref_of(editor, "textbox"), text="Ordered for Grace Hopper")
    await computer.do("click", target=ref_of(editor, "menuitem", "File"))
    await computer.do("click", target=await computer.ref('menuitem "Save As"'), expect="dialog")
    await computer.do("set_value", target=await computer.ref('textbox "Name"'), value=file)
    await computer.do("click", target=await computer.ref('button "Save"'))
    return inputs | {"file": file}


async def record(home, task, url):
    async with connect(home) as computer:
        await computer.do("flow", action="save", name="order", inputs=await task(computer, url))
    return home / ".local/share/mcp-computer-use/flows/order.yaml"


def move_by_input(flow):
    """Edits it as a person would, so that each row puts the editor somewhere else."""
    text = flow.read_text().replace("30,40,700,500", "{{place}}").replace("inputs:\n", "inputs:\n  place:\n")
    flow.write_text(text)


def rows_for(home, count):
    rows = [
        {
            "customer": f"{CUSTOMERS[number % len(CUSTOMERS)]}{f' {number}' * (number >= len(CUSTOMERS))}",
            "size": SIZES[number % len(SIZES)],
            "file": str(home / f"note {number}.txt"),
            "place": f"{number * 97 % 600},{30 + number * 53 % 300},{620 + number * 31 % 200},480",
        }
        for number in range(count)
    ]
    with (home / "rows.csv").open("w", newline="", encoding="utf-8-sig") as file:
        writer = csv.writer(file, delimiter=";")
        writer.writerows([[name.title() for name in rows[0]], *(row.values() for row in rows)])
    return rows


def orders_of(rows):
    return sorted([row["customer"], row["size"].title(), "Coffee"] for row in rows)


def replay_environment(home, **variables):
    fixed = {
        "COMPUTER_DESKTOP": "private",
        "COMPUTER_FILE_ROOTS": str(home),
        "COMPUTER_SECRET_KEY": "opensesame",
    }
    return bare_environment(home, **fixed | variables)


def start_replay(home, *words, before=(), **variables):
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "encoding": "utf-8"}
    return subprocess.Popen(
        [*before, SERVER, "replay", *words], env=replay_environment(home, **variables), cwd=home, **pipes
    )


async def replay(home, *words, quiet=False, **variables):
    """Its exit status, and all that it printed."""
    process = start_replay(home, *words, **variables)
    printed = "".join(await asyncio.to_thread(process.communicate))
    print("" if quiet else printed, end="")
    return process.returncode, printed


def journal_of(folder, event):
    entries = map(json.loads, (folder / "results.jsonl").read_text().splitlines())
    return [entry for entry in entries if entry["event"] == event]


@contextlib.asynccontextmanager
async def cluster(home, settings):
    """Its address and a worker for each of the settings. Its scheduler's id is in `scheduler.pid`."""
    file = home / "scheduler.json"
    options = ["--host", "127.0.0.1", "--no-dashboard", "--dashboard-address", "127.0.0.1:0"]
    with contextlib.ExitStack() as stack:

        def start(part, *more, **variables):
            command = [
                sys.executable,
                "-m",
                f"distributed.cli.dask_{part}",
                "--scheduler-file",
                file,
                *options,
                *more,
            ]
            environment = replay_environment(home, DASK_LOGGING__DISTRIBUTED="error", **variables)
            process = stack.enter_context(subprocess.Popen(command, env=environment, cwd=home))
            stack.callback(process.kill)
            return process

        start("scheduler", "--port", "0", "--pid-file", home / "scheduler.pid")
        workers = [start("worker", "--nthreads", "1", "--no-nanny", **own) for own in settings]
        await until(lambda: file.exists() and file.read_text().endswith("}"))
        yield json.loads(file.read_text())["address"], workers
