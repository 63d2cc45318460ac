"""The check against the rules, and records that cannot be judged."""

import random
from dataclasses import replace

import pytest

from engine import read_record
from engine.detect.analysis import judge
from engine.game.cards import BY_POINTS, Card, new_deck
from engine.game.hand import Hand
from engine.game.rules import BASE_GAME, Rules
from engine.play.simulation import deal
from engine.play.table_runner import TableConfig
from engine.records.combining import combine
from engine.records.errors import Problem
from engine.records.legality import Fault, illegal_hands
from engine.records.log.writer import write_record
from engine.records.record import Duel, Record, Shuffle
from engine.records.soundness import Reason
from tests.support import tables
from tests.support.reading import read, refusal
from tests.support.watching import batch_of

GREEDY = tables.record(tables.cheating("greedy"), 100, 1)


def quick(record):
    return judge(record, explain=False)


def as_written(text):
    return read(f"shuffle\n{text}", decks=1)


def changed(record, change):
    entries = (change(e) if isinstance(e, Duel) else e for e in record.entries)
    return Record(tuple(filter(None, entries)))


@pytest.mark.parametrize(
    ("hand", "fault"),
    [
        ("7 7 7 6 |", Fault.PLAYER_DRAWS_ON_21),
        ("A 10 6 | 9 9", Fault.PLAYER_DRAWS_ON_21),
        ("10 6 9 J |", Fault.PLAYER_DRAWS_ON_21),
        ("{10 10 9 8} |", Fault.PLAYER_DRAWS_ON_21),
        ("? ? ? | 9 10 K 7 7", Fault.BANKER_DRAWS_ON_21),
        ("| 10 A 6", Fault.BANKER_DRAWS_ON_21),
        ("10 6 9 | 9 Q 7", Fault.BANKER_DRAWS_AGAINST_BUST),
        ("7 K 9 |", Fault.BANKER_DOES_NOT_ANSWER),
        ("6 7 |  dark", Fault.BANKER_DOES_NOT_ANSWER),
    ],
)
def test_illegal_play_is_listed_with_its_line(hand, fault):
    found = illegal_hands(as_written(f"8 9 | K 6 8\n{hand}"))
    assert [(illegal.duel.line, illegal.fault) for illegal in found] == [(3, fault)]


@pytest.mark.parametrize(
    "hand",
    [
        "6 A | Q 7 8  dark", "7 K |  marker", "10 6 9 | 9 Q 7  hidden", "10 6 9 | 9 8",
        "10 6 9 | 9",
        "A A |", "J Q K J Q |", "A 10 | 9 6 7", "? ? ? |",
        "7 K 9 | ?", "{10 9 8} |", "{A 10 J} |", "| Q 7 8", "7 | 10",
    ],
)  # fmt: skip
def test_what_a_known_rule_allows_is_legal(hand):
    assert list(illegal_hands(as_written(hand))) == []


@pytest.mark.parametrize("hand", ["A 9 6 K | 10 8", "A A 7 | A 6 8 K", "A 6 7 | 9 Q 7"])
def test_an_ace_counts_1_only_where_the_record_says_so(hand):
    assert len(illegal_hands(as_written(hand))) == 1
    assert illegal_hands(as_written(f"rules ace=one-or-eleven\n{hand}")) == []


@pytest.mark.parametrize("view", ["all", "seat", "banker"])
def test_an_honest_table_whose_low_ace_is_not_stated_is_not_judged(view):
    """Its illegal hands are the banker's busts, so without them he would seem to cheat."""
    entries = deal(TableConfig(rules=Rules(ace="one-or-eleven")), 800, 0, view)
    unstated = (replace(e, variants=BASE_GAME) if isinstance(e, Duel) else e for e in entries)
    verdict = judge(Record(tuple(unstated)), explain=False)
    assert (verdict.biased, verdict.doubt.reason) == (False, Reason.LOW_ACE)


def test_an_unmarked_marker_is_legal_only_at_the_end_of_the_deck():
    record = tables.record(
        TableConfig(seats=6, banker_config=replace(TableConfig().banker_config, reserve=0)), 300, 1
    )
    assert any(duel.marker for duel in record.duels())
    assert list(illegal_hands(changed(record, lambda duel: replace(duel, marker=False)))) == []
    assert list(illegal_hands(as_written("7 K |\nshuffle\n8 9 | 10 8"))) != []


@pytest.mark.parametrize("case", tables.FAIR_CASES)
def test_no_hand_of_the_real_table_is_illegal(case):
    verdict = quick(tables.FAIR_CASES[case](200, 2))
    assert (verdict.illegal, verdict.doubt) == ((), None)


def test_an_illegal_hand_is_never_weighed():
    illegal = as_written("9 8 | 6 7 8 J").entries
    with_it = quick(Record((*GREEDY.entries, *illegal)))
    assert [hand.hand for hand in with_it.illegal] == [101]
    assert with_it.curve[100] <= with_it.curve[99] + 1e-3
    legal = as_written("9 8 | 6 7 8").entries
    assert (len(batch_of(illegal).steps), len(batch_of(legal).steps)) == (0, 4)


def test_the_order_of_cards_in_braces_is_no_evidence():
    def in_braces(order):
        return changed(
            GREEDY, lambda d: replace(d, player=d.player[::order], player_unordered=True)
        )

    assert quick(in_braces(1)).curve == pytest.approx(quick(in_braces(-1)).curve)
    assert quick(in_braces(1)).biased


def test_a_bankers_hands_alone_convict_a_cheat_and_not_an_honest_man():
    def alone(banker):
        record = tables.record(tables.cheating(banker), 400, 1)
        return quick(changed(record, lambda d: Duel((), d.banker) if d.banker else None))

    assert (alone("greedy").cause, alone("honest").cause) == ("dealing", None)


def _from_a_shoe(decks, size=36):
    rng, entries = random.Random(1), []
    for _shoe in range(3):
        shoe = rng.sample(new_deck(size) * decks, size * decks)
        entries.append(Shuffle())
        while len(shoe) > 20:
            sides = [], []
            for cards in sides:
                while Hand(tuple(sides[0])).score < 21 and Hand(tuple(cards)).score < 17:
                    cards.append(shoe.pop())
            entries.append(Duel(*map(tuple, sides)))
    return Record(tuple(entries), deck=size)


def _with_shuffles_left_out(record, share):
    rng = random.Random(1)
    kept = (e for e in record.entries[1:] if not isinstance(e, Shuffle) or rng.random() > share)
    return Record((Shuffle(), *tables.unmarked(kept)))


DEALT_DEEP = tables.record(TableConfig(banker="greedy"), 150, 1)
UNSOUND = {
    Reason.EXTRA_CARDS: changed(GREEDY, lambda d: replace(d, player=(*d.player, d.player[0]))),
    Reason.BANKER_LEFT_OUT: changed(GREEDY, lambda d: replace(d, banker=())),
    Reason.SIDES_SWAPPED: changed(GREEDY, lambda d: replace(d, player=d.banker, banker=d.player)),
    Reason.SHUFFLES_LEFT_OUT: _with_shuffles_left_out(DEALT_DEEP, 0.6),
    Reason.SHUFFLED_EVERY_HAND: _with_shuffles_left_out(GREEDY, 1),
    Reason.SHOE: _from_a_shoe(4),
    Reason.OTHER_DECK: replace(_from_a_shoe(1, 52), deck=36),
}


@pytest.mark.parametrize("reason", UNSOUND)
def test_an_unsound_record_gets_its_likeliest_reason_and_no_evidence(reason):
    verdict = judge(UNSOUND[reason])
    assert verdict.doubt.reason is reason
    assert (verdict.biased, verdict.log10_evidence, verdict.findings) == (False, 0, ())


def test_one_unsound_file_among_others_is_named():
    records = [("mon", DEALT_DEEP), ("tue", UNSOUND[Reason.BANKER_LEFT_OUT])]
    assert quick(combine(records)).doubt.source == "tue"


def test_slips_in_2_cards_of_100_do_not_stop_the_verdict():
    rng = random.Random(1)

    def slip(cards):
        return tuple(Card(rng.choice(BY_POINTS)) if rng.random() < 0.02 else c for c in cards)

    for _ in range(10):
        verdict = quick(
            changed(DEALT_DEEP, lambda d: replace(d, player=slip(d.player), banker=slip(d.banker)))
        )
        assert (verdict.doubt, verdict.cause) == (None, "dealing")


@pytest.mark.parametrize(
    ("reason", "problem", "flag"),
    [
        (Reason.SHOE, Problem.SHOE, {"decks": 4}),
        (Reason.SHUFFLED_EVERY_HAND, Problem.SHUFFLED_EVERY_HAND, {"shuffle_every": "hand"}),
    ],
)
def test_where_a_flag_would_mend_it_the_file_is_refused_yet_a_stored_log_opens(
    reason, problem, flag, tmp_path
):
    text = write_record(UNSOUND[reason])
    error = refusal(text)
    assert (error.problem, error.hint) == (problem, str(flag.get("decks", "")))
    mended = quick(read(text, **flag))
    assert (mended.doubt, mended.impossible) == (None, ())
    (path := tmp_path / "log.txt").write_text(text, "utf-8")
    assert read_record(path) == UNSOUND[reason]


def test_the_real_online_game_is_sound(real_records):
    verdict = quick(read_record(real_records / "online-21.txt"))
    assert (verdict.illegal, verdict.doubt) == ((), None)
