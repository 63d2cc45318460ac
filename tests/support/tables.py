"""Tables with unusual people at them, and records written in unusual ways."""

from dataclasses import replace

from engine.game.actions import Action, Move
from engine.game.rules import Rules
from engine.people.cheats import make_banker
from engine.people.cheats.glider import Glider
from engine.people.player import Computer
from engine.play.simulation import check_table, deal, endless, write_down
from engine.play.table_runner import TableConfig, TableRunner
from engine.records.record import Duel, Record, Shuffle
from engine.records.views import from_one_seat
from engine.table.random_streams import RandomStreams
from engine.table.table import Table
from tests.support.quick_table import score
from tests.support.writers import is_bust


def any_action(turn, rng):
    move = list(turn.offers)[rng.integers(len(turn.offers))]
    amounts = turn.offers[move]
    return Action(move, amounts[int(rng.integers(min(len(amounts), 150)))])


class Erratic:
    """Does anything that is legal, half the time by the cards that he has seen."""

    def __init__(self, rng):
        self.rng = rng

    def decide(self, view, turn):
        hand = view.hand(turn.seat)
        if Move.HIT in turn.offers and hand and self.rng.random() < 0.5:
            is_safe = 2 * hand.busting(view.unseen().values()) < sum(view.unseen().values())
            return Action(Move.HIT if is_safe else Move.STAND)
        return any_action(turn, self.rng)


class Darkener(Computer):
    def decide(self, view, turn):
        if Move.DARK in turn.offers:
            return Action(Move.DARK, turn.offers[Move.DARK][0])
        return super().decide(view, turn)


def sit(table_config, seed, *, style=None, person=None):
    """A table whose banker glides in any style, or whose people are made by `person`."""
    table_config, chance = endless(table_config), RandomStreams.from_seed(seed)
    banker = make_banker(table_config.banker, table_config.banker_config, chance.banker)
    if style:
        banker = Glider(table_config.banker_config, chance.banker, style)
    someone = (person or Computer)(table_config.player_config, banker, chance.players)
    table = Table(
        table_config.rules,
        [banker] * table_config.seats,
        chance,
        first_banker=table_config.first_banker,
        fixed_banker=True,
        keep_transcript=False,
    )
    people = dict.fromkeys(range(table_config.seats), someone)
    return TableRunner(table, table_config.rules, table_config.seats, people)


def cheating(banker, rate=1.0, table=None):
    table = table or check_table()
    return replace(table, banker=banker, banker_config=replace(table.banker_config, rate=rate))


def record(table_config, hands, seed):
    return Record(tuple(deal(table_config, hands, seed)))


def hide_busts(entries):
    for entry in entries:
        is_hidden = isinstance(entry, Duel) and is_bust(entry)
        yield replace(entry, player=(None,) * len(entry.player)) if is_hidden else entry


def unmarked(entries):
    """Only shuffles and the bare hands."""
    for entry in entries:
        if isinstance(entry, Duel):
            yield Duel(entry.player, entry.banker)
        elif isinstance(entry, Shuffle):
            yield entry


def _fair(table_config, person=None, rewrite=iter):
    def make(hands, seed):
        return Record(tuple(rewrite(write_down(sit(table_config, seed, person=person), hands))))

    return make


_SWAPPING = TableConfig(seats=6, rules=Rules(shuffle_every_duel=True))
FAIR_CASES = {
    "erratic strategies": _fair(
        TableConfig(rules=Rules(declare_by_hand=True, discard="top")),
        lambda _h, _b, rng: Erratic(rng),
    ),
    "six seats": _fair(TableConfig(seats=6)),
    "swaps before a shuffle": _fair(_SWAPPING),
    "the knock": _fair(TableConfig(rules=Rules(max_rounds=1))),
    "the dark six": _fair(TableConfig(), Darkener),
    "busts hidden": _fair(check_table(), rewrite=hide_busts),
    "one seat's view": _fair(TableConfig(seats=5), rewrite=from_one_seat),
    "only showdowns seen": _fair(TableConfig(rules=Rules(discard="closed"))),
}
FULL_TABLE_UNMARKED = _fair(TableConfig(seats=6), rewrite=unmarked)
SWAPS_UNMARKED = _fair(_SWAPPING, rewrite=unmarked)


def player_result(duel):
    """The bets won, by a plain reading of the rules that shares no code with the table."""
    player, banker = score(duel.player), score(duel.banker)
    return 1 if player == 21 or (player < 21 and (banker > 21 or player > banker)) else -1


CHECK_FIGURES = {
    ("honest", 1): -0.13677,
    ("greedy", 1): -0.414,
    ("greedy", 0.5): -0.295,
    ("careful", 1): -0.283,
}
