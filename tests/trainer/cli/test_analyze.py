"""`sdvig analyze`, as users and their programs meet it."""

import io
import json
import re
import sys
from pathlib import Path

import numpy as np
import pytest

import engine
from engine.records.log.writer import write_cards, write_record
from engine.records.record import Duel
from tests.support import decks, tables
from tests.support.text import flat, write


def test_the_json_has_the_promised_keys(sdvig):
    write(
        "friday.txt",
        "# Friday\nshuffle\ncut 6\n7 K 9 | 10 8\n? ? | Q 10\nshuffle\nheld A\nA A A | A A\n",
    )
    status, out, _ = sdvig("analyze", "friday.txt", "--json")
    found = json.loads(out)
    assert (status, out.count("\n")) == (0, 1)
    assert list(found) == [
        "format",
        "source",
        "verdict",
        "cause",
        "alarm_at",
        "log10_evidence",
        "impossible",
        "read",
        "findings",
        "classical",
        "illegal",
        "cannot_judge",
        "causes",
        "firm",
        "conclusion",
        "bankers",
        "left_out_to_explain",
    ]
    assert list(found.values())[:5] == [1, "friday.txt", "no-evidence", None, None]
    assert found["impossible"] == [{"line": 8, "card": "A"}]
    ranks = {"6": 1, "7": 1, "8": 1, "9": 1, "10": 2, "J": 0, "Q": 1, "K": 1, "A": 5}
    assert found["read"] | {"notes": []} == {
        "kind": "hands", "deck": 36, "shuffles": 2, "hands": 3, "cards": 13, "unseen": 2,
        "ranks": ranks, "notes": [], "skipped": [], "skipped_count": 0,
    }  # fmt: skip
    assert list(found["findings"][0]) == ["detector", "log10_evidence", "summary"]
    assert list(found["classical"][0]) == ["test", "p_value"]


def test_the_sample_is_explained_in_a_few_lines_and_in_full(sdvig):
    status, out, _ = sdvig("analyze", "--sample")
    assert (status, out.count("\n") < 24) == (0, True)
    for words in (
        "Firm: not a fair deal",
        "bust 23 times; a fair deal gives about 14",
        "80 hands",
        "greedy glide",
        "of every 10 times that it would help him",
        "of every 100 bet",
        "Accuse nobody",
    ):
        assert words in flat(out)
    full = sdvig("analyze", "--sample", "--explain")[1]
    for heading in (
        "Evidence against",
        "Seen against expected",
        "What weighs most",
        "Classical tests",
    ):
        assert heading in full


def test_nothing_found_says_how_much_the_banker_could_still_be_taking(sdvig):
    def greedy_takings(hands):
        sdvig("simulate", "--hands", hands, "--seed", 1, "-o", "log.txt")
        out = flat(sdvig("analyze", "log.txt")[1])
        assert "Nothing found What we saw The banker drew" in out
        assert "not proof of honesty" in out
        return int(re.search(r"(\d+) with a greedy glide", out)[1])

    assert greedy_takings(40) > greedy_takings(400) > 0


def test_each_cause_is_reported_by_itself(sdvig):
    table = "--banker greedy --shuffle overhand:3 --suits --hands 100 --seed 1 -o log.txt"
    sdvig("simulate", *table.split())
    found = json.loads(sdvig("analyze", "log.txt", "--json")[1])
    assert (found["cause"], found["causes"]) == ("dealing", ["dealing", "shuffle"])
    assert (found["firm"], found["conclusion"]) == (True, "firm")
    out = flat(sdvig("analyze", "log.txt")[1])
    assert re.search("Likeliest A greedy glide.* Also Cards that lay together", out)
    assert len(set(re.findall(r"for this alone is (\S+) to 1", out))) == 2


def test_a_doubt_after_the_alarm_is_a_warning_and_names_no_cheat(sdvig):
    log = sdvig("simulate", "--banker", "greedy", "--hands", 40, "--seed", 1)[1]
    write("log.txt", log + "shuffle\n10 9 8 7 | 6 7\n" * 20)
    found = json.loads(sdvig("analyze", "log.txt", "--json")[1])
    assert (found["verdict"], found["firm"], found["cannot_judge"]) == ("biased", False, None)
    assert any("The alarm stands" in note for note in found["read"]["notes"])
    out = flat(sdvig("analyze", "log.txt")[1])
    assert ("if the record is exact" in out, "Likeliest" in out) == (True, False)


def test_the_page_names_the_file_of_each_hand_that_it_quotes(sdvig):
    sdvig("simulate", "--hands", 5, "--seed", 1, "-o", "mon.txt")
    sdvig("simulate", "--banker", "greedy", "--hands", 40, "--seed", 2, "-o", "tue.txt")
    sdvig("analyze", "mon.txt", "tue.txt", "--combine", "--html", "page.html")
    page = Path("page.html").read_text("utf-8")
    assert len(re.findall(r"<li>tue\.txt, line \d+: Hand \d+", page)) == 3
    assert len(re.findall(r"banker [^(]+\(mon\.txt, line \d+\)", page)) == 3


def test_a_weak_shuffle_is_not_worded_as_cheating(sdvig):
    log = decks.deck_log(decks.by_hand("riffle:3", 4, np.random.default_rng(0)))
    out = flat(sdvig("analyze", write("decks.txt", write_record(log)))[1])
    assert "About 3 riffles" in out
    assert "Honest people shuffle badly" in out


def test_standard_input_and_alpha(sdvig, monkeypatch):
    log = sdvig("simulate", "--banker", "greedy", "--hands", 60, "--seed", 1)[1]
    alarms = []
    for alpha in (0.05, 1e-6):
        monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(log.encode())))
        alarms.append(json.loads(sdvig("analyze", "-", "--json", "--alpha", alpha)[1])["alarm_at"])
    assert alarms[0] < alarms[1]


def test_one_bad_file_does_not_stop_the_others(sdvig):
    write("bad.txt", "7 K | 10 8\n7 l0 | 9\n")
    write("good.txt", "7 K | 10 8\n")
    status, out, err = sdvig("analyze", "bad.txt", "gone.txt", "good.txt", "--json")
    assert (status, json.loads(out)["source"]) == (2, "good.txt")
    assert "bad.txt, line 2, column 3: “l0” is not a card. Did you mean “10”?" in err
    assert "gone.txt: There is no such file" in err


def test_combine_judges_the_files_as_one(sdvig):
    for seed in (1, 2):
        sdvig("simulate", "--hands", 20, "--seed", seed, "-o", f"{seed}.txt")
    found = json.loads(sdvig("analyze", "1.txt", "2.txt", "--combine", "--json")[1])
    assert (found["source"], found["read"]["hands"]) == ("1.txt + 2.txt", 40)


def test_a_users_text_stays_text_in_the_terminal_and_on_the_page(sdvig, tmp_path):
    name = write("[red]<img src=x>.csv", "player,banker,[/b]<script>\n7 K 9,10 8,x\n")
    status, out, _ = sdvig("analyze", name, "--explain", "--html", "page.html")
    page = (tmp_path / "page.html").read_text("utf-8")
    assert (status, name in out, "[/b]<script>" in out) == (0, True, True)
    assert "&lt;script&gt;" in page
    assert not re.search("<script|<img|http|<link", page)
    assert "\x1b" not in sdvig("analyze", "\x1b[2Jgone")[2]


@pytest.mark.parametrize(("tally", "verdict"), [("155:7", "biased"), ("154:7", "no-evidence")])
def test_analyze_takes_the_pocket_tally(sdvig, tally, verdict):
    assert json.loads(sdvig("analyze", "--tally", tally, "--json")[1])["verdict"] == verdict
    assert "the alarm is at 64" in sdvig("analyze", "--tally", tally)[1]


@pytest.mark.parametrize(
    ("tally", "verdict", "scores"),
    [
        ("64", "biased", (64, None)),
        ("-12", "no-evidence", (-12, None)),
        ("landing=14", "biased", (None, 14)),
        (" Bust = +63, landing: 13 ", "no-evidence", (63, 13)),
        ("недобор=22;перебор=−5", "biased", (-5, 22)),
        ("70,5", "no-evidence", (5, None)),
    ],
)
def test_analyze_takes_the_tallies_as_they_are_taught(sdvig, tally, verdict, scores):
    found = json.loads(sdvig("analyze", "--tally", tally, "--json")[1])
    assert (found["verdict"], (found["score"], found["landing_score"])) == (verdict, scores)
    assert (found["log10_evidence"] >= 2) == (verdict == "biased")
    assert sdvig("analyze", "--tally", tally)[1].startswith("Not a fair") == (verdict == "biased")


def test_a_bare_tally_says_how_to_give_the_landing_tally(sdvig):
    assert "--tally landing=15" in sdvig("analyze", "--tally", 15)[1]
    assert "--tally landing=15" in sdvig("analyze", "--tally", 15, "--ace", "one-or-eleven")[2]


@pytest.mark.parametrize("tally", ["", "bust=1,bust=2", "luck=3", "bust=70,12", "30,21", "7.5"])
def test_a_tally_that_could_be_misread_is_refused(sdvig, tally):
    status, _out, err = sdvig("analyze", "--tally", tally)
    assert (status, "bust=70,landing=12" in err) == (2, True)


def _merged_row(player, banker):
    return ";".join([*[*player.split(), *[""] * 9][:9], *[*banker.split(), *[""] * 9][:9]])


_FORMS = {
    "an amount": ("", "{0} | {1}  won 10".format),
    "v": ("", "{0} v {1}".format),
    "my cards": ("My cards,Dealer cards,Bet", "{0},{1},10".format),
    "banker first": ("Banker | Player", "{1} | {0}".format),
    "merged headers": (_merged_row("Player", "Banker"), _merged_row),
}


@pytest.mark.parametrize("banker", ["honest", "greedy"])
@pytest.mark.parametrize("form", _FORMS)
def test_an_evening_gets_the_verdict_of_its_clean_log_however_it_is_written(sdvig, form, banker):
    def verdict(header, line):
        lines = [
            line(write_cards(e.player, suits=False), write_cards(e.banker, suits=False))
            if isinstance(e, Duel)
            else "shuffle"
            for e in tables.unmarked(engine.simulate(banker, 60, seed=1).entries)
        ]
        found = json.loads(sdvig("analyze", write("log", "\n".join([header, *lines])), "--json")[1])
        return found["verdict"], found["alarm_at"], found["read"]["cards"], found["illegal"]

    found = verdict(*_FORMS[form])
    assert found == verdict("", "{0} | {1}".format)
    assert found[0] == ("biased" if banker == "greedy" else "no-evidence")


def test_show_read_prints_the_record_alone_and_reports_the_rest_apart(sdvig):
    write("notes.txt", "Банкует Гриша\nБанкир / Я\n10 8 / 7 К 9 выиграл 10\n")
    status, out, err = sdvig("analyze", "notes.txt", "--show-read")
    assert (status, out) == (0, "banker Гриша\n7 K 9 | 10 8\n")
    assert "line 3: Skipped: выиграл 10" in err
    russian = sdvig("analyze", "notes.txt", "--show-read", "--lang", "ru")[1]
    assert russian == "банкомёт Гриша\n7 К 9 | 10 8\n"


def test_every_verdict_shows_the_first_hands_and_what_was_skipped(sdvig, tmp_path):
    write("notes.txt", "7 K 9 | 10 8  won 10\n7 7 7 6 |\n" + "shuffle\nA 8 | 9 9\n" * 3)
    out = flat(sdvig("analyze", "notes.txt", "--html", "page.html")[1])
    for text in (out, flat((tmp_path / "page.html").read_text("utf-8"))):
        assert "player 7 K 9, banker 10 8 (line 1)" in text
        assert "“won 10” (line 1)" in text
        assert "line 2: 7 7 7 6 | — the player draws on 21 or more" in text
    found = json.loads(sdvig("analyze", "notes.txt", "--json")[1])
    assert found["illegal"] == [{"line": 2, "fault": "player-draws-on-21"}]
    assert (found["read"]["skipped"], found["cannot_judge"]) == (
        [{"line": 1, "text": "won 10"}],
        None,
    )


def test_an_unsound_record_of_a_cheat_cannot_be_judged_and_names_no_cheat(sdvig, tmp_path):
    lines = write_record(engine.simulate("greedy", 200, seed=1)).splitlines()
    answered = [n for n, line in enumerate(lines) if re.search(r"\| \w", line)][::2]
    spoilt = (re.sub(r"\|.*", "|", line) if n in answered else line for n, line in enumerate(lines))
    write("log.txt", "\n".join(spoilt))
    status, out, _ = sdvig("analyze", "log.txt", "--explain", "--html", "page.html")
    for text in (flat(out), flat((tmp_path / "page.html").read_text("utf-8"))):
        assert "Cannot judge" in text
        assert "the banker's cards were left out" in text.replace("&#39;", "'")
        assert not re.search("glide|fair deal|Nothing found", text)
    found = json.loads(sdvig("analyze", "log.txt", "--json")[1])
    assert (status, found["verdict"], found["cause"], found["alarm_at"]) == (
        0,
        "no-evidence",
        None,
        None,
    )
    assert found["cannot_judge"]["reason"] == "banker-left-out"


def test_the_flag_that_a_question_suggests_answers_it(sdvig):
    write("names.txt", "Вася: 7 К 9\nГриша: 10 8\nВася: Т 8\nГриша: 9 9\n")
    status, _, err = sdvig("analyze", "names.txt")
    assert (status, "Which of them is the banker: Вася, Гриша?" in err) == (2, True)
    flag = re.search(r"such as (--fields [a-z,]+)", err)[1].split()
    assert sdvig("analyze", "names.txt", "--show-read", *flag)[1].endswith(
        "7 K 9 | 10 8\nA 8 | 9 9\n"
    )
