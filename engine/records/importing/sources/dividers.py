"""What divides the two sides of a duel in a line of text."""

import re
from collections import Counter
from collections.abc import Sequence
from itertools import pairwise

from engine.records.importing import vocabulary as v
from engine.records.importing.notation.phrase import CLOSING, LONGEST_HAND, OPENING, Phrase
from engine.records.importing.notation.tokens import LABELS, PLAYERS, WIDE_GAP, Kind, opened

BAR, AGAINST, DASH, COLON = "|", "vs", " - ", " : "
NO_SIGN = ""
"""The sides are parted by labels, names, totals or brackets, or by the space in `7K9 T8`."""
SURE = (BAR, AGAINST, "/", DASH)
"""These divide a line even in a file whose other lines have another divider."""
_BY_PREFERENCE = (*SURE, "//", COLON, "v", ";", "\t", ",", "-", ":", WIDE_GAP)
_BETWEEN_DUELS = (";", "||", BAR, "//", "/", ",", "\t", WIDE_GAP, ".", DASH)
_ENDS_A_HAND = (Kind.TOTAL, Kind.NUMBER, Kind.RESULT)


def choose_divider(lines: Sequence[Phrase]) -> str | None:
    """The divider that parts the most lines into two hands. None if they are no hand log."""
    hands = [line for line in lines if line.size > 1]
    of_cards = [line for line in lines if line.size > 1 or 0 < line.size == len(line.bare)]
    if 2 * sum(map(_is_barred, lines)) >= max(1, len(of_cards)):
        return BAR
    seen = Counter(key for line in hands for key in _between_cards(line))
    keys = [*_BY_PREFERENCE, *(key for key, _count in seen.most_common(6)), NO_SIGN]
    duels = {key: sum(_is_duel(line, key) for line in hands) for key in keys}
    # A bust shows the divider too, and so tells it from a word that happens to stand there.
    busts = {key: sum(_is_lone_bust(line, key) for line in hands) for key in keys}
    best = max(keys, key=lambda key: duels[key] and duels[key] + busts[key] / 2)
    if duels[best] and (duels[best] + busts[best] >= 0.3 * len(hands) or best == AGAINST):
        return best
    # A short log may have no showdown.
    if not (hands and all(line.is_over and line.size < 9 for line in hands)):
        return None
    if all(line.has(Kind.RESULT, Kind.AMOUNT, Kind.BET) for line in hands):
        return BAR
    return next((k for k in _BY_PREFERENCE if busts[k] == len(hands) and k not in ",-"), None)


def parts(line: Phrase, key: str) -> list[Phrase]:
    """The line, cut wherever this divider stands."""
    if key == NO_SIGN:
        place = second_label(line) or _boundary(line)
        return [line.part(0, place), line.part(place)] if place else [line]
    if key in ("/", "-", ":") and not _places(line, key):
        for place, token in enumerate(line):
            if token.kind in (Kind.PAIR, Kind.TIME) and token.text.count(key) == 1:
                line = Phrase((*line[:place], *opened(token), *line[place + 1 :]))
                break
    edges = [-1, *_places(line, key), len(line)]
    return [line.part(start + 1, end) for start, end in pairwise(edges)]


def several_duels(line: Phrase, key: str) -> list[Phrase]:
    """The duels of a line, if some sign parts it into whole ones. Otherwise the line itself."""

    def is_whole(piece: Phrase) -> bool:
        count = len(parts(piece, key))
        return piece.is_over if count == 1 else count == 2 and piece.size > 1

    if key != NO_SIGN and (len(_places(line, key)) > 1 or _places(line, ";")):
        for between in _BETWEEN_DUELS:
            pieces = [piece for piece in parts(line, between) if piece.bare]
            if between != key and len(pieces) > 1 and all(map(is_whole, pieces)):
                return pieces
    return [line]


def two_hands(pieces: Sequence[Phrase]) -> int | None:
    """The place of the first of two neighbours that both hold a hand."""
    pairs = enumerate(pairwise(pieces))
    return next((place for place, (one, other) in pairs if min(one.size, other.size) > 1), None)


def second_label(line: Phrase) -> int | None:
    """Where `dealer` stands in `me 7 K 9 dealer 10 8`."""
    labels = [p for p, token in enumerate(line) if token.kind in LABELS and p not in line.asides]
    for first, second in pairwise(labels):
        if (line[first].kind in PLAYERS) != (line[second].kind in PLAYERS) and line.size > 1:
            return second
    return next((p for p in labels if min(line.part(0, p).size, line.part(p).size) > 1), None)


def _is_barred(line: Phrase) -> bool:
    """Whether a bar stands beside cards, and does not part whole duels or the groups of a deck."""
    pieces = parts(line, BAR)
    is_plain = sum(piece.size > 1 for piece in pieces) < 3 or len(several_duels(line, BAR)) > 1
    parts_duels = any(_is_duel(piece, key) for piece in pieces[1:] for key in SURE)
    return len(pieces) > 1 and 0 < line.size <= 2 * LONGEST_HAND and is_plain and not parts_duels


def _is_duel(line: Phrase, key: str) -> bool:
    pieces = parts(several_duels(line, key)[0], key)
    sizes = [piece.size for piece in pieces if piece.size > 1]
    return len(sizes) == 2 and max(sizes) <= LONGEST_HAND and two_hands(pieces) is not None


def _is_lone_bust(line: Phrase, key: str) -> bool:
    pieces = parts(line, key)
    return len(pieces) > 1 and [piece.is_over for piece in pieces if piece.size > 1] == [True]


def _key_at(line: Phrase, place: int) -> str:
    """The divider that the token at this place would be."""
    token, before = line[place], line.at(place - 1)
    is_free = not token.is_tight or not before.text.strip()
    if token.kind is Kind.SIGN and token.text.startswith("-"):
        return DASH if is_free or len(token.text) > 1 else "-"
    if token.text == ":":
        return COLON if is_free else ":" if before.words else "label:"
    return AGAINST if re.fullmatch(v.AGAINST, token.text) else token.text


def _places(line: Phrase, key: str) -> list[int]:
    sign = key.strip(" ")[:1]
    signs = (
        p for p, token in enumerate(line) if token.text[:1] == sign or key in (AGAINST, WIDE_GAP)
    )
    places = [place for place in signs if _key_at(line, place) == key]
    if not places or key == BAR:
        return places
    remark = next((p for p, t in enumerate(line) if t.text == "//" and p > places[0]), len(line))
    return [p for p in places if p not in line.asides and p < remark]


def _between_cards(line: Phrase) -> set[str]:
    """The signs and the words there, but for names."""
    cards = [place for place, token in enumerate(line) if token.size]
    return {
        _key_at(line, place)
        for place in range(cards[0] + 1, cards[-1])
        if line[place].kind in (Kind.SIGN, Kind.WORD) or line[place].text == "i"
        if not (line[place].raw.istitle() and len(line[place].text) > 1)
    } - {*"\"'", *OPENING, *CLOSING, "of", *v.DRAWS}


def _boundary(line: Phrase) -> int | None:
    """Where the second side begins, if the line has two hands and no sign between them."""
    cards = [place for run in line.runs() for place in run if line[place].size]
    found, spaces = [], [place for place in cards[1:] if not line[place].is_tight]
    for one, other in pairwise(cards):
        between = [p for p in range(one + 1, other) if line[p].text not in v.DRAWS]
        ends = [p + 1 for p in between if line[p].text in CLOSING or line[p].kind in _ENDS_A_HAND]
        starts = [p for p in between if line[p].text in OPENING or line[p].kind is Kind.WORD]
        places = ends[-1:] or starts[:1] or ([other] if spaces == [other] else [])
        if places and min(line.part(0, one + 1).size, line.part(other).size) > 1:
            found += places
    return found[0] if len(found) == 1 else None
