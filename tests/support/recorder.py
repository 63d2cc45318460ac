"""Drives the recorder, key by key."""

import re
from pathlib import Path

from trainer.evenings import controls
from trainer.evenings.controls import KeyPress

LOG = Path("game.txt")


def type_in(recording, keys):
    """A space is itself, ⏎ is enter, and any other key is named in angle brackets."""
    for name, character in re.findall(r"<(\w+)>|(.)", keys.replace("⏎", "<enter>")):
        name = name or ("space" if character == " " else character.lower())
        controls.press(recording, KeyPress(name, character))
    return recording


def asked(recording):
    return controls.question(recording).text


def played(path=LOG):
    """The file without the id and the base rules that every new one gets."""
    return re.sub(r"(?m)^(evening \w+ \d+|# Came as .*|rules base)\n", "", path.read_text("utf-8"))
