"""Judges each banker of a record by his own hands."""

from dataclasses import replace
from typing import NamedTuple

from engine.detect.analysis import Progress, judge, unless_in_doubt
from engine.detect.verdict import Verdict
from engine.records.bankers import by_banker, has_names
from engine.records.record import NewFile
from engine.records.soundness import FROM_THE_ANALYSIS


class BankerVerdict(NamedTuple):
    """The verdict on one banker. Its hands are counted among his own."""

    name: str | None
    """None for the hands whose banker is not named."""
    evenings: int
    verdict: Verdict


def judge_bankers(
    whole: Verdict, progress: Progress | None = None, *, explain: bool = True
) -> list[BankerVerdict]:
    """Take the verdict on all hands together. Gives nothing if the record names no banker."""
    if not has_names(whole.record):
        return []
    bankers = by_banker(whole.record)
    if len(bankers) == 1:
        return [BankerVerdict(bankers[0].name, bankers[0].evenings, whole)]
    found, done = [], 0

    def report(own_done: int, _own_total: int) -> None:
        if progress:
            progress(done + own_done, whole.contents.hands)

    for name, record, evenings in bankers:
        verdict = judge(record, whole.alpha, report, explain=explain)
        found.append(BankerVerdict(name, evenings, _with_the_files_doubt(verdict, whole)))
        done += verdict.contents.hands
    return found


def _with_the_files_doubt(own: Verdict, whole: Verdict) -> Verdict:
    """A banker's few hands may look sound though their file, as a whole, was misread.

    A doubt from the analysis is not passed on, since one cheat among honest bankers can cause it.
    """
    doubt = whole.doubt
    if own.doubt or doubt is None or doubt.reason in FROM_THE_ANALYSIS:
        return own
    if doubt.source and NewFile(doubt.source) not in own.record.entries:
        return own
    return unless_in_doubt(replace(own, doubt=doubt, firm=False))
