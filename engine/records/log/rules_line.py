"""The line of a hand log that states its house rules, such as `rules ace=one-or-eleven`."""

import re
from collections.abc import Iterator

from engine.game.rules import BASE_GAME, Variants

_KEYWORD = re.compile(r"\s*(?:house |table )?(?:rules|правила(?: стола)?)\b", re.IGNORECASE)
_LONGEST = 300
_GAP = r"[ _-]?"
_OR = r"(?: ?/ ?|[ -](?:or|или)[ -])"
_ACE = r"(?:aces?|туз)(?: ?[=:-] ?| )"
_PARTS: tuple[tuple[str, dict[str, object]], ...] = (
    (rf"{_ACE}(?:(?:one|1){_OR}(?:eleven|11)|11{_OR}1)", {"ace": "one-or-eleven"}),
    (rf"{_ACE}(?:eleven|11)", {"ace": "eleven"}),
    (
        rf"(?:five|5){_GAP}cards(?: at most)?|(?:не больше |до )?(?:пят[ьи]|5){_GAP}карт",
        {"five_cards": True},
    ),
    (rf"open{_GAP}card|открытая{_GAP}карта", {"open_card": True}),
    (r"base|обычные", {}),
)
_BETWEEN = re.compile(r"[\s\",;:.]*(?:#.*)?")


def read_rules_line(line: str) -> Variants | None:
    """None unless all of the line is understood. A variant that it does not name is off."""
    keyword = _KEYWORD.match(line)
    if not keyword or len(line) > _LONGEST:
        return None
    rest = re.sub(r"[–—−]", "-", " ".join(line[keyword.end() :].lower().split()))
    variants = None
    while rest := _BETWEEN.sub("", rest, count=1):
        for pattern, values in _PARTS:
            if part := re.match(rf"(?:{pattern})\b", rest):
                variants = (variants or BASE_GAME)._replace(**values)  # type: ignore[arg-type]
                rest = rest[part.end() :]
                break
        else:
            return None
    return variants


def rules_words(variants: Variants) -> Iterator[str]:
    """The line's words, in English."""
    yield "rules"
    if variants == BASE_GAME:
        yield "base"
    if variants.ace_may_be_one:
        yield "ace=one-or-eleven"
    if variants.five_cards:
        yield "five-cards"
    if variants.open_card:
        yield "open-card"
