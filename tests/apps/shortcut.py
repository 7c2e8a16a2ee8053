"""Puts a program into the Start menu, and prints the file. Usage: shortcut.py NAME PROGRAM [ARGUMENT…]"""

import subprocess
import sys
from pathlib import Path

import pythoncom
from win32com.shell import shell, shellcon

name, program, *arguments = sys.argv[1:]
file = Path(shell.SHGetFolderPath(0, shellcon.CSIDL_PROGRAMS, None, 0), f"{name}.lnk")
link = pythoncom.CoCreateInstance(
    shell.CLSID_ShellLink, None, pythoncom.CLSCTX_INPROC_SERVER, shell.IID_IShellLink
)
link.SetPath(program)
link.SetArguments(subprocess.list2cmdline(arguments))
link.QueryInterface(pythoncom.IID_IPersistFile).Save(str(file), True)
print(file)
