"""The numbers that the public functions take."""

import json
import math

import numpy as np
import pytest

import engine


@pytest.fixture
def log(tmp_path):
    (path := tmp_path / "log.txt").write_text("10 8 | 7 K 9\n9 Q J 6 | A 8\nK 6 A | J 7 8\n")
    return path


@pytest.mark.parametrize("whole", [np.int8, np.int64, np.uint64])
@pytest.mark.parametrize("real", [np.float16, np.float32, np.float64, np.longdouble])
def test_numpy_numbers_give_what_python_numbers_give(whole, real, log):
    record = engine.simulate("greedy", whole(20), rate=real(0.75), seed=whole(3))
    assert record == engine.simulate("greedy", 20, rate=0.75, seed=3)

    read = engine.read_record(log, deck=whole(52), decks=whole(6), shuffle_every=whole(2))
    assert repr(read) == repr(engine.read_record(log, deck=52, decks=6, shuffle_every=2))

    verdict = engine.analyze(read, alpha=real(0.25))
    assert (type(verdict.alpha), verdict.alpha) == (float, 0.25)


def test_a_numpy_deck_size_does_not_reach_the_record(log):
    assert json.dumps(engine.read_record(log, deck=np.int64(36)).deck) == "36"


@pytest.mark.parametrize("value", [True, np.True_, 2.0, np.float64(2), np.int64(-1)], ids=repr)
def test_what_is_no_count_is_still_refused(value, log):
    with pytest.raises(ValueError, match="hands"):
        engine.simulate("honest", value)
    with pytest.raises(ValueError, match="seed"):
        engine.simulate("honest", 1, seed=value)
    for keyword in ("decks", "shuffle_every"):
        with pytest.raises(ValueError, match=keyword):
            engine.read_record(log, **{keyword: value})


@pytest.mark.parametrize("alpha", [0, 1, math.nan, math.inf, -math.inf, np.float32("nan")])
def test_an_alpha_that_is_no_chance_is_refused(alpha, log, sdvig):
    with pytest.raises(ValueError, match="0 < alpha < 1"):
        engine.analyze(engine.read_record(log), alpha=alpha)
    for source in (log, "--tally=160:7"):
        status, _out, err = sdvig("analyze", source, f"--alpha={alpha}")
        assert (status, "0 < alpha < 1" in err) == (2, True)


def test_the_smallest_float_is_an_alpha(log, sdvig, tmp_path):
    (decks := tmp_path / "decks.txt").write_text("6s 7s 8h 9d 10c Js Qs Kh As 6h 7h 8s\n")
    for source in (log, decks):
        out = sdvig("analyze", source, "--explain", "--alpha=1e-320", "--html", tmp_path / "page")[
            1
        ]
        assert "1 record in 10³²⁰," in " ".join(out.split())
    assert not engine.analyze(engine.read_record(log), alpha=5e-324).biased
    for source in (log, "--tally=160:7"):
        out = sdvig("analyze", source, "--json", "--alpha=5e-324")[1]
        assert json.loads(out)["verdict"] == "no-evidence"
