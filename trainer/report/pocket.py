"""The pocket tally in words, and the card that carries it to the table."""

from engine.detect.analysis import ALPHA
from engine.detect.pocket import BUST_COSTS, PocketTally, alarm_score
from engine.odds.position import Position
from engine.people.cheats import DEFEATED_BY
from engine.people.defences import Defence
from trainer.report import odds
from trainer.text import bankers, words
from trainer.text import document as doc
from trainer.text.document import Document, Tone
from trainer.text.i18n import _


def tally_rule() -> str:
    return _(
        "Each time the banker draws on 12 to 16, add the last digit of his total. Each time such a "
        "draw busts him, take off {bust}. Never start again. If the score reaches {alarm}, lower "
        "your bet or leave: an honest banker gets there at most 1 time in 100, however often you "
        "look."
    ).format(bust=BUST_COSTS, alarm=alarm_score(ALPHA))


def tally_lines(tally: PocketTally, alpha: float) -> list[str]:
    alarm = alarm_score(alpha)
    facts = _(
        "The score is {score}, and the alarm is at {alarm}. He bust {seen}; a fair deal gives "
        "about {expected}."
    )
    facts = facts.format(
        score=words.number(tally.score),
        alarm=alarm,
        seen=words.times(tally.busts),
        expected=words.number(tally.expected, 1),
    )
    if tally.score >= alarm:
        advice = _(
            "Lower your bet or leave, and accuse nobody. Ask for a deck that lies on the table."
        )
        return [
            _("Not a fair deal, if the tally is exact: the banker busts too seldom"),
            facts,
            advice,
        ]
    advice = _(
        "That is not proof of honesty: the tally needs well over 100 hands, and a greedy glide can "
        "hide from it for 400."
    )
    return [_("Nothing found"), facts, advice]


def pocket_card() -> Document:
    return [
        doc.Heading(f"♠ sdvig · {_('Pocket card')}", is_title=True),
        doc.Heading(_("The pocket tally")),
        doc.Paragraph(tally_rule()),
        *odds.strategy_tables(Position()),
        doc.Paragraph(_("Bet more than the least only on a ten or an ace. Play a six dark.")),
        doc.Heading(_("What to ask for, and what it stops")),
        doc.Labelled([(_(bankers.DEFENCES[d]), _cheats_stopped_by(d)) for d in Defence]),
        doc.Paragraph(
            _("Ask it as a house rule for everyone. Never accuse: lower your bet, or leave."),
            Tone.STRONG,
        ),
    ]


def _cheats_stopped_by(defence: Defence) -> str:
    names = [name for name, defences in DEFEATED_BY.items() if defence in defences]
    return ", ".join(_(bankers.BANKERS[name].title) for name in names)
