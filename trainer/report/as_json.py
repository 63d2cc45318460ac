"""The JSON of `sdvig analyze`. Its keys are a promise: add, but never rename or remove."""

from collections.abc import Sequence

from engine.detect.bankers import BankerVerdict
from engine.detect.left_out import left_out_to_explain
from engine.detect.pocket import Scores, bust_alarm_score, landing_alarm_score
from engine.detect.verdict import Verdict
from engine.records.card_counter import Impossible
from engine.records.legality import Illegal
from engine.records.soundness import Doubt
from trainer.report import doubts, methods
from trainer.report.bankers import BankerRow
from trainer.report.notes import note_text
from trainer.text.reading import set_apart

FORMAT = 1


def verdict_json(
    verdict: Verdict, bankers: Sequence[BankerVerdict], source: str
) -> dict[str, object]:
    contents = verdict.contents
    return {
        "format": FORMAT,
        "source": source,
        "verdict": "biased" if verdict.biased else "no-evidence",
        "cause": verdict.cause,
        "alarm_at": verdict.alarm_at,
        "log10_evidence": round(verdict.log10_evidence, 4),
        "impossible": [_impossible(slip) for slip in verdict.impossible],
        "read": {
            "kind": contents.kind,
            "deck": contents.deck,
            "shuffles": contents.shuffles,
            "hands": contents.hands,
            "cards": contents.cards,
            "unseen": contents.unseen,
            "ranks": {rank.label: count for rank, count in sorted(contents.ranks.items())},
            "notes": [
                *map(note_text, verdict.notes),
                *doubts.warnings(verdict),
                *set_apart(verdict.record),
            ],
            "skipped": [
                {"line": line, "text": text, **_source(file)}
                for line, text, file in verdict.record.skipped
            ],
            "skipped_count": verdict.record.skipped_count,
        },
        "findings": [
            {
                "detector": finding.detector,
                "log10_evidence": round(finding.log10_evidence, 4),
                "summary": methods.summary(finding, verdict),
            }
            for finding in verdict.findings
        ],
        "classical": [{"test": test, "p_value": p} for test, p in verdict.classical],
        "illegal": [_illegal(hand) for hand in verdict.illegal],
        "cannot_judge": None if verdict.biased else _doubt(verdict.doubt),
        "causes": list(verdict.causes),
        "firm": verdict.firm,
        "conclusion": verdict.conclusion.value,
        "bankers": [BankerRow.of(banker).as_json() for banker in bankers],
        "left_out_to_explain": left_out_to_explain(verdict),
    }


def _doubt(doubt: Doubt | None) -> dict[str, str] | None:
    return {"reason": doubt.reason.value, "text": doubts.reason_text(doubt)} if doubt else None


def tally_json(scores: Scores, alpha: float) -> dict[str, object]:
    is_biased = scores.is_alarm(alpha)
    return {
        "format": FORMAT,
        "source": "tally",
        "verdict": "biased" if is_biased else "no-evidence",
        "cause": "dealing" if is_biased else None,
        "log10_evidence": round(scores.log10_evidence, 4),
        "score": scores.bust,
        "alarm_score": bust_alarm_score(alpha),
        "landing_score": scores.landing,
        "landing_alarm_score": landing_alarm_score(alpha),
    }


def _impossible(slip: Impossible) -> dict[str, object]:
    return {"line": slip.line, "card": str(slip.card), **_source(slip.source)}


def _illegal(hand: Illegal) -> dict[str, object]:
    return {"line": hand.duel.line, "fault": hand.fault.value, **_source(hand.source)}


def _source(name: str) -> dict[str, str]:
    """Only in files that are judged as one."""
    return {"source": name} if name else {}
