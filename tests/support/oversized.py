"""Inputs past each limit, large ones with other faults, and what they must be refused for."""

import io
import json
import zipfile

import numpy as np
import openpyxl

from engine import simulate
from engine.records import errors
from engine.records.errors import Problem
from engine.records.log.writer import write_cards


def one_sheet(*cells):
    book, file = openpyxl.Workbook(), io.BytesIO()
    for place, value in cells:
        book.active[place] = value
    book.save(file)
    return file.getvalue()


def _run_together():
    cards, rng = np.array([r + s for r in "6789TJQKA" for s in "shdc"]), np.random.default_rng(0)
    return "\n".join("".join(rng.permutation(cards)) for _ in range(28_000)).encode()


def _bomb():
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("xl/workbook.xml", b" " * (errors.MAX_UNPACKED + 1))
    return file.getvalue()


PAST_A_LIMIT = {
    "20 MB": (lambda: b" " * (errors.MAX_BYTES + 1), Problem.TOO_LARGE),
    "cards": (lambda: b"7s 8h Kd Ac\n" * 250_001, Problem.TOO_MANY_CARDS),
    "hands": (lambda: b"7 K 9 | 10 8\n" * 200_001, Problem.TOO_MANY_CARDS),
    "cards in words": (lambda: "туз пик, дама треф\n".encode() * 500_001, Problem.TOO_MANY_CARDS),
    "cards run together": (lambda: b"7K9 | T8 A\n" * 200_001, Problem.TOO_MANY_CARDS),
    "decks run together": (_run_together, Problem.TOO_MANY_CARDS),
    "a feed": (
        lambda: "#N7. 21(A♦Q♥7♦) - 14(7♠7♥) #T35\n".encode() * 200_001,
        Problem.TOO_MANY_CARDS,
    ),
    "one card a line": (
        lambda: "".join(f"{n}. 7s\n" for n in range(1_000_001)).encode(),
        Problem.TOO_MANY_CARDS,
    ),
    "cards in cp1251": (lambda: "Тп Дч Вб\n".encode("cp1251") * 400_000, Problem.TOO_MANY_CARDS),
    "unseen cards": (lambda: b"? ? ? | ? ?\n" * 200_001, Problem.TOO_MANY_CARDS),
    "cards in CSV": (lambda: b"card,suit\n" + b"7,s\n" * 1_000_001, Problem.TOO_MANY_CARDS),
    "cards in JSON": (lambda: b"[" + b'"7s",' * 1_000_000 + b'"8s"]', Problem.TOO_MANY_CARDS),
    "objects in JSON": (lambda: b"[" + b'{"rank":7},' * 1_000_001 + b"7]", Problem.TOO_MANY_CARDS),
    "lines": (lambda: b"#\n" * (errors.MAX_LINES + 1), Problem.TOO_MANY_LINES),
    "prose": (
        lambda: "".join(f"Chapter {n} goes on\n" for n in range(500_000)).encode(),
        Problem.TOO_MUCH_PROSE,
    ),
    "deep JSON": (lambda: b"[" * 100_000, Problem.JSON_TOO_DEEP),
    "deep JSON, late": (lambda: b'["7s",' * 100_000, Problem.JSON_TOO_DEEP),
    "a zip bomb": (_bomb, Problem.WORKBOOK_TOO_LARGE),
    "a far cell": (lambda: one_sheet(("A1", 7), ("XFD1048576", 8)), Problem.WORKBOOK_TOO_LARGE),
    "a line of words": (lambda: b"word and more " * 1_400_000, Problem.LINE_TOO_LONG),
    "one word": (lambda: b"w" * 20_000_000, Problem.LINE_TOO_LONG),
    "long lines of words": (
        lambda: b"7 K | 9 9\n" + (b"word more " * 2000 + b"\n") * 999,
        Problem.TOO_MUCH_PROSE,
    ),
    "binary": (lambda: bytes(range(256)) * 80_000, Problem.BINARY),
}


def _hands(count, form):
    """Lines that differ as those of a real log do."""
    duels = list(simulate("honest", 200, seed=1).duels())
    sides = [[write_cards(side, suits=False) for side in (d.player, d.banker)] for d in duels]
    lines = []
    for number, place in enumerate(np.random.default_rng(0).integers(len(sides), size=count)):
        player, banker = sides[place]
        time = f"{number // 60 % 24:02}:{number % 60:02}"
        lines.append(form.format(n=number + 1, time=time, player=player, banker=banker))
    return "\n".join(lines).encode()


def _totals(count):
    return np.random.default_rng(0).integers(12, 27, (count, 2)).tolist()


def _totals_as_text(header, count, between):
    return "\n".join([header, *(f"{a}{between}{b}" for a, b in _totals(count))]).encode()


def _totals_in_a_sheet():
    book, file = openpyxl.Workbook(write_only=True), io.BytesIO()
    sheet = book.create_sheet()
    for row in (["player", "banker"], *_totals(60_000)):
        sheet.append(row)
    book.save(file)
    return file.getvalue()


_LOG = "{n}. {time} {player} | {banker}  won 10"
_OBJECT = '{{"id": {n}, "time": "{time}", "player": "{player}", "banker": "{banker}"}},'
LARGE_AND_FAULTY = {
    "60,000 rows of totals": (
        lambda: _totals_as_text("player,banker", 60_000, ","),
        Problem.TOTALS_ONLY,
    ),
    "a million rows of totals": (
        lambda: _totals_as_text("me;dealer", 10**6, ";"),
        Problem.TOTALS_ONLY,
    ),
    "a million lines of totals": (lambda: _totals_as_text("", 10**6, " | "), Problem.TOTALS_ONLY),
    "totals in a sheet": (_totals_in_a_sheet, Problem.TOTALS_ONLY),
    "totals in JSON": (
        lambda: json.dumps([{"player": a, "dealer": b} for a, b in _totals(400_000)]).encode(),
        Problem.TOTALS_ONLY,
    ),
    "a poker history": (
        lambda: b"Hold'em No Limit\nAnna: posts small blind\n*** FLOP *** [7s 8h Kd]\n" * 300_000,
        Problem.POKER,
    ),
    "a slip in the last hand": (
        lambda: _hands(170_000, _LOG) + b"\n7 l0 | 9 9",
        Problem.NOT_A_CARD,
    ),
    "three sides in the last hand": (
        lambda: _hands(170_000, _LOG) + b"\n7 K | 9 9 | 8 8",
        Problem.MANY_BARS,
    ),
    "a slip in the last row": (
        lambda: (
            b"n,time,player,banker\n"
            + _hands(170_000, "{n},{time},{player},{banker}")
            + b"\n1,,7 l0,9 9"
        ),
        Problem.NOT_A_CARD,
    ),
    "a slip in the last object": (
        lambda: b"[" + _hands(170_000, _OBJECT) + b'{"player": "7 l0", "banker": "9 9"}]',
        Problem.NOT_A_CARD,
    ),
    "a slip in the last deck": (lambda: b"7s 8h Kd Ac\n" * 240_000 + b"7s 8x", Problem.NOT_A_CARD),
    "no shuffle in a long log": (
        lambda: b"shuffle\n" + _hands(170_000, "{player} | {banker}"),
        Problem.SHUFFLED_EVERY_HAND,
    ),
    "comments alone": (lambda: b"# a\n" * 2_900_000, Problem.NO_CARDS),
}
