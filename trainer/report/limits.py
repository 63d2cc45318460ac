"""What a record without an alarm has ruled out, and what it has not."""

from engine.detect.power import DecksNeeded, decks_needed
from engine.detect.verdict import RateLeft, Verdict
from engine.odds.glide_cost import glide_cost
from trainer.text import words
from trainer.text.i18n import N_, _

_KINDS = {
    "greedy": N_("{cost} with a greedy glide"),
    "careful": N_("{cost} with a careful one"),
    "shrewd": N_("{cost} with a shrewd one"),
}
_ALIKE = {"marked": "shrewd", "shrewd-blind": "shrewd"}


def limits_text(verdict: Verdict) -> str:
    if verdict.contents.kind == "hands":
        return f"{_('That is not proof of honesty.')} {takings_text(verdict.rates_left)}"
    return f"{_('That is not proof of a good shuffle.')} {_shuffles_text(verdict)}"


def takings_text(rates: tuple[RateLeft, ...]) -> str:
    if all(rate.rate == 1 for rate in rates):
        return _("Too little could be weighed to rule out any glide.")
    costs: dict[str, float] = {}
    for name, style, rate, _log_ratios in rates:
        kind = _ALIKE.get(name, name)
        costs[kind] = max(costs.get(kind, 0.01), glide_cost(style, rate))
    kinds = [
        _(form).format(cost=words.number(100 * costs[kind]))
        for kind, form in _KINDS.items()
        if kind in costs
    ]
    return _(
        "Of every 100 bet, the banker could still be taking this much extra: {kinds}. More would "
        "very likely have shown by now. That holds for a glide that he uses all the way through, "
        "and not for other tricks."
    ).format(kinds=words.listed(kinds))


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
