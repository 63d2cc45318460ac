"""The user's files: writing them safely, and the samples that ship with the product."""

import codecs
import errno
import os
import shutil
import sys
import time
from collections.abc import Iterable
from contextlib import suppress
from itertools import chain, count
from pathlib import Path

SAMPLE = Path(__file__).parent / "samples" / "evening.txt"
SAMPLE_EVENINGS = SAMPLE.with_name("evenings")
_WAITS_FOR_WINDOWS = (0.01, 0.05, 0.2, 0.5, 0)


def typed_path(text: str) -> Path:
    """A path as people type or drop it, with ~ and perhaps with quotes."""
    # Path.expanduser raises for a user who does not exist.
    return Path(os.path.expanduser(text.strip().strip("\"'").replace("\0", "")))  # noqa: PTH111


def write_whole(
    path: Path, parts: Iterable[str], *, replace: bool = True, encoding: str = "utf-8"
) -> None:
    """An old file is replaced only once all of the new one is on disk, or else not at all."""
    if path.exists() and not replace:
        raise OSError(errno.EISDIR if path.is_dir() else errno.EEXIST, "")
    write_whole_bytes(path, codecs.iterencode(parts, encoding))


def write_whole_bytes(path: Path, parts: Iterable[bytes]) -> None:
    if path.exists() and not path.is_file():
        # A device or a pipe cannot be replaced, and a folder gives the right error.
        with path.open("wb") as file:
            file.writelines(parts)
        return
    path = path.resolve()
    # Not `tempfile`: on Windows it tries new names for ever in a folder that it may not write to.
    draft = path.with_name(f".sdvig-{os.urandom(8).hex()}")
    try:
        with draft.open("xb") as file:
            if path.exists():
                draft.chmod(path.stat().st_mode)
            file.writelines(parts)
            file.flush()
            sync(file.fileno())
        _replace(draft, path)
    except BaseException:
        with suppress(OSError):
            draft.unlink()
        raise
    # The new name is part of the folder. Windows cannot open a folder, and some disks sync none.
    with suppress(OSError):
        folder = os.open(path.parent, os.O_RDONLY)
        try:
            sync(folder)
        finally:
            os.close(folder)


def sync(descriptor: int) -> None:
    """Wait until what was written would survive a loss of power."""
    os.fsync(descriptor)
    if sys.platform == "darwin":
        import fcntl

        # There, fsync stops at the drive's cache. Some file systems can do no more.
        with suppress(OSError):
            fcntl.fcntl(descriptor, fcntl.F_FULLFSYNC)


def _replace(draft: Path, path: Path) -> None:
    """Windows refuses while another program has either file open, as a virus scanner may."""
    for seconds in _WAITS_FOR_WINDOWS:
        try:
            draft.replace(path)
        except PermissionError:
            if sys.platform != "win32" or not os.access(path, os.W_OK):
                raise
            time.sleep(seconds)
        else:
            return
    raise OSError(errno.EBUSY, "", str(path))


def name_for_a_copy(path: Path) -> Path:
    """NAME.bak, or NAME.bak2 and so on if that is taken."""
    numbers = chain([""], map(str, count(2)))
    copies = (path.with_name(f"{path.name}.bak{number}") for number in numbers)
    return next(copy for copy in copies if not os.path.lexists(copy))


def keep_a_copy(path: Path) -> Path:
    """Returns the copy."""
    copy = name_for_a_copy(path)
    copy_whole(path, copy)
    return copy


def copy_whole(path: Path, copy: Path) -> None:
    write_whole_bytes(copy, [path.read_bytes()])
    shutil.copystat(path, copy)


def start_of(path: Path, size: int = 200) -> bytes:
    """Empty for a path that is not there, or is a device, a pipe or a folder."""
    if not path.is_file():
        return b""
    with path.open("rb") as file:
        return file.read(size)
