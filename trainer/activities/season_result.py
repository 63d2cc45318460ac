"""A season's notes, its grade, and who the cheat was."""

from engine.play import season as rules
from engine.play.season import Season, SeasonGrade
from engine.records.log.reader import parse_log
from engine.records.log.writer import write_entry
from engine.records.record import NewBanker, NewEvening, Record
from trainer.drills.grade import Grade
from trainer.text import words
from trainer.text.document import Block, Gap, Grid, Heading, Paragraph, Tone
from trainer.text.i18n import _


def seat_label(seat: int) -> str:
    return _("Seat {number}").format(number=seat + 1)


def record_of(season: Season) -> Record:
    """All that the user's seat saw."""
    lines, evening, seat = [], 0, None
    for note in season.notes:
        if note.evening != evening:
            evening, seat = note.evening, None
            lines.append(write_entry(NewEvening(f"{evening:08}", 1)))
        if note.seat != seat:
            seat = note.seat
            lines.append(write_entry(NewBanker(seat_label(seat))))
        lines.append(note.hands)
    return parse_log("\n".join(lines))


def _tallies(season: Season, *, with_truth: bool) -> Grid:
    rows = [[_("Banker"), _("Your tally"), _("The true one") if with_truth else "", ""]]
    for seat in rules.BANKERS:
        last = season.of(seat)[-1]
        true = words.number(last.true) if with_truth else ""
        asked = _("deals from the top") if last.has_asked else ""
        rows.append([seat_label(seat), words.number(last.kept), true, asked])
    return Grid(rows, has_header=True)


def notes_page(season: Season) -> list[Block]:
    """Between two evenings."""
    over = _("Evening {number} is over.").format(number=season.notes[-1].evening)
    carried = _("The tallies carry on to the next. Your season is saved.")
    return [Heading(over), Gap(), _tallies(season, with_truth=False), Gap(), Paragraph(carried)]


def result_page(season: Season) -> list[Block]:
    truth = Paragraph(_truth(season), Tone.STRONG)
    return [_headline(season), Gap(), _tallies(season, with_truth=season.is_test), Gap(), truth]


def _headline(season: Season) -> Heading:
    grade = season.grade()
    score = _("{right} rounds of {rounds} counted rightly, and you need {needed}").format(
        right=grade.right, rounds=grade.rounds, needed=grade.needed
    )
    return Grade(grade.passed, score, _advice(grade)).headline(counts=season.is_test)


def _advice(grade: SeasonGrade) -> str:
    parts = []
    if grade.too_early:
        early = _("You insisted before any alarm: {seats}.")
        parts.append(early.format(seats=words.listed(list(map(seat_label, grade.too_early)))))
    if grade.too_late:
        late = _("You played on after the alarm: {seats}.")
        parts.append(late.format(seats=words.listed(list(map(seat_label, grade.too_late)))))
    if grade.right < grade.needed:
        parts.append(_("Work on the drill “The tally”."))
    return " ".join(parts)


def _truth(season: Season) -> str:
    cheat = season.cheat
    if cheat is None:
        return _("All four bankers were honest.")
    notes = season.of(cheat.seat)
    story = _("{seat} was the cheat, on every evening.")
    if cheat.only_the_user:
        story = _("{seat} was the cheat, in your hands alone.")
    elif len(cheat.evenings) < rules.EVENINGS:
        story = _("{seat} was the cheat, on evenings {evenings}.")
    evenings = words.listed(list(map(str, cheat.evenings)))
    parts = [
        story.format(seat=seat_label(cheat.seat), evenings=evenings),
        _("Cards held back: {glides}.").format(glides=sum(note.glides for note in notes)),
    ]
    if notes[-1].peak < rules.ALARM:
        parts.append(
            _(
                "His tally had not reached the alarm. That is why it is best to ask for the house "
                "rule before the first deal."
            )
        )
    return " ".join(parts)
