"""Tables: cuts a text into cells, finds the titles, and gives each duel or deck one row."""

import csv
import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import pairwise

from engine.records.errors import Problem, RecordError
from engine.records.importing import vocabulary as v
from engine.records.importing.notation.phrase import phrase
from engine.records.importing.sources import titles as t
from engine.records.importing.sources.grid import FieldGrid, Row
from engine.records.importing.sources.titles import Topic, find_header, names_the_cards, topic_of
from engine.records.importing.statements import statement_in
from engine.records.text import fold

_TO_BANKER = re.compile(rf"{v.BANKER}|{v.BANK}|[{v.BANKER_INITIALS}]")
_TO_PLAYER = re.compile(rf"(?:{v.PLAYER}|[{v.PLAYER_INITIALS}]) ?\d?|(?P<me>{v.ME})")
_RULE = re.compile(r"[-:=]+(?:\t[-:=]+)+")
"""The line under the header of a table in Markdown."""


def as_table(grid: FieldGrid) -> FieldGrid | None:
    """The grid with its cells and its titles. None for a text that shows no sign of a table."""
    cells = grid if grid.has_cells else _aligned(grid) or _delimited(grid)
    if cells is None:
        return None
    titles, header = find_header([row.fields for row in cells.rows[: t.HEADER_WITHIN + 1]])
    rows = [row.as_aside() for row in cells.rows[: header.start]]
    for row in cells.rows[header.stop :]:
        if not re.search("[6-9]", row.text) and names_the_cards(row.fields):
            if fold(row.text).split() != fold(" ".join(titles)).split():
                raise RecordError(Problem.HEADER_CHANGES, row.line)
        elif not _RULE.fullmatch(row.text):
            rows.append(row)
    line, titles = cells.rows[header.start].line if header else None, [*map(str.strip, titles)]
    table = replace(cells, rows=rows, titles=titles, header_line=line, has_cells=True)
    return _by_recipient(table) or _by_column(table) or table


def _delimited(grid: FieldGrid) -> FieldGrid | None:
    """Cut at the delimiter that gives the most titles."""
    sample = grid.sample().rows
    known = {sign: _known_titles(sample, sign) for sign in "\t;,|"}
    tables = {sign: count for sign, count in known.items() if count is not None}
    return (
        grid.with_rows(list(_cut(grid.rows, max(tables, key=tables.__getitem__))))
        if tables
        else None
    )


def _known_titles(sample: Sequence[Row], sign: str) -> int | None:
    """None unless the sign makes a table. Without titles or quotes it is only a divider."""
    text = "\n".join(row.fields[0] for row in sample)
    try:
        rows = [row.fields for row in _cut(sample, sign)] if sign in text else []
    except RecordError:
        return None
    titles, header = find_header(rows)
    data = [row for row in rows[header.stop :] if any(map(str.strip, row))]
    widths = Counter(len(row) for row in data if not statement_in(" ".join(row)))
    usual, count = widths.most_common(1)[0] if widths else (0, 0)
    if names_the_cards(titles):
        # `Player; Banker` is the header of lines that a person typed.
        is_typed = len(titles) == 2 and re.search(rf"[\t|]|\{sign} ", sample[header.start].text)
        is_table = 3 * widths[1] < 2 * widths.total() and (sign != "|" or usual == len(titles))
        is_table = is_table and not (is_typed and statement_in(" ".join(titles)))
    else:
        is_quoted = re.search(rf'(?m)(?:^|\{sign}) ?"', text)
        has_gaps = usual > 4 and re.search(rf"\w\{sign}{{2,}}\w", text)
        is_regular = usual > 1 and count >= 0.7 * widths.total() and sign != "|"
        is_table = is_regular and (len(titles) == usual or bool(is_quoted or has_gaps))
    unknown = (Topic.UNKNOWN, Topic.UNTITLED)
    return sum(topic_of(title) not in unknown for title in titles) if is_table else None


def _cut(rows: Sequence[Row], delimiter: str) -> Iterator[Row]:
    lines = (row.fields[0] + "\n" for row in rows)
    reader, place = csv.reader(lines, delimiter=delimiter, skipinitialspace=True), 0
    try:
        for cells in reader:
            yield Row(rows[place].line, tuple(cells), sent=rows[place].sent)
            place = reader.line_num
    except csv.Error:
        raise RecordError(Problem.BAD_TABLE, rows[place].line) from None


def _aligned(grid: FieldGrid) -> FieldGrid | None:
    """A table whose columns are lined up with spaces under a header, cut at the titles."""
    for row in grid.rows[: t.HEADER_WITHIN]:
        titles = list(re.finditer(r"\S+(?: \S+)*", row.fields[0][:200]))
        words = [title[0] for title in titles]
        if len(words) > 1 and not re.search("[|\t]", row.text) and names_the_cards(words):
            break
    else:
        return None
    starts = [0, *(title.start() for title in titles[1:])]

    def cells(line: str) -> tuple[str, ...]:
        is_aligned = all(not line[start - 1 : start].strip() for start in starts[1:])
        ends = pairwise([*starts, len(line) + starts[-1]])
        return tuple(line[start:end] for start, end in ends) if is_aligned else (line,)

    long = [row.fields[0] for row in grid.sample().rows if len(row.fields[0].rstrip()) > starts[-1]]
    with_gaps = sum(line[starts[-1] - 2 : starts[-1]] == "  " and "|" not in line for line in long)
    if 2 * with_gaps <= len(long) or sum(len(cells(line)) > 1 for line in long) < 0.9 * len(long):
        return None
    return grid.with_rows([row._replace(fields=cells(row.fields[0])) for row in grid.rows])


def _by_column(table: FieldGrid) -> FieldGrid | None:
    """A table with a deck in each column, as a card in each row."""
    series = t.series(table.titles)
    if not series or topic_of(re.sub(r"\d", "", table.titles[series[0]])) is not Topic.SHUFFLE:
        return None
    rows = [row for row in table.rows if not row.fields]
    for place in series:
        rows += (Row(r.line, (str(place), r.field(place))) for r in table.rows if r.field(place))
    return replace(table, rows=rows, titles=["shuffle", "card"])


def _by_recipient(table: FieldGrid) -> FieldGrid | None:
    """A table with a card and the side that got it in each row, as a duel in each row."""
    topics = list(map(topic_of, table.titles))

    def place_of(*wanted: Topic) -> int:
        return next((topics.index(topic) for topic in wanted if topic in topics), len(topics))

    card, suit = t.card_column(table.titles), place_of(Topic.SUIT)
    recipient = place_of(Topic.RECIPIENT, Topic.PLAYER)
    if card is None or recipient == len(topics) or Topic.BANKER in topics:
        return None
    kept = [place for place in range(len(topics)) if place not in (card, suit, recipient)]
    hand, shuffle = place_of(Topic.HAND), place_of(Topic.SHUFFLE)
    rows: list[Row] = []
    opening: Row | None = None
    for row in table.rows:
        if not row.field(card) or (not row.field(recipient) and statement_in(row.text)):
            rows += [row.as_aside()] if row.text else []
            opening = None if row.text else opening
            continue
        to_player = _TO_PLAYER.fullmatch(fold(row.field(recipient)))
        if not to_player and not _TO_BANKER.fullmatch(fold(row.field(recipient))):
            raise RecordError(Problem.NOT_A_RECIPIENT, row.line, row.field(recipient))
        *others, player, banker = rows[-1].fields if opening else ("", "")
        is_over = to_player and hand == len(topics) and (banker or phrase(player).is_over)
        marks = [p for p in (hand, shuffle) if fold(row.field(p)) not in v.NO]
        is_new = opening is None or is_over or any(row.field(p) != opening.field(p) for p in marks)
        if is_new:
            opening, others, player, banker = row, list(map(row.field, kept)), "", ""
            rows.append(Row(row.line, ()))
        is_unseen = re.fullmatch(rf"\?|{v.ERROR_CELL}", fold(row.field(card)))
        dealt = " ?" if is_unseen else f" {row.field(card)} {row.field(suit)}".rstrip()
        sides = (player + dealt, banker) if to_player else (player, banker + dealt)
        is_mine = rows[-1].mine or bool(to_player and to_player["me"])
        rows[-1] = rows[-1]._replace(fields=(*others, *sides), mine=is_mine)
    return replace(table, rows=rows, titles=[*(table.titles[p] for p in kept), "player", "banker"])
