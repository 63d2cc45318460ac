"""What each count system is worth, and how quick the solver is."""

import sys
import time

import numpy as np

from engine.game import events as ev
from engine.game.cards import BY_POINTS, Rank
from engine.odds import counting, solver
from engine.odds.advice import swap_values
from engine.odds.position import Position
from engine.odds.strategy import strategy
from engine.play.game import Game
from engine.play.simulation import endless
from engine.play.table_runner import TableConfig
from tests.bench.tools import best_of, heading, over_seeds, row, target
from tests.support.references import closest_count

SPREAD, DUELS, SEEDS = 10, 500, 16
SYSTEMS = {
    "plain": counting.plain_count(),
    "closest, tags to ±1": closest_count(1),
    "closest, tags to ±2": closest_count(2),
}
FRESH = np.array(list(solver.first_cards(Position()).values()))


def results(seed):
    """The mean result of a duel for each way of sizing the bet, every hand being played exactly."""
    game, found = Game(endless(TableConfig()), seed), []
    while len(found) < DUELS:
        if isinstance(game.advance(), ev.DuelBegan):
            unseen = np.array(list(game.view.unseen().values()))
            exact = solver.first_cards(Position(unseen=tuple(unseen.tolist())))
            values, size = np.array([exact.get(rank, 0) for rank in BY_POINTS]), unseen.sum()
            seen = [card.rank for card in game.view.seen]
            guesses = [FRESH + s.worth(s.running(seen), size) for s in SYSTEMS.values()]
            bets = [np.where(guess > 0, SPREAD, 1) for guess in (FRESH, *guesses, values)]
            found.append([unseen @ (bet * values) / size for bet in bets])
    return np.mean(found, axis=0)


def seconds(work):
    times = []
    for _ in range(5):
        solver.solution.cache_clear()
        start = time.perf_counter()
        work()
        times.append(time.perf_counter() - start)
    return min(times)


def run():
    title = f"Count systems: betting 1 or {SPREAD} at a table of four ({DUELS * SEEDS:,} duels)"
    heading(
        title, "System", "J Q K 6 7 8 9 10 A", "Correlation", "Gain per 100 duels, in least bets"
    )
    blind, *counted, exact = 100 * over_seeds(results, SEEDS).mean(axis=0)
    for (name, system), result in zip(SYSTEMS.items(), counted, strict=True):
        tags = " ".join(f"{tag:+d}" if tag else "0" for tag in system.tags.values())
        row(name, tags, f"{system.correlation:.2f}", f"{result - blind:.1f}")
    row("every rank known", "", "", f"{exact - blind:.1f}")

    unit, _ = best_of(5, sys.executable, "-c", "import scipy.stats")
    heading(f"The solver (importing scipy.stats: {unit:.2f} s)", "Query", "ms", "Ratio")
    hardest = Position(banker_stands=21)
    queries = {
        "a hand": lambda: solver.solve(Position().holding(Rank.SEVEN, Rank.EIGHT)),
        "the chart": lambda: strategy(hardest),
        "giving up a card": lambda: swap_values(Position().holding(Rank.JACK)),
        "the same, banker standing on 21": lambda: swap_values(hardest.holding(Rank.JACK)),
    }
    for name, work in queries.items():
        taken = seconds(work)
        row(name, f"{1000 * taken:.0f}", f"{taken / unit:.3f}")
        target(name, taken < 0.1)
