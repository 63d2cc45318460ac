"""Each variant of the rules: the solver against the table, false alarms, and hands to the alarm."""

import math
from itertools import tee

from engine.game.glide import STYLES
from engine.game.rules import Rules
from engine.odds.open_card import first_card_values
from engine.odds.position import Position
from engine.play.simulation import deal, write_down
from engine.play.table_runner import TableConfig
from engine.records.views import bankers_hands_alone, from_one_seat
from tests.bench.tools import count, heading, over_seeds, quantile, row, target
from tests.support import tables
from tests.support.variants import EACH, ByTheSolver, mean_result, under
from tests.support.watching import hands_to_alarm, ideal_hands, quick

HANDS, PARTS = 100_000, 4
RECORDS, RECORD_HANDS = 300, 200
SEEDS, LIMIT = 200, 2000
VIEWS = {"Every card": iter, "One seat": from_one_seat, "The banker's hands": bankers_hands_alone}


def false_alarms(name, number):
    """By view: whether the alarm came, and whether a warning did. Each variant has new seeds."""
    seed = RECORDS * list(EACH).index(name) + number
    runner = tables.sit(under(EACH[name], TableConfig(seats=5)), seed, person=ByTheSolver)
    game = list(write_down(runner, RECORD_HANDS))
    verdicts = [quick(view(game)) for view in VIEWS.values()]
    return [[v.biased, bool(v.troubles or v.doubt or v.illegal)] for v in verdicts]


def race(name, banker, seed):
    table_config = tables.cheating(banker, table=under(EACH[name]))
    entries, again = tee(deal(table_config, LIMIT, seed))
    return ideal_hands(entries, STYLES[banker], 1), hands_to_alarm(again)


def run():
    error = 1 / math.sqrt(HANDS)
    heading(f"Best play ({HANDS:,} hands, ±{error:.4f})", "Variant", "Solver", "Table")
    for name, variants in EACH.items():
        _values, exact = first_card_values(Position(rules=Rules().with_variants(variants)))
        measured = over_seeds(mean_result, PARTS, variants, HANDS // PARTS).mean()
        row(name, f"{exact:.4f}", f"{measured:.4f}")
        target(f"the solver under {name}", abs(exact - measured) <= 3 * error)

    title = f"False alarms in {RECORDS} records of {RECORD_HANDS} duels"
    heading(title, "Variant", *VIEWS, "False warnings")
    for name in EACH:
        alarms, warnings = over_seeds(false_alarms, RECORDS, name).sum(axis=0).T
        row(name, *alarms, warnings.sum())
        target(f"false alarms under {name}", alarms.mean() <= RECORDS / 100)

    heading(
        f"Hands to the alarm ({SEEDS} seeds)", "Variant", "Banker", "Ideal", "Analyser", "Ratio"
    )
    for name in EACH:
        for banker in ("careful", "greedy"):
            ideal, ours = (quantile(c, 0.5) for c in over_seeds(race, SEEDS, name, banker).T)
            row(name, banker, count(ideal, LIMIT), count(ours, LIMIT), f"{ours / ideal:.2f}")
            target(f"careful under {name}", banker != "careful" or ours <= 2 * ideal)
