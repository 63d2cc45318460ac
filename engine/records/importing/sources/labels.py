"""What says whose cards follow: a label such as `player:`, «банкир» or `me`, or a name."""

from functools import lru_cache

from engine.records.importing.notation.phrase import Phrase
from engine.records.importing.notation.tokens import LABELS, Kind

_LONGEST_NAME = 3


@lru_cache(maxsize=2**12)
def label_of(side: Phrase) -> Kind | None:
    """By a word before the cards, or one in brackets after them."""
    # In `Jack: Bank:` the jack is a man.
    has_cards = side.size > 1 or (side.size and ":" not in side.part(side.hand[0]).text)
    start = side.hand[0] if has_cards else len(side)
    for place in reversed([p for p, token in enumerate(side) if token.kind in LABELS]):
        kind, following = side[place].kind, side.part(place + 1, start)
        if (side.at(place - 1).text, side.at(place + 1).text) == ("(", ")") and kind is not Kind.ME:
            return kind
        # `Dealer Bob: 7 K 9 | 10 8` says who deals, and `dealer won` is a remark.
        is_named = kind is Kind.BANKER and any(token.raw.istitle() for token in following)
        is_plain = following.first.kind not in (Kind.RESULT, Kind.AMOUNT) and side.size > 1
        is_alone = not following.bare and (side.size or kind is not Kind.ME)
        if place < start and not is_named and (is_plain or is_alone or ":" in following.text):
            return kind
    return None


@lru_cache(maxsize=2**12)
def name_before(side: Phrase) -> str:
    """The name in `Anna: 7 K 9`, `anna:` or `Anna 7 K 9`. Empty if there is none."""
    side = side.body
    colon = next((place for place, token in enumerate(side) if token.text == ":"), 0)
    has_colon = colon and side.part(0, colon).size < 2
    cards = next((p for p, token in enumerate(side) if token.size or token.is_number), 0)
    words = side.part(0, colon if has_colon else cards).bare
    is_name = words.first.text[:1].isalpha() and (has_colon or words.text.istitle())
    is_plain = len(words) == words.has(Kind.WORD, Kind.CARD, Kind.NUMBER) <= _LONGEST_NAME
    return words.text if is_name and is_plain and not label_of(side) else ""
