"""A pace that adapts: harder after four right in a row, easier after one wrong.

It settles where four right in a row are as likely as not: 0.5 ** (1 / 4), or 84%.
"""

START, FASTEST, SLOWEST = 1.3, 0.12, 4.0
_STREAK = 4
_STEP = 1.12


class Staircase:
    """`seconds` follows the answers that `note` is given."""

    def __init__(self, seconds: float | None = None) -> None:
        self.seconds = seconds or START
        """For each card."""
        self._streak = 0

    def note(self, correct: bool) -> None:
        self._streak = self._streak + 1 if correct else 0
        if not correct:
            self.seconds = min(SLOWEST, self.seconds * _STEP)
        elif self._streak == _STREAK:
            self.seconds, self._streak = max(FASTEST, self.seconds / _STEP), 0
