"""The built-in scenarios, and their order."""

import tomllib
from pathlib import Path
from typing import NamedTuple

CHAPTERS = {
    "saturday": ("first-hand", "glide", "real-table", "tallies", "lucky", "counting", "record"),
    "glides": ("tells", "careful", "marked", "shrewd", "choosy"),
    "tricks": ("peek", "seconds", "stacker", "short-deck", "lawful-shuffle"),
    "evidence": ("ranks", "verdict"),
    "rules": ("special-hands", "marker", "knock", "dark-six", "side-bets", "penalties"),
}
OTHER_NAMES = {"evening": "lucky", "looking-again": "verdict"}
"""Public names of parts of a lesson. Each opens that lesson, and its star counts for it."""


class Listing(NamedTuple):
    """A scenario as a menu shows it. The fields are the keys of `sdvig scenarios --json`."""

    name: str
    title: str
    summary: str


def files() -> dict[str, Path]:
    folder = Path(__file__).parent
    return {name: folder / f"{name}.toml" for names in CHAPTERS.values() for name in names}


def listings() -> list[Listing]:
    """In the order of the course. The files are not checked, so that a menu opens quickly."""
    found = {name: tomllib.loads(path.read_text("utf-8")) for name, path in files().items()}
    return [Listing(name, fields["title"], fields["summary"]) for name, fields in found.items()]
