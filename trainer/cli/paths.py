"""Expands ~ and patterns such as *.txt, which the shells of Windows leave to the program."""

import glob
import os
from collections.abc import Iterable


def with_home(argument: str) -> str:
    """For any argument: a path that begins with ~, alone or after `--flag=`."""
    flag, equals, value = (
        argument.partition("=") if argument.startswith("--") else ("", "", argument)
    )
    if value.startswith(("~/", "~\\")) and not os.path.lexists(value):
        return flag + equals + os.path.expanduser(value)  # noqa: PTH111 (Path.expanduser can raise)
    return argument


def matching_files(names: Iterable[str]) -> list[str]:
    """A name stays as it is if a file has it, or if it matches none."""
    files = []
    for name in names:
        # Brackets are commoner in a file's name than as a pattern, and cmd.exe has none.
        pattern = name.replace("[", "[[]")
        matches = [] if os.path.lexists(name) else sorted(glob.glob(pattern))  # noqa: PTH207
        files += matches or [name]
    return files
