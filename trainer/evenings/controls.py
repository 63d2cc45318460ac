"""What the recorder offers at each moment, and what each of its keys does."""

from functools import partial
from typing import NamedTuple

from engine.game.cards import Card, Rank
from engine.records.errors import RecordError
from engine.records.log.grammar import MAX_NAME
from engine.records.record import Cut, Up
from trainer.evenings.pasting import ReadPasted
from trainer.evenings.queries import Callback, CardQuery, KeyedAnswer, Query, TextQuery
from trainer.evenings.recorder import Recorder
from trainer.evenings.recording import Recording
from trainer.evenings.turns import Turn
from trainer.script.beats import Choose, Option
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
_AMOUNT_KEYS = "0123456789.,"


class KeyPress(NamedTuple):
    name: str
    """The key's name, a letter being the Latin one in the same place."""
    character: str = ""
    """What it types, if that can be printed."""


def question(recorder: Recorder) -> Choose:
    query = recorder.query
    if isinstance(query, Query):
        return _choose(query.text, list(query.answers))
    if isinstance(query, CardQuery):
        return Choose(query.text, _card_options())
    if isinstance(query, TextQuery):
        choices = [] if query.typed else query.choices
        options = [Option(c, words.plain(c, 14), str(n)) for n, c in enumerate(choices, 1)]
        typed = words.printable(query.typed)
        return Choose(f"{query.text} {typed}▏", [*options, Option("ok", _("OK"), "enter")])
    offered = _choose(_guidance(recorder), [key for key in _keys(recorder) if key.label])
    if recorder.cursor.mode == "pick":
        return offered
    return Choose(offered.text, [*_card_options(), *offered.options])


def press(recording: Recording, key: KeyPress) -> bool:
    """Whether the key meant something. Raises what the recorder raises."""
    recorder = recording.recorder
    take_back, recorder.take_back_the_ace = recorder.take_back_the_ace, None
    if take_back and key.name == "0":
        take_back()
    query = recorder.query
    if key.name == "escape":
        _escape(recording)
        return True
    if isinstance(query, TextQuery):
        return _type(recorder, query, key)
    action = _action(recorder, key)
    if action is None:
        return False
    restore, recorder.query = recorder.snapshot(), None
    try:
        action()
    except (RecordError, OSError):
        recorder.query = query
        raise
    is_an_ace = key.name == "1" and not isinstance(query, Query)
    recorder.take_back_the_ace = restore if is_an_ace else None
    return True


def paste(recorder: Recorder, text: str, read: ReadPasted) -> None:
    query, recorder.take_back_the_ace = recorder.query, None
    if isinstance(query, TextQuery):
        query.typed = (query.typed + words.plain(text))[:MAX_NAME]
    elif query:
        recorder.notices.append(_("Answer the question first, and then paste again."))
    else:
        recorder.paste(text, read)


def _action(recorder: Recorder, key: KeyPress) -> Callback | None:
    query, name = recorder.query, _SAME_AS.get(key.name, key.name)
    card = _CARDS.get(key.character.lower()) or _CARDS.get(key.name)
    if isinstance(query, Query):
        actions = {answer.key: answer.action for answer in query.answers}
        return actions.get(name) or (recorder.close_query if key.name == "backspace" else None)
    if isinstance(query, CardQuery):
        if card:
            return partial(query.accept, card)
        return recorder.close_query if name in ("u", "x") else None
    actions = {answer.key: answer.action for answer in _keys(recorder)}
    if recorder.cursor.mode == "pick":
        return actions.get(key.name)
    return partial(recorder.card, card) if card else actions.get(name)


def _escape(recording: Recording) -> None:
    recorder = recording.recorder
    if query := recorder.query:
        recorder.close_query()
        if isinstance(query, Query):
            query.on_escape()
    elif recorder.cursor.mode == "add":
        recording.leave()
    else:
        recorder.stop_editing()


def _type(recorder: Recorder, query: TextQuery, key: KeyPress) -> bool:
    choices = {str(number): choice for number, choice in enumerate(query.choices, 1)}
    chosen = None if query.typed else choices.get(key.name)
    if chosen or key.name == "enter":
        recorder.query = None
        try:
            query.accept(chosen or query.typed)
        except (RecordError, OSError):
            recorder.query = query
            raise
    elif key.name == "backspace":
        query.typed = query.typed[:-1]
    elif not key.character or key.character == "?":
        return False
    elif key.character in _AMOUNT_KEYS or not query.is_amount:
        query.typed = (query.typed + key.character)[:MAX_NAME]
    return True


def _keys(recorder: Recorder) -> list[KeyedAnswer]:
    """Those with no label are listed only in the help."""
    mode = recorder.cursor.mode
    moves = [
        KeyedAnswer("pageup", "", partial(recorder.move, -_PAGE)),
        KeyedAnswer("home", "", partial(recorder.move, -_ALL_THE_WAY)),
    ]
    if mode == "pick":
        return [
            KeyedAnswer("up", _("Above"), partial(recorder.move, -1)),
            KeyedAnswer("down", _("Below"), partial(recorder.move, 1)),
            KeyedAnswer("enter", _("Correct"), recorder.correct),
            KeyedAnswer("i", _("Insert before"), recorder.insert),
            KeyedAnswer("backspace", _("Remove"), recorder.remove),
            KeyedAnswer("delete", "", recorder.remove),
            KeyedAnswer("u", _("Undo"), recorder.undo),
            KeyedAnswer("escape", _("Back to the game"), recorder.stop_editing),
            KeyedAnswer("end", "", partial(recorder.move, _ALL_THE_WAY)),
            KeyedAnswer("pagedown", "", partial(recorder.move, _PAGE)),
            *moves,
        ]
    is_bankers_turn = recorder.hand.side == "banker"
    keys = [
        KeyedAnswer("x", _("Unseen"), partial(recorder.card, None)),
        KeyedAnswer("space", _("Player") if is_bankers_turn else _("Banker"), recorder.other_side),
        KeyedAnswer("enter", _("Next hand") if mode == "add" else _("Save"), recorder.finish),
        KeyedAnswer("f", _("Threw in"), recorder.throw_in),
        KeyedAnswer("m", _("Mine"), recorder.toggle_mine),
        KeyedAnswer("g", _("Bet"), recorder.ask_for_bet),
        KeyedAnswer("u", _("Undo"), recorder.undo),
        KeyedAnswer("z", "", recorder.toggle_dark),
    ]
    if mode != "correct":
        keys += [
            KeyedAnswer("s", _("Shuffle"), recorder.shuffle),
            KeyedAnswer("-", _("Missed"), recorder.turns.miss),
            KeyedAnswer("b", _("New banker"), recorder.ask_for_banker),
            KeyedAnswer("c", "", partial(recorder.ask_for_card, Cut)),
            KeyedAnswer("v", "", partial(recorder.ask_for_card, Up)),
            KeyedAnswer("e", "", recorder.new_round),
        ]
    if mode == "add":
        only = _("Both sides") if recorder.is_bankers_only else _("Banker only")
        keys += [
            KeyedAnswer("up", _("Mend"), partial(recorder.move, -1)),
            KeyedAnswer("p", _("Players"), recorder.turns.ask_for_the_table),
            KeyedAnswer("o", only, recorder.toggle_bankers_only),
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


def _whose_turn(turn: Turn) -> str:
    names = (_("You") if n == turn.own_place else str(n) for n in range(1, turn.players + 1))
    seats = (f"[{name}]" if n == turn.place else f" {name} " for n, name in enumerate(names, 1))
    whose = (
        _("Your turn.") if turn.is_mine else _("Player {place}'s turn.").format(place=turn.place)
    )
    return f"{''.join(seats)}  {whose}"


def _choose(text: str, answers: list[KeyedAnswer]) -> Choose:
    return Choose(text, [Option(answer.key, answer.label, answer.key) for answer in answers])


def _card_options() -> list[Option]:
    options = []
    for rank, keys in _RANK_KEYS.items():
        name = words.rank_name(rank)
        options.append(Option(rank.label, "" if name.lower() == keys[0] else name, keys[0]))
    return options
