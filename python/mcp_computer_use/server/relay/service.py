"""The relay as a service of the user's, which starts at each login."""

import getpass
import os
import plistlib
import subprocess
import sys
from dataclasses import dataclass, field
from pathlib import Path
from xml.sax.saxutils import escape

from platformdirs import user_config_path

from ...model.errors import ComputerError

NAME = "mcp-computer-use-relay"

# Only the relay itself is ended, since the applications that it has launched are the user's.
_UNIT = """\
[Unit]
Description=Offers this desktop to remote agents that you approve
PartOf=graphical-session.target
After=graphical-session.target

[Service]
ExecStart={command}
KillMode=process
Restart=on-failure
RestartSec=5

[Install]
WantedBy=graphical-session.target
"""
_TASK = """\
<?xml version="1.0" encoding="UTF-16"?>
<Task version="1.2" xmlns="http://schemas.microsoft.com/windows/2004/02/mit/task">
  <Triggers><LogonTrigger><UserId>{user}</UserId></LogonTrigger></Triggers>
  <Principals>
    <Principal id="Author"><UserId>{user}</UserId><LogonType>InteractiveToken</LogonType></Principal>
  </Principals>
  <Settings>
    <DisallowStartIfOnBatteries>false</DisallowStartIfOnBatteries>
    <StopIfGoingOnBatteries>false</StopIfGoingOnBatteries>
    <ExecutionTimeLimit>PT0S</ExecutionTimeLimit>
    <Priority>5</Priority>
  </Settings>
  <Actions Context="Author">
    <Exec><Command>{program}</Command><Arguments>{arguments}</Arguments></Exec>
  </Actions>
</Task>
"""


@dataclass(frozen=True)
class Service:
    file: Path
    content: bytes
    starting: list[list[str]]
    stopping: list[list[str]]
    after_removal: list[list[str]] = field(default_factory=list)

    def install(self) -> None:
        self.uninstall()
        self.file.parent.mkdir(parents=True, exist_ok=True)
        self.file.write_bytes(self.content)
        for command in self.starting:
            if complaint := _run(command):
                self.uninstall()
                advice = "have your desktop start `mcp-computer-use relay` at login"
                raise ComputerError(
                    "RUNTIME_UNAVAILABLE", f"`{' '.join(command)}` failed: {complaint}", advice
                )

    def uninstall(self) -> bool:
        """Whether it was there. One that is not running cannot be stopped, which is no fault."""
        if not self.file.exists():
            return False
        for command in self.stopping:
            _run(command)
        self.file.unlink()
        for command in self.after_removal:
            _run(command)
        return True


def _run(command: list[str]) -> str | None:
    """Gives its complaint."""
    try:
        done = subprocess.run(command, stdin=subprocess.DEVNULL, capture_output=True, errors="replace")
    except OSError as error:
        return error.strerror
    return (done.stderr.strip() or f"status {done.returncode}") if done.returncode else None


def own_service(arguments: list[str]) -> Service:
    arguments = ["-P", "-m", "mcp_computer_use", *arguments]
    if sys.platform == "win32":
        user = f"{os.environ['USERDOMAIN']}\\{getpass.getuser()}"
        return logon_task([str(Path(sys.executable).with_name("pythonw.exe")), *arguments], user)
    if sys.platform == "darwin":
        return launch_agent([sys.executable, *arguments], os.getuid())
    return systemd_unit([sys.executable, *arguments])


def systemd_unit(command: list[str]) -> Service:
    escapes = str.maketrans({"\\": r"\\", '"': r"\"", "%": "%%", "\n": r"\n"})
    line = " ".join(f'"{word.translate(escapes)}"' for word in command)
    control, unit = ["systemctl", "--user"], f"{NAME}.service"
    reload = [*control, "daemon-reload"]
    return Service(
        user_config_path() / "systemd/user" / unit,
        os.fsencode(_UNIT.format(command=line)),
        starting=[reload, [*control, "enable", "--now", unit]],
        stopping=[[*control, "disable", "--now", unit]],
        after_removal=[reload],
    )


def launch_agent(command: list[str], user_id: int) -> Service:
    file = Path.home() / f"Library/LaunchAgents/{NAME}.plist"
    agent = {
        "Label": NAME,
        "ProgramArguments": command,
        "RunAtLoad": True,
        "KeepAlive": {"SuccessfulExit": False},
        "LimitLoadToSessionType": "Aqua",
        "ProcessType": "Interactive",
        "AbandonProcessGroup": True,
    }
    return Service(
        file,
        plistlib.dumps(agent),
        starting=[["launchctl", "bootstrap", f"gui/{user_id}", str(file)]],
        stopping=[["launchctl", "bootout", f"gui/{user_id}/{NAME}"]],
    )


def logon_task(command: list[str], user: str) -> Service:
    """From XML, since `/SC ONLOGON` is for any user's logon and so needs an administrator."""
    file = user_config_path("mcp-computer-use", appauthor=False) / "relay-task.xml"
    program, arguments = (escape(subprocess.list2cmdline(words)) for words in (command[:1], command[1:]))
    task = ["/TN", NAME]
    return Service(
        file,
        _TASK.format(user=escape(user), program=program, arguments=arguments).encode("utf-16"),
        starting=[["schtasks", "/Create", *task, "/XML", str(file), "/F"], ["schtasks", "/Run", *task]],
        stopping=[["schtasks", "/End", *task], ["schtasks", "/Delete", *task, "/F"]],
    )
