"""Population against time, in a bounded number of samples however long the run."""

from collections.abc import Iterator
from typing import NamedTuple

MARKS = 512
"""The most that either spacing has: the even one, and the one for a logarithmic axis."""


class Sample(NamedTuple):
    age: int
    """Generations since the timeline's start."""
    population: int


class Curve:
    """Time is cut at marks, and keeps one sample from each mark to the next.

    Marks are evenly spaced, and closer near the start, where a logarithmic axis magnifies. Both
    spacings are powers of two, so a longer span only ever removes marks, and HashLife is quick.
    """

    def __init__(self, first: int) -> None:
        self.span = 0
        self.revision = 0
        self._last = Sample(0, first)
        self._samples = {0: self._last}

    def add(self, sample: Sample) -> None:
        self.extend(sample.age)
        self._samples.setdefault(self._mark_before(sample.age), sample)
        self._last = max(self._last, sample)
        self.revision += 1

    def extend(self, span: int) -> None:
        shorter, self.span = self.span, max(self.span, span)
        if self.span.bit_length() > shorter.bit_length():
            latest_first = sorted(self._samples.values(), reverse=True)
            self._samples = {self._mark_before(sample.age): sample for sample in latest_first}

    def samples(self) -> set[Sample]:
        return {*self._samples.values(), self._last}

    def gaps(self) -> Iterator[int]:
        """The ages that still lack a sample, in order."""
        age = 0
        while age < self.span:
            if age not in self._samples:
                yield age
            age += self._spacing_at(age)
        if self._last.age < self.span:
            yield self.span

    def _mark_before(self, age: int) -> int:
        return age - age % self._spacing_at(age)

    def _spacing_at(self, age: int) -> int:
        octaves = self.span.bit_length() or 1
        digits = (MARKS // octaves).bit_length() or 1
        even = octaves - (MARKS - 1).bit_length()
        return 1 << max(0, min(even, age.bit_length() - digits))
