"""What the processes that we start inherit, and which of them end with us."""

import os
import subprocess
import sys
from typing import Any

_jobs: list[int] = []
"""Handles, which Windows closes when this process has ended."""


def complete_environment() -> None:
    """Claude Desktop passes neither PATHEXT nor WINDIR, without which Windows' programs misbehave."""
    if sys.platform == "win32":
        import win32api
        import win32profile
        import win32security

        rights = win32security.TOKEN_QUERY | win32security.TOKEN_DUPLICATE
        token = win32security.OpenProcessToken(win32api.GetCurrentProcess(), rights)
        for name, value in win32profile.CreateEnvironmentBlock(token, False).items():
            # Settings come from the host alone.
            if not name.upper().startswith(("COMPUTER_", "=")):
                os.environ.setdefault(name, value)


def _may_leave_job() -> bool:
    """Wine does not tell a job's limits, so this rests on Microsoft's "Job Objects" and on no test."""
    if sys.platform == "win32":
        import win32api
        import win32job

        if win32job.IsProcessInJob(win32api.GetCurrentProcess(), None):
            limits = win32job.QueryInformationJobObject(None, win32job.JobObjectExtendedLimitInformation)
            return bool(
                limits["BasicLimitInformation"]["LimitFlags"] & win32job.JOB_OBJECT_LIMIT_BREAKAWAY_OK
            )
    return False


def end_descendants_with_us() -> None:
    """On Windows, by a job object. Elsewhere each of them ends when its pipe from us closes."""
    if sys.platform == "win32":
        import win32api
        import win32job

        job, kind = win32job.CreateJobObject(None, ""), win32job.JobObjectExtendedLimitInformation
        limits = win32job.QueryInformationJobObject(job, kind)
        flags = win32job.JOB_OBJECT_LIMIT_KILL_ON_JOB_CLOSE | win32job.JOB_OBJECT_LIMIT_BREAKAWAY_OK
        limits["BasicLimitInformation"]["LimitFlags"] = flags
        win32job.SetInformationJobObject(job, kind, limits)
        win32job.AssignProcessToJobObject(job, win32api.GetCurrentProcess())
        # Python would close it as it exits, and so end this process before it has given its status.
        _jobs.append(job.Detach())


def apart() -> dict[str, Any]:
    """The options for a process that must survive whatever ends us, in order to tidy up."""
    if sys.platform == "win32":
        leaving = subprocess.CREATE_BREAKAWAY_FROM_JOB if _jobs or _may_leave_job() else 0
        return {"creationflags": subprocess.CREATE_NO_WINDOW | subprocess.CREATE_NEW_PROCESS_GROUP | leaving}
    return {"start_new_session": True}
