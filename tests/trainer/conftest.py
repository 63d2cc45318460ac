import os
from contextlib import contextmanager

import pytest
from textual.screen import Screen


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


@pytest.fixture(autouse=True)
def _no_unseen_frames(request, monkeypatch):
    """Without a terminal Textual still paints every frame, which takes a quarter of a screen test.

    `text_on` and the snapshots paint for themselves. The mark `paints` keeps every frame.
    """
    if not request.node.get_closest_marker("paints"):
        monkeypatch.setattr(Screen, "_compositor_refresh", lambda s: s._dirty_widgets.clear())
