"""Text in the tests of commands."""

from pathlib import Path


def write(name, text):
    Path(name).write_text(text, "utf-8")
    return name


def flat(text):
    return " ".join(text.split())
