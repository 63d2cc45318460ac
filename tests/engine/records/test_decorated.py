"""Simulated games, decorated at random, read as the clean game does or are refused with a cause."""

from engine.detect.analysis import judge
from engine.records.errors import RecordError
from tests.support.decorating import Writer, bare, game
from tests.support.reading import read
from trainer.text.errors import describe


def read_decorated(record, seed, **options):
    try:
        return read(Writer(seed).write(record), **options)
    except RecordError as error:
        assert describe(error)  # noqa: PT017
        return None


def test_each_reads_as_the_clean_game_or_is_asked_about_and_9_in_10_need_no_question():
    count = 0
    for seed in range(200):
        clean = game(seed)
        if record := read_decorated(clean, seed):
            count += not record.unread
            answered = read_decorated(clean, seed, remarks=True) if record.unread else record
            assert bare(answered) == bare(clean), seed
    assert count >= 180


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
