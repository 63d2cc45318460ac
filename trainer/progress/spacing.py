"""When a missed case should come back."""

from contextlib import suppress
from datetime import UTC, datetime

from fsrs import Card, Rating, Scheduler

from trainer.progress.entries import Answer

# A case returns on another day: minutes-long steps make no sense in a daily quarter of an hour.
_SCHEDULER = Scheduler(learning_steps=(), relearning_steps=(), enable_fuzzing=False)
_EARLY = 6 * 3600
"""A case that is due tomorrow evening is due tomorrow afternoon too."""


def review(stored: str | None, answer: Answer) -> tuple[float, str]:
    """When the case is next due, and its new state."""
    card = Card(card_id=0)
    with suppress(ValueError, KeyError, TypeError):
        card = Card.from_json(stored) if stored else card
    rating = Rating.Good if answer.correct else Rating.Again
    card, _log = _SCHEDULER.review_card(card, rating, datetime.fromtimestamp(answer.at, UTC))
    return card.due.timestamp() - _EARLY, card.to_json()
