"""Where a count most likely went wrong."""

from collections.abc import Sequence
from enum import Enum
from itertools import pairwise
from typing import NamedTuple

from engine.game.cards import Card
from trainer.drills.counting.trackers import Tracker


class SlipKind(Enum):
    """Ways to slip, with how common each is taken to be."""

    OWN_CARDS = 0.9
    """The user's own hand was left out."""
    MISSED = 0.45
    REVERSED = 0.2
    DOUBLED = 0.15
    COUNTED = 0.1
    """A card that does not count."""
    SEVERAL = 0.0


class Check(NamedTuple):
    """What the user said after so many cards."""

    after: int
    said: int


class Slip(NamedTuple):
    """The likeliest mistake behind a wrong count."""

    kind: SlipKind
    stretch: range
    """The places between the last right answer and the first wrong one."""
    places: tuple[int, ...]
    """The cards that would explain it best."""


def find_slip(
    tracker: Tracker,
    cards: Sequence[Card],
    checks: Sequence[Check],
    doubt: Sequence[float] = (),
    own: int = 0,
) -> Slip:
    """At least one check is wrong. `doubt` weighs the cards, by how long the user dwelt on each.

    The last `own` cards are the user's hand.
    """
    errors = [(check.after, check.said - tracker.after(cards[: check.after])) for check in checks]
    # The error that lasted to the end is the one that matters: an earlier one may have been mended.
    stretches = [(range(a, b), new - old) for (a, old), (b, new) in pairwise([(0, 0), *errors])]
    last_right = max(
        (place + 1 for place, (_, error) in enumerate(errors[:-1]) if not error), default=0
    )
    stretch, error = next((s, error) for s, error in stretches[last_right:] if error)

    counted = tuple(p for p in range(len(cards) - own, len(cards)) if tracker.tag(cards[p]))
    if counted and counted[0] in stretch and error == -sum(tracker.tag(cards[p]) for p in counted):
        return Slip(SlipKind.OWN_CARDS, stretch, counted)
    weights = {
        (kind, place): kind.value * (doubt[place] if doubt else 1)
        for place in stretch
        for kind in _kinds(tracker, cards[place], error)
    }
    if not weights:
        return Slip(SlipKind.SEVERAL, stretch, tuple(p for p in stretch if tracker.tag(cards[p])))
    (kind, _), most = max(weights.items(), key=lambda item: item[1])
    likely = (p for (k, p), weight in weights.items() if k is kind and weight >= 0.8 * most)
    return Slip(kind, stretch, tuple(likely))


def _kinds(tracker: Tracker, card: Card, error: int) -> list[SlipKind]:
    tag = tracker.tag(card)
    if not tag:
        return [SlipKind.COUNTED] if error in tracker.tags.values() else []
    effects = {SlipKind.MISSED: -tag, SlipKind.DOUBLED: tag}
    if -tag in tracker.tags.values():
        effects[SlipKind.REVERSED] = -2 * tag
    return [kind for kind, effect in effects.items() if effect == error]
