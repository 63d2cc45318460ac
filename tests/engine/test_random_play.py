"""Whatever is played, under whatever options, these hold."""

from dataclasses import fields

import numpy as np
from hypothesis import given, settings
from hypothesis import strategies as st

from engine.detect.analysis import judge
from engine.game import events as ev
from engine.game.cards import Card, new_deck
from engine.game.rules import Rules
from engine.game.view import View
from engine.people.banker import BankerConfig
from engine.people.cheats import BANKERS, make_banker
from engine.records.log_builder import HandLogBuilder
from engine.records.record import Record
from engine.table.random_streams import RandomStreams
from engine.table.table import Table
from tests.support.tables import any_action

RULES = st.builds(
    Rules,
    discard=st.sampled_from(["closed", "top", "open"]),
    tie=st.sampled_from(["banker", "push"]),
    twenty_one_wins_at_once=st.booleans(),
    shuffle_every_duel=st.booleans(),
    declare_by_hand=st.booleans(),
    purse=st.sampled_from([100, 130, 1000]),
    stake=st.sampled_from([25, 100]),
    min_bet=st.sampled_from([1, 5, 25]),
    fine=st.sampled_from([0, 10, 500]),
    max_rounds=st.sampled_from([1, 3, 20]),
)
GAMES = st.tuples(RULES, st.integers(2, 6), st.sampled_from(list(BANKERS)), st.integers(0, 2**32))


def moves(rules, seats, banker, seed):
    """The table after each random action."""
    chance, rng = RandomStreams.from_seed(seed), np.random.default_rng(seed)
    banker_config = BankerConfig(
        rate=0.7, shuffle=("perfect", "riffle:2+cut", "overhand:3")[seed % 3]
    )
    table = Table(
        rules, [make_banker(banker, banker_config, chance.banker) for _ in range(seats)], chance
    )
    for _ in range(50_000):
        yield table
        if (turn := table.turn(table.to_act)) is None:
            return
        table.act(turn.seat, any_action(turn, rng))
    raise AssertionError("the game does not end")


def events_of(game):
    return list(moves(*game))[-1].transcript().events


@settings(max_examples=200)
@given(GAMES)
def test_cards_and_money_are_conserved_and_no_balance_is_negative(game):
    rules, seats = game[:2]
    view = View(rules, seats, None)
    for table in moves(*game):
        for event in table.news(None):
            view.see(event)
            assert min(view.bank, *view.purses) >= 0
        state = table._state
        cards = [*state.deck.cards, *state.pocket, *(card for hand in state.hands for card in hand)]
        assert sorted(cards) == sorted(new_deck())
        assert (view.purses, view.bank) == (state.purses, state.bank)
        assert sum(view.purses) + view.bank == seats * rules.purse
    assert view.over
    assert view.bank == 0


def _cards_in(event):
    for field in fields(event):
        value = getattr(event, field.name)
        items = [value] if isinstance(value, Card) else value if isinstance(value, tuple) else []
        yield from filter(None, items)


def _open_to(viewer, event, rules):
    """The cards that the rules let this seat see in this event, worked out apart from `seen_by`."""
    match event:
        case ev.DeckCut() | ev.Shown():
            return list(_cards_in(event))
        case ev.Dealt() if event.face_up or (
            event.seat == viewer and event.purpose is ev.Purpose.DRAW
        ):
            return [event.card]
        case ev.Looked() if event.by == viewer:
            return [event.card]
        case ev.Discarded():
            return {"closed": [], "top": event.cards[-1:], "open": event.cards}[rules.discard]
    return []


@settings(max_examples=100)
@given(GAMES)
def test_no_view_shows_a_hidden_card(game):
    rules, seats = game[:2]
    table = list(moves(*game))[-1]
    for viewer in (None, *range(seats)):
        allowed = [c for event in table.transcript().events for c in _open_to(viewer, event, rules)]
        news = table.news(viewer)
        assert [card for event in news for card in _cards_in(event)] == allowed
        assert not any(isinstance(event, ev.Glided | ev.Ordered) for event in news)


@settings(max_examples=40)
@given(GAMES)
def test_a_seed_replays_the_game(game):
    assert events_of(game) == events_of(game)


@settings(max_examples=40)
@given(GAMES, st.sampled_from([None, 0]))
def test_what_a_seat_writes_down_holds_no_impossible_card(game, seat):
    log_builder = HandLogBuilder()
    for event in list(moves(*game))[-1].news(seat):
        log_builder.see(event)
    assert judge(Record(log_builder.entries()), explain=False).impossible == ()
