"""Stand-ins for key stores. Keyring's own back end for Windows runs on a vault that is a dictionary."""

import pytest
from keyring import core
from keyring.backends import Windows

MOST_BYTES = 5 * 512
"""CRED_MAX_CREDENTIAL_BLOB_SIZE."""


class WinError(Exception):
    def __init__(self, winerror, funcname):
        self.winerror, self.funcname = winerror, funcname


class Credentials:
    """The parts of `win32cred` and `pywintypes` that the back end uses."""

    CRED_TYPE_GENERIC, CRED_PERSIST_ENTERPRISE, error = 1, 3, WinError

    def __init__(self):
        self.entries = {}
        """The user's name and the text, by the target's name."""
        self.room = 1_000

    def CredRead(self, Type, TargetName):
        if TargetName not in self.entries:
            raise WinError(1168, "CredRead")
        user, text = self.entries[TargetName]
        return {"UserName": user, "CredentialBlob": text.encode("utf-16-le")}

    def CredWrite(self, credential, _flags):
        target, text = credential["TargetName"], credential["CredentialBlob"]
        if len(text.encode("utf-16-le")) > MOST_BYTES or len({*self.entries, target}) > self.room:
            raise WinError(1783, "CredWrite")
        self.entries[target] = [credential["UserName"], text]

    def CredDelete(self, Type, TargetName):
        del self.entries[TargetName]


def use_windows_vault(monkeypatch: pytest.MonkeyPatch):
    credentials = Credentials()
    monkeypatch.setattr(Windows, "win32cred", credentials, raising=False)
    monkeypatch.setattr(Windows, "pywintypes", credentials, raising=False)
    monkeypatch.setattr(Windows, "missing_deps", False)
    monkeypatch.setattr(core, "_keyring_backend", Windows.WinVaultKeyring())
    # The stand-in needs no session bus, so none is looked for.
    monkeypatch.setattr("mcp_computer_use.session.policy.vault.host_session", lambda: None)
    return credentials
