"""Asks for a file's name, and saves a text under it."""

from dataclasses import replace

from trainer.files import typed_path, write_whole
from trainer.script.beats import Say, Script, Write
from trainer.text.errors import describe
from trainer.text.i18n import _
from trainer.text.words import plain


def save_as(name: str, text: str) -> Script[None]:
    """It never writes over a file."""
    question = Write(_("Save as"), name)
    while (typed := (yield question).text) is not None:
        try:
            write_whole(path := typed_path(typed), [text], replace=False)
        except OSError as error:
            question = replace(question, typed=typed, complaint=describe(error, typed))
        else:
            yield Say(_("Saved as {path}").format(path=plain(path.absolute())))
            return
