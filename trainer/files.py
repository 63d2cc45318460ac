"""The user's files: writing them safely, and the sample that ships with the product."""

import errno
import os
import tempfile
from collections.abc import Iterable
from pathlib import Path

SAMPLE = Path(__file__).parent / "samples" / "evening.txt"


def typed_path(text: str) -> Path:
    """A path as people type or drop it, with ~ and perhaps with quotes."""
    # Path.expanduser raises for a user who does not exist.
    return Path(os.path.expanduser(text.strip().strip("\"'").replace("\0", "")))  # noqa: PTH111


def write_whole(path: Path, parts: Iterable[str], *, replace: bool = True) -> None:
    """An old file is replaced only once all of the new one is on disk, or else not at all."""
    if path.exists() and not replace:
        raise OSError(errno.EISDIR if path.is_dir() else errno.EEXIST, "")
    if path.exists() and not path.is_file():
        # A device or a pipe cannot be replaced, and a folder gives the right error.
        with path.open("w", encoding="utf-8", newline="") as file:
            file.writelines(parts)
        return
    path = path.resolve()
    with tempfile.TemporaryDirectory(dir=path.parent, prefix=".sdvig-") as folder:
        draft = Path(folder, "draft")
        with draft.open("w", encoding="utf-8", newline="") as file:
            file.writelines(parts)
            file.flush()
            os.fsync(file.fileno())
        if path.exists():
            draft.chmod(path.stat().st_mode)
        draft.replace(path)
