"""A misspelt fact in braces is a fault to the check, and plain text to the player."""

import pytest

from scenarios import course
from scenarios.checking import quote_faults
from scenarios.loading import built_in

MISSPELT = '''title = "Mine"
[[steps]]
say = """You hold {player}.

Again: {playr}, {playr}."""
[[steps]]
ask = "Is it {player total}?"
choices = [
    "{playr}",
    "{ bank }",
]
answer = 1
explain = "{luck}"
'''


@pytest.fixture
def write(tmp_path):
    def write(text):
        (path := tmp_path / "mine.toml").write_text(text, "utf-8")
        return path

    return write


def test_the_check_names_each_misspelt_fact_with_its_line_and_the_nearest_name(sdvig, write):
    status, out, err = sdvig("scenarios", write(MISSPELT))
    assert (status, out) == (2, "")
    expected = [
        ("line 5: steps[1].say: there is no fact {playr}.", "Did you mean “{player}”?"),
        ("line 7: steps[2].ask: there is no fact {player total}.", "mean “{player_total}”?"),
        ("line 9: steps[2].choices[1]: there is no fact {playr}.", "Did you mean “{player}”?"),
        ("line 10: steps[2].choices[2]: there is no fact { bank }.", "Did you mean “{bank}”?"),
        ("line 13: steps[2].explain: there is no fact {luck}.", "lowest_wins_p."),
    ]
    for line, (fault, ending) in zip(err.splitlines(), expected, strict=True):
        assert fault in line
        assert line.endswith(ending)


def test_a_misspelt_fact_is_found_even_if_its_letters_are_cards(sdvig, write):
    assert "“{bank}”?" in sdvig("scenarios", write('title = "Mine"\n[[steps]]\nsay = "{bak}"'))[2]


def test_a_misspelt_fact_hides_no_other_fault(sdvig, write):
    err = sdvig("scenarios", write(MISSPELT + "expect = { hands = 5 }"))[2]
    assert "{playr}" in err
    assert "hands claims 5" in err


def test_a_misspelt_key_gets_the_nearest_name_too(sdvig, write):
    err = sdvig("scenarios", write('title = "Mine"\n[[steps]]\nsay = "Hi"\nplya = "duel"'))[2]
    assert err.endswith("Did you mean “play”?\n")


def test_a_scenario_with_a_misspelt_fact_still_opens_for_play(sdvig, write):
    assert "needs a terminal" in sdvig("play", write(MISSPELT))[2]


@pytest.mark.parametrize(
    "text",
    ["{6 8 K}", "{K}", "{10}", "{Ks}", "{Т}", "{Q♥ ?}", "{5h}", "{seven}", "{}", "{any two cards}"],
)
def test_cards_and_remarks_in_braces_are_no_fault(sdvig, write, text):
    assert sdvig("scenarios", write(f'title = "Mine"\n[[steps]]\nsay = "{text}"'))[0] == 0


def test_the_lessons_quote_only_facts():
    for path in course.files().values():
        assert [fault for step in built_in(path).steps for fault in quote_faults(step)] == []
