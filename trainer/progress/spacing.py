"""When a missed case should come back."""

from contextlib import suppress
from datetime import UTC, datetime, timedelta

from fsrs import Card, Rating, Scheduler

from trainer.progress.entries import Answer

# A case returns on another day: minutes-long steps make no sense in a daily quarter of an hour.
_SCHEDULER = Scheduler(learning_steps=(), relearning_steps=(), enable_fuzzing=False)
_EARLY = 6 * 3600
"""Seconds. A case comes due so much early, for a user who practises earlier the next day."""


def review(stored: str | None, answer: Answer) -> tuple[float, str]:
    """When the case is next due, and its new state."""
    card = Card(card_id=0)
    with suppress(ValueError, KeyError, TypeError):
        card = Card.from_json(stored) if stored else card
    now = datetime.fromtimestamp(answer.at, UTC)
    if card.last_review:
        # FSRS counts whole spans of 24 hours, so tomorrow a little earlier would be no day at all.
        days = (now.astimezone().date() - card.last_review.astimezone().date()).days
        card.last_review = now - timedelta(days=max(days, 0))
    rating = Rating.Good if answer.correct else Rating.Again
    card, _log = _SCHEDULER.review_card(card, rating, now)
    return card.due.timestamp() - _EARLY, card.to_json()
