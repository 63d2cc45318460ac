"""Chooses one mapping for a whole grid: as the user says, or by how much sense its hands make."""

import math
from collections.abc import Iterator, Sequence
from itertools import combinations
from typing import NamedTuple

from engine.game.hand import TWENTY_ONE, total_of
from engine.game.rules import LOW_ACE
from engine.records.errors import Assumption, FlagValue, Problem, RecordError
from engine.records.fields import SIDES, Field, Meaning
from engine.records.importing.columns import UNUSUAL, Columns, Mapping, Proposal
from engine.records.importing.duels import DuelReader
from engine.records.importing.figures import AFTER, likely_figures, told_figures, with_figures_cut
from engine.records.importing.sources.grid import FieldGrid
from engine.records.legality import Play, is_legal_with_either_ace
from engine.records.notes import Note, Remark
from engine.records.options import Options
from engine.records.plausibility import plausibility

_ERROR = math.log(1e-4)
_CLEAR = math.log(20)
"""The log odds by which one mapping must beat another. With less, the user is asked."""
_LEANS = math.log(6)
"""If a rival has fewer odd hands, and the play favours it by this much, no prior outweighs that."""


class ChosenMapping(NamedTuple):
    """A grid, with its figures cut off, and what each of its fields is."""

    grid: FieldGrid
    mapping: Mapping
    fields: tuple[Field, ...] = ()
    notes: Sequence[Note] = ()
    assumed: tuple[Assumption, ...] = ()


class _Scored(NamedTuple):
    figures: Sequence[int]
    proposal: Proposal
    fields: tuple[Field, ...]
    plays: Sequence[Play | None]
    """None for a row that cannot be read so."""
    score: float
    """The log chance of the sample, without the prior of the proposal."""

    @property
    def total(self) -> float:
        return self.score + self.proposal.log_prior

    @property
    def fits(self) -> bool:
        """Whether most of the hands are read, are legal, and are played as people play."""
        plays = list(filter(None, self.plays))
        legal = sum(map(is_legal_with_either_ace, plays))
        return legal >= 0.75 * len(self.plays) and plausibility(plays) > -2 - 2.5 * len(plays)

    @property
    def oddities(self) -> int:
        """How many hands have no player, or a banker who answers a bust."""
        plays = filter(None, self.plays)
        return sum(
            not p.player or (total_of(p.player, LOW_ACE) > TWENTY_ONE and any(p.banker))
            for p in plays
        )

    def differs_from(self, other: "_Scored") -> bool:
        pairs = zip(self.plays, other.plays, strict=False)
        return any(one and another and one != another for one, another in pairs)


def choose_mapping(grid: FieldGrid, options: Options) -> ChosenMapping | None:
    """None if no field holds cards. Raises RecordError, with the fields, if it is in doubt."""
    sample = grid.sample()
    if options.fields:
        return _as_told(grid, options.fields, options)
    columns, figures = Columns(sample), likely_figures(sample)
    if len(proposals := columns.proposals()) < 2 and not figures:
        return next(
            (ChosenMapping(grid, p.mapping, columns.fields(p.mapping)) for p in proposals), None
        )
    plain, *others = _candidates(sample, figures, options)
    # A mapping that makes nonsense too is no reason to doubt the plain one.
    ranked = sorted([plain, *(other for other in others if other.fits)], key=lambda s: -s.total)
    # Of those that give the same hands, the one that leaves no single word in doubt is taken.
    best = max((s for s in ranked if s.plays == ranked[0].plays), key=lambda s: len(s.figures))
    rivals = [other for other in ranked if other.differs_from(best)]
    for rival in rivals:
        leans = rival.oddities < best.oddities and rival.score > best.score + _LEANS
        if leans or rival.total > ranked[0].total - _CLEAR:
            raise RecordError(
                Problem.AMBIGUOUS_LAYOUT, fields=max(best.fields, rival.fields, key=len)
            )
    if not (best.proposal.is_stated or best.fits or None in best.plays):
        raise RecordError(Problem.AMBIGUOUS_LAYOUT, fields=best.fields)
    mapping = best.proposal.mapping
    notes = [Note(Remark.NUMBERS_BESIDE)] if best.figures else []
    if len(proposals) > 1 and not best.proposal.is_titled:
        if mapping.index(Meaning.BANKER) < mapping.index(Meaning.PLAYER):
            notes.append(Note(Remark.BANKER_FIRST))
        elif sample.divider != "|":
            notes.append(Note(Remark.TWO_COLUMNS))
    close = [
        FlagValue("fields", r.proposal.mapping) for r in rivals if r.score > best.score + UNUSUAL
    ]
    assumed = Assumption(Problem.ALARM_RESTS_ON_LAYOUT, FlagValue("fields", mapping), tuple(close))
    cut = with_figures_cut(grid, best.figures)
    return ChosenMapping(cut, mapping, best.fields, notes, (assumed,) if close else ())


def _as_told(grid: FieldGrid, told: Mapping, options: Options) -> ChosenMapping:
    if grid.sides and Meaning.CARDS not in told:
        # A number that the user calls a side's card is part of that side's field already.
        if len(told) > grid.width:
            told = tuple(m for p, m in enumerate(told) if m not in SIDES or m not in told[:p])
        if Meaning.PLAYER not in told:
            told = (*told[: grid.sides[0]], Meaning.BANKER, Meaning.BANKER)
        sample = grid.sample()
        figures = told_figures(sample, told)
        if figures[-1:] == [AFTER] and sample.width + len(figures) <= len(told):
            # The last word may stand for an amount that only some of the lines have.
            some, every = (with_figures_cut(sample, cut) for cut in (figures[:-1], figures))
            gain = _score(_plays(some, told, options)) - _score(_plays(every, told, options))
            figures = figures[:-1] if gain > _CLEAR else figures
        grid = with_figures_cut(grid, figures)
    columns, width = Columns(grid.sample()), grid.width
    mapping = (*told, *[Meaning.SKIP] * (width - len(told)))
    spare = tuple(Field("", "…", meaning) for meaning in told[width:])
    if told[width:] not in ((), (Meaning.SKIP,), (Meaning.BET,)):
        raise RecordError(
            Problem.FIELDS_DO_NOT_FIT, hint=str(width), fields=columns.fields(mapping)
        )
    return ChosenMapping(grid, mapping, columns.fields(mapping) + spare)


def _candidates(
    sample: FieldGrid, figures: Sequence[tuple[int, float]], options: Options
) -> Iterator[_Scored]:
    """Each proposal with each set of the figures cut off. The plain one comes first."""
    for some in (c for count in range(len(figures) + 1) for c in combinations(figures, count)):
        places = [place for place, _log_prior in some]
        cut = with_figures_cut(sample, places)
        columns = Columns(cut)
        for proposal in columns.proposals():
            plays = _plays(cut, proposal.mapping, options)
            score = _score(plays) + sum(log_prior for _place, log_prior in some)
            yield _Scored(places, proposal, columns.fields(proposal.mapping), plays, score)


def _plays(sample: FieldGrid, mapping: Mapping, options: Options) -> list[Play | None]:
    reader, plays = DuelReader(sample, mapping, options), list[Play | None]()
    # A row that is written many times over is evidence once.
    for row in {row.text: row for row in reader.rows}.values():
        try:
            plays.append(Play.of(reader.read(row, asks=False).duel))
        except RecordError:
            plays.append(None)
    return plays


def _score(plays: list[Play | None]) -> float:
    return plausibility(filter(None, plays)) + _ERROR * plays.count(None)
