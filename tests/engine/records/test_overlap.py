"""The hands that two logs share, and the one evening that they make."""

import random
from dataclasses import replace
from itertools import combinations

import pytest

from engine.game.cards import Card, Rank
from engine.play.simulation import deal
from engine.play.table_runner import TableConfig
from engine.records.combining import combine
from engine.records.joining import join
from engine.records.overlap import Hands, shared_hands
from engine.records.record import Duel, NewEvening, Record, Shuffle
from engine.records.views import bankers_hands_alone, from_one_seat
from tests.support.evenings import evening
from tests.support.reading import hands, read


def pairs(one, other, *odds):
    return shared_hands(Hands(one.duels()), Hands(other.duels()), *odds)


def own_hands(entries, seat):
    seen = from_one_seat(entries, seat)
    return Record(tuple(e for e in seen if type(e) is Shuffle or (type(e) is Duel and e.mine)))


@pytest.mark.parametrize("seed", range(12))
def test_a_neighbours_own_hands_are_found_in_the_whole_table_and_fill_in_its_cards(seed):
    entries = list(deal(TableConfig(), 45, seed, "all"))
    whole, own = Record(tuple(from_one_seat(entries, 1))), own_hands(entries, 2)
    joined = list(join(whole, own, pairs(whole, own)).duels())
    assert [duel.mine for duel in joined] == [duel.seat == 1 for duel in whole.duels()]
    assert len(list(combine([("own", own), ("whole", whole)]).duels())) == 45
    known = [duel.player for duel in joined if all(duel.player) and not duel.player_unordered]
    # One bust may be taken for a like one of the writer's own, just beside it.
    assert sum(duel.player not in known for duel in own.duels()) <= 1


@pytest.mark.parametrize("seed", range(6))
def test_a_slip_in_one_hand_of_five_doubles_none(seed):
    rng, record = random.Random(seed), evening(seed)

    def slipped(entry):
        if not (isinstance(entry, Duel) and entry.mine and rng.random() < 0.6):
            return entry
        return replace(entry, player=(Card(rng.choice(list(Rank))), *entry.player[1:]))

    other = Record(tuple(map(slipped, record.entries)))
    assert hands(join(record, other, pairs(record, other))) == hands(record)


def test_the_bankers_hands_alone_are_found():
    alone = Record(tuple(bankers_hands_alone(evening(0).entries)))
    assert len(pairs(evening(0), alone)) == len(hands(alone))


def test_unrelated_evenings_share_hands_no_more_often_than_the_odds_allow():
    records = [Record(tuple(bankers_hands_alone(evening(n, hands=15).entries))) for n in range(25)]
    assert sum(bool(pairs(one, other, 100)) for one, other in combinations(records, 2)) <= 3


def test_logs_that_part_ways_share_only_their_beginning():
    start = evening(0).entries[:25]
    one, other = (Record(start + evening(number).entries[3:]) for number in (1, 2))
    assert len(pairs(one, other)) == len(hands(Record(start)))


def test_a_missed_hand_is_filled_in_from_the_other_log():
    lines = ["shuffle", "7 K 9 | 10 8", "A 8 | 9 Q 6", "10 6 | J J 7 7", "6 Q K | A K K"]
    whole, gappy = read("\n".join(lines)), read("\n".join([*lines[:2], "missed", *lines[3:]]))
    assert join(gappy, whole, pairs(gappy, whole, 1)) == whole


def test_of_two_revisions_the_higher_counts_in_either_order():
    old = Record((NewEvening("7f3a9c2e", 1), *evening(0).entries))
    new = Record((NewEvening("7f3a9c2e", 2), *evening(0).entries[:-3]))
    for records in ([("old", old), ("new", new)], [("new", new), ("old", old)]):
        assert hands(combine(records)) == hands(new)
