"""No alarm rests on shuffles, a deck or a layout that was only assumed."""

import numpy as np
import pytest

from engine.detect.analysis import judge
from engine.detect.assumptions import read_for_a_verdict
from engine.game.cards import POINTS, new_deck
from engine.records.errors import FlagValue, Problem, RecordError
from engine.records.log.writer import write_cards, write_entry
from engine.records.options import Options
from engine.records.reading import read_bytes
from tests.support.decorating import bare, game
from tests.support.reading import read


def question(text):
    data = text.encode()
    assert judge(read_bytes(data, Options()), explain=False).biased
    with pytest.raises(RecordError) as caught:
        read_for_a_verdict(data, Options())
    return caught.value


def is_biased(text, answer=None):
    options = Options().answered(answer) if answer else Options()
    return judge(read_for_a_verdict(text.encode(), options), explain=False).biased


def shuffled(size, count):
    rng, deck = np.random.default_rng(0), new_deck(size)
    return [iter([deck[place] for place in rng.permutation(size)]) for _ in range(count)]


def hand(deck):
    cards = [next(deck), next(deck)]
    while sum(POINTS[card.rank] for card in cards) < 17:
        cards.append(next(deck))
    return cards


def duel(deck):
    player = hand(deck)
    banker = hand(deck) if sum(POINTS[card.rank] for card in player) < 21 else []
    return f"{write_cards(player)} / {write_cards(banker)}"


def test_a_fair_game_with_32_cards_is_asked_about_and_judged_as_the_user_says():
    text = "".join(f"shuffle\n{duel(deck)}\n" for deck in shuffled(32, 100))
    error = question(text)
    assert error.problem is Problem.ALARM_RESTS_ON_DECK
    assert {answer: is_biased(text, answer) for answer in error.answers} == {
        FlagValue("deck", 36): True,
        FlagValue("deck", 32): False,
    }


def test_headings_that_may_not_be_shuffles_are_asked_about():
    hands = (sorted(hand(deck), key=lambda card: card.rank) for deck in shuffled(36, 600))
    text = "".join("Next game\n" + "\n".join(map(str, cards)) + "\n" for cards in hands)
    error = question(text)
    assert error.problem is Problem.ALARM_RESTS_ON_SHUFFLES
    assert [is_biased(text, answer) for answer in error.answers[:2]] == [True, False]


def test_sorted_hands_that_are_taken_for_decks_are_asked_about():
    hands = (sorted(hand(deck)[:2], key=lambda card: card.rank) for deck in shuffled(36, 600))
    text = "cards,won\n" + "".join(f"{write_cards(cards)},yes\n" for cards in hands)
    assert question(text).problem is Problem.ALARM_RESTS_ON_DECK_LOG


def test_sides_that_the_play_does_not_tell_apart_are_asked_about():
    hands = map(hand, shuffled(36, 600))
    live = [cards for cards in hands if sum(POINTS[card.rank] for card in cards) < 21]
    lucky = [cards for cards in live[30:] if sum(POINTS[card.rank] for card in cards) == 20]
    pairs = zip(live[:30], lucky, strict=False)
    text = "".join(
        f"shuffle\n{write_cards(a, suits=False)} / {write_cards(b, suits=False)}\n"
        for a, b in pairs
    )
    assert question(text).problem is Problem.ALARM_RESTS_ON_LAYOUT


def test_a_cheat_is_named_if_every_plausible_assumption_names_him():
    entries = bare(game(3, hands=150, banker="greedy"))
    text = "\n".join(write_entry(entry).replace("|", "/") for entry in entries).replace(
        "shuffle", ""
    )
    assert Problem.ALARM_RESTS_ON_SHUFFLES in [a.problem for a in read(text).assumed]
    assert is_biased(text)
