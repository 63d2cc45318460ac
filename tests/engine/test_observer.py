"""The ideal observer, the tells that he sees, and the scores that are measured against him."""

from collections import Counter
from dataclasses import replace

import numpy as np
import pytest

from engine.game import events as ev
from engine.observer import scoring
from engine.observer.observer import Observer
from engine.observer.scoring import Call
from engine.observer.suspects import Suspect
from engine.people.tells import FIDGETS, Handled, Tell, TellRates
from engine.play.game import Game
from tests.support import observing
from trainer.drills.detection.table_drill import TABLE


def questions(name, level):
    """A slow drill gets half as many at the levels whose d′ is far above the 1 that is asked."""
    count = {"shuffle": 600, "honest": 50, "tables": 30}.get(name, 12)
    is_slow = name in ("honest", "tables", "walk", "method")
    return count // 2 if is_slow and observing.LEVELS[name, level].d_prime > 2 else count


@pytest.mark.parametrize(("name", "level"), observing.LEVELS)
def test_the_observer_is_calibrated_and_no_level_is_a_coin_toss(name, level):
    """The cheats number as expected, in all and on each side of 0.5, to 3.5 standard errors."""
    calls = observing.calls(name, level, range(questions(name, level)))
    assert observing.d_prime(calls) >= 1
    if name not in ("walk", "method"):  # Their calls are not independent.
        for part in (
            calls,
            [c for c in calls if c.ideal > 0.5],
            [c for c in calls if c.ideal <= 0.5],
        ):
            error = sum(call.ideal * (1 - call.ideal) for call in part) ** 0.5
            assert abs(sum(call.cheat - call.ideal for call in part)) <= 3.5 * error + 0.5


@pytest.mark.parametrize(
    "banker", ["greedy", "careful", "marked", "peek", "seconds", "stacker", "short-deck"]
)
def test_the_likelihood_ratio_against_a_true_suspect_has_a_mean_of_1(banker):
    """Under a cheat, the likelihood of honesty over his own has a mean of 1."""
    suspect, tell_rates, ratios = (
        Suspect(banker, 1 if banker == "short-deck" else 0.3),
        TellRates(0.05, 0.02),
        [],
    )
    table_config = replace(
        TABLE, banker=banker, banker_config=replace(TABLE.banker_config, rate=suspect.rate)
    )
    game = Game(table_config, 1, tell_rates=tell_rates)
    observer = Observer(TABLE, {Suspect(): 0.5, suspect: 0.5}, tell_rates)
    while len(ratios) < 400:
        if event := game.advance():
            observer.see(event)
        else:
            game.act(game.usual_action(game.turn))
        if isinstance(event, ev.RoundEnded):
            ratios.append((1 - observer.cheating) / observer.cheating)
            observer._weights = observer._shares
    # An honest banker can show a pocketed card, so that much of his chance is never met.
    expected = 0.7 if banker == "short-deck" else 1
    assert np.mean(ratios) == pytest.approx(expected, abs=3.5 * np.std(ratios) / 20 + 0.02)
    assert np.mean(abs(np.array(ratios) - 1)) > 0.05, (
        "the suspect is no different from an honest banker"
    )


def test_honest_probabilities_score_best_and_crying_cheat_scores_badly():
    calls = observing.calls("shuffle", 4, range(4000))

    def brier(strategy):
        return scoring.brier([call._replace(said=strategy(call.ideal)) for call in calls])

    honest = brier(lambda p: p)
    for strategy in (round, lambda p: (p + 0.3) / 2, lambda p: min(1, p + 0.15), lambda _p: 0.3):
        assert brier(strategy) > honest
    assert brier(lambda _p: 0.98) > 4 * honest


def _calls(hits, false_alarms):
    return [Call(n < hits, 0.5, True) for n in range(100)] + [
        Call(n < false_alarms, 0.5, False) for n in range(100)
    ]


def test_sensitivity_and_readiness_to_accuse_are_measured_apart():
    even, eager = scoring.detection(_calls(84, 16)), scoring.detection(_calls(98, 50))
    assert (even.sensitivity.value, even.readiness.value) == pytest.approx((2, 0), abs=0.05)
    assert (eager.sensitivity.value, eager.readiness.value) == pytest.approx((2, 1), abs=0.05)
    assert even.sensitivity.error == pytest.approx(0.21, abs=0.01)
    assert scoring.detection(_calls(50, 50)[:100]) is None


def _draws(banker, tell_rates, count=1500):
    game, found = (
        Game(replace(TABLE, user=None, banker=banker), 1, laid_open=True, tell_rates=tell_rates),
        [],
    )
    while len(found) < count:
        if isinstance(event := game.advance(), Handled):
            found.append((event, game.view.held is not None, game.advance().card))
    return found


def test_an_honest_banker_fidgets_and_his_flash_is_the_card_that_comes():
    draws = _draws("honest", TellRates(0.9, 0.2))
    signs = Counter(sign for handled, _, _ in draws for sign in handled.signs)
    assert {sign: signs[sign] / len(draws) for sign in Tell} == pytest.approx(FIDGETS, abs=0.035)
    assert all(handled.flash in (None, card) for handled, _, card in draws)


def test_a_skilled_cheat_shows_less_and_a_flash_before_a_glide_is_proof():
    shown = []
    for clumsiness in (0.8, 0.1):
        glides = [draw for draw in _draws("greedy", TellRates(clumsiness, 0.2), 600) if draw[1]]
        shown.append(np.mean([len(handled.signs) for handled, _, _ in glides]))
        assert all(handled.flash != card for handled, _, card in glides)
    assert shown[0] > 3 * shown[1]
