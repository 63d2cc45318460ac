"""The assembly of a deck log: the cards of each row, without its label, number and remarks."""

import re
from dataclasses import replace
from functools import lru_cache

from engine.records.errors import MAX_LINE, Problem, RecordError
from engine.records.fields import Meaning
from engine.records.importing.assembly import Assembly
from engine.records.importing.columns import is_error
from engine.records.importing.figures import counting_steps
from engine.records.importing.mapping import ChosenMapping
from engine.records.importing.notation import words as w
from engine.records.importing.notation.notation import Notation
from engine.records.importing.notation.phrase import Phrase, phrase
from engine.records.importing.notation.tokens import WORDS, Kind, Token
from engine.records.importing.shuffles import Break
from engine.records.importing.sources.grid import Row
from engine.records.importing.statements import Says, Statement, is_shuffle_mark, statement_in
from engine.records.options import Options
from engine.records.record import LoggedDeck, Record
from engine.records.text import fold

_Parts = tuple[str, Phrase, str]
"""A label such as `Monday:` or `deck 7`, what should be cards, and what stands beside them."""
_IN_A_DECK = (Kind.CARD, Kind.NUMBER, Kind.PAIR, Kind.SIGN, *WORDS)
_LONG_RUN = 9


class DeckAssembly(Assembly):
    def __init__(self, choice: ChosenMapping, options: Options) -> None:
        super().__init__(choice, options)
        rows = [parts[1] for row in self.grid.sample().rows if (parts := self._parts(row))]
        alone = [cards[0].text for cards in rows if len(cards) == 1]
        self._is_numbered = not alone and _counts_up([cards.first.text for cards in rows])
        self._has_bare_headings = len(alone) < len(rows) and _counts_up(alone)
        self._notation = Notation(rows, options, of_hands=False)

    def record(self) -> Record:
        self.go_through()
        return replace(self.as_record(self._notation.notes), kind="decks")

    def add_cards(self, row: Row) -> bool:
        parts = self._parts(row)
        if parts is None or (self._has_bare_headings and len(parts[1]) == 1):
            return False
        label, cards, rest = parts
        self.follow_shuffle_column(row)
        if is_shuffle_mark(label):
            self.mark_shuffle(row)
        elif label and not re.match(r"card\b|карта\b", label):
            self.entries.append(Break("heading"))
        tokens = cards[1:] if self._is_numbered else cards
        words = tuple([word for token in tokens for word in token.words or (token.text,)])
        self.count_in(LoggedDeck(self._notation.cards(words), line=row.line))
        if rest:
            self.skip(row.line, rest)
        return True

    def add_aside(self, row: Row, statement: Statement | None) -> None:
        if statement and statement.says is Says.CARDS:
            raise RecordError(Problem.NO_HANDS)
        if not (statement and statement.says is Says.SHUFFLE):
            self.entries += (
                [] if statement and statement.says is Says.SUMMARY else [Break("heading")]
            )
            self.skip(row.line, row.text)

    def _parts(self, row: Row) -> _Parts | None:
        cells = map(row.field, self.places[Meaning.CARDS])
        text = " ".join(w.UNSEEN if is_error(cell) else cell for cell in cells).strip()
        is_a_cell = text and self.grid.titles and sum(map(bool, row.fields)) > 1
        return (
            ("", phrase(text).bare, "")
            if is_a_cell and not statement_in(row.text)
            else _parts(text)
        )


@lru_cache(maxsize=4096)
def _parts(text: str) -> _Parts | None:
    # Only cards may fill a line of any length. Prose is refused before it is cut up.
    for start in range(0, len(text) - 500, MAX_LINE) if len(text) > MAX_LINE else ():
        piece = phrase(text[start : start + 500]).bare
        if 2 * piece.has(Kind.CARD) < len(piece):
            raise RecordError(Problem.LINE_TOO_LONG)
    line = phrase(text).body
    start = _label_length(line)
    end = next((place for place, token in enumerate(line) if token.text == "//"), len(line))
    beside = line.asides | set(range(end, len(line)))
    for place, token in enumerate(line[start:], start):
        is_a_total = token.is_number and place > start + 1 and line[place - 1].text == "("
        if token.kind not in _IN_A_DECK or is_a_total:
            beside.add(place)
    cards = line.pick(place for place in range(start, len(line)) if place not in beside).bare
    # `Players: 6` and `7/10` are remarks.
    is_a_figure = re.fullmatch(r"\d+( \d+)?" if start else r"\d+\W\d+", cards.text)
    if statement_in(text) or (is_a_figure and (start or len(cards) == 1)) or not _are_cards(cards):
        return None
    rest = line.pick(sorted(beside)).without(Kind.COMMENT).bare
    return fold(line.part(0, start).text), cards, rest.text


def _label_length(line: Phrase) -> int:
    """How many tokens an opening label takes: `Monday:`, `Shuffle 2 (7 riffles):` or `deck 7`."""
    texts = [token.text for token in line[:20]]
    if ":" in texts and not line[0].size and texts[0][0].isalpha():
        length = texts.index(":") + 1
        return length if line.part(0, length).size < 2 else 0
    is_numbered = line.at(1).text.strip("#.):").isdecimal()
    return 2 if is_numbered and texts[0] in ("deck", "колода") else 0


def _are_cards(line: Phrase) -> bool:
    """Whether these are cards, perhaps with a slip among them, and not a title."""
    cards = list(filter(_is_a_card, line))
    words = [token for token in line if not (_is_a_card(token) or _may_be_a_slip(token.text))]
    if all(token.kind is Kind.NUMBER for token in words):
        return len(words) < len(line)
    has_suits = any(re.search(r"\d\D|[♠♥♦♣]", token.text) for token in cards)
    return has_suits or len(line.hand) > 2 or len(cards) > 2 * len(words)


def _is_a_card(token: Token) -> bool:
    """«дата» reads as cards too."""
    is_suited = any(signs[0].suit for signs in w.readings(token.text).values())
    is_plain = token.size or is_suited or len(token.text) >= _LONG_RUN or w.suit_of(token.text)
    return bool(is_plain and (token.words or w.readings(token.text)))


def _may_be_a_slip(text: str) -> bool:
    is_garbled = (
        len(text) == 3 and not text.isalpha() and (text[:2] == "10" or not text.isdecimal())
    )
    return len(text) < 3 or is_garbled or bool(w.suggestion(text))


def _counts_up(words: list[str]) -> bool:
    """Whether the words count 1, 2, 3, perhaps beginning again, in a way that cards cannot."""
    are_no_cards = any(re.fullmatch(r"1|1[2-9]|[2-9]\d|\d{3,}", word) for word in words)
    are_numbers = all(map(str.isdecimal, words))
    return are_numbers and are_no_cards and counting_steps(words) >= 0.9 * (len(words) - 1)
