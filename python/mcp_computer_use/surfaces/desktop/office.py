"""LibreOffice on a private desktop. It keeps nothing when told to end, so a macro saves its work first."""

import contextlib
import re
import shutil
import subprocess
from collections.abc import Iterable, Mapping
from pathlib import Path

_SAVING_S = 30
# Its first start would otherwise open a tip over the document, at a moment of its own choosing.
_QUIET = {"Office.Common/Misc": ("ShowTipOfTheDay", "false"), "Setup/Product": ("ooSetupLastVersion", "99.9")}
_IS_SET_UP = {"Setup/Office": ("ooSetupInstCompleted", "true")}
_LIBRARY = '<library:library library:name="ComputerUse" library:link="false"/>'
_RECOVERY = re.compile(rb'<item oor:path="/org.openoffice.Office.Recovery/Recovery.*?</item>\s*', re.S)


class Office:
    def __init__(self, config: Path) -> None:
        self._user = config / "libreoffice/4/user"
        self._settings = self._user / "registrymodifications.xcu"

    def prepare(self) -> None:
        if not self._settings.exists():
            self._set_up()
        with contextlib.suppress(FileNotFoundError):
            libraries = (index := self._user / "basic/script.xlc").read_text()
            if '"ComputerUse"' not in libraries:
                index.write_text(libraries.replace("</library:libraries>", f"{_LIBRARY}</library:libraries>"))
            macro = Path(__file__).with_name("office_macro")
            shutil.copytree(macro, index.with_name("ComputerUse"), dirs_exist_ok=True)

    def _set_up(self) -> None:
        """As its first start would, which would drop the macro from the list of libraries."""
        self._user.mkdir(parents=True, exist_ok=True)
        presets = Path(shutil.which("soffice") or "/").resolve().parent.parent / "presets"
        if presets.is_dir():
            shutil.copytree(presets, self._user, dirs_exist_ok=True, copy_function=shutil.copyfile)
        items = "".join(
            f'<item oor:path="/org.openoffice.{path}">'
            f'<prop oor:name="{name}"><value>{value}</value></prop></item>'
            for path, (name, value) in (_QUIET | (_IS_SET_UP if presets.is_dir() else {})).items()
        )
        self._settings.write_text(
            f'<oor:items xmlns:oor="http://openoffice.org/2001/registry">{items}</oor:items>'
        )

    def keep_unsaved(self, pids: Iterable[int], environment: Mapping[str, str]) -> list[Path]:
        """Has it save copies, if it is among those processes. Returns the lock files of its documents."""
        locks: list[Path] = []
        for process in (Path("/proc", str(pid)) for pid in pids):
            with contextlib.suppress(OSError, subprocess.TimeoutExpired):
                if (program := (process / "exe").readlink()).name == "soffice.bin":
                    files = [own.resolve() for own in (process / "fd").iterdir()]
                    locks += [file.with_name(f".~lock.{file.name}#") for file in files if file.name]
                    command = [str(program.with_name("soffice")), "macro:///ComputerUse.Unsaved.Keep"]
                    nothing = subprocess.DEVNULL
                    subprocess.call(
                        command,
                        env=environment,
                        timeout=_SAVING_S,
                        stdin=nothing,
                        stdout=nothing,
                        stderr=nothing,
                    )
        return locks

    def unlock(self, locks: list[Path]) -> None:
        """Or the next to open such a document would be told that it is in use. Each names its profile."""
        for lock in locks:
            with contextlib.suppress(OSError):
                if self._user.parent.as_uri().encode() in lock.read_bytes():
                    lock.unlink()

    def copies(self) -> list[Path]:
        return list((self._user / "backup").glob("*"))

    def forget_recovery(self) -> None:
        with contextlib.suppress(FileNotFoundError):
            self._settings.write_bytes(_RECOVERY.sub(b"", self._settings.read_bytes()))
