"""Chooses the divider that a file puts between the two sides of its duels."""

from collections import Counter
from collections.abc import Sequence

from engine.records.read.infer.dividers import (
    ANY_WORDS,
    BAR,
    BRACKETS,
    LABEL,
    LONGEST_HAND,
    SIGNLESS_DIVIDERS,
    SPACE,
    SURE_DIVIDERS,
    USUAL_DIVIDERS,
    Splitter,
    divider_at,
)
from engine.records.read.infer.duel_parts import Split
from engine.records.read.infer.spans import (
    CLOSING,
    OPENING,
    WIDE_GAP,
    SpanKind,
    Spans,
    opened,
)

_BY_PREFERENCE = (
    *(key for key in USUAL_DIVIDERS if key != LABEL),
    LABEL, BRACKETS, ANY_WORDS, ";", "\t", ":", ",", "-", WIDE_GAP, SPACE,
)  # fmt: skip
_LONGEST_LINE = 400
"""In spans. A longer line is a deck, or many duels."""


def choose_divider(splitter: Splitter, bodies: Sequence[Spans]) -> str | None:
    """The divider that splits most lines into two hands. None if they are not a hand log."""
    with_cards = [body for body in bodies if splitter.size(body[:_LONGEST_LINE])]
    lines = [body[:_LONGEST_LINE] for body in with_cards]
    barred = sum(_is_barred(splitter, body) for body in lines)
    if barred and 2 * barred >= sum(splitter.size(body) > 1 for body in lines):
        return BAR
    lines = [body for body in with_cards if len(body) < _LONGEST_LINE]
    seen = Counter(key for body in lines for key in _dividers_between_cards(body))
    usual = [key for key in _BY_PREFERENCE if key in (*seen, BAR, *SIGNLESS_DIVIDERS)]
    keys = dict.fromkeys([*usual, *(key for key, _count in seen.most_common(3))])
    fits = {key: [splitter.fit(body, key) for body in lines] for key in keys}
    best = max(keys, key=lambda key: (sum(fit for fit in fits[key] if fit > 0.5), any(fits[key])))
    hands = sum(splitter.conventions.count(body) > 1 for body in with_cards)
    is_sure = best in SURE_DIVIDERS or max(fits[best], default=0) > 0.5
    if is_sure and sum(fits[best]) >= max(0.5, 0.3 * hands):
        return best
    if lines and len(lines) == len(with_cards) and (key := _divider_of_busts(splitter, lines)):
        return key
    return next((key for key in SURE_DIVIDERS if max(fits.get(key, ()), default=0) > 0.5), None)


def _divider_of_busts(splitter: Splitter, lines: Sequence[Spans]) -> str | None:
    """The divider of a short log with no showdown, where every line is a bust or 21."""
    for key in _BY_PREFERENCE:
        if key not in (",", "-") and all(splitter.fit(body, key) for body in lines):
            return key
    told = (SpanKind.RESULT, SpanKind.AMOUNT, SpanKind.BET)
    are_over = all(splitter.is_over(body) and splitter.size(body) < 9 for body in lines)
    if are_over and all(any(span.kind in told for span in body) for body in lines):
        return BAR
    return None


def _is_barred(splitter: Splitter, body: Spans) -> bool:
    """Whether a bar divides cards, and does not just follow a time or a number."""
    places = splitter.divider_places(body, BAR)
    if not places or splitter.size(body[: places[-1]]) > 1:
        return bool(places)
    rest = body[places[-1] + 1 :]
    others = [key for key in USUAL_DIVIDERS if key != BAR]
    is_prose = splitter.is_prose(Split(body[: places[0]], rest), BAR)
    return (
        not is_prose
        and splitter.size(rest) <= LONGEST_HAND
        and not splitter.is_divided(rest, others)
    )


def _dividers_between_cards(body: Spans) -> set[str]:
    cards = [place for place, span in enumerate(body) if span.words]
    inside = range(cards[0] + 1, cards[-1]) if cards else ()
    signs = [
        p
        for p in inside
        if body[p].kind in (SpanKind.SIGN, SpanKind.LETTER, SpanKind.WORD, SpanKind.ME)
        or body[p].text == "v"
    ]
    keys = {divider_at(body, place) for place in signs} - {*"\"'", *OPENING, *CLOSING, "of"}
    pairs = [span for span in body if span.kind in (SpanKind.PAIR, SpanKind.TIME) and span.words]
    return keys | {opened(pair)[1].text for pair in pairs}
