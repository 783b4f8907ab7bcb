"""The axes of a graph. Values are integers of any size, so the plot is given only fractions."""

import math
from dataclasses import dataclass

from lifefield.app.text import superscript

MOST_TICKS = 5
ROUND = (1, 2, 5)

ZERO = -0.5
"""Where a logarithmic axis puts zero, in decades: a pattern may die, and time starts there."""

PLAIN = 10**6
"""Labels below this are written out."""


@dataclass(frozen=True)
class Linear:
    low: int
    high: int

    def place(self, value: int) -> float:
        return (value - self.low) / (self.high - self.low)

    def ticks(self) -> list[int]:
        step = round_step(self.high - self.low)
        return list(range(self.low + -self.low % step, self.high + 1, step))

    def widened(self) -> "Linear":
        """Up to a round number, so that the scale seldom changes while the pattern plays."""
        return Linear(self.low, self.high + -self.high % round_step(self.high - self.low))


@dataclass(frozen=True)
class Logarithmic:
    low: int
    high: int

    def place(self, value: int) -> float:
        low = decades(self.low)
        return (decades(value) - low) / (decades(self.high) - low)

    def ticks(self) -> list[int]:
        first, last = exponent(self.low), exponent(self.high)
        if last - first < 2:
            ticks = [0, *(digit * 10**power for power in (first, first + 1) for digit in ROUND)]
        else:
            ticks = [10**power for power in Linear(first, last).ticks()]
        return [tick for tick in ticks if self.low <= tick <= self.high]

    def widened(self) -> "Logarithmic":
        low, high = (10 ** exponent(end) for end in (self.low, self.high))
        return Logarithmic(
            max((digit * low for digit in ROUND if digit * low <= self.low), default=0),
            min(digit * high for digit in (*ROUND, 10) if digit * high > self.high),
        )


Axis = Linear | Logarithmic


def round_step(span: int) -> int:
    unit: int = 10 ** exponent(span // MOST_TICKS)
    return next(digit * unit for digit in (*ROUND, 10) if span <= MOST_TICKS * digit * unit)


def exponent(value: int) -> int:
    return len(str(value)) - 1


def decades(value: int) -> float:
    return math.log10(value) if value else ZERO


def label(tick: int) -> str:
    """25,000, or 2.5×10⁷. Ticks are round, so no digit is lost."""
    if tick < PLAIN:
        return f"{tick:,}"
    digits = str(tick).rstrip("0")
    factor = f"{digits[0]}.{digits[1:]}".rstrip(".")
    return f"{factor}×10{superscript(exponent(tick))}".removeprefix("1×")
