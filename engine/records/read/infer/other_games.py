"""Files that are plainly about something else, and must not be searched for Ochko hands."""

import re
from collections.abc import Sequence

from engine.records.errors import Problem, RecordError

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


def refuse_other_games(lines: Sequence[str]) -> None:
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
