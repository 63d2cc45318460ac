"""Asks which of a banker's hands were someone else's."""

from collections.abc import Container, Sequence
from pathlib import Path

from engine.records.joining import turns
from engine.records.names import name_key
from trainer.evenings.names import checked_name
from trainer.evenings.store import EveningStore, SavedEvening
from trainer.report.bankers import name_text
from trainer.text import words
from trainer.text.i18n import _
from trainer.tui.base_app import BaseApp
from trainer.tui.screens.dialogs import Ask, AskText, Pick, PickSome


async def ask_for_hands(
    app: BaseApp, store: EveningStore, name: str | None, evenings: Sequence[SavedEvening]
) -> dict[Path, Container[int]]:
    """By evening: the places of the hands, as `move_hands` takes them. Empty if he gives up."""
    own = [saved for saved in reversed(evenings) if saved.has_banker(name)]
    question = _("What did {name} not deal?").format(name=name_text(name, 30))
    way = await app.push_screen_wait(Ask(question, [_("Whole evenings"), _("Some hands")]))
    if way is None:
        return {}
    labels = [saved.label for saved in own]
    if way == 0:
        picked = await app.push_screen_wait(PickSome(_("Which evenings?"), labels))
        return {own[place].path: range(own[place].summary.hands) for place in picked or ()}
    place = await app.push_screen_wait(Pick(_("On which evening?"), labels)) if own[1:] else 0
    if place is None:
        return {}
    hands = {
        number: f"{number + 1:>3}. {words.duel(turn.duel)}"
        for number, turn in enumerate(turns(store.read(own[place].path)))
        if name_key(turn.setting.banker) == name_key(name)
    }
    numbers, lines = list(hands), list(hands.values())
    first = await app.push_screen_wait(Pick(_("From which hand?"), lines))
    if first is None:
        return {}
    more = await app.push_screen_wait(Pick(_("Up to which hand?"), lines[first:]))
    return {} if more is None else {own[place].path: numbers[first : first + more + 1]}


async def ask_who_dealt(app: BaseApp, names: Sequence[str]) -> list[str | None]:
    """One name, which is None if he is not known. No name at all if the user gives up."""
    choices = [_("Someone else"), *map(name_text, names), _("I do not know")]
    place = await app.push_screen_wait(Pick(_("Who dealt them?"), choices))
    if place is None:
        return []
    if place:
        return [names[place - 1] if place <= len(names) else None]
    name = await app.push_screen_wait(AskText(_("Who dealt them?"), "", checked_name))
    return [name] if name else []
