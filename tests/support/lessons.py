"""A user who knows the answers to the checks."""

from tests.support.driving import first_choice
from trainer.activities import saturday_test
from trainer.checks import exercise as exercises_module
from trainer.script.beats import Reply


def knowing(monkeypatch, misses=()):
    """Answers every exercise rightly, but for those with these numbers. The first is 1."""
    exercises, reply_to = [], exercises_module.reply_to

    def noting(exercise):
        exercises.append(exercise)
        return reply_to(exercise)

    def answer(question):
        if not exercises or question.text != exercises[-1].question:
            return first_choice(question)
        exercise, off = exercises[-1], 1 if len(exercises) in misses else 0
        if isinstance(exercise.answer, str):
            return Reply(
                str((exercise.choices.index(exercise.answer) + off) % len(exercise.choices))
            )
        return Reply(numbers=(exercise.answer + off,))

    monkeypatch.setattr(exercises_module, "reply_to", noting)
    monkeypatch.setattr(saturday_test, "reply_to", noting)
    return answer
