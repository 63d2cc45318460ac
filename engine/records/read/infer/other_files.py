"""Files that would be misread if they were searched for hands or decks: poker, totals and so on."""

import re
from collections.abc import Sequence

from engine.game.hand import TWENTY_ONE
from engine.records.errors import Problem, RecordError
from engine.records.fields import Field, Meaning
from engine.records.legality import Ranks, ends_the_turn, plain_total
from engine.records.read.draft import Draft, ItemKind
from engine.records.read.infer.conventions import SMALL_WORDS, Conventions
from engine.records.read.infer.sides import TOTALS
from engine.records.read.infer.spans import SpanKind, Spans

_POKER = [
    re.compile(sign, re.IGNORECASE)
    for sign in (
        r"hold ?'?em|omaha|pokerstars|холдем|омаха|variant ?= ?['\"]",
        r"small[ _]blind|big[ _]blind|blinds|блайнд|\bantes\b",
        r"hole[ _]?cards|dealt to \w+ \[|\bd dh p\d|карманные",
        r"(?<![a-z])(?:pre-?)?flop(?![a-z])|флоп",
        r"(?<![a-z])river(?![a-z])|ривер",
        r"\b(?:folds|raises)\b|\bp\d (?:cbr|cc|f)\b",
    )
]
_COLOURED = re.compile(r"([brкч])(10|[2-9jqkatвдкт])|(10|[2-9jqkatвдкт])([brкч])")
_CARD = re.compile(r"[\w♠♥♦♣]{1,3}")
_FIGURES = (SpanKind.NUMBER, SpanKind.CARD, SpanKind.PAIR, SpanKind.TOTAL, SpanKind.TIME)
_LONGEST_DUEL = 14
_LOWEST_STAND = 14


def refuse_poker(lines: Sequence[str]) -> None:
    text = "\n".join(line[:1000] for line in lines[:200])
    if sum(bool(sign.search(text)) for sign in _POKER) > 1:
        raise RecordError(Problem.POKER)


def refuse_colours(lines: Sequence[str]) -> None:
    """`B9, R7` may be a black nine and a red seven. They are never a jack, a nine and so on."""
    words = [word for line in lines[:200] for word in re.findall(r"[\w♠♥♦♣]+", line[:1000].lower())]
    short = [word for word in words if _CARD.fullmatch(word)]
    coloured = [match for word in short if (match := _COLOURED.fullmatch(word))]
    letters = {match[1] or match[4] for match in coloured}
    # к and ч are also clubs and hearts, but a long record has the other two suits as well.
    is_russian = letters == set("кч") and len(coloured) > 20
    if len(coloured) > 0.8 * len(short) and (letters <= set("br") or is_russian):
        raise RecordError(Problem.COLOURS, text=coloured[0][0].upper())


def refuse_totals(lines: Sequence[Spans]) -> None:
    """A file such as `17 | 20` or `me 19, dealer 24` holds totals, and no cards."""
    with_cards = with_numbers = with_totals = 0
    for spans in (line[:40] for line in lines):
        cards = [span.text for span in spans if span.kind is SpanKind.CARD]
        figures = " ".join(span.text[:9] for span in spans if span.kind in _FIGURES)
        numbers = [int(number) for number in re.findall(r"\d+", figures)]
        if len(cards) > 2 or any(not c.isdecimal() and c not in SMALL_WORDS for c in cards):
            with_cards += 1
        elif numbers and sum(span.kind is SpanKind.WORD for span in spans) <= 3:
            totals = sum(number in TOTALS for number in numbers)
            with_numbers += 1
            if totals > 1 or (totals == 1 and len(numbers) < 3):
                with_totals += 1
    if with_totals > 0.6 * (with_cards + with_numbers):
        raise RecordError(Problem.TOTALS_ONLY)


def refuse_hands_as_decks(draft: Draft, conventions: Conventions) -> None:
    """Lines that stop where hands stop are hands. Judged as decks, they would look biased."""
    items = draft.items[:400]
    places = [place for place, item in enumerate(items) if item.kind is ItemKind.CARDS]
    rows = [conventions.ranks(items[place].sides[0]) for place in places]
    lengths = set(map(len, rows))
    # A few short decks, each after its shuffle, can look like hands by chance.
    is_each_shuffled = sum(item.kind is ItemKind.SHUFFLE for item in items) >= len(rows)
    fewest_rows = 10 if is_each_shuffled else 3
    if len(rows) < fewest_rows or len(lengths) < 2 or max(lengths) > _LONGEST_DUEL:
        return
    line, example = draft.lines[places[0]] or None, " ".join(items[places[0]].sides[0]).upper()
    if sum(map(_is_a_hand, rows)) >= 0.85 * len(rows):
        raise RecordError(
            Problem.ONE_SIDE_A_LINE, line, fields=(Field("", example, Meaning.BANKER),)
        )
    if sum(map(_is_a_duel, rows)) >= 0.8 * len(rows):
        raise RecordError(Problem.NO_BAR, line)


def _is_a_hand(ranks: Ranks) -> bool:
    """Whether somebody might have drawn these cards, and then stopped."""
    would_draw = plain_total(ranks[:-1]) < TWENTY_ONE - 1
    return None in ranks or (would_draw and plain_total(ranks) >= _LOWEST_STAND)


def _is_a_duel(ranks: Ranks) -> bool:
    if _is_a_hand(ranks) and ends_the_turn(ranks):
        return True
    cuts = range(2, len(ranks) - 1)
    return any(_is_a_hand(ranks[:cut]) and _is_a_hand(ranks[cut:]) for cut in cuts)
