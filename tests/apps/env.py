"""Like `env`, which Windows lacks, for a Python script. Usage: env.py [NAME=VALUE…] SCRIPT [ARGUMENT…]"""

import os
import runpy
import sys

del sys.argv[0]
while "=" in sys.argv[0]:
    name, _, os.environ[name] = sys.argv.pop(0).partition("=")
runpy.run_path(sys.argv[0], run_name="__main__")
