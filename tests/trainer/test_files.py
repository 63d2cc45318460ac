"""The safe write, with what Windows and macOS do played by mocks."""

import errno
import os
import sys
from pathlib import Path

import pytest

from trainer import files
from trainer.cli import _is_a_closed_pipe

PATH = Path("notes.txt")


def hold_open(monkeypatch, times):
    """As on Windows, where a file that another program has open cannot be replaced."""
    replace, refusals = Path.replace, iter(range(times))

    def refusing(draft, path):
        if next(refusals, None) is not None:
            raise PermissionError(errno.EACCES, "")
        return replace(draft, path)

    PATH.write_text("old")
    monkeypatch.setattr(Path, "replace", refusing)
    monkeypatch.setattr(files.time, "sleep", lambda _seconds: None)
    monkeypatch.setattr(sys, "platform", "win32")


def test_a_file_that_is_briefly_open_elsewhere_is_waited_for(monkeypatch):
    hold_open(monkeypatch, times=3)
    files.write_whole(PATH, ["new"])
    assert PATH.read_text() == "new"


def test_one_that_stays_open_is_left_as_it_was_and_called_busy(monkeypatch):
    hold_open(monkeypatch, times=100)
    with pytest.raises(OSError, match=str(errno.EBUSY)):
        files.write_whole(PATH, ["new"])
    assert (PATH.read_text(), list(Path().glob(".sdvig-*"))) == ("old", [])


def test_on_macos_the_drive_is_asked_to_write_the_file_its_copy_and_its_folder(monkeypatch):
    fcntl, synced = pytest.importorskip("fcntl"), []
    monkeypatch.setattr(sys, "platform", "darwin")
    monkeypatch.setattr(fcntl, "F_FULLFSYNC", 51, raising=False)
    monkeypatch.setattr(fcntl, "fcntl", lambda file, _what: synced.append(os.fstat(file).st_ino))
    files.write_whole(PATH, ["new"])
    copy = files.keep_a_copy(PATH)
    assert synced == [path.stat().st_ino for path in (PATH, Path(), copy, Path())]


def test_on_windows_an_invalid_argument_with_no_name_is_a_closed_pipe(monkeypatch):
    monkeypatch.setattr(sys, "platform", "win32")
    assert _is_a_closed_pipe(OSError(errno.EINVAL, ""))
    assert not _is_a_closed_pipe(OSError(errno.EINVAL, "", "a?b.txt"))
