"""What a report says that a record has ruled out."""

from dataclasses import replace

import pytest

from tests.support import quick_table
from tests.support.watching import quick
from trainer.report.limits import takings_text

STYLES = ("greedy", "careful", "marked", "shrewd", "shrewd-blind")


@pytest.fixture(scope="module")
def verdict():
    return quick(quick_table.hands(5, 0))


def text_with(verdict, halved):
    """The text if half the rate is left for these styles, and the full rate for the others."""
    rates = [left._replace(rate=0.5 if left.name in halved else 1) for left in verdict.rates_left]
    return takings_text(replace(verdict, rates_left=tuple(rates)))


@pytest.mark.parametrize("halved", [(), ("shrewd-blind",)])
def test_a_kind_has_no_limit_while_its_costliest_style_is_open(verdict, halved):
    assert text_with(verdict, halved) == "Too little could be weighed to rule out any glide."


def test_a_kind_without_a_limit_is_named_and_given_no_figure(verdict):
    text = text_with(verdict, ("greedy",))
    assert "with a greedy glide. More is ruled out." in text
    assert "Not ruled out at all: a careful glide, a shrewd glide." in text


def test_each_kind_has_its_figure_once_all_are_limited(verdict):
    text = text_with(verdict, STYLES)
    assert all(f"with a {kind} glide" in text for kind in ("greedy", "careful", "shrewd"))
    assert "Not ruled out at all" not in text
