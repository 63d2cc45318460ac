"""The phone's signal at a table of five, from the banker's hands alone, with no shuffle noted."""

import math
from itertools import pairwise, takewhile

from engine.detect.analysis import ALPHA
from engine.detect.pocket import BUST_COSTS, RISKY, PocketTally, bust_alarm_score
from engine.detect.running_signal import RunningSignal, Signal
from engine.game.hand import TWENTY_ONE, Hand
from engine.game.rules import BASE_GAME
from engine.play.simulation import deal
from engine.play.table_runner import TableConfig
from engine.records.record import Duel, Shuffle
from tests.bench.tools import count, heading, over_seeds, quantile, row, target
from tests.support import tables
from tests.support.variants import SOFT_ACE, under
from tests.support.watching import quick

ACES = {"11": BASE_GAME, "1 or 11": SOFT_ACE}
RECORDS, HANDS = 1000, 200
LONG_RECORDS, LONG = 20, 2500
SEEDS, LIMIT = 300, 2000
MOST_HANDS = {("greedy", 1): 30, ("careful", 1): 75, ("greedy", 0.5): math.inf}


def bankers_hands(variants, hands, seed, banker="honest", rate=1):
    table_config = tables.cheating(banker, rate, under(variants, TableConfig(seats=5)))
    return (entry for entry in deal(table_config, hands, seed, "banker") if isinstance(entry, Duel))


def bust_scores(duels, variants):
    """The bust tally after each draw, as a player keeps it: an ace that counts 1 is no bust."""
    score = 0
    for duel in duels:
        cards = tuple(takewhile(bool, duel.banker))
        totals = [Hand(cards[:n], variants=variants).total for n in range(1, len(cards) + 1)]
        for total, made in pairwise(totals):
            if total in RISKY:
                score += total % 10 - (BUST_COSTS if made > TWENTY_ONE else 0)
                yield score


def honest(variants, hands, seed):
    """Whether each ever came: the two signals, the analyser's alarm, and that of each tally."""
    duels, running, tally = (
        list(bankers_hands(variants, hands, seed)),
        RunningSignal(),
        PocketTally(),
    )
    signals, scores = set(), []
    for duel in duels:
        running.see(duel)
        signals.add(running.signal)
        tally = tally.after(duel)
        scores.append(tally.scores)
    as_exported = (entry for duel in duels for entry in (Shuffle(), duel))
    return (
        Signal.WATCH in signals,
        Signal.LOWER in signals,
        quick(as_exported).biased,
        any(score.is_landing_alarm(ALPHA) for score in scores),
        any(score >= bust_alarm_score(ALPHA) for score in bust_scores(duels, variants)),
    )


def hands_to_lower(variants, banker, rate, seed):
    running = RunningSignal()
    for number, duel in enumerate(bankers_hands(variants, LIMIT, seed, banker, rate), 1):
        running.see(duel)
        if running.signal is Signal.LOWER:
            return number
    return math.inf


def run():
    columns = "“Watch him”", "“Lower your bet”", "The analyser", "Landing tally", "Bust tally"
    heading("False alarms", "Ace", "Honest records", *columns)
    for ace, variants in ACES.items():
        for records, hands in ((RECORDS, HANDS), (LONG_RECORDS, LONG)):
            raised = over_seeds(honest, records, variants, hands).sum(axis=0)
            row(ace, f"{records:,} of {hands:,} hands", *raised)
            if records == RECORDS:
                target(f"the phone's false alarms, ace {ace}", raised[1:4].max() <= ALPHA * records)

    heading(
        f"His own hands to “lower your bet” ({SEEDS} seeds)", "Ace", "Banker", "Median", "9 in 10"
    )
    for ace, variants in ACES.items():
        for (banker, rate), most in MOST_HANDS.items():
            hands = over_seeds(hands_to_lower, SEEDS, variants, banker, rate)
            row(ace, f"{banker} at {rate}", *(count(quantile(hands, s), LIMIT) for s in (0.5, 0.9)))
            target(f"the phone against {banker}, ace {ace}", quantile(hands, 0.5) <= most)
