"""Simulated games, decorated at random, read as the clean game does or are refused with a cause."""

from engine.detect.analysis import judge
from engine.records.errors import RecordError
from tests.support.decorating import Writer, bare, game
from tests.support.reading import read
from trainer.text.errors import describe


def read_decorated(record, seed):
    try:
        return read(Writer(seed).write(record))
    except RecordError as error:
        assert describe(error)  # noqa: PT017
        return None


def test_each_reads_as_the_clean_game_or_is_refused_and_9_in_10_are_read():
    count = 0
    for seed in range(100):
        clean = game(seed)
        if record := read_decorated(clean, seed):
            assert bare(record) == bare(clean), seed
            count += 1
    assert count >= 90


def test_decorated_honest_games_raise_no_more_alarms_than_clean_ones():
    """At an alpha of 0.5, so that some clean games do raise one."""
    clean_alarms, decorated_alarms = set(), set()
    for seed in range(1000, 1020):
        clean = game(seed, hands=40)
        record = read_decorated(clean, seed)
        if judge(clean, 0.5, explain=False).biased:
            clean_alarms.add(seed)
        if record and judge(record, 0.5, explain=False).biased:
            decorated_alarms.add(seed)
    assert 0 < len(decorated_alarms) <= len(clean_alarms)
