"""The built-in scenarios. A file's number gives its place, and is no part of its name."""

import tomllib
from pathlib import Path
from typing import NamedTuple


class Listing(NamedTuple):
    """A scenario as a menu shows it. The fields are the keys of `sdvig scenarios --json`."""

    name: str
    title: str
    summary: str


def files() -> dict[str, Path]:
    return {
        path.stem.partition("-")[2]: path for path in sorted(Path(__file__).parent.glob("*.toml"))
    }


def listings() -> list[Listing]:
    """In the order of the course. The files are not checked, so that a menu opens quickly."""
    found = {name: tomllib.loads(path.read_text("utf-8")) for name, path in files().items()}
    return [Listing(name, fields["title"], fields["summary"]) for name, fields in found.items()]
