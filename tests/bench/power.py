"""Hands to the alarm at the check table, beside an observer who knows the style and the rate."""

from itertools import product
from statistics import geometric_mean

from engine.game.glide import careful, greedy
from engine.odds.shrewd import Shrewd
from tests.bench.tools import count, heading, over_seeds, quantile, row, target
from tests.support import quick_table
from tests.support.styles import HELD_OUT, INVENTED
from tests.support.watching import hands_to_alarm, ideal_hands

KNOWN = {
    "greedy at 1": (greedy, 1),
    "greedy at 0.5": (greedy, 0.5),
    "careful at 1": (careful, 1),
    "greedy at 0.25": (greedy, 0.25),
}
SHREWD = {
    f"{'blind' if blind else 'knowing'}, margin {margin}, at {rate}": (Shrewd(margin, blind), rate)
    for blind, (margin, rate) in product(
        (False, True),
        [(0, 1), (0.25, 1), (0.5, 1), (0.05, 0.5), (0.35, 0.4), (0.15, 0.25), (0, 0.1)],
    )
}
LIMIT = 20_000


def race(name, seed):
    style, rate = (KNOWN | SHREWD | INVENTED | HELD_OUT)[name]

    def entries():
        return quick_table.first(LIMIT, quick_table.duels(seed, style, rate))

    return ideal_hands(entries(), style, rate), hands_to_alarm(entries(), 16)


def table(title, styles, seeds):
    """Returns each style's ratio."""
    heading(f"{title} ({seeds} seeds)", "Style", "Ideal", "Analyser", "Ratio", "9 in 10")
    ratios = []
    for name in styles:
        results = over_seeds(race, seeds, name)
        ideal, ours = (quantile(column, 0.5) for column in results.T)
        ratios.append(ours / ideal)
        most = count(quantile(results[:, 1], 0.9), LIMIT)
        row(name, count(ideal, LIMIT), count(ours, LIMIT), f"{ratios[-1]:.2f}", most)
    row("geometric mean", "", "", f"**{geometric_mean(ratios):.2f}**", "")
    return ratios


def run():
    """Each target is a tenth above what an analyser reaches that looks for no choosy cheat."""
    target("known styles", geometric_mean(table("Known styles", KNOWN, 300)) <= 1.83)
    target("shrewd styles", geometric_mean(table("Shrewd styles", SHREWD, 100)) <= 2.4)
    ratios = table("Other styles", INVENTED, 100)
    target("other styles", geometric_mean(ratios) <= 3.3 and max(ratios) <= 6)
    table("Held-out styles", HELD_OUT, 40)
