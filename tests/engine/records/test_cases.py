"""Files that look as if they said something else. Each is read exactly, or rightly refused."""

from pathlib import Path

import pytest

from engine.detect.analysis import judge
from engine.records.errors import Problem
from tests.support.reading import hands, read, refusal

CASES = Path(__file__).with_name("cases")
ONE = ["7 K 9 | 10 8"]
FOUR = [*ONE, "10 6 9 |", "A 8 | 9 Q J 6", "J 7 8 | K 6 A"]
TWO_SHUFFLES = [*ONE, "A 8 | 9 9"]
HANDS = {
    **dict.fromkeys(
        (
            "amount-after-hand.txt", "bet-in-brackets.txt", "pot-column.csv", "sums.txt",
            "date-before-hand.txt", "date-as-title.txt", "v-between-sides.txt", "two-slashes.txt",
            "banker-first.txt", "merged-header.csv", "card-in-brackets.txt",
            "one-coloured-cell.xlsx",
        ),
        ONE,
    ),
    **dict.fromkeys(
        (
            "signed-amounts.txt", "bet-in-roubles.txt", "bet-with-cents.csv", "score-line.txt",
            "numbered-from-six.txt", "a-line-a-side.txt", "names-first.txt",
            "names-on-both-sides.txt", "two-duels-a-line.txt", "chat-with-number.txt",
            "chat-export.json", "libreoffice.ods",
        ),
        FOUR,
    ),
    **dict.fromkeys(
        ("shuffle-after-hand.txt", "shuffle-in-a-sentence.txt", "other-keys.json"), TWO_SHUFFLES
    ),
    "bust-totals.txt": ["K 8 10 |", *FOUR[:2]],
    "banker-first.csv": [FOUR[0], *FOUR[2:]],
    "my-cards.csv": [FOUR[0], FOUR[2]],
    "remark-after-hand.txt": [*ONE, "A 10 |"],
    "impossible-play.txt": ["10 9 A 8 7 | 10 10 10 10"],
    "hidden-sheet.xlsx": [*FOUR[:2], "A 8 | 9 9", "6 7 J | Q 10 6"],
    "error-cells.xlsx": ["7 K 9 |", "A 8 |", "6 7 J | Q 10 6"],
}  # fmt: skip
COUNTS = {
    "feed.json": ("hands", 5, 24, 3),
    "hole-cards.csv": ("decks", 8, 16, 0),
    "underscore-words.csv": ("decks", 6, 18, 0),
    "second-card-fixed.txt": ("decks", 10, 520, 0),
}
REFUSED = {
    "two-players.csv": Problem.MANY_HANDS,
    "a-line-a-side-named.txt": Problem.WHO_BANKS,
    "hands-turned-dates.xlsx": Problem.HAND_TURNED_DATE,
    "huge-duration.xlsx": Problem.DATE_OUT_OF_RANGE,
    "huge-date.xlsx": Problem.DATE_OUT_OF_RANGE,
    "nested-lists.csv": Problem.HANDS_IN_ONE_CELL,
    "totals-only.csv": Problem.TOTALS_ONLY,
    "shoe-hands.csv": Problem.SHOE,
    "colours.txt": Problem.COLOURS,
}


def case(name):
    return (CASES / name).read_bytes()


def test_every_case_is_tested():
    assert {path.name for path in CASES.iterdir()} == {*HANDS, *COUNTS, *REFUSED}


@pytest.mark.parametrize("name", HANDS)
def test_the_hands(name):
    assert hands(read(case(name))) == HANDS[name]


@pytest.mark.parametrize("name", COUNTS)
def test_the_counts(name):
    contents = judge(read(case(name)), explain=False).contents
    units = contents.hands or contents.shuffles
    assert (contents.kind, units, contents.cards, contents.unseen) == COUNTS[name]


@pytest.mark.parametrize("name", REFUSED)
def test_the_refusals_name_the_cause_and_print_nothing(name, capfd):
    assert refusal(case(name)).problem is REFUSED[name]
    assert capfd.readouterr() == ("", "")


@pytest.mark.parametrize(
    ("name", "bet"),
    [
        ("bet-in-roubles.txt", "100"),
        ("bet-in-brackets.txt", "10"),
        ("bet-with-cents.csv", "2.5"),
        ("my-cards.csv", "10"),
        ("amount-after-hand.txt", "None"),
        ("pot-column.csv", "None"),
    ],
)
def test_a_bet_is_kept_and_other_money_is_not(name, bet):
    assert {str(duel.bet) for duel in read(case(name)).duels()} == {bet}


@pytest.mark.parametrize("name", [name for name in HANDS if HANDS[name] is TWO_SHUFFLES])
def test_the_shuffles(name):
    assert judge(read(case(name)), explain=False).contents.shuffles == 2


@pytest.mark.parametrize(
    ("name", "lines"), [("impossible-play.txt", [1]), ("error-cells.xlsx", [2, 3])]
)
def test_the_illegal_hands(name, lines):
    assert [hand.duel.line for hand in judge(read(case(name))).illegal] == lines
