"""The user as a gliding banker, and an evening with one cheat."""

from dataclasses import replace

from engine.game import events as ev
from engine.game.actions import Action, Move
from engine.game.rules import Rules
from engine.people.defences import Defence
from engine.people.player import PlayerConfig
from engine.play.game import Game
from engine.play.own_glides import PlayersEvidence, holds, worth_of_holding
from engine.play.table_runner import TableConfig
from engine.records.importing.notation.notation import read_cards
from scenarios.staging import stacked

OWN_BANK = TableConfig(
    rules=Rules(shuffle_every_duel=True, purse=9000, stake=3000, min_bet=10, max_rounds=1000),
    seats=2,
    user=1,
    first_banker=1,
    fixed_banker=True,
    user_glides=True,
    player_config=PlayerConfig(plain=True),
)


def play(table_config, duels, wants=lambda game, glimpse: False, seed=0):
    game, glimpse = Game(table_config, seed), None
    while game.view.duels < duels:
        if isinstance(event := game.advance(), ev.Glimpsed):
            glimpse = event
        elif event is None:
            is_held = Move.HOLD in game.turn.offers and wants(game, glimpse)
            game.act(Action(Move.HOLD) if is_held else game.usual_action(game.turn))
    return game


def dealt(game):
    return [event.card for event in game.transcript().events if isinstance(event, ev.Dealt)]


def shrewdly(game, glimpse):
    return worth_of_holding(game.view, glimpse.seat, glimpse.card) > 0.1


def test_a_user_who_holds_nothing_deals_the_honest_cards():
    assert dealt(play(OWN_BANK, 20)) == dealt(play(replace(OWN_BANK, user_glides=False), 20))


def test_a_held_ten_is_set_against_dealing_it():
    config = replace(OWN_BANK, stacked=stacked("10♠ 9♦ 10♥ 6♦ 8♠", 2, 0))
    game = play(config, 1, lambda _game, glimpse: glimpse.seat == 0)
    (hold,) = holds(config, game.transcript().events)
    assert hold[:6] == (1, False, 10, *read_cards("10♥ 6♦"), 20)
    assert hold.log10_evidence > 0
    assert game.transcript().glides == 0


def test_the_banker_knows_only_the_face_down_cards_that_he_glimpsed():
    game = Game(replace(OWN_BANK, stacked=stacked("J♠ 9♦ K♥ Q♦ 6♠ 8♣", 2, 0)), 0)
    for move in (Move.DEAL_STRAIGHT, Move.HOLD):
        while not (game.turn and Move.HOLD in game.turn.offers):
            if not game.advance():
                game.act(game.usual_action(game.turn))
        game.act(Action(move))
    while not game.turn:
        game.advance()
    king, queen = read_cards("K♥ Q♦")
    assert (game.view.hands[0], game.view.bottom) == ([None, king, None], queen)


def test_no_other_seat_sees_a_glimpse_or_a_hold():
    events = play(OWN_BANK, 5, shrewdly).transcript().events
    secrets = [event for event in events if isinstance(event, ev.Glimpsed | ev.Glided)]
    assert {type(event) for event in secrets} == {ev.Glimpsed, ev.Glided}
    assert not any(event.seen_by(viewer) for event in secrets for viewer in (0, None))


def test_a_house_rule_against_the_glide_binds_the_user_too():
    game = play(replace(OWN_BANK, defences=frozenset({Defence.COVER})), 5, shrewdly)
    assert not any(isinstance(event, ev.Glimpsed) for event in game.transcript().events)


def test_the_holds_add_up_to_the_gain_and_the_players_notice():
    """With a shuffle every duel, the same seed deals the same first cards and the same stock."""
    gained, won = 0, 0
    for seed in range(12):
        crooked, straight = play(OWN_BANK, 1, shrewdly, seed), play(OWN_BANK, 1, seed=seed)
        gained += 10 * (straight.view.outcome.sign - crooked.view.outcome.sign)
        won += sum(hold.won for hold in holds(OWN_BANK, crooked.transcript().events))
    assert won == gained > 0
    games = play(OWN_BANK, 40, shrewdly), play(OWN_BANK, 40)
    verdicts = [PlayersEvidence(OWN_BANK).verdict(game.transcript().events) for game in games]
    assert [verdict.biased for verdict in verdicts] == [True, False]


def test_a_second_ace_is_not_worth_holding_from_oneself():
    config = replace(OWN_BANK, stacked=stacked("10♠ A♦ 8♥ A♣", 2, 0))
    assert list(holds(config, play(config, 1, shrewdly).transcript().events)) == []
