"""Which of the processes that we start end with us."""

import subprocess
import sys
from typing import Any

_jobs: list[int] = []
"""Handles, which Windows closes when this process has ended."""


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
        leaving = subprocess.CREATE_BREAKAWAY_FROM_JOB if _jobs else 0
        return {"creationflags": subprocess.CREATE_NO_WINDOW | subprocess.CREATE_NEW_PROCESS_GROUP | leaving}
    return {"start_new_session": True}
