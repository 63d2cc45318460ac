"""The phone's signal at a table of five, with no shuffle noted, and the size of its page."""

import gzip
import json
import math
import re
from itertools import chain, islice, pairwise, takewhile

from engine.detect.analysis import ALPHA
from engine.detect.pocket import BUST_COSTS, RISKY, bust_alarm_score
from engine.game.hand import TWENTY_ONE, Hand
from engine.game.rules import BASE_GAME, Rules
from engine.play.simulation import deal
from engine.play.table_runner import TableConfig
from engine.records.record import Players, Shuffle
from tests.bench.tools import count, heading, over_seeds, quantile, row, target
from tests.support import choosy, tables
from tests.support.quick_table import score
from tests.support.signal import as_tapped, hands_to_lower, signals
from tests.support.variants import SOFT_ACE, under
from tests.support.watching import quick
from trainer.phone.site import site_files

ACES = {"11": BASE_GAME, "1 or 11": SOFT_ACE}
RECORDS, HANDS = 1000, 300
SEEDS, LIMIT, HONEST_FIRST = 200, 1000, 300
MOST_HANDS = {("greedy", 1): 30, ("careful", 1): 75, ("greedy", 0.5): math.inf}


def tapped(variants, hands, seed, banker="honest", rate=1):
    table_config = tables.cheating(banker, rate, under(variants, TableConfig(seats=5)))
    return as_tapped(deal(table_config, hands, seed))


def own_hands(count, *arguments):
    variants, *rest = arguments
    return islice((duel for duel in tapped(variants, 3 * count, *rest) if duel.banker), count)


def bust_scores(duels, variants):
    """The bust tally after each draw, as a player keeps it: an ace that counts 1 is no bust."""
    tally = 0
    for duel in duels:
        cards = tuple(takewhile(bool, duel.banker))
        totals = [Hand(cards[:n], variants=variants).total for n in range(1, len(cards) + 1)]
        for total, made in pairwise(totals):
            if total in RISKY:
                tally += total % 10 - (BUST_COSTS if made > TWENTY_ONE else 0)
                yield tally


def honest(variants, seed):
    """Whether each ever came: the two signals, the analyser's alarm, and the bust tally's."""
    duels = list(tapped(variants, HANDS, seed))
    as_exported = [Players(4), *(entry for duel in duels for entry in (Shuffle(), duel))]
    tallies = bust_scores(duels, variants)
    is_past = any(tally >= bust_alarm_score(ALPHA) for tally in tallies)
    return *signals(duels), quick(as_exported).biased, is_past


def with_busts_missed(is_marked, seed):
    duels = own_hands(HANDS, BASE_GAME, seed)
    duels = choosy.missing(duels, lambda duel: score(duel.banker) > TWENTY_ONE, 0.5, seed)
    return signals(duel for duel in duels if is_marked or not duel.is_missed)[1]


def from_the_start(variants, banker, rate, seed):
    return hands_to_lower(own_hands(LIMIT, variants, seed, banker, rate))


def after_honest_hands(variants, banker, rate, seed):
    before = own_hands(HONEST_FIRST, variants, seed + SEEDS)
    hands = chain(before, own_hands(LIMIT, variants, seed, banker, rate))
    return hands_to_lower(hands) - HONEST_FIRST


def picks_the_writer(seed):
    return signals(as_tapped(choosy.from_a_seat("careful", 800, seed, victim=0)))[1]


def run():
    columns = "“Watch him”", "“Lower your bet”", "The analyser", "Bust tally"
    heading(f"False alarms in {RECORDS:,} records of {HANDS} hands", "Ace", *columns)
    for ace, variants in ACES.items():
        raised = over_seeds(honest, RECORDS, variants).sum(axis=0)
        row(ace, *raised)
        target(f"the phone's false alarms, ace {ace}", raised[1:3].max() <= ALPHA * RECORDS)

    columns = "From the start", f"After {HONEST_FIRST} honest ones"
    heading(f"His own hands to “lower your bet” ({SEEDS} seeds)", "Ace", "Banker", *columns)
    for ace, variants in ACES.items():
        for (banker, rate), most in MOST_HANDS.items():
            early, late = (
                quantile(over_seeds(work, SEEDS, variants, banker, rate), 0.5)
                for work in (from_the_start, after_honest_hands)
            )
            row(ace, f"{banker} at {rate}", count(early, LIMIT), count(late, LIMIT))
            target(f"the phone against {banker}, ace {ace}", early <= most)
            target(f"the phone against a late {banker}, ace {ace}", rate < 1 or late <= 150)

    heading(f"“Lower your bet” in {SEEDS} records", "Banker", "Records")
    marked = over_seeds(with_busts_missed, SEEDS, True).sum()
    row("honest, half his busts marked as missed", marked)
    row("honest, half his busts skipped", over_seeds(with_busts_missed, SEEDS, False).sum())
    row("careful, only against the writer; 800 hands", over_seeds(picks_the_writer, SEEDS).sum())
    target("the phone with missed hands", marked <= ALPHA * SEEDS)

    files = site_files(Rules())
    pack = json.loads(re.search(r'id="pack">(.*)</script>', files["index.html"].decode())[1])
    puzzles = sum(len(level["puzzles"]) for level in pack["levels"])
    size, packed = (sum(len(f(data)) for data in files.values()) for f in (bytes, gzip.compress))
    heading("The page", "Puzzles", "kB", "kB with gzip")
    row(f"{puzzles:,}", f"{size / 1000:,.0f}", f"{packed / 1000:.0f}")
    target("the phone's page", puzzles >= 2000 and packed < 500_000)
