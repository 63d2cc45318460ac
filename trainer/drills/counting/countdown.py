"""Through the deck against the clock."""

from dataclasses import dataclass

import numpy as np

from engine.game.cards import BY_POINTS, Card
from trainer.drills.counting import trackers
from trainer.drills.counting.base import CountingDrill, CountLevel, shuffled
from trainer.drills.counting.explaining import Said, explain
from trainer.script.beats import Choose, Enter, Option, Say, Script, Show, feedback, pick
from trainer.script.scenes import CardsScene
from trainer.text import words
from trainer.text.i18n import N_, _

_CHECK_EVERY = 12


@dataclass(frozen=True)
class CountdownLevel(CountLevel):
    at_once: int = 1
    taken: int = 1


class Countdown(CountingDrill[CountdownLevel]):
    name = "countdown"
    heading = N_("Countdown")
    summary = N_("The whole deck against the clock")
    instructions = N_(
        "Cards are taken out of the deck unseen. Turn the rest with the space bar, keeping the "
        "running count: +1 for J, Q, K and 6, −1 for 8, 9, 10 and A. A whole deck counts 0, so "
        "what you end on tells you what was taken out. Only the turning is timed. Expert pace is "
        "17 s."
    )
    rounds = 3
    may_miss = 0
    minutes = 3
    levels = (
        CountdownLevel(N_("one card out"), 45),
        CountdownLevel(N_("in pairs"), 30, at_once=2),
        CountdownLevel(N_("three cards out"), 24, at_once=3, taken=3),
        CountdownLevel(N_("expert"), 17, at_once=2),
    )

    def pace(self) -> None:
        return None

    def ask(self, rng: np.random.Generator) -> Script[None]:
        deck, count, step = shuffled(rng), trackers.running(), self.level.at_once
        taken, cards = deck[: self.level.taken], deck[self.level.taken :]
        yield Show(CardsScene((None,) * len(taken), _("Taken out")))
        yield Choose("", [Option("start", _("Start the clock"), "space")])

        said: list[Said] = []
        dwelt: list[float] = []
        for start in range(0, len(cards), step):
            if self.explains and start and not start % _CHECK_EVERY:
                yield Show(CardsScene())
                reply = yield from trackers.ask_for([count], _("Checkpoint.") + " ")
                said.append((start, reply.numbers))
            shown = tuple(cards[start : start + step])
            clock = _("{seconds} s").format(seconds=words.number(sum(dwelt), 1))
            yield Show(CardsScene(shown, clock))
            reply = yield Choose("", [Option("next", _("Next"), "space")])
            dwelt += [reply.seconds / len(shown)] * len(shown)
        yield Show(CardsScene((None,) * len(taken), _("Taken out")))

        named = yield from self._name(taken)
        correct = named == count.after(taken)
        yield self.keep(correct, sum(dwelt))
        if not self.explains:
            return
        outcome = _("Taken out: {cards}. Your time: {seconds} s.").format(
            cards=words.card_names(taken), seconds=words.number(sum(dwelt), 1)
        )
        if correct:
            yield from (Show(CardsScene(tuple(taken), _("Taken out"))), feedback(True, outcome))
        else:
            # A card that was dwelt on is likelier to have been got wrong.
            doubt = [seconds + 0.05 for seconds in dwelt]
            yield from explain(cards, [count], [*said, (len(cards), (-named,))], doubt)
            yield Say(outcome)
        yield from self.next_or_replay()

    def _name(self, taken: list[Card]) -> Script[int]:
        """What the user says that the cards taken out count."""
        if len(taken) > 1:
            allowed = range(-len(taken), len(taken) + 1)
            reply = yield Enter(_("What do the cards taken out count together?"), allowed)
            return reply.numbers[0]
        tags, kinds = trackers.running().tags, (1, 0, -1)
        labels = [
            " ".join(words.rank_name(rank) for rank in BY_POINTS if tags[rank] == kind)
            for kind in kinds
        ]
        reply = yield from pick(_("Which kind of card was taken out?"), labels)
        return kinds[reply.numbers[0]]
