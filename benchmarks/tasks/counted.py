"""Usage: counted.py LOG N COMMAND... Runs it, and logs its output and its words after the first N."""

import json
import subprocess
import sys
from pathlib import Path

if __name__ == "__main__":
    log, hidden, *command = sys.argv[1:]
    command = [sys.stdin.read() if word == "-" else word for word in command]
    done = subprocess.run(command, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True)
    with Path(log).open("a") as file:
        print(json.dumps([command[int(hidden) :], done.stdout]), file=file)
    print(done.stdout, end="")
    sys.exit(done.returncode)
