"""The smaller commands, help, bad input, and the public names."""

import json

import pytest

import engine
from tests.support.text import flat, write
from trainer.cli.commands import COMMANDS


def test_the_pocket_card_has_the_tally_the_chart_and_the_defences(sdvig, tmp_path):
    assert sdvig("card")[0] == 0
    card = (tmp_path / "sdvig-card.html").read_text("utf-8")
    assert all(
        words in card
        for words in ("At 14, ask", "is at 64", "15–20", "more cards — stand", "A cover card")
    )


def test_odds(sdvig):
    found = json.loads(sdvig("odds", "7 8", "--gone", "A A 10", "--json")[1])
    assert (list(found), found["bust"]) == (
        ["stand", "hit", "bust", "best"],
        pytest.approx(15 / 31),
    )
    assert sdvig("odds", "т", "д", "--json") == sdvig("odds", "AsQd", "--json")
    assert json.loads(sdvig("odds", "6", "--json")[1])["bet"] == "dark"
    assert json.loads(sdvig("odds", "A 10", "--json")[1])["stand"] == 1
    assert json.loads(sdvig("odds", "--json")[1])["mean"] == pytest.approx(-0.12189, abs=1e-5)
    assert "15–20 stand stand stand" in flat(sdvig("odds")[1])
    assert "Tradition says: stand" in sdvig("odds", "A Q")[1]
    assert sdvig("odds", "--up", "A", "--stock", 2, "--gone", "6 6 6 6", "--tie", "push")[0] == 0


def test_scenarios_are_listed_and_checked(sdvig):
    assert json.loads(sdvig("scenarios", "--json")[1])[0]["name"] == "first-hand"
    write("good.toml", 'title = "Mine"\n[[steps]]\nsay = "Hello"')
    write("bad.toml", 'title = "Mine"\n[table]\nbanker = "sly"\n[[steps]]\nsya = "Hello"')
    status, out, err = sdvig("scenarios", "bad.toml", "good.toml")
    assert (status, "Mine" in out) == (2, True)
    assert 'bad.toml, line 3: table.banker cannot be "sly". It may be: honest, greedy' in err
    assert "line 5: There is no key steps[1].sya. The keys here are: table, rules, say" in err


def test_a_number_in_quotes_is_shown_with_its_quotes(sdvig):
    write("quoted.toml", 'title = "Mine"\n[table]\nseats = "2"\n[[steps]]\nsay = "Hello"')
    status, _out, err = sdvig("scenarios", "quoted.toml")
    assert status == 2
    assert 'line 3: table.seats must be a whole number, not "2".' in err


@pytest.mark.parametrize(
    ("command", "words"),
    [
        ("frobnicate", "It may be: play"),
        ("analyze", "--sample"),
        ("analyze .", "folder"),
        ("analyze empty", "empty"),
        ("analyze empty --jsno", "no option --jsno"),
        ("analyze empty --alpha 1", "--alpha"),
        ("analyze empty --alpha nan", "--alpha"),
        ("analyze empty --deck 40", "24, 32, 36, 52"),
        ("analyze empty --shuffle-every often", "hand, line, card"),
        ("analyze empty --encoding klingon", "cp1251"),
        ("analyze empty --fields dealer", "player, banker"),
        ("analyze empty --fields skip,player", "player,banker"),
        ("analyze empty --show-read --json", "no verdict"),
        ("analyze empty --html empty", "write over"),
        ("analyze --sample --html gone/page.html", "no such file"),
        ("analyze --tally 3:9", "160:7"),
        ("simulate --banker sly", "greedy"),
        ("simulate --hands 0", "from 1 to"),
        ("simulate --hands many", "needs a number"),
        ("simulate --rate 2", "--rate"),
        ("simulate --seed -1", "--seed"),
        ("simulate --seats 7", "from 2 to 6"),
        ("simulate --stake 5000", "--stake"),
        ("simulate --lang de", "en, ru"),
        ("odds 7 X", "not a card"),
        ("odds A A A --gone AsAd", "one more A"),
        ("odds 10 9 8", "bust already"),
        ("odds 7 --stock 99", "--stock"),
        ("play nothing", "first-hand"),
        ("play gone.toml", "no such file"),
        ("play empty", "empty"),
        ("play --banker sly", "secret, honest"),
        ("play --seats 1", "from 2 to 6"),
        ("count nothing", "running"),
        ("drill honest --level 9", "from 1 to 4"),
        ("record gone/log.txt", "no such file"),
        ("review", "Name a hand log"),
        ("review gone.txt", "no such file"),
        ("review empty --jsno", "no option --jsno"),
        ("review empty --drill --json", "do not go"),
        ("bankers --add empty", "empty"),
        ("bankers --sample --add empty", "cannot be changed"),
        ("stats nothing", "running"),
        *(
            (command, "needs a terminal")
            for command in ("", "play", "play glide", "count", "drill", "record")
        ),
    ],
)
def test_bad_input_gets_a_plain_message_and_exit_2(sdvig, command, words):
    write("empty", "")
    status, _out, err = sdvig(*command.split())
    assert status == 2
    assert words in err


@pytest.mark.parametrize("command", ["", *COMMANDS])
def test_help(sdvig, command):
    status, out, _ = sdvig(*command.split(), "--help")
    assert (status, "--lang" in out) == (0, True)


def test_the_public_names():
    assert engine.__all__ == [
        "Record",
        "RecordError",
        "Verdict",
        "analyze",
        "read_record",
        "simulate",
        "write_record",
    ]
    record = engine.read_record(
        write("log.txt", engine.write_record(engine.simulate("greedy", 60, seed=1)))
    )
    verdict = engine.analyze(record, alpha=0.05)
    assert (record.kind, record.deck, record.decks) == ("hands", 36, 1)
    assert (verdict.biased, verdict.cause, verdict.alarm_at < 60, verdict.log10_evidence > 2) == (
        True,
        "dealing",
        True,
        True,
    )
    with pytest.raises(engine.RecordError):
        engine.read_record(write("log.txt", ""))
