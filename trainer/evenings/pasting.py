"""Hands that are pasted into the recorder."""

from collections.abc import Callable
from dataclasses import replace

from engine.game.rules import Variants
from engine.records.legality import illegal_hands
from engine.records.record import NewBanker, Record
from trainer.evenings.cursor import Cursor
from trainer.report.doubts import fault_text
from trainer.script.beats import Option, Script, ask
from trainer.text import reading, words
from trainer.text.i18n import _

ReadPasted = Callable[[str, Variants, str | None], Record]
"""Makes a record of a text, given the variants and the banker where it is pasted."""


def checked(pasted: Record, cursor: Cursor) -> Script[Record | None]:
    """The hands to write, once the user has settled every doubt. None if he leaves them out."""
    leave_out = Option("out", _("Leave them out"), "u")
    if pasted.unread:
        options = Option("passed", _("It did"), "y"), Option("talk", _("It is only talk"), "n")
        answer = yield from ask(reading.unread_line(pasted.unread[0]), *options, leave_out)
        if answer == "talk":
            lines = {unread.line for unread in pasted.unread}
            kept = (e for e in pasted.entries if not (e == NewBanker(None) and e.line in lines))
            pasted = replace(pasted, entries=tuple(kept))
        elif answer != "passed":
            return None
    if doubt := _doubt(pasted, cursor):
        answer = yield from ask(doubt, leave_out, Option("keep", _("Keep it so"), "y"))
        return pasted if answer == "keep" else None
    return pasted


def _doubt(pasted: Record, cursor: Cursor) -> str:
    """The question to ask before these hands are written, if there is one."""
    if illegal := illegal_hands(pasted):
        fault = fault_text(illegal[0].fault, with_advice=False)
        return _("In the pasted hands: {hand} — {fault}?").format(
            hand=words.duel(illegal[0].duel), fault=fault
        )
    before = len(cursor.count().impossible)
    if impossible := cursor.count(*pasted.entries).impossible[before:]:
        text = _("In the pasted hands, {card} comes a fifth time. Is a shuffle missing?")
        return text.format(card=words.card_name(impossible[0].card))
    return ""


def pasted_notice(pasted: Record) -> str:
    notice = _("Pasted: {hands}.").format(hands=words.hands(len(list(pasted.duels()))))
    if pasted.skipped:
        skipped = words.listed([words.plain(text.text, 30) for text in pasted.skipped], 3)
        notice += " " + _("Skipped: {text}").format(text=skipped)
    return notice
