"""The table of bankers: where each one stands."""

import math
from collections.abc import Sequence
from typing import TYPE_CHECKING, NamedTuple

from engine.detect.conclusion import Conclusion
from trainer.report import conclusions
from trainer.text import document as doc
from trainer.text import words
from trainer.text.document import Block, Document, Tone
from trainer.text.i18n import N_, _

if TYPE_CHECKING:
    from engine.detect.bankers import BankerVerdict

_CURVE_POINTS = 10
_BARS = "▁▂▃▄▅▆▇█"
_LONGEST_NAME = 14
_INNOCENT_CAUSES = {"shuffle": N_("weak shuffle"), "deck": N_("short deck")}


class BankerRow(NamedTuple):
    """One banker's verdict in plain values, which can be stored as JSON."""

    name: str | None
    evenings: int
    hands: int
    conclusion: str
    cause: str | None
    alarm_at: int | None
    log10_evidence: float
    curve: list[float]
    """The evidence at a few even steps, with 0 for even odds and 1 for the alarm."""
    more_hands: int | None
    """About how many would raise the alarm or rule out a plain glide. 0 if one of these is done,
    and None if he cannot be judged."""
    left_out_to_explain: int | None

    @classmethod
    def of(cls, banker: "BankerVerdict") -> "BankerRow":
        from engine.detect.left_out import left_out_to_explain
        from engine.detect.settling import hands_to_settle

        verdict = banker.verdict
        hands, alarm = verdict.contents.hands, -math.log10(verdict.alpha)
        steps = range(1, _CURVE_POINTS + 1)
        curve = [verdict.curve[math.ceil(step * hands / _CURVE_POINTS) - 1] for step in steps]
        return cls(
            name=banker.name,
            evenings=banker.evenings,
            hands=hands,
            conclusion=verdict.conclusion.value,
            cause=verdict.cause,
            alarm_at=verdict.alarm_at,
            log10_evidence=verdict.log10_evidence,
            curve=[round(float(evidence) / alarm, 3) for evidence in curve],
            more_hands=hands_to_settle(verdict),
            left_out_to_explain=left_out_to_explain(verdict),
        )

    @property
    def on_dealing(self) -> Conclusion:
        """An alarm that is no cheating ranks with a record that cannot be judged."""
        is_innocent = self.cause in _INNOCENT_CAUSES
        return Conclusion.CANNOT_JUDGE if is_innocent else Conclusion(self.conclusion)

    def as_json(self) -> dict[str, object]:
        return {
            "name": self.name,
            "hands": self.hands,
            "verdict": "no-evidence" if self.alarm_at is None else "biased",
            "cause": self.cause,
            "firm": self.conclusion == Conclusion.FIRM,
            "alarm_at": self.alarm_at,
            "log10_evidence": round(self.log10_evidence, 4),
            "conclusion": self.conclusion,
            "evenings": self.evenings,
            "more_hands": self.more_hands,
            "left_out_to_explain": self.left_out_to_explain,
        }


def name_text(name: str | None, limit: int = 60) -> str:
    return _("(no name)") if name is None else words.plain(name, limit)


def gravest_first(rows: Sequence[BankerRow]) -> list[BankerRow]:
    return sorted(rows, key=lambda row: (-row.on_dealing.gravity, -row.log10_evidence))


def grid(rows: Sequence[BankerRow]) -> doc.Grid:
    header = [_("Banker"), _("Evenings"), _("Hands"), _("Evidence"), _("So far"), _("What next")]
    tones = [Tone.PLAIN, *(conclusions.TONES[row.on_dealing] for row in rows)]
    return doc.Grid([header, *map(_cells, rows)], has_header=True, tones=tones)


def table(rows: Sequence[BankerRow], alpha: float) -> Document:
    return [grid(gravest_first(rows)), doc.Gap(), *footnotes(len(rows), alpha)]


def both_readings(rows: Sequence[BankerRow]) -> Document:
    """For a table that no report follows."""
    return [
        doc.Caution(f"{name_text(row.name)}: {conclusions.both_readings(row.left_out_to_explain)}.")
        for row in rows
        if row.left_out_to_explain
    ]


def footnotes(bankers: int, alpha: float) -> Document:
    key = _(
        "The bars go from his first hand to his last, and a full one is the alarm. “Nothing found” "
        "clears nobody: his report says what is ruled out."
    )
    notes: list[Block] = [doc.Paragraph(key, Tone.QUIET)]
    if bankers > 1:
        notes += [doc.Gap(), doc.Paragraph(_several_bankers(bankers, alpha))]
    return notes


def invitation() -> Document:
    """In place of a table with no rows."""
    text = _(
        "The bank goes round, so one evening says little about any one person. Save your "
        "evenings here, and each banker is judged by all his hands.\n\n"
        "Press r to take down a game, a to add your notes of one, or s to see a sample."
    )
    return [doc.Gap(), doc.Heading(_("No evenings yet")), doc.Gap(), doc.Paragraph(text)]


def leaving_out_warning() -> str:
    return _("Keep every evening, won or lost: leaving any out by its result voids the verdict.")


def _several_bankers(bankers: int, alpha: float) -> str:
    log10_chance = math.log10(alpha) + math.log10(bankers)
    if log10_chance > math.log10(0.5):
        return _(
            "Each honest banker has his own chance of a false alarm. Among {count} people, expect "
            "that one of them may be named wrongly."
        ).format(count=words.number(bankers))
    return _(
        "An honest banker gets a false alarm at most 1 time in {each}. With {count} people "
        "judged, one of them may get it 1 time in {any}."
    ).format(
        each=words.power_of_ten(-math.log10(alpha)),
        count=words.number(bankers),
        any=words.power_of_ten(-log10_chance),
    )


def _cells(row: BankerRow) -> list[str]:
    conclusion = Conclusion(row.conclusion)
    so_far = conclusions.in_short(conclusion)
    if row.cause in _INNOCENT_CAUSES:
        so_far = _(_INNOCENT_CAUSES[row.cause])
    elif row.left_out_to_explain:
        so_far = _("not fair, or gaps")
    return [
        name_text(row.name, _LONGEST_NAME),
        words.number(row.evenings),
        words.number(row.hands),
        "—" if conclusion is Conclusion.CANNOT_JUDGE else _small_curve(row.curve),
        so_far,
        _what_next(row),
    ]


def _what_next(row: BankerRow) -> str:
    if row.left_out_to_explain:
        return _("keep the turns")
    if row.on_dealing.is_alarm:
        return _("bet less or leave")
    if row.on_dealing is Conclusion.CANNOT_JUDGE:
        return _("see the report")
    if row.more_hands:
        return _("write {hands}").format(hands=words.hands(row.more_hands))
    return _("keep recording")


def _small_curve(curve: Sequence[float]) -> str:
    """Even odds or less give the lowest bar, and only the alarm gives the highest."""
    top = len(_BARS) - 1
    return "".join(_BARS[min(max(math.floor(top * height), 0), top)] for height in curve)
