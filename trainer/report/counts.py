"""What was seen, beside what fair shuffles give."""

from typing import NamedTuple

from engine.detect.verdict import Frequency
from trainer.text import words
from trainer.text.i18n import N_, _

_FREQUENCIES = {
    "banker-busts": N_("The banker drew {chances} at the risk of a bust, and bust {seen}"),
    "player-busts": N_("The player drew {chances} at the risk of a bust, and bust {seen}"),
    "banker-tops": N_("The banker drew {chances} within reach of 20 or 21, and made it {seen}"),
    "second-high": N_("The player took a second card {chances}, and got a ten or an ace {seen}"),
    "player-first-high": N_(
        "The player had a fresh deal {chances}, and got a ten or an ace {seen}"
    ),
    "banker-first-high": N_("The banker's first card showed {chances}, as a ten or an ace {seen}"),
    "neighbours-kept": N_("A card could follow its old neighbour {chances}, and did so {seen}"),
    "same-rank": N_("A card could follow one of its own rank {chances}, and did so {seen}"),
}
_RAREST = 1e-6


class CountLine(NamedTuple):
    """One count of seen against expected, in words, with how rare it is on a fair deal."""

    frequency: Frequency
    text: str
    rarity: str


def count_line(frequency: Frequency) -> CountLine:
    seen = _(_FREQUENCIES[frequency.name]).format(
        chances=words.times(frequency.chances), seen=words.times(frequency.seen)
    )
    expected = words.number(frequency.expected, 1 if frequency.expected < 10 else 0)
    if frequency.as_extreme >= 0.05:
        rarity = _("Ordinary for fair shuffles.")
    elif frequency.as_extreme < _RAREST:
        rarity = _("Fair shuffles go this far less than once in a million.")
    else:
        rarity = _("Fair shuffles go this far about once in {records}.")
    return CountLine(
        frequency,
        _("{seen}; a fair deal gives about {expected}.").format(seen=seen, expected=expected),
        rarity.format(records=words.roughly(1 / max(frequency.as_extreme, _RAREST))),
    )
