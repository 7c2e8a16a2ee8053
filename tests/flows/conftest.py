import pytest


@pytest.fixture
def own_key(tmp_path, monkeypatch):
    """For a test that makes digests in its own process."""
    monkeypatch.setenv("XDG_DATA_HOME", str(tmp_path / "data"))
