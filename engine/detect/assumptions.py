"""No alarm may rest on something that was only assumed in reading a file."""

import os
from collections.abc import Callable

from engine.detect.analysis import ALPHA, judge
from engine.detect.bankers import judge_bankers
from engine.detect.verdict import Verdict
from engine.records.errors import Assumption, FlagValue, RecordError
from engine.records.options import Options, ShuffleEvery
from engine.records.reading import read_bytes
from engine.records.record import Record
from engine.records.text import load


def read_record(
    path: str | os.PathLike[str],
    *,
    deck: int | None = None,
    decks: int | None = None,
    shuffle_every: ShuffleEvery | None = None,
) -> Record:
    """Read a file in any form that docs/records.md lists. The keywords are `analyze`'s flags.

    Raises RecordError for what the file holds, and OSError if it cannot be opened.
    """
    options = Options(deck=deck, decks=decks, shuffle_every=shuffle_every)
    return read_for_a_verdict(load(path), options, doubts_logs=False)


def read_for_a_verdict(
    data: bytes, options: Options, alpha: float = ALPHA, *, doubts_logs: bool = True
) -> Record:
    """Raises RecordError, also where an alarm would rest on an assumption."""
    record = read_bytes(data, options, doubts_logs=doubts_logs)
    check_assumptions(
        record, lambda _taken, rival: read_bytes(data, options.answered(rival)), alpha
    )
    return record


def check_assumptions(
    record: Record, read_again: Callable[[Assumption, FlagValue], Record], alpha: float = ALPHA
) -> None:
    """Raises RecordError, as a question, if a rival assumption is sound and lacks an alarm."""
    alarms = _alarms(judge(record, alpha, explain=False)) if record.assumed else set()
    for assumption in record.assumed if alarms else ():
        quiet = []
        for rival in assumption.rivals:
            try:
                verdict = judge(read_again(assumption, rival), alpha, explain=False)
            except RecordError:
                continue
            if not verdict.doubt and not alarms <= _alarms(verdict):
                quiet.append(rival)
        if quiet or not assumption.rivals:
            answers = (assumption.taken, *quiet)
            raise RecordError(assumption.problem, fields=record.fields, answers=answers)


def _alarms(whole: Verdict) -> set[str | None]:
    """The bankers who have an alarm, and "" for one on all the hands together."""
    named = {b.name for b in judge_bankers(whole, explain=False) if b.verdict.biased}
    return named | {""} if whole.biased else named
