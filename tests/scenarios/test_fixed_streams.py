"""A scenario deals the same cards under any NumPy.

Every pinned value here was drawn by the Generator of NumPy 2.4.6. None may ever change.
"""

import hashlib

import numpy as np
import pytest

from engine.game import events as ev
from engine.people.cheats import BANKERS
from engine.people.tells import Handled
from engine.table.fixed_generator import FixedGenerator
from scenarios import course
from scenarios.checking import rehearse
from scenarios.loading import built_in
from scenarios.script import ScenarioRules, ScenarioTable
from scenarios.staging import begin


def mixed_draws(rng):
    """An odd number of 32-bit draws comes before a float, so half a word has to wait."""
    return [
        rng.permutation(9).tolist(),
        int(rng.integers(36)),
        rng.random(),
        int(rng.integers(1)),
        rng.integers(2, size=7).tolist(),
        rng.random(2).tolist(),
        # A quarter of the words are rejected for this limit.
        rng.integers(3 * 2**30, size=6).tolist(),
        rng.permutation(1).tolist(),
        int(rng.integers(2**32)),
    ]


def test_the_fixed_generator_draws_the_pinned_values():
    assert mixed_draws(FixedGenerator(np.random.PCG64(21))) == [
        [1, 0, 4, 5, 6, 7, 3, 8, 2],
        22,
        0.9808107022244528,
        0,
        [0, 0, 1, 0, 1, 1, 1],
        [0.19719273594494557, 0.672059256526787],
        [1631464251, 2721791588, 674799944, 3158347906, 2750474931, 1201996523],
        [0],
        3001798965,
    ]


@pytest.mark.parametrize("limit", [0, 2**32 + 1])
def test_the_fixed_generator_refuses_a_limit_that_it_cannot_draw_for(limit):
    with pytest.raises(ValueError, match="limit"):
        FixedGenerator(np.random.PCG64(0)).integers(limit)


@pytest.fixture
def without_numpy_sampling(monkeypatch):
    def refuse(*_arguments, **_keywords):
        raise AssertionError("NumPy was asked to sample")

    for name in set(dir(np.random.Generator)) - set(vars(FixedGenerator)) - {"bit_generator"}:
        if not name.startswith("_"):
            monkeypatch.setattr(FixedGenerator, name, refuse)
    monkeypatch.setattr(np.random, "default_rng", refuse)
    monkeypatch.setattr(np.random, "Generator", refuse)


@pytest.mark.usefixtures("without_numpy_sampling")
@pytest.mark.parametrize("name", course.files())
def test_a_lesson_is_played_without_numpys_sampling(name):
    """`ranks_p` is the analyser's simulated p-value, which deals no card and is left to NumPy."""
    scenario = built_in(course.files()[name])
    for step in scenario.steps:
        step.expect.pop("ranks_p", None)
    assert list(rehearse(scenario)) == []


def fingerprint(**keys):
    """Of the decks, cards, tells and bets of 30 duels."""
    table = ScenarioTable(seats=3, seed=7, rate=0.5, tells=0.5, plain_players=False, open=True)
    game = begin(table.model_copy(update=keys), ScenarioRules(purse=100_000))
    seen = []
    while game.view.duels < 30:
        match game.advance():
            case None:
                game.act(game.usual_action(game.turn))
            case ev.Ordered(cards):
                seen += cards
            case ev.Dealt(card=card):
                seen.append(card)
            case ev.BetPlaced(amount=amount, dark=dark):
                seen += [amount, dark]
            case Handled(signs, flash):
                seen += [*sorted(sign.name for sign in signs), flash]
    return hashlib.sha256(" ".join(map(str, seen)).encode()).hexdigest()[:8]


GAMES = [
    ({"banker": "honest"}, "cce18012"),
    ({"banker": "greedy"}, "0ae52e24"),
    ({"banker": "careful"}, "a7df4f08"),
    ({"banker": "marked"}, "5dcf9618"),
    ({"banker": "shrewd"}, "ed9364aa"),
    ({"banker": "peek"}, "215c7f51"),
    ({"banker": "seconds"}, "a9683b86"),
    ({"banker": "stacker"}, "6a034228"),
    ({"banker": "short-deck"}, "34357e71"),
    ({"banker": "big-bets"}, "9d99bddc"),
    ({"banker": "late"}, "ccad11af"),
    ({"shuffle": "riffle:2"}, "e415fe1e"),
    ({"shuffle": "riffle:3+cut"}, "e2b10fec"),
    ({"shuffle": "overhand:4"}, "3c5f7729"),
    ({"deck": "10 9 | 7 | A"}, "536c6c53"),
    ({"seed": 2**64 - 1}, "f803d51c"),
    ({"banker": "stacker", "defences": ["own-shuffle"]}, "cce18012"),
    ({"banker": "short-deck", "defences": ["fresh-deck"]}, "cce18012"),
]


@pytest.mark.usefixtures("without_numpy_sampling")
@pytest.mark.parametrize(("keys", "pinned"), GAMES, ids=str)
def test_a_seeded_table_plays_the_pinned_game(keys, pinned):
    assert fingerprint(**keys) == pinned


def test_every_banker_has_a_pinned_game():
    assert {keys.get("banker") for keys, _pinned in GAMES} >= set(BANKERS)
