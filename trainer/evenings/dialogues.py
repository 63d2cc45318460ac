"""The dialogues of My table. They raise what the store raises."""

from collections.abc import Sequence
from pathlib import Path

from engine.records.joining import in_their_settings
from engine.records.names import name_key
from engine.records.record import Record
from trainer.evenings.adding import IfSaved, OtherVersionError, add_record, join_saved
from trainer.evenings.difference import earlier_versions
from trainer.evenings.history import Change
from trainer.evenings.names import (
    ask_for_a_name,
    bring_back_removed,
    move_hands,
    opens_unnamed,
    rename,
)
from trainer.evenings.store import EveningStore, SavedEvening
from trainer.report.bankers import leaving_out_warning, name_text
from trainer.script.beats import Say, Script, Select, confirm, pick, select
from trainer.script.saving import save_as
from trainer.text import words
from trainer.text.document import Tone
from trainer.text.i18n import _


def add_with_questions(
    store: EveningStore, record: Record, banker: str | None = None
) -> Script[bool]:
    """False if the user gives up."""
    answers: list[IfSaved] = []
    while True:
        try:
            added = add_record(store, record, banker=banker, answers=answers)
        except OtherVersionError as question:
            reply = yield from pick(str(question), [choice.label for choice in question.choices])
            if not reply.numbers:
                return False
            answers.append(question.choices[reply.numbers[0]])
        else:
            yield Say(added.text())
            return True


def add(store: EveningStore, record: Record) -> Script[bool]:
    banker = None
    if opens_unnamed(record.entries) and not (banker := (yield from ask_who_banked())):
        return False
    return (yield from add_with_questions(store, record, banker))


def ask_who_banked() -> Script[str]:
    return ask_for_a_name(_("Who banked?"))


def export(store: EveningStore, evenings: Sequence[SavedEvening], name: str) -> Script[None]:
    yield from save_as(name, store.export(evenings))


def rename_banker(store: EveningStore, old: str | None, others: Sequence[str]) -> Script[None]:
    title = _("A new name for {name}").format(name=name_text(old, 30))
    name = yield from ask_for_a_name(title, old or "")
    if not name or name == old:
        return
    if taken := next((other for other in others if name_key(other) == name_key(name)), None):
        text = _("There is a banker {name} already. Are they one person?")
        text = text.format(name=name_text(taken))
        if not (yield from confirm(text, _("Yes, merge them"), _("No"))):
            return
    rename(store, old, taken or name)


def merge_banker(store: EveningStore, name: str | None, others: Sequence[str]) -> Script[None]:
    if not others:
        yield Say(_("To give the hands with no name to a banker, press m on their row."))
        return
    title = _("{name} is the same person as…").format(name=name_text(name, 30))
    place = yield from select(title, list(map(name_text, others)))
    if place is not None:
        rename(store, name, others[place])


def split_banker(store: EveningStore, name: str | None, others: Sequence[str]) -> Script[None]:
    if not (hands := (yield from _ask_for_hands(store, name))):
        return
    lines = [_("Someone else"), *map(name_text, others), _("I do not know")]
    place = yield from select(_("Who dealt them?"), lines)
    if place is None:
        return
    if place > 0:
        move_hands(store, name, [*others, None][place - 1], hands)
    elif other := (yield from ask_for_a_name(_("Who dealt them?"))):
        move_hands(store, name, other, hands)


def _ask_for_hands(store: EveningStore, name: str | None) -> Script[dict[Path, Sequence[int]]]:
    """By evening: the places of the hands, as `move_hands` takes them. Empty if he gives up."""
    own = [saved for saved in reversed(store.listing().evenings) if saved.has_banker(name)]
    labels = [saved.label for saved in own]
    question = _("What did {name} not deal?").format(name=name_text(name, 30))
    way = (yield from pick(question, [_("Whole evenings"), _("Some hands")])).numbers
    if way == (0,):
        places = (yield Select(_("Which evenings?"), labels, several=True)).numbers
        return {own[place].path: range(own[place].summary.hands) for place in places}
    if not way:
        return {}
    place = (yield from select(_("On which evening?"), labels)) if len(own) > 1 else 0
    if place is None:
        return {}
    path = own[place].path
    hands = {
        number: f"{number + 1:>3}. {words.duel(hand.duel)}"
        for number, hand in enumerate(in_their_settings(store.read(path)))
        if name_key(hand.setting.banker) == name_key(name)
    }
    numbers, lines = list(hands), list(hands.values())
    first = yield from select(_("From which hand?"), lines)
    if first is None:
        return {}
    more = yield from select(_("Up to which hand?"), lines[first:])
    return {} if more is None else {path: numbers[first : first + more + 1]}


def undo(store: EveningStore, change: Change) -> Script[None]:
    if (yield from confirm(f"{change.words}\n{_('Undo this?')}", _("Undo"), _("No"))):
        store.history.undo(change)


def join_evening(store: EveningStore, evening: SavedEvening) -> Script[None]:
    of_that_day = (e for e in store.listing().evenings if e.summary.day == evening.summary.day)
    if not (others := [saved for saved in of_that_day if saved.path != evening.path]):
        yield Say(_("No other evening has this date."))
        return
    place = yield from select(_("Join it with…"), [saved.label for saved in others])
    if place is not None:
        try:
            join_saved(store, *sorted([evening.path, others[place].path]))
        except OtherVersionError as error:
            yield Say(str(error), Tone.BAD)


def bring_back_a_version(store: EveningStore, evening: SavedEvening) -> Script[None]:
    if not (versions := earlier_versions(store, evening.path)):
        yield Say(_("This evening has no earlier version."))
        return
    place = yield from select(_("Bring back an earlier version"), list(versions.values()))
    if place is not None:
        done = _("An earlier version was brought back: {evening}.").format(evening=evening.label)
        store.history.bring_back(list(versions)[place], evening.path, done)


def remove_evening(store: EveningStore, evening: SavedEvening) -> Script[None]:
    text = _("Remove the evening {name}?").format(name=evening.summary.day or evening.path.name)
    if (yield from confirm(f"{text} {leaving_out_warning()}", _("Remove"), _("Keep it"))):
        store.remove(evening.path)


def restore_evening(store: EveningStore) -> Script[None]:
    bring_back_removed(store)
    yield Say(_("The evening that was removed last is back."))
