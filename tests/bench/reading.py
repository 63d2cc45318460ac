"""How many decorated games are read as the clean game, refused, or misread."""

from collections import Counter

from engine.detect.analysis import judge
from engine.records.errors import RecordError
from engine.records.options import Options
from engine.records.read.reader import read_bytes
from tests.bench.tools import heading, over_seeds, row, target
from tests.support.decorating import Writer, bare, game

GAMES = 1000
FIRST_SEED = 100_000
"""Apart from the seeds of the tests."""


def outcome(number):
    seed = FIRST_SEED + number
    clean, writer = game(seed), Writer(seed)
    try:
        record = read_bytes(writer.write(clean), Options())
    except RecordError:
        return writer.format, "refused", False
    if bare(record) == bare(clean):
        return writer.format, "exact", False
    alarms = [judge(each, explain=False).biased for each in (clean, record)]
    return writer.format, "misread", alarms == [False, True]


def run():
    results = over_seeds(outcome, GAMES, raw=True)
    heading("Decorated games", "Format", "Games", "Exact", "Refused", "Misread")
    for form in [*sorted({result[0] for result in results}), "all"]:
        counts = Counter(result[1] for result in results if form in (result[0], "all"))
        row(form, counts.total(), counts["exact"], counts["refused"], counts["misread"])
    alarms = sum(result[2] for result in results)
    print(f"\nAlarms that a misreading added: {alarms}.")
    target("9 in 10 are read", counts["exact"] >= 0.9 * GAMES)
    target("none is misread", counts["misread"] == 0)
    target("no more alarms", alarms == 0)
