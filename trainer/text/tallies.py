"""Reads the pocket tallies as a player types them."""

import re

from engine.detect.pocket import PocketTally, Scores

_NAMES = {"bust": "bust", "перебор": "bust", "landing": "landing", "недобор": "landing"}
_SCORE = r"[+-]?[0-9]{1,9}"
_NAMED = re.compile(rf"([^\W\d_]+)\s*[=:]?\s*({_SCORE})[\s,;]*")
_COUNTS = re.compile(r"([0-9]{1,9})\s*[:/, ]\s*([0-9]{1,9})")


def _tidied(text: str) -> str:
    return text.strip().lower().replace("−", "-").replace("–", "-")


def is_bare_number(text: str) -> bool:
    return bool(re.fullmatch(_SCORE, _tidied(text)))


def read_tally(text: str) -> Scores | PocketTally | None:
    """Scores from `70` or `bust=70,landing=12`, and a tally from `160:7`. None if it is neither."""
    text = _tidied(text)
    if is_bare_number(text):
        return Scores(bust=int(text))
    if counts := _COUNTS.fullmatch(text):
        risk, busts = int(counts[1]), int(counts[2])
        return PocketTally(risk, busts) if 2 * busts <= risk else None
    scores: dict[str, int] = {}
    place = 0
    while named := _NAMED.match(text, place):
        name = _NAMES.get(named[1])
        if name is None or name in scores:
            return None
        scores[name], place = int(named[2]), named.end()
    return Scores(**scores) if scores and place == len(text) else None
