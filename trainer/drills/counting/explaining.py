"""Lays the cards out again after an answer."""

from collections.abc import Sequence

from engine.game.cards import Card
from trainer.drills.counting.costs import cost_line
from trainer.drills.counting.slips import Check, Slip, SlipKind, find_slip
from trainer.drills.counting.trackers import Tracker
from trainer.script.beats import Say, Script, Show, feedback
from trainer.script.scenes import CardsScene
from trainer.text.i18n import N_, _

Said = tuple[int, tuple[int, ...]]
"""After how many cards the user was asked, and his number for each tracker."""
_SLIPS = {
    SlipKind.OWN_CARDS: N_("You left out your own cards, marked ▲. They are out of the deck too."),
    SlipKind.MISSED: N_("Most likely you missed one card marked ▲."),
    SlipKind.REVERSED: N_("Most likely one card marked ▲ went the wrong way."),
    SlipKind.DOUBLED: N_("Most likely you counted one card marked ▲ twice."),
    SlipKind.COUNTED: N_("Most likely you counted one card marked ▲, which does not count."),
    SlipKind.SEVERAL: N_("No single slip explains it: look at the cards marked ▲."),
}


def explain(
    cards: Sequence[Card],
    trackers: Sequence[Tracker],
    said: Sequence[Said],
    doubt: Sequence[float] = (),
    hand: Sequence[Card] = (),
) -> Script[None]:
    """Lay the cards out again, with the count under each, and the likeliest slip marked.

    `hand` is the last of the cards, where they are the user's own.
    """
    numbers = said[-1][1]
    errors = [
        number - tracker.after(cards) for tracker, number in zip(trackers, numbers, strict=True)
    ]
    truth = ", ".join(f"{t.label}: {t.written(t.after(cards))}" for t in trackers)
    yield feedback(not any(errors), f"{truth[0].upper()}{truth[1:]}.")
    marked: tuple[int, ...] = ()
    if any(errors):
        slips = {
            place: find_slip(
                tracker, cards, [Check(n, told[place]) for n, told in said], doubt, len(hand)
            )
            for place, tracker in enumerate(trackers)
            if errors[place]
        }
        worst = max(slips, key=lambda place: slips[place].kind.value)
        marked = slips[worst].places
        yield Say(_slip_line(trackers[worst], numbers[worst], slips[worst], len(cards)))
        yield Say(cost_line(cards, trackers, errors, hand))

    def caption(place: int) -> str:
        changed = [tracker for tracker in trackers if tracker.tag(cards[place])]
        counts = "".join(t.written(t.after(cards[: place + 1])) for t in changed)
        return f"▲{counts}" if place in marked else counts

    under = tuple(map(caption, range(len(cards))))
    yield Show(CardsScene(tuple(cards), _("Under each card: the count after it"), under))


def _slip_line(tracker: Tracker, said: int, slip: Slip, cards: int) -> str:
    parts = [
        _("Your answer ({what}): {said}.").format(what=tracker.label, said=tracker.written(said))
    ]
    if 0 < len(slip.stretch) < cards and slip.kind is not SlipKind.OWN_CARDS:
        narrowed = _("Your checkpoints put the slip in cards {first} to {last}.")
        parts.append(narrowed.format(first=slip.stretch[0] + 1, last=slip.stretch[-1] + 1))
    if slip.places:
        parts.append(_(_SLIPS[slip.kind]))
    return " ".join(parts)
