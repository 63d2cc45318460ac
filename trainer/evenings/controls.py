"""What the recorder offers at each moment, and what each of its keys does."""

from collections.abc import Callable
from functools import partial
from typing import Any, NamedTuple

from engine.game.cards import Card, Rank
from engine.records.log.grammar import MAX_NAME
from engine.records.record import Cut, Up
from trainer.evenings.pasting import ReadPasted
from trainer.evenings.recorder import Recorder
from trainer.evenings.recording import Recording
from trainer.evenings.turns import WhoseTurn
from trainer.script.beats import Choose, Option, Question, Reply, Script, Write
from trainer.text import words
from trainer.text.i18n import _

_RANK_KEYS = {
    Rank.SIX: "6", Rank.SEVEN: "7", Rank.EIGHT: "8", Rank.NINE: "9", Rank.TEN: "0t",
    Rank.JACK: "j2в", Rank.QUEEN: "q3д", Rank.KING: "k4к", Rank.ACE: "a1т",
}  # fmt: skip
"""Letters, points, and Russian letters. No command may sit on the keys of В, Д, К or Т."""
_CARDS = {key: Card(rank) for rank, keys in _RANK_KEYS.items() for key in keys}
_SAME_AS = {"vertical_line": "space", "backspace": "u", "equals_sign": "g", "=": "g", "minus": "-"}
_PAGE, _ALL_THE_WAY = 10, 10**9


class KeyPress(NamedTuple):
    name: str
    """The key's name, a letter being the Latin one in the same place."""
    character: str = ""
    """What it types, if that can be printed."""


class _Command(NamedTuple):
    key: str
    label: str
    action: Callable[[], Script[Any] | None]


def question(recording: Recording) -> Choose:
    """The open question, or else all that may be typed."""
    recorder, asked = recording.recorder, recording.question
    if isinstance(asked, Write):
        options = [*(() if recording.typed else asked.options), Option("ok", _("OK"), "enter")]
        return Choose(f"{asked.text} {words.printable(recording.typed)}▏", options)
    if asked:
        return Choose(asked.text, asked.options)
    if recorder.wanted is Cut:
        return Choose(_("Which card is the marker?"), _card_options())
    if recorder.wanted is Up:
        return Choose(_("Which is the banker's open card?"), _card_options())
    cards = [] if recorder.cursor.mode == "pick" else _card_options()
    commands = [Option(key, label, key) for key, label, _action in _keys(recorder) if label]
    return Choose(_guidance(recorder), [*cards, *commands])


def press(recording: Recording, key: KeyPress) -> bool:
    """Whether the key meant something. Raises what the recorder raises."""
    take_back, recording.take_back_the_ace = recording.take_back_the_ace, None
    if take_back and key.name == "0":
        take_back()
        recording.run(None)
    if recording.question:
        return _answer(recording, recording.question, key)
    if not (action := _action(recording, key)):
        return False
    restore = recording.recorder.snapshot()
    recording.run(action())
    recording.take_back_the_ace = restore if key.name == "1" else None
    return True


def paste(recording: Recording, text: str, read: ReadPasted) -> None:
    recording.take_back_the_ace = None
    if isinstance(recording.question, Write):
        recording.typed = (recording.typed + words.plain(text))[:MAX_NAME]
    elif recording.question or recording.recorder.wanted:
        recording.notices.append(_("Answer the question first, and then paste again."))
    else:
        recording.run(recording.recorder.paste(text, read))


def _action(recording: Recording, key: KeyPress) -> Callable[[], Script[Any] | None] | None:
    recorder, name = recording.recorder, _SAME_AS.get(key.name, key.name)
    card = _CARDS.get(key.character.lower()) or _CARDS.get(key.name)
    if recorder.wanted:
        return partial(recorder.wanted_card, card) if card or name in ("u", "x", "escape") else None
    actions = {command.key: command.action for command in _keys(recorder)}
    if name == "escape":
        return recording.leaving if recorder.cursor.mode == "add" else recorder.stop_editing
    if recorder.cursor.mode == "pick":
        return actions.get(key.name)
    return partial(recorder.card, card) if card else actions.get(name)


def _answer(recording: Recording, asked: Question, key: KeyPress) -> bool:
    is_text = isinstance(asked, Write)
    name = key.name if is_text else _SAME_AS.get(key.name, key.name)
    chosen = next((option for option in asked.options if option.key == name), None)
    if chosen and not (is_text and recording.typed):
        recording.answer(Reply(chosen.id))
    elif name == "escape":
        recording.answer(None)
    elif not isinstance(asked, Write) or key.character == "?":
        return False
    elif name == "enter":
        recording.answer(Reply(text=recording.typed))
    elif name == "backspace":
        recording.typed = recording.typed[:-1]
    elif not key.character:
        return False
    elif not asked.characters or key.character in asked.characters:
        recording.typed = (recording.typed + key.character)[:MAX_NAME]
    return True


def _keys(recorder: Recorder) -> list[_Command]:
    """Those with no label are listed only in the help."""
    mode = recorder.cursor.mode
    moves = [
        _Command("pageup", "", partial(recorder.move, -_PAGE)),
        _Command("home", "", partial(recorder.move, -_ALL_THE_WAY)),
    ]
    if mode == "pick":
        return [
            _Command("up", _("Above"), partial(recorder.move, -1)),
            _Command("down", _("Below"), partial(recorder.move, 1)),
            _Command("enter", _("Correct"), recorder.correct),
            _Command("i", _("Insert before"), recorder.insert),
            _Command("backspace", _("Remove"), recorder.remove),
            _Command("delete", "", recorder.remove),
            _Command("u", _("Undo"), recorder.undo),
            _Command("escape", _("Back to the game"), recorder.stop_editing),
            _Command("end", "", partial(recorder.move, _ALL_THE_WAY)),
            _Command("pagedown", "", partial(recorder.move, _PAGE)),
            *moves,
        ]
    is_bankers_turn = recorder.hand.side == "banker"
    keys = [
        _Command("x", _("Unseen"), partial(recorder.card, None)),
        _Command("space", _("Player") if is_bankers_turn else _("Banker"), recorder.other_side),
        _Command("enter", _("Next hand") if mode == "add" else _("Save"), recorder.finish),
        _Command("f", _("Threw in"), recorder.throw_in),
        _Command("m", _("Mine"), recorder.toggle_mine),
        _Command("g", _("Bet"), recorder.ask_for_bet),
        _Command("u", _("Undo"), recorder.undo),
        _Command("z", "", recorder.toggle_dark),
    ]
    if mode != "correct":
        keys += [
            _Command("s", _("Shuffle"), recorder.shuffle),
            _Command("-", _("Missed"), recorder.turns.miss),
            _Command("b", _("New banker"), recorder.new_banker),
            _Command("c", "", partial(recorder.want_card, Cut)),
            _Command("v", "", partial(recorder.want_card, Up)),
            _Command("e", "", recorder.new_round),
        ]
    if mode == "add":
        only = _("Both sides") if recorder.is_bankers_only else _("Banker only")
        keys += [
            _Command("up", _("Mend"), partial(recorder.move, -1)),
            _Command("p", _("Players"), recorder.turns.ask_for_the_table),
            _Command("o", only, recorder.toggle_bankers_only),
            *moves,
        ]
    return keys


def _guidance(recorder: Recorder) -> str:
    match recorder.cursor.mode:
        case "pick":
            return _("Pick the line to mend.")
        case "correct":
            return _("Correcting: u erases a card, space changes sides, esc cancels.")
        case "insert":
            return _("Type the missing hand, or s or b. esc cancels.")
    cursor, turn = recorder.cursor, recorder.turns.turn()
    hints = [] if cursor.banker() else [_("Press b to name the banker.")]
    if turn:
        hints.insert(0, _whose_turn(turn))
    elif cursor.banker() and not cursor.hands_before(cursor.place):
        hints.append(_("Press p to follow the turns, so that no hand is forgotten."))
    return " ".join(hints)


def _whose_turn(turn: WhoseTurn) -> str:
    names = (_("You") if n == turn.own_place else str(n) for n in range(1, turn.players + 1))
    seats = (f"[{name}]" if n == turn.place else f" {name} " for n, name in enumerate(names, 1))
    whose = (
        _("Your turn.") if turn.is_mine else _("Player {place}'s turn.").format(place=turn.place)
    )
    return f"{''.join(seats)}  {whose}"


def _card_options() -> list[Option]:
    options = []
    for rank, keys in _RANK_KEYS.items():
        name = words.rank_name(rank)
        options.append(Option(rank.label, "" if name.lower() == keys[0] else name, keys[0]))
    return options
