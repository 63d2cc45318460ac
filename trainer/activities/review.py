"""Shows where the money went, and drills the positions that cost most."""

from collections.abc import Callable, Sequence

from engine.game.cards import Card
from engine.game.rules import Rules
from engine.odds.review import Decision
from engine.records.errors import RecordError
from engine.records.record import Record
from engine.records.review import review_record
from trainer.presenter.choices import choice_options
from trainer.report import odds
from trainer.report.review import as_html, review_page
from trainer.script import beats
from trainer.script.beats import Activity, Choose, Option, Panel, Say, Script, Show, Status
from trainer.script.scenes import CardsScene, Sheet
from trainer.text import words
from trainer.text.document import Heading, Paragraph, Tone
from trainer.text.errors import describe
from trainer.text.i18n import _

_DRILLED = 10
_CHART_HEIGHT = 10


class MoneyReview(Activity):
    """The review of one record, which `load` gives. It may raise RecordError or OSError."""

    is_paced = False

    def __init__(self, source: str, load: Callable[[], Record], rules: Rules) -> None:
        self._source, self._load, self._rules = source, load, rules

    @property
    def title(self) -> str:
        return _("Where the money went · {name}").format(name=words.plain(self._source))

    @property
    def help(self) -> str:
        return _(
            "Your result is split into four parts that add up to it. The game is what the rules "
            "give or take with best play. Your decisions and the banker's are what each of you "
            "changed. The rest is the cards: on a fair deal they average 0 in the long run.\n\n"
            "d puts your costliest positions to you again."
        )

    def script(self) -> Script[None]:
        yield Show(Sheet([Paragraph(_("Going through the hands…"), Tone.QUIET)]))
        done = Option("done", _("Done"), "enter")
        try:
            review = review_record(self._load(), self._rules)
        except (RecordError, OSError) as error:
            yield Show(Sheet([Heading(describe(error, self._source), Tone.BAD)]))
            yield Choose("", [done])
            return
        positions = [mistake.decision for mistake in review.mistakes(odds.NEAR)[:_DRILLED]]
        page = Show(Sheet(review_page(review, _CHART_HEIGHT)))
        options = [Option("drill", _("Drill my mistakes"), "d")] if positions else []
        options += [Option("save", _("Save as a page"), "w"), done]
        hint = _("↓ scrolls to your costliest decisions.") if positions else ""
        while True:
            yield page
            match (yield Choose(hint, options)).choice:
                case "drill":
                    yield from _drill(positions)
                case "save":
                    yield beats.Save("sdvig-review.html", as_html(review, self._source))
                case "done":
                    return


def _drill(decisions: Sequence[Decision]) -> Script[None]:
    right = 0
    for number, decision in enumerate(decisions, 1):
        yield Status(f"{number}/{len(decisions)}")
        if (yield from _ask_again(decision)):
            right += 1
        if number == len(decisions):
            score = _("Right this time: {right} of {asked}.")
            yield Say(score.format(right=right, asked=len(decisions)), Tone.STRONG)
        yield from beats.go_on()
    yield from (Panel(), Status(""))


def _ask_again(decision: Decision) -> Script[bool]:
    """True if the answer is as good as the best."""
    position, values = decision.position, decision.values
    facts = [odds.unseen_line(position.unseen)]
    if position.up:
        facts.append(_("The banker shows {card}.").format(card=words.rank_name(position.up)))
    yield Show(CardsScene(tuple(map(Card, position.hand)), _("Your hand")))
    yield from (Say("", fresh=True), Panel("\n".join(facts)))
    options = choice_options(values)
    reply = yield Choose(_("You hold {total}.").format(total=words.worth(position.cards)), options)
    is_right = decision._replace(taken=reply.choice).loss < odds.NEAR
    then = _("At the table you chose “{move}”.").format(move=_(odds.CHOICES[decision.taken]))
    yield beats.feedback(is_right, f"{odds.best_line(values)} {then}")
    yield Say(f"{odds.bust_line(position)} {odds.values_line(values)}")
    return is_right
