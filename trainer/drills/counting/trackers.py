"""The numbers that a counter keeps in his head, and asking for them."""

from collections.abc import Iterable, Mapping, Sequence
from typing import NamedTuple

from engine.game.cards import BY_POINTS, Card, Rank, Suit
from engine.game.hand import TWENTY_ONE
from engine.odds.counting import plain_count
from trainer.script.beats import Choose, Digits, Enter, Option, Reply, Script
from trainer.text.i18n import _
from trainer.text.words import number, rank_name


class Tracker(NamedTuple):
    """A number that is `start` after a shuffle, and that each card seen changes by its tag."""

    label: str
    question: str
    tags: Mapping[Rank, int]
    start: int = 0

    @property
    def allowed(self) -> range:
        """Every value that it can take."""
        lowest = len(Suit) * sum(tag for tag in self.tags.values() if tag < 0)
        highest = len(Suit) * sum(tag for tag in self.tags.values() if tag > 0)
        return range(self.start + lowest, self.start + highest + 1)

    def tag(self, card: Card) -> int:
        return self.tags.get(card.rank, 0)

    def after(self, cards: Iterable[Card]) -> int:
        return self.start + sum(map(self.tag, cards))

    def written(self, value: int) -> str:
        return number(value, signed=bool(value) and self.allowed.start < 0)


def running() -> Tracker:
    return Tracker(_("the count"), _("What is the running count?"), plain_count().tags)


def _left(label: str, question: str, ranks: Sequence[Rank]) -> Tracker:
    return Tracker(label, question, dict.fromkeys(ranks, -1), len(Suit) * len(ranks))


def of_ranks(ranks: Sequence[Rank]) -> Tracker:
    names = " ".join(map(rank_name, ranks))
    return _left(names, _("How many are still unseen: {ranks}?").format(ranks=names), ranks)


def aces() -> list[Tracker]:
    return [_left(_("aces"), _("How many aces are still unseen?"), [Rank.ACE])]


def thirds() -> list[Tracker]:
    """Low, middle and high."""
    return [of_ranks(BY_POINTS[start : start + 3]) for start in (0, 3, 6)]


def nine_ranks() -> list[Tracker]:
    return [of_ranks([rank]) for rank in BY_POINTS]


def busting(total: int) -> Tracker:
    question = _("You hold {total}. How many unseen cards bust you?").format(total=total)
    ranks = [rank for rank in BY_POINTS if total + rank.points > TWENTY_ONE]
    return _left(_("cards that bust you"), question, ranks)


def ask_for(trackers: Sequence[Tracker], prefix: str = "") -> Script[Reply]:
    """One number for each tracker, and the time that they took together."""
    if len(trackers) > 3:
        text = _("How many of each rank are still unseen?")
        return (yield Digits(prefix + text, [t.label for t in trackers], trackers[0].allowed))
    numbers, seconds = [], 0.0
    for tracker in trackers:
        text, allowed = prefix + tracker.question, tracker.allowed
        if 0 <= allowed[0] <= allowed[-1] <= 9:
            reply = yield Choose(text, [Option(str(value), "", str(value)) for value in allowed])
            numbers.append(int(reply.choice))
        else:
            reply = yield Enter(text, allowed)
            numbers += reply.numbers
        seconds += reply.seconds
    return Reply(numbers=tuple(numbers), seconds=seconds)
