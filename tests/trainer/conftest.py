import os
from contextlib import contextmanager

import pytest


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
