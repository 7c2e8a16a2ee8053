"""A model behind a real HTTP endpoint. Its script is a generator: it is sent turns and yields answers."""

import json
import re
from pathlib import Path

from tests.site.server import Site

KEY = "sk-t3st-k3y-0123456789"
REASONING = "a private thought"
SHOP = (Path(__file__).parents[1] / "site/shop.html").read_text()


class Turn:
    """What the model is shown."""

    def __init__(self, request, body):
        self.size, self.body = len(body), json.loads(body)
        self.authorization = request.headers["Authorization"]
        self.tools = [tool["function"]["name"] for tool in self.body["tools"]]
        content = self.body["messages"][-1]["content"]
        parts = [{"text": content}] if isinstance(content, str) else content
        self.text = "\n".join(part.get("text", "") for part in parts)
        self.pictures = [part["image_url"]["url"].partition(",")[2] for part in parts if "image_url" in part]

    def section(self, title):
        return self.text.partition(f"\n# {title}")[2].partition("\n\n# ")[0]

    @property
    def phase(self):
        return re.search(r"\n# Step \d+ of \d+: (\w+)", self.text)[1]

    @property
    def fresh(self):
        return re.findall(r"(?m)^(evidence_\d+) fresh", self.text)

    def ref(self, line):
        return re.search(rf"(\w+_\d+) {re.escape(line)}", self.text)[1]


def call(tool, **arguments):
    name = tool if tool in ("finish", "give_up") or "browser_" in tool else f"computer_{tool}"
    return calls((name, json.dumps(arguments)))


def calls(*functions, usage=None):
    made = [{"id": "1", "function": {"name": name, "arguments": given}} for name, given in functions]
    message = {"content": f"<think>{REASONING}</think>", "reasoning_content": REASONING, "tool_calls": made}
    return lambda request: request.answer(json.dumps({"choices": [{"message": message}], "usage": usage}))


def fails(status, message="", **headers):
    body = json.dumps({"error": {"message": message}, "echo": "the raw payload"})
    return lambda request: request.answer(body, status, **headers)


def never(request):
    request.server.await_event("the end")


def finish(turn, summary="It is done."):
    return call("finish", summary=summary, evidence=turn.fresh[-1:])


class Model(Site):
    def __init__(self):
        super().__init__()
        self.turns, self.failure = [], None
        self.routes["/v1/chat/completions"] = self._complete
        self.options = {"model_base_url": f"{self.url}/v1", "model_name": "scripted", "model_api_key": KEY}
        self.environment = {f"AGENT_{name.upper()}": value for name, value in self.options.items()}

    def follow(self, script):
        """It gives up when its script has run out."""
        self._script, self._running = script, None

    def _complete(self, request):
        self.turns.append(turn := Turn(request, request.body()))
        try:
            if self._running:
                answer = self._running.send(turn)
            else:
                self._running = self._script(turn)
                answer = next(self._running)
        except StopIteration:
            answer = call("give_up", reason="the script has ended")
        except Exception as error:
            self.failure, answer = error, fails(400, "the script failed")
        answer(request)

    def __exit__(self, *details):
        super().__exit__(*details)
        if self.failure:
            raise self.failure
