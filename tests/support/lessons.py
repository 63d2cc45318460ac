"""A user who knows the answers to the checks."""

from tests.support.driving import first_choice
from trainer.activities import saturday_test
from trainer.checks import problem as problems_module
from trainer.script.beats import Reply


def knowing(monkeypatch, misses=()):
    """Answers every problem rightly, but for those with these numbers. The first is 1."""
    problems, reply_to = [], problems_module.reply_to

    def noting(problem):
        problems.append(problem)
        return reply_to(problem)

    def answer(question):
        if not problems or question.text != problems[-1].question:
            return first_choice(question)
        problem, off = problems[-1], 1 if len(problems) in misses else 0
        if isinstance(problem.answer, str):
            return Reply(str((problem.choices.index(problem.answer) + off) % len(problem.choices)))
        return Reply(numbers=(problem.answer + off,))

    monkeypatch.setattr(problems_module, "reply_to", noting)
    monkeypatch.setattr(saturday_test, "reply_to", noting)
    return answer
