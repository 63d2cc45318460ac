"""A few Ochko cards typed by themselves, on a command line or in a scenario."""

import re

from engine.game.cards import Card, ranks_of
from engine.records.errors import Problem, RecordError
from engine.records.options import Options
from engine.records.read.cards.notation import Notation
from engine.records.read.draft import Draft, DraftItem, ItemKind
from engine.records.read.folding import fold

_WORD = re.compile(r"[^\s,;|\"'«»“”‘’()\[\]]+")


def read_cards(text: str) -> tuple[Card, ...]:
    """Any notation that a hand log may use. A Latin T is a ten, and bars are passed over."""
    found = (word.rstrip(".").removesuffix(".0") for word in _WORD.findall(fold(text)))
    words = tuple(word for word in found if word not in ("", "of"))
    draft = Draft()
    draft.add(0, DraftItem(ItemKind.HAND, (words,)))
    cards = Notation(draft, Options(deck=36, t_means="ten")).cards(words)
    for card in cards:
        if card is None or card.rank not in ranks_of():
            raise RecordError(Problem.NOT_A_CARD, text=str(card or "?"))
    return tuple(card for card in cards if card)
