"""Texts that give each side a line of its own, under a label, a name or nothing."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace

from engine.records.errors import Problem, RecordError
from engine.records.fields import SIDES, Field, Meaning
from engine.records.importing.notation.phrase import LONGEST_HAND, Phrase, phrase
from engine.records.importing.notation.tokens import BANKERS, LABELS, Kind
from engine.records.importing.notation.words import is_spelt_out
from engine.records.importing.sources.dividers import BAR, parts, second_label
from engine.records.importing.sources.grid import FieldGrid, Row
from engine.records.importing.sources.labels import label_of, name_before
from engine.records.importing.statements import Says, statement_in
from engine.records.options import Options
from engine.records.text import fold

_MOST_NAMES = 12

_Halves = dict[bool, Row]
"""The lines of one duel, by whether each is the banker's."""


def joined_halves(grid: FieldGrid, key: str | None, options: Options) -> FieldGrid | None:
    """The grid with each such line joined to its other half. None if it has no such lines.

    Lines under names, or under nothing, become a table. Raises RecordError to ask who banks.
    """
    told = options.fields or ()
    lines = [phrase(row.text) for row in grid.sample().rows if not statement_in(row.text)]
    hands = [line for line in lines if 1 < line.size <= LONGEST_HAND and _is_half(line, key)]
    examples = {_owner(hand): hand.text for hand in reversed(hands)}
    counts = Counter(filter(None, map(_owner, hands)))
    recur = 1 < len(counts) <= _MOST_NAMES and (counts.total() > len(counts) or len(hands) == 2)
    names = list(counts) if key is None and recur and counts.total() >= 0.7 * len(hands) else []
    statements = filter(None, (statement_in(row.text) for row in grid.sample().rows))
    bankers = {fold(value or "") for says, value in statements if says is Says.BANKER}
    labels = [label for hand in hands if (label := label_of(hand))]
    is_labelled = len(labels) > (0.9 if names else 0.5) * len(hands)
    if key is not None:
        # Among whole duels, the banker's line is a half only if the player has such lines too.
        is_labelled = any(label not in BANKERS for label in labels)
    is_known = any(label in BANKERS for label in labels) or bankers & set(map(fold, names))
    if is_labelled or (names and is_known and not told):
        return grid.with_rows(list(_Joiner(grid, key, hands, dict.fromkeys(names)).rows()))
    if names and len(told) == len(names):
        joiner = _Joiner(grid, key, hands, dict(zip(names, told, strict=True)))
        return replace(grid, rows=list(joiner.rows()), titles=names)
    if names:
        guesses = [*SIDES, *[Meaning.PLAYER] * _MOST_NAMES]
        fields = tuple(Field(n, examples[n], m) for n, m in zip(names, guesses, strict=False))
        if told:
            raise RecordError(Problem.FIELDS_DO_NOT_FIT, hint=str(len(names)), fields=fields)
        raise RecordError(Problem.WHO_BANKS, hint=", ".join(names), fields=fields)
    turns = [meaning for meaning in told if meaning in SIDES]
    return _in_turns(grid, turns) if key is None and turns else None


def _is_half(line: Phrase, key: str | None) -> bool:
    is_divided = any(len(parts(line.body, divider)) > 1 for divider in (key or BAR, BAR))
    return not (is_divided or second_label(line))


def _owner(line: Phrase) -> str:
    """The name or the label before the cards."""
    labels = (token.raw.strip() for token in line if token.kind in LABELS and label_of(line))
    return name_before(line) or next(labels, "")


def _in_turns(grid: FieldGrid, turns: Sequence[Meaning]) -> FieldGrid:
    """A line that has no other half is the player's, unless all are the banker's."""
    rows, waits = list[Row](), False
    for row in grid.rows:
        line = phrase(row.text)
        if not line.size or line.body.first.kind is Kind.WORD or statement_in(row.text):
            row, waits = row.as_aside(), False
        elif waits:
            first = rows.pop()
            row, waits = Row(first.line, (first.text, row.text), sent=first.sent), False
        elif len(turns) > 1:
            row = row._replace(is_undivided=True)
            waits = turns[0] is Meaning.BANKER or not line.is_over
        rows.append(row)
    return replace(grid, rows=rows, titles=turns)


class _Joiner:
    """`names` has what the user has said of each name. If he has, each name gets a field."""

    def __init__(
        self,
        grid: FieldGrid,
        key: str | None,
        hands: Sequence[Phrase],
        names: Mapping[str, Meaning | None],
    ) -> None:
        self._grid, self._key, self._names = grid, key, names
        self._spells_out = any(is_spelt_out(hand[hand.hand[-1]].text) for hand in hands)

    def rows(self) -> Iterator[Row]:
        for halves in self._duels(self._grid.rows, min((False, True), key=self._strays)):
            if isinstance(halves, Row):
                yield halves.as_aside() if any(self._names.values()) else halves
            elif any(self._names.values()):
                texts = {_owner(phrase(half.text)): half.text for half in halves.values()}
                fields = tuple(texts.get(name, "") for name in self._names)
                yield next(iter(halves.values()))._replace(fields=fields)
            else:
                sides = (
                    halves[side].text.partition(" #")[0] if side in halves else ""
                    for side in (False, True)
                )
                yield next(iter(halves.values()))._replace(fields=(" | ".join(sides),))

    def _strays(self, banker_opens: bool) -> int:
        """How many duels lack a half that they need, or have one too many, in that order."""
        count = 0
        for halves in self._duels(self._grid.sample().rows, banker_opens):
            if isinstance(halves, dict):
                player, banker = (
                    phrase(halves[s].text if s in halves else "") for s in (False, True)
                )
                count += not player or bool(banker.size) == player.is_over
        return count

    def _duels(self, rows: Sequence[Row], banker_opens: bool) -> Iterator[Row | _Halves]:
        """Prose between two halves comes before their duel."""
        waiting: _Halves = {}
        banker = ""
        for row in rows:
            line, statement = phrase(row.text), statement_in(row.text)
            is_banker = self._is_the_bankers(row, banker, is_awaited=bool(waiting))
            if is_banker is None and statement and statement.says is Says.BANKER:
                banker = fold(statement.value or "")
            is_blank = statement and statement.says in (Says.NOTHING, Says.COMMENT)
            is_other = is_banker is None and not is_blank and (statement or line.size > 1)
            if waiting and (is_banker in waiting or is_other):
                yield waiting
                waiting = {}
            if is_banker is None:
                yield from [] if waiting and is_blank else [row]
            elif is_banker == banker_opens:
                waiting = {is_banker: row}
            else:
                yield waiting | {is_banker: row}
                waiting = {}
        yield from [waiting] if waiting else []

    def _is_the_bankers(self, row: Row, banker: str, *, is_awaited: bool) -> bool | None:
        """None if the line is no half."""
        line, statement = phrase(row.text), statement_in(row.text)
        words, label, owner = line.body.bare, label_of(line), _owner(line)
        # After the player's line, `banker 9` and `banker Jack King` may be his cards.
        are_cards = all(t.words and (self._spells_out or len(t.text) < 3) for t in words[1:])
        may_be_cards = are_cards and (is_awaited or self._spells_out)
        is_a_statement = statement and not (statement.says is Says.BANKER and may_be_cards)
        if is_a_statement or not _is_half(line, self._key):
            return None
        if meaning := self._names.get(owner):
            return meaning is Meaning.BANKER
        if not label:
            return fold(owner) == banker if owner in self._names else None
        # `Player 2` alone is a heading, and `he took 10` is prose.
        is_side = line.size > 1 or ":" in row.text or (label is Kind.BANKER and len(words) < 3)
        return label in BANKERS if is_side else None
