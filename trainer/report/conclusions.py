"""The words and the tone of each conclusion."""

from engine.detect.conclusion import Conclusion
from trainer.text import words
from trainer.text.document import Tone
from trainer.text.i18n import N_, _

_HEADLINES = {
    Conclusion.NOTHING_FOUND: N_("Nothing found"),
    Conclusion.CANNOT_JUDGE: N_("Cannot judge this record"),
    Conclusion.SUSPICIOUS: N_("Suspicious: keep recording"),
    Conclusion.NOT_FAIR: N_("Not a fair deal, if the record is exact"),
    Conclusion.FIRM: N_("Firm: not a fair deal, even with a few slips in the record"),
}
_IN_A_TABLE = {
    Conclusion.NOTHING_FOUND: N_("nothing found"),
    Conclusion.CANNOT_JUDGE: N_("cannot judge"),
    Conclusion.SUSPICIOUS: N_("suspicious"),
    Conclusion.NOT_FAIR: N_("not fair, if exact"),
    Conclusion.FIRM: N_("not fair, firm"),
}
TONES = {
    Conclusion.NOTHING_FOUND: Tone.GOOD,
    Conclusion.CANNOT_JUDGE: Tone.DOUBTFUL,
    Conclusion.SUSPICIOUS: Tone.SUSPICIOUS,
    Conclusion.NOT_FAIR: Tone.BAD,
    Conclusion.FIRM: Tone.BAD,
}


def in_full(conclusion: Conclusion) -> str:
    return _(_HEADLINES[conclusion])


def in_short(conclusion: Conclusion) -> str:
    return _(_IN_A_TABLE[conclusion])


def both_readings(busts: int) -> str:
    """For an alarm that so many unwritten busts of the banker would explain."""
    if busts == 1:
        return _("Either he cheats, or one of his busts was not written down")
    form = _("Either he cheats, or about {count} of his busts were not written down")
    return form.format(count=words.number(busts))
