"""How many decorated games are read as the clean game, asked about, or misread."""

from collections import Counter

from engine.detect.analysis import judge
from engine.records.errors import RecordError
from engine.records.options import Options
from engine.records.reading import read_bytes
from tests.bench.tools import heading, over_seeds, row, target
from tests.support.decorating import Writer, bare, game

GAMES = 1000
FIRST_SEED = 100_000
"""Apart from the seeds of the tests."""


def outcome(number):
    seed = FIRST_SEED + number
    clean, writer = game(seed), Writer(seed)
    data = writer.write(clean)
    try:
        record = read_bytes(data, Options())
    except RecordError:
        return writer.format, "asked", False
    is_asked = bool(record.unread)
    record = read_bytes(data, Options(remarks=True)) if is_asked else record
    if bare(record) == bare(clean):
        return writer.format, "asked" if is_asked else "exact", False
    alarms = [judge(each, explain=False).biased for each in (clean, record)]
    return writer.format, "misread", alarms == [False, True]


def run():
    results = over_seeds(outcome, GAMES, raw=True)
    heading("Decorated games", "Format", "Games", "Exact", "Asked", "Misread")
    for form in [*sorted({result[0] for result in results}), "all"]:
        counts = Counter(result[1] for result in results if form in (result[0], "all"))
        row(form, counts.total(), counts["exact"], counts["asked"], counts["misread"])
    alarms = sum(result[2] for result in results)
    print(f"\nAlarms that a misreading added: {alarms}.")
    target("9 in 10 are read without a question", counts["exact"] >= 0.9 * GAMES)
    target("none is misread", counts["misread"] == 0)
    target("no more alarms", alarms == 0)
