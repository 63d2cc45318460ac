"""One writer to a hand log at a time.

The lock is the system's own, so it ends with its process, however that ends. Its file lies with
the user's data, and not beside the log, which is replaced when it is rewritten.
"""

import errno
import os
from contextlib import ExitStack
from pathlib import Path

from filelock import FileLock, Timeout

from trainer.evenings.cache import digest
from trainer.progress.database import default_path


def locked(path: Path, wait: float = 0) -> ExitStack:
    """Holds this file, which need not exist, until it is closed. Raises OSError with EBUSY."""
    folder = default_path().with_name("locks")
    folder.mkdir(parents=True, exist_ok=True)
    name = digest(os.fsencode(os.path.normcase(path.resolve())))
    held = ExitStack()
    try:
        held.enter_context(FileLock(folder / name, timeout=wait, thread_local=False))
    except Timeout:
        raise OSError(errno.EBUSY, "", str(path)) from None
    return held


def is_locked(path: Path) -> bool:
    try:
        locked(path).close()
    except OSError as error:
        return error.errno == errno.EBUSY
    return False
