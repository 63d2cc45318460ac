"""Random draws that stay the same in every release of NumPy."""

from collections.abc import Iterator
from typing import Any

import numpy as np

_WORD = 2**32
_FLOAT_BITS = 53


class FixedGenerator(np.random.Generator):
    """Draws what the Generator of NumPy 2.4 draws, using only the raw output of PCG64.

    NumPy promises that output, but not what its Generator makes of it. Stored scenarios depend on
    these three methods, so their results must never change. They take only the arguments that a
    game passes. Any other method is NumPy's: write it here before a table uses it.
    """

    def __init__(self, bit_generator: np.random.PCG64) -> None:
        super().__init__(bit_generator)
        self._words = _words_of(bit_generator)

    def random(self, size: int | None = None) -> Any:  # type: ignore[override]
        """Floats from 0 up to 1, each made of the top 53 bits of one raw output."""
        return (self.bit_generator.random_raw(size) >> (64 - _FLOAT_BITS)) / 2**_FLOAT_BITS

    def integers(self, limit: int, *, size: int | None = None) -> Any:  # type: ignore[override]
        """Whole numbers from 0 to `limit` - 1."""
        if not 1 <= limit <= _WORD:
            raise ValueError(f"the limit must be from 1 to 2**32, not {limit}")
        if size is None:
            return self._scaled_below(limit)
        return np.array([self._scaled_below(limit) for _ in range(size)], dtype=np.int64)

    def permutation(self, size: int) -> Any:  # type: ignore[override]
        """The numbers from 0 to `size` - 1, after a Fisher-Yates shuffle from the last place."""
        order = list(range(size))
        for place in range(size - 1, 0, -1):
            other = self._masked_up_to(place)
            order[place], order[other] = order[other], order[place]
        return np.array(order, dtype=np.intp)

    def _scaled_below(self, limit: int) -> int:
        """Lemire's method: scale a word, and reject the few that would favour some results."""
        if limit == 1:
            return 0
        while True:
            result, remainder = divmod(next(self._words) * limit, _WORD)
            if remainder >= _WORD % limit:
                return result

    def _masked_up_to(self, highest: int) -> int:
        """Keep as many low bits of a word as `highest` has, and reject a result above it."""
        mask = (1 << highest.bit_length()) - 1
        while True:
            result = next(self._words) & mask
            if result <= highest:
                return result


def _words_of(bit_generator: np.random.PCG64) -> Iterator[int]:
    """Each raw output as two 32-bit words. The second waits, even if floats are drawn between."""
    while True:
        high, low = divmod(bit_generator.random_raw(), _WORD)
        yield low
        yield high
