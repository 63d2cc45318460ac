"""The odds of a bust."""

from dataclasses import dataclass

import numpy as np

from engine.game.cards import Card
from engine.game.hand import Hand
from trainer.drills.counting import trackers
from trainer.drills.counting.base import CountingDrill, CountLevel, shuffled
from trainer.script.beats import Say, Script, Show
from trainer.script.scenes import CardsScene
from trainer.text.i18n import N_, _

_RISKY = range(12, 19)


@dataclass(frozen=True)
class BustLevel(CountLevel):
    gone: int = 0
    told: bool = True
    """Whether the total is known before the cards go by."""


class BustOdds(CountingDrill[BustLevel]):
    name = "bust"
    heading = N_("Bust odds")
    summary = N_("How many unseen cards bust you?")
    instructions = N_(
        "On 12 the tens and aces bust you: 8 cards. Each point more adds a rank, up to 24 cards on "
        "16 and 17, and 28 on 18. Take off those that you have seen, your own two among them."
    )
    advice = N_("Work on the start for each total, and on taking off your own two cards.")
    rounds = 8
    minutes = 3
    levels = (
        BustLevel(N_("a fresh deck"), 6, 1.2, 0),
        BustLevel(N_("eight cards gone"), 6, 1.0, 8),
        BustLevel(N_("sixteen cards gone"), 5, 0.8, 16),
        BustLevel(N_("your hand comes last"), 10, 1.4, 10, told=False),
    )

    def deal_cards(self, rng: np.random.Generator) -> tuple[list[Card], Hand]:
        """The cards that are gone, and a hand of two that can bust."""
        while True:
            deck = shuffled(rng)
            hand = Hand(tuple(deck[:2]))
            if hand.total in _RISKY:
                return deck[2 : 2 + self.level.gone], hand

    def topic(self, rng: np.random.Generator) -> str:
        return str(self.deal_cards(rng)[1].total)

    def ask(self, rng: np.random.Generator) -> Script[None]:
        gone, hand = self.deal_cards(rng)
        kept = [trackers.busting(hand.total)]
        if self.level.told and gone:
            yield Say(_("You are going to hold {total}.").format(total=hand.total))
        said = yield from self.follow(gone, 2, kept, checks=self.level.told)
        yield from self.flash(hand.cards, _("Your hand"))
        yield Show(CardsScene((None,) * len(hand.cards), _("Your hand")))
        yield from self.quiz([*gone, *hand.cards], kept, said, hand.cards)
