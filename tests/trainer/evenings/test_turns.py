"""The recorder follows whose turn it is."""

import pytest

from tests.support.recorder import LOG, asked, played, type_in
from trainer.evenings.recording import Recording
from trainer.evenings.store import EveningStore

OPENING = "banker N\nshuffle\nplayers 3\n"
BUST, OWN = "? ? ? |\n", "7 K 9 | 10 8  me\n"


def seated(keys, place=2):
    return type_in(Recording(EveningStore(), LOG), f"bN⏎p3{place}{keys}")


@pytest.mark.parametrize(
    ("keys", "shown"),
    [
        ("", "[1] You  3   Player 1's turn."),
        ("f", " 1 [You] 3   Your turn."),
        ("-", "Your turn."),
        ("f7k9 08⏎s", "Player 3's turn."),
        ("f7k9 08⏎f", "Player 1's turn."),
        ("f7k9 08⏎uuuuuuuu", "Your turn."),
        ("f7k9 08⏎<up><up><delete><end>", "Your turn."),
        ("f7k9 08⏎fbS⏎", "[You] 2  3 "),
        ("f7k9 08⏎fbS⏎u", "[1] You  3 "),
        ("f7k9 08⏎fbS⏎m0a⏎ffbW⏎", "[1] 2  You "),
        ("bS⏎", "[1] You  3 "),
        ("fen", "Player 1's turn."),
        ("fp423", " 1  You [3] 4 "),
    ],
)
def test_whose_turn_it_is_follows_the_hands_and_the_bank(keys, shown):
    assert shown in asked(seated(keys))


@pytest.mark.parametrize(
    ("keys", "question", "answer", "lines"),
    [
        ("m", "Did you miss 1 hand?", "-7k9 08⏎", f"missed\n{OWN}"),
        ("m", "Did you miss 1 hand?", "uf7k9 08⏎", BUST + OWN),
        ("m", "you are 2", "n7k9 08⏎ff7k9 08⏎", OWN + BUST * 2 + OWN),
        ("f7k9 08⏎m", "Did you miss 2 hands?", "-", f"{BUST}{OWN}missed\nmissed\n"),
        ("ff", "Is this your hand?", "y", f"{BUST}? ? ? |  me\n"),
        ("ff", "Is this your hand?", "-", f"{BUST}missed\n{BUST}"),
        ("ff", "Is this your hand?", "nf7k9 08m⏎", BUST * 3 + OWN),
        ("fe", "The round is not over", "-", f"{BUST}missed\nmissed\nround\n"),
        ("fbS⏎", "The round is not over", "n", f"{BUST}banker S\nshuffle\n"),
    ],
)
def test_a_hand_that_may_be_forgotten_is_asked_about(keys, question, answer, lines):
    recording = seated(keys)
    assert question in asked(recording)
    type_in(recording, answer)
    assert played() == OPENING + lines


@pytest.mark.parametrize("keys", ["7k9 08⏎", "m7k9 08⏎", "7k9 08m⏎y"])
def test_at_your_turn_the_cards_are_yours_with_or_without_m(keys):
    seated(keys, place=1)
    assert played() == OPENING + OWN


def test_a_ten_after_the_first_seat_is_a_card():
    seated("0a⏎", place=1)
    assert played() == f"{OPENING}10 A |  me\n"


def test_a_missed_hand_is_one_key_without_the_turns_too_and_can_be_filled_in():
    recording = type_in(Recording(EveningStore(), LOG), "--")
    assert played() == "shuffle\nmissed\nmissed\n"
    type_in(recording, "<up><up>⏎7k9 08⏎")
    assert played() == "shuffle\n7 K 9 | 10 8\nmissed\n"


def test_with_the_turns_a_bust_has_a_line_even_among_the_bankers_hands_alone():
    seated("of", place="n")
    assert played() == OPENING + BUST


def test_the_turns_last_through_a_reopening_and_can_be_stopped():
    seated("f7k9 08⏎ff").close()
    recording = type_in(Recording(EveningStore(), LOG), "n")
    assert "Your turn." in asked(recording)
    type_in(recording, "pnf")
    assert played().endswith(f"players ?\n{BUST}")
