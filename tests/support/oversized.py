"""Inputs past each limit, and what they must be refused for."""

import io
import zipfile

import numpy as np
import openpyxl

from engine.records import errors
from engine.records.errors import Problem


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
    "binary": (lambda: bytes(range(256)) * 80_000, Problem.BINARY),
}
