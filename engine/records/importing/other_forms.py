"""Files that would be misread as hands or decks, refused as what they are."""

import re
from collections.abc import Sequence
from itertools import pairwise

from engine.game.hand import TWENTY_ONE, total_of
from engine.records.errors import Problem, RecordError
from engine.records.fields import Field, Meaning
from engine.records.importing import vocabulary as v
from engine.records.importing.notation.phrase import Phrase, phrase
from engine.records.importing.notation.sides import LOWEST_STAND, TOTALS
from engine.records.importing.notation.tokens import Kind
from engine.records.importing.shuffles import LONGEST_DUEL
from engine.records.importing.sources.grid import FieldGrid, Row
from engine.records.importing.sources.labels import label_of
from engine.records.legality import Ranks, ends_the_turn
from engine.records.options import Options
from engine.records.record import LoggedDeck
from engine.records.text import fold

_POKER = (
    r"hold ?'?em|omaha|pokerstars|холдем|омаха|variant ?= ?['\"]",
    r"small[ _]blind|big[ _]blind|blinds|блайнд|\bantes\b",
    r"hole[ _]?cards|dealt to \w+ \[|\bd dh p\d|карманные",
    r"(?<![a-z])(?:pre-?)?flop(?![a-z])|флоп",
    r"(?<![a-z])river(?![a-z])|ривер",
    r"\b(?:folds|raises)\b|\bp\d (?:cbr|cc|f)\b",
)
_COLOURED = re.compile(r"([brкч])(10|[2-9jqkatвдкт])|(10|[2-9jqkatвдкт])([brкч])")
_OF_COUNTS = re.compile(
    r"n|times|counts?|freq\w*|occurrences|cases|samples|trials|hands|games|share|percent\w*|rate"
    r"|prob\w*|chance|раз|раздач|количество|частота|доля|процент\w*|вероятность"
)
_DRAWS = re.compile(
    r"\b(?:hits?|drew|draws?|drawn|takes?|took|gets?|got|receives?|dealt"
    r"|взяла?|берет|добрала?|добор|тянет|вытянула?|получает|получила?)\b"
)
_FIGURES = (Kind.NUMBER, Kind.CARD, Kind.PAIR, Kind.TOTAL)


def refuse_other_games(sample: FieldGrid, options: Options) -> None:
    if sample.senders is not None:
        return
    text = fold("\n".join(row.text[:1000] for row in sample.rows[:200]))
    if sum(bool(re.search(sign, text)) for sign in _POKER) > 1:
        raise RecordError(Problem.POKER)
    # `B9, R7` may be a black nine and a red seven. They are never a jack, a nine and so on.
    short = [word for word in re.findall(r"[\w♠♥♦♣]+", text) if len(word) < 4]
    coloured = list(filter(None, map(_COLOURED.fullmatch, short)))
    letters = {match[1] or match[4] for match in coloured}
    # к and ч are also clubs and hearts, but a long record has the other two suits as well.
    are_colours = letters <= set("br") or (letters == set("кч") and len(coloured) > 20)
    if len(coloured) > 0.8 * len(short) and are_colours and options.suits is None:
        raise RecordError(Problem.COLOURS, text=coloured[0][0].upper())


def refuse_totals(sample: FieldGrid) -> None:
    """A text such as `17 | 20` or `me 19, dealer 24` holds totals, and no cards."""
    with_figures = with_totals = 0
    for tokens in (phrase(row.text[:200]) for row in sample.rows if sample.senders is None):
        cards = [token.text for token in tokens if token.size and token.kind is Kind.CARD]
        figures = " ".join(token.text[:9] for token in tokens if token.kind in _FIGURES)
        numbers = [int(number) for number in re.findall(r"\d+", figures)]
        if len(cards) > 2 or any(not c.isdecimal() and c not in v.SMALL_WORDS for c in cards):
            with_figures += 1
        elif numbers and tokens.has(Kind.WORD) <= 3:
            with_figures += 1
            with_totals += sum(number in TOTALS for number in numbers) > (len(numbers) > 2)
    if with_totals > 0.6 * with_figures:
        raise RecordError(Problem.TOTALS_ONLY)


def refuse_counts(sample: FieldGrid) -> None:
    """A table that says how often each hand came does not say in which order."""
    for place, title in enumerate(sample.titles):
        cells = [cell for row in sample.rows if (cell := row.field(place))]
        numbers = [float(c.strip("%")) for c in cells if re.fullmatch(r"\d{1,9}(\.\d+)?%?", c)]
        is_titled = any(map(_OF_COUNTS.fullmatch, v.words_of_title(title)))
        are_shares = all(number < 1 for number in numbers) or all("%" in cell for cell in cells)
        # A running count and a hand's total stay small, and a hand's number goes by ones.
        falls = any(after < before - 1 for before, after in pairwise(numbers) if after > 1)
        are_counts = max(numbers, default=0) > TOTALS[-1] and falls
        are_numbers = len(cells) == len(numbers) > 2 and any(numbers)
        if is_titled and are_numbers and (are_shares or are_counts):
            raise RecordError(Problem.COUNTS, text=title)


def refuse_growing_hands(sample: FieldGrid) -> None:
    """A program may print a line for each card that is drawn, or the whole hand again after it."""
    last, hands = Phrase(), list[list[str]]()
    redrawn, draws, count = list[Row](), list[Row](), 0
    for row in sample.rows:
        line = phrase(re.sub(r"(?<=[a-z]{3}) an? ", " ", row.text[:300])).body
        if line.size == 1:
            label = label_of(line)
            goes_on = last.size and (line.at(0).text == "+" or (label and label is label_of(last)))
            draws += [row] if goes_on or _DRAWS.search(fold(line.text)) else []
        elif 1 < line.size <= LONGEST_DUEL:
            before, hands = hands, [[line[p].text for p in run] for run in line.runs() if run[1:]]
            redrawn += [row] if any(hand[:-1] in before for hand in hands) else []
            count += 1
        last = line
    # By luck, a few hands go on from the last, and a few remarks speak of a draw.
    for rows, problem in ((redrawn, Problem.REDRAWN_HANDS), (draws, Problem.LINE_A_DRAW)):
        if len(rows) > max(1, count / 6):
            raise RecordError(problem, rows[0].line, rows[0].text)


def refuse_hands_as_decks(decks: Sequence[LoggedDeck]) -> None:
    """Rows that stop where hands stop are hands. Judged as decks, they would look biased."""
    rows = [tuple(card and card.rank for card in deck.cards) for deck in decks]
    lengths = set(map(len, rows))
    if not rows or max(lengths) > LONGEST_DUEL or (len(lengths) == 1 and len(rows) > 3):
        return
    # A few cards with suits are more likely the start of a deck, which can stop there by chance.
    if len(rows) < 3 and any(card and card.suit for card in decks[0].cards):
        return
    if len(rows) > 1 and sum(map(_is_a_hand, rows)) >= 0.85 * len(rows):
        example = " ".join(str(card or "?") for card in decks[0].cards)
        fields = (Field("", example, Meaning.BANKER),)
        raise RecordError(Problem.ONE_SIDE_A_LINE, decks[0].line, fields=fields)
    if sum(map(_is_a_duel, rows)) >= 0.8 * len(rows) and max(lengths) > 3:
        raise RecordError(Problem.NO_BAR, decks[0].line)


def _is_a_hand(ranks: Ranks) -> bool:
    """Whether somebody might have drawn these cards, and then stopped."""
    would_draw = total_of(ranks[:-1]) < TWENTY_ONE - 1
    return None in ranks or (would_draw and total_of(ranks) >= LOWEST_STAND)


def _is_a_duel(ranks: Ranks) -> bool:
    if _is_a_hand(ranks) and ends_the_turn(ranks):
        return True
    return any(
        _is_a_hand(ranks[:cut]) and _is_a_hand(ranks[cut:]) for cut in range(2, len(ranks) - 1)
    )
