import os
from contextlib import contextmanager

import pytest


@pytest.fixture(autouse=True)
def _elsewhere(tmp_path, monkeypatch):
    """Commands and screens write their files to the current folder."""
    monkeypatch.chdir(tmp_path)


@pytest.fixture
def full_disk(monkeypatch):
    """Within `with full_disk():` nothing that is written reaches the disk."""

    def refuse(_file):
        raise OSError(28, "")

    @contextmanager
    def full():
        with monkeypatch.context() as patch:
            patch.setattr(os, "fsync", refuse)
            yield

    return full
