"""About how many more hands would settle the question about a banker.

It is settled by the alarm on dealing, or once the plain glides are ruled out. A fainter glide can
never be ruled out altogether.
"""

import math

from engine.detect.verdict import SUSPICIOUS, Verdict

_PLAIN_GLIDES = {"careful": 1, "greedy": 0.5}
"""By style: the rate to be ruled out."""
_RULED_OUT = 100
"""A fair deal must fit the record so many times better."""
_LOSS_A_HAND = 0.06
"""What a careful glide's log likelihood ratio loses in a fair hand. A greedy one loses more."""
_LOG_INVERSE_PRIOR = 3
"""Roughly the log of 1 over the prior weight of a named glide at one rate."""
_FEWEST_FOR_A_PACE = 30
"""Fewer hands than this say little about how fast the evidence grows."""
_ROUNDED_TO = 10


def hands_to_settle(verdict: Verdict) -> int | None:
    """0 if it is settled. None if the record cannot be judged, since more would not help."""
    if "dealing" in verdict.causes:
        return 0
    if verdict.doubt:
        return None
    evidence = verdict.log10_shares["dealing"] * math.log(10)
    if evidence >= math.log(SUSPICIOUS):
        hands = _to_the_alarm(verdict, evidence)
    elif evidence > 0:
        hands = min(_to_the_alarm(verdict, evidence), _to_rule_out(verdict))
    else:
        hands = _to_rule_out(verdict)
    return _ROUNDED_TO * math.ceil(hands / _ROUNDED_TO)


def _to_the_alarm(verdict: Verdict, evidence: float) -> float:
    """If the evidence goes on growing as it has so far."""
    gain_a_hand = (evidence + _LOG_INVERSE_PRIOR) / max(verdict.contents.hands, _FEWEST_FOR_A_PACE)
    return (-math.log(verdict.alpha) - evidence) / gain_a_hand


def _to_rule_out(verdict: Verdict) -> float:
    """If the further hands are fair."""
    log_ratio = max(
        (
            left.log_ratios[_PLAIN_GLIDES[left.name]]
            for left in verdict.rates_left
            if left.name in _PLAIN_GLIDES
        ),
        default=0,
    )
    return max(log_ratio + math.log(_RULED_OUT), 0) / _LOSS_A_HAND
