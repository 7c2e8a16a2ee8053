"""Puts a program into the Start menu, and prints the file. Usage: shortcut.py NAME PROGRAM [ARGUMENT…]"""

import subprocess
import sys
from pathlib import Path

import pythoncom
from win32com.shell import shell, shellcon


def make(name, program, *arguments):
    file = Path(shell.SHGetFolderPath(0, shellcon.CSIDL_PROGRAMS, None, 0), f"{name}.lnk")
    link = pythoncom.CoCreateInstance(
        shell.CLSID_ShellLink, None, pythoncom.CLSCTX_INPROC_SERVER, shell.IID_IShellLink
    )
    link.SetPath(program)
    link.SetArguments(subprocess.list2cmdline(arguments))
    link.QueryInterface(pythoncom.IID_IPersistFile).Save(str(file), True)
    return file


if __name__ == "__main__":
    print(make(*sys.argv[1:]))
