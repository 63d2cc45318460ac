"""Walk away: play for chips against a banker who may turn at any time."""

from collections.abc import Mapping

import numpy as np

from engine.game import events as ev
from engine.observer.observer import Observer
from engine.observer.suspects import Suspect
from engine.people.cheats import HONEST
from engine.people.defences import Defence
from engine.people.tells import TellRates
from trainer.drills.detection.table_drill import TABLE, ObservedTable, TableDrill, TableLevel
from trainer.script.beats import Choose, Option, Script, feedback
from trainer.text import words
from trainer.text.i18n import N_, _

GREEDY, STACKER = Suspect("greedy"), Suspect("stacker")
RESULTS = {HONEST: -0.137, "greedy": -0.414, "stacker": -0.45}
"""The player's mean result at this table. A test checks them."""
FULL, CUT = 100, 20
PAYS = 1.7
"""What a win pays for each chip bet. At even money it would be right to leave any table at once."""
SHUFFLE_FEE = 4
TURNING = 0.07
_ALLOWED = 3.5
"""Chips a hand that may be thrown away in a round that is right."""


def _fee(*, shuffles: bool) -> int:
    return SHUFFLE_FEE if shuffles else 0


def _payout(bet: int, wins: float) -> float:
    """For a hand that is won with this chance."""
    return bet * (wins * PAYS - (1 - wins))


def worth(beliefs: Mapping[Suspect, float], bet: int, *, shuffles: bool) -> float:
    """The chips that one hand is expected to bring."""
    result = sum(
        chance * RESULTS[HONEST if shuffles and suspect == STACKER else suspect.banker]
        for suspect, chance in beliefs.items()
    )
    return _payout(bet, wins=(1 + result) / 2) - _fee(shuffles=shuffles)


def best_worth(beliefs: Mapping[Suspect, float]) -> float:
    return max(0, *(worth(beliefs, FULL, shuffles=shuffles) for shuffles in (False, True)))


class WalkAway(TableDrill[TableLevel]):
    name = "walk"
    heading = N_("Walk away")
    summary = N_("Play for chips, and know when to stop")
    instructions = N_(
        "Up to {hands}, played for you at 100 chips each. To keep you at the table, this banker "
        "pays 170 for a win. While he is honest you win 43 hands in 100, and come out ahead. "
        "Against a cheat you win under 30, and lose.\n\nHe starts honest. Before each hand he has "
        "a 7% chance of turning for good: to a glide, or to a false shuffle that gives you the "
        "worst card of the last hand. You may cut the bet to 20, do the shuffling yourself at 4 "
        "chips a hand, or leave. Staying with a cheat costs chips, and so does a false alarm."
    )
    advice = N_("Work on the moment to act: play on while nothing shows, and act once it does.")
    may_miss = 0
    rounds = 3
    minutes = 6
    levels = (
        TableLevel(N_("blatant"), 4.2, (GREEDY, STACKER), 12, TellRates(0.6, 0.12), tally=True),
        TableLevel(N_("practised"), 3.5, (GREEDY, STACKER), 16, TellRates(0.25, 0.05), tally=True),
        TableLevel(N_("skilled"), 3.1, (GREEDY, STACKER), 20, TellRates(0.06, 0.03)),
    )

    def briefing(self) -> str:
        return _(self.instructions).format(hands=words.hands(self.level.hands))

    def pass_mark(self) -> str:
        return _(
            "To pass: at every table, your choices may cost at most {chips} chips, luck apart."
        ).format(chips=words.number(_ALLOWED * self.level.hands))

    def sit_down(self, rng: np.random.Generator) -> tuple[ObservedTable, int]:
        """The table, and the hand in which its banker turns."""
        level = self.level
        cheat, turns = (
            level.cheats[rng.integers(len(level.cheats))],
            1 + int(rng.geometric(TURNING)),
        )
        observer = Observer(TABLE, dict.fromkeys(level.cheats, 1), level.tell_rates, TURNING)
        return self.watch(cheat, rng, observer, turns), turns

    def ask(self, rng: np.random.Generator) -> Script[None]:
        (watch, turns), hands = self.sit_down(rng), self.level.hands
        chips = regret = seconds = 0.0
        bet, played = FULL, 0
        while played < hands:
            # The next deal is made as a hand ends, so a demand to shuffle holds from the one after.
            shuffles = watch.observer.player_shuffles
            beliefs = watch.observer.beliefs
            reply = yield self._question(watch, chips, bet, played)
            seconds += reply.seconds
            if reply.choice == "leave":
                regret += self._forgone(beliefs, hands - played)
                break
            if reply.choice == "bet":
                bet = FULL + CUT - bet
            elif reply.choice == "shuffle":
                watch.table.defences.symmetric_difference_update({Defence.OWN_SHUFFLE})
            else:
                regret += best_worth(beliefs) - worth(beliefs, bet, shuffles=self._demands(watch))
                watch.bet = bet
                watch.finish_within(self.longest_watch)
                yield from watch.until(lambda event: isinstance(event, ev.DuelEnded))
                assert watch.view.outcome is not None
                chips += _payout(bet, wins=1 if watch.view.outcome.sign > 0 else 0)
                chips -= _fee(shuffles=shuffles)
                yield from watch.hands(1)
                watch.observer.player_shuffles = self._demands(watch)
                played += 1
        correct = regret <= _ALLOWED * hands
        yield self.keep(correct, seconds)
        if self.explains:
            score = _(
                "Chips: {chips}. Luck apart, your choices cost {regret}, and may cost {most}."
            )
            score = score.format(
                chips=words.number(chips, signed=True),
                regret=words.number(regret),
                most=words.number(_ALLOWED * hands),
            )
            truth = _("He was honest in every hand that you played.")
            if turns <= played:
                truth = f"{_('He turned at hand {number}.').format(number=turns)} {watch.truth()}"
            yield from self.say_why(feedback(correct, score), truth, watch.moments)

    def _demands(self, watch: ObservedTable) -> bool:
        return Defence.OWN_SHUFFLE in watch.table.defences

    def _question(self, watch: ObservedTable, chips: float, bet: int, played: int) -> Choose:
        text = _("Hand {number} of {hands}. Your chips: {chips}.").format(
            number=played + 1, hands=self.level.hands, chips=words.number(chips, signed=bool(chips))
        )
        options = (
            Option("play", _("Play for {bet}").format(bet=bet), "enter"),
            Option("bet", _("Cut the bet") if bet == FULL else _("Full bet"), "b"),
            Option(
                "shuffle",
                _("Let him shuffle") if self._demands(watch) else _("Shuffle yourself"),
                "s",
            ),
            Option("leave", _("Leave"), "l"),
        )
        return Choose(text, options)

    def _forgone(self, beliefs: Mapping[Suspect, float], hands: int) -> float:
        """What the hands that are left were worth, with the banker ever likelier to have turned."""
        total, beliefs = 0.0, dict(beliefs)
        for _hand in range(hands):
            total += best_worth(beliefs)
            turned = TURNING * beliefs[Suspect()]
            for suspect in beliefs:
                beliefs[suspect] += -turned if suspect == Suspect() else turned / (len(beliefs) - 1)
        return total
