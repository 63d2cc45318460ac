"""The table of bankers: where each one stands."""

import math
from collections.abc import Sequence
from typing import TYPE_CHECKING, NamedTuple

from trainer.text import document as doc
from trainer.text import words
from trainer.text.document import Block, Document, Tone
from trainer.text.i18n import N_, _

if TYPE_CHECKING:
    from engine.detect.bankers import BankerVerdict

_CURVE_POINTS = 10
_BARS = "▁▂▃▄▅▆▇█"
_LONGEST_NAME = 14
_PLAIN_DIGITS = 3
_STANDINGS = {
    "firm": (N_("not fair, firm"), Tone.BAD),
    "not-fair": (N_("not fair, if exact"), Tone.BAD),
    "suspicious": (N_("suspicious"), Tone.SUSPICIOUS),
    "shuffle": (N_("weak shuffle"), Tone.DOUBTFUL),
    "deck": (N_("short deck"), Tone.DOUBTFUL),
    "cannot-judge": (N_("cannot judge"), Tone.DOUBTFUL),
    "nothing-found": (N_("nothing found"), Tone.GOOD),
}
"""By conclusion, or by a cause that is no cheating. The gravest comes first."""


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
    """About how many would settle it. 0 if it is settled, and None if he cannot be judged."""

    @classmethod
    def of(cls, banker: "BankerVerdict") -> "BankerRow":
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
        )

    @property
    def standing(self) -> str:
        return self.conclusion if self.cause in (None, "dealing") else str(self.cause)

    def as_json(self) -> dict[str, object]:
        return {
            "name": self.name,
            "hands": self.hands,
            "verdict": "no-evidence" if self.alarm_at is None else "biased",
            "cause": self.cause,
            "firm": self.conclusion == "firm",
            "alarm_at": self.alarm_at,
            "log10_evidence": round(self.log10_evidence, 4),
            "conclusion": self.conclusion,
            "evenings": self.evenings,
            "more_hands": self.more_hands,
        }


def name_text(name: str | None, limit: int = 60) -> str:
    return _("(no name)") if name is None else words.plain(name, limit)


def gravest_first(rows: Sequence[BankerRow]) -> list[BankerRow]:
    order = list(_STANDINGS)
    return sorted(rows, key=lambda row: (order.index(row.standing), -row.log10_evidence))


def grid(rows: Sequence[BankerRow]) -> doc.Grid:
    header = [
        _("Banker"), _("Evenings"), _("Hands"), _("Evidence"), _("Standing"), _("To settle"),
    ]  # fmt: skip
    tones = [Tone.PLAIN, *(_STANDINGS[row.standing][1] for row in rows)]
    return doc.Grid([header, *map(_cells, rows)], has_header=True, tones=tones)


def table(rows: Sequence[BankerRow], alpha: float) -> Document:
    if len(rows) == 1:
        return [grid(rows)]
    return [grid(gravest_first(rows)), doc.Gap(), *footnotes(len(rows), alpha)]


def footnotes(bankers: int, alpha: float) -> Document:
    key = _(
        "A full bar is the alarm. To settle: about how many more of his hands would raise the "
        "alarm, or rule out a plain glide. A faint one can stay hidden."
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
    is_judged = row.conclusion != "cannot-judge"
    evidence = f"{_small_curve(row.curve)} {_short_odds(row.log10_evidence)}" if is_judged else "—"
    more = {None: "—", 0: _("settled")}.get(row.more_hands, f"≈{words.number(row.more_hands or 0)}")
    return [
        name_text(row.name, _LONGEST_NAME),
        words.number(row.evenings),
        words.number(row.hands),
        evidence,
        _(_STANDINGS[row.standing][0]),
        more,
    ]


def _small_curve(curve: Sequence[float]) -> str:
    """Even odds or less give the lowest bar, and only the alarm gives the highest."""
    top = len(_BARS) - 1
    return "".join(_BARS[min(max(math.floor(top * height), 0), top)] for height in curve)


def _short_odds(log10: float) -> str:
    size = words.power_of_ten(abs(log10), plain_below=_PLAIN_DIGITS)
    if log10 >= _PLAIN_DIGITS:
        size = ">" + words.power_of_ten(math.floor(log10), plain_below=_PLAIN_DIGITS)
    return f"{size}:1" if log10 >= 0 else f"1:{size}"
