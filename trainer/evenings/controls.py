"""What the recorder offers at each moment, and what each of its keys does."""

from collections.abc import Callable
from functools import partial

from engine.game.cards import Card, Rank
from trainer.evenings.recorder import Recorder
from trainer.script.beats import Choose, Option
from trainer.text import words
from trainer.text.i18n import _

_RANK_KEYS = {
    Rank.SIX: "6", Rank.SEVEN: "7", Rank.EIGHT: "8", Rank.NINE: "9", Rank.TEN: "0t",
    Rank.JACK: "j2в", Rank.QUEEN: "q3д", Rank.KING: "k4к", Rank.ACE: "a1т",
}  # fmt: skip
"""Letters, points, and Russian letters. No command may sit on the keys of В, Д, К or Т."""
_RANKS = {key: rank.label for rank, keys in _RANK_KEYS.items() for key in keys}
_NOT_SHOWN = {"vertical_line": "banker", "backspace": "undo", "v": "up", "e": "round"}
"""Further keys, which only the help lists."""


def question(recorder: Recorder) -> Choose:
    if card := recorder.queried:
        text = _("{card} again? All four have shown since the shuffle.")
        answers = [
            Option("undo", _("A slip"), "u"),
            Option("shuffle", _("I missed a shuffle"), "s"),
            Option("insist", _("It really came"), "y"),
        ]
        return Choose(text.format(card=words.card_name(card)), answers)
    waiting = {"cut": _("Which card is the marker?"), "up": _("Which is the banker's open card?")}
    options = [
        *map(_card_option, _RANK_KEYS),
        Option("unseen", _("Unseen"), "x"),
        Option("banker", _("Banker"), "space"),
        Option("next", _("Next hand"), "enter"),
        Option("shuffle", _("Shuffle"), "s"),
        Option("undo", _("Undo"), "u"),
        Option("cut", _("Marker"), "c"),
        Option("dark", _("Dark six"), "z"),
        Option("explain", _("Why?"), "w"),
    ]
    return Choose(waiting.get(recorder.place, ""), options)


def choice_for(recorder: Recorder, key: str, latin_key: str) -> str | None:
    """The id that a key stands for just now. `latin_key` is the same key on a Latin layout."""
    offered = {option.key: option.id for option in question(recorder).options}
    if recorder.queried:
        return "undo" if key == "backspace" else offered.get(latin_key)
    return _RANKS.get(key) or (_RANKS | offered | _NOT_SHOWN).get(latin_key)


def action_for(recorder: Recorder, choice: str) -> Callable[[], object]:
    """For every choice but `undo` and `explain`, to which the screen has to respond."""
    actions: dict[str, Callable[[], object]] = {
        **{rank.label: partial(recorder.card, Card(rank)) for rank in _RANK_KEYS},
        "unseen": partial(recorder.card, None),
        "insist": partial(recorder.card, recorder.queried, insist=True),
        "banker": recorder.bankers_turn,
        "next": recorder.next_hand,
        "shuffle": recorder.shuffle,
        "cut": partial(recorder.expect, "cut"),
        "up": partial(recorder.expect, "up"),
        "round": recorder.opening_deal,
        "dark": recorder.go_dark,
    }
    return actions[choice]


def _card_option(rank: Rank) -> Option:
    key, name = _RANK_KEYS[rank][0], words.rank_name(rank)
    return Option(rank.label, "" if name.lower() == key else name, key)
