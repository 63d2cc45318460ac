"""How many decorated games are read as the clean game, refused, or misread."""

from collections import Counter

from engine.detect.analysis import judge
from engine.records.errors import RecordError
from engine.records.options import Options
from engine.records.read.reader import read_bytes
from tests.bench.tools import heading, over_seeds, row, target
from tests.support.decorating import Writer, bare, game

GAMES = 5000
FIRST_SEED = 100_000
"""Apart from the seeds of the tests."""


def outcome(number):
    seed = FIRST_SEED + number
    clean, writer = game(seed), Writer(seed)
    clean_alarm = judge(clean, explain=False).biased
    try:
        record = read_bytes(writer.write(clean), Options())
    except RecordError:
        return writer.format, "refused", clean_alarm, False
    result = "exact" if bare(record) == bare(clean) else "misread"
    return writer.format, result, clean_alarm, judge(record, explain=False).biased


def run():
    results = over_seeds(outcome, GAMES, raw=True)
    heading("Decorated games", "Format", "Games", "Exact", "Refused", "Misread")
    for form in [*sorted({result[0] for result in results}), "all"]:
        counts = Counter(result[1] for result in results if form in (result[0], "all"))
        row(form, counts.total(), counts["exact"], counts["refused"], counts["misread"])
    clean, decorated = (sum(result[place] for result in results) for place in (2, 3))
    print(f"\nAlarms on these honest games: {clean} clean, {decorated} decorated.")
    target("9 in 10 are read", counts["exact"] >= 0.9 * GAMES)
    target("none is misread", counts["misread"] == 0)
    target("no more alarms", decorated <= clean)
