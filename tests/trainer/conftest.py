import pytest


@pytest.fixture(autouse=True)
def _elsewhere(tmp_path, monkeypatch):
    """Commands and screens write their files to the current folder."""
    monkeypatch.chdir(tmp_path)
