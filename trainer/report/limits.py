"""What a record without an alarm has ruled out, and what it has not."""

from engine.detect.power import DecksNeeded, decks_needed
from engine.detect.verdict import Verdict
from engine.odds.glide_cost import glide_cost
from trainer.text import words
from trainer.text.i18n import N_, _

_KINDS = {
    "greedy": (N_("a greedy glide"), N_("{cost} with a greedy glide")),
    "careful": (N_("a careful glide"), N_("{cost} with a careful glide")),
    "shrewd": (N_("a shrewd glide"), N_("{cost} with a shrewd glide")),
}
_ALIKE = {"marked": "shrewd", "shrewd-blind": "shrewd"}


def limits_text(verdict: Verdict) -> str:
    if verdict.contents.kind == "hands":
        return f"{_('That is not proof of honesty.')} {takings_text(verdict)}"
    return f"{_('That is not proof of a good shuffle.')} {_shuffles_text(verdict)}"


def takings_text(verdict: Verdict) -> str:
    """A kind of glide has a limit only if that is less than its worst style takes at full rate."""
    limited, unlimited = [], []
    for kind, (name, form) in _KINDS.items():
        styles = [left for left in verdict.rates_left if _ALIKE.get(left.name, left.name) == kind]
        cost = max((glide_cost(left.style, left.rate) for left in styles), default=0)
        if any(glide_cost(left.style, 1) > cost for left in styles):
            limited.append(_(form).format(cost=words.number(max(100 * cost, 1))))
        else:
            unlimited.append(_(name))
    if not limited:
        return _("Too little could be weighed to rule out any glide.")
    steady = _(
        "If he glides all through these hands, he takes at most this much of every 100 bet: "
        "{kinds}. More is ruled out."
    ).format(kinds=words.listed(limited))
    if unlimited:
        steady += " " + _("Not ruled out at all: {kinds}.").format(kinds=words.listed(unlimited))
    return f"{steady} {_choosy_glides(verdict)}"


def _choosy_glides(verdict: Verdict) -> str:
    rest = _("One kept for a few evenings is not ruled out, and nor are other tricks.")
    own, hands = verdict.contents.mine, verdict.contents.hands
    if own in (0, hands):
        return rest
    if verdict.rules_out_against_the_writer:
        form = _("A plain glide against you alone is ruled out too, by {hands} of your own.")
    else:
        form = _("A glide against you alone is not ruled out yet, with only {hands} of your own.")
    return f"{form.format(hands=words.hands(own))} {rest}"


def _shuffles_text(verdict: Verdict) -> str:
    faults, has = decks_needed(verdict.contents, verdict.alpha), verdict.contents.judged
    if not faults:
        return _("Decks like these show only gross faults; whole single decks show more.")
    if caught := [fault for fault in faults if has >= fault.decks]:
        form = _("Had it been {fault}, we would probably have caught it by now.")
        sentences = [form.format(fault=_shuffle(caught[-1]))]
    else:
        sentences = [_("Too little could be weighed to show even a gross fault reliably.")]
    if missed := next((fault for fault in faults if has < fault.decks), None):
        form = _("To show {fault}, it needs about {more} more.")
        sentences.append(form.format(fault=_shuffle(missed), more=words.decks(missed.decks - has)))
    return " ".join(sentences)


def _shuffle(fault: DecksNeeded) -> str:
    return _("a shuffle of {riffles}").format(riffles=words.riffles(fault.riffles))
