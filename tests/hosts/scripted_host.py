"""Runs a host against a scripted model, and saves what that was sent. It runs where there is only loopback.

Usage: scripted_host.py PORT CALLS RECORD COMMAND…
"""

import json
import subprocess
import sys
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

DONE = "The task is done."
USAGE = {"input_tokens": 9, "output_tokens": 9, "total_tokens": 18}


def offered(body):
    """Each tool's name as the host spells it, with its namespace."""
    for tool in body.get("tools") or []:
        for own in tool.get("functionDeclarations") or tool.get("tools") or [tool.get("function", tool)]:
            yield own.get("name", ""), tool["name"] if "tools" in tool else None


def of_gemini(call):
    # It adds this to every tool's schema.
    part = call and {
        "functionCall": {"name": call["name"], "args": call["arguments"] | {"wait_for_previous": True}}
    }
    content = {"role": "model", "parts": [part or {"text": DONE}]}
    return [{"candidates": [{"content": content, "finishReason": "STOP"}]}]


def of_chat(call):
    delta = {"role": "assistant", "content": DONE}
    if call:
        function = {"name": call["name"], "arguments": json.dumps(call["arguments"])}
        delta = {
            "role": "assistant",
            "tool_calls": [{"index": 0, "id": call["id"], "type": "function", "function": function}],
        }
    choices = [{"delta": delta}, {"delta": {}, "finish_reason": "tool_calls" if call else "stop"}]
    return [
        {"id": "1", "object": "chat.completion.chunk", "model": "scripted", "choices": [own | {"index": 0}]}
        for own in choices
    ]


def of_responses(call):
    item = {"type": "message", "role": "assistant", "content": [{"type": "output_text", "text": DONE}]}
    if call:
        item = call | {
            "type": "function_call",
            "call_id": call["id"],
            "arguments": json.dumps(call["arguments"]),
        }
    return [
        {"type": "response.created", "response": {"id": "1"}},
        {"type": "response.output_item.done", "item": item},
        {"type": "response.completed", "response": {"id": "1", "usage": USAGE}},
    ]


class Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        body = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        tools, call = list(offered(body)), None
        # Hosts also ask for titles and the like, with no tools.
        if tools:
            requests.append(body)
        if tools and calls:
            tool, arguments = calls.pop(0)
            name, namespace = next((own for own in tools if own[0].endswith(tool)), (tool, None))
            call = {
                "id": f"call_{len(requests)}",
                "name": name,
                "namespace": namespace,
                "arguments": arguments,
            }
        protocol = of_responses if "responses" in self.path else of_chat if "chat" in self.path else of_gemini
        self.send_response(200)
        self.send_header("Content-Type", "text/event-stream")
        self.end_headers()
        self.wfile.write("".join(f"data: {json.dumps(event)}\n\n" for event in protocol(call)).encode())

    def log_message(self, *_):
        pass


if __name__ == "__main__":
    port, calls, record, *command = sys.argv[1:]
    calls, requests = json.loads(calls), []
    server = ThreadingHTTPServer(("127.0.0.1", int(port)), Handler)
    threading.Thread(target=server.serve_forever, daemon=True).start()
    try:
        sys.exit(subprocess.run(command, stdin=subprocess.DEVNULL, timeout=240).returncode)
    finally:
        Path(record).write_text(json.dumps(requests))
