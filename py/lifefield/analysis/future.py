"""Looking ahead: the later generations of a pattern, as work that tells no progress."""

from collections.abc import Iterator

from lifefield.engine.steppers.choice import Engine
from lifefield.pattern import Pattern, Run
from lifefield.work import Work, quietly

SWEEP_CELLS, SWEEP_LEVEL, SWEEP_JUMP = 200_000, 40, 4096
"""Up to these, Sweep is quicker than HashLife can get started."""


class Future:
    """Ever later generations of one pattern, about `jump` apart."""

    def __init__(self, pattern: Pattern, jump: int = 1) -> None:
        short = jump <= SWEEP_JUMP and pattern.tree.root.level <= SWEEP_LEVEL
        engine: Engine = "sweep" if short and pattern.population <= SWEEP_CELLS else "auto"
        self.run, self.start = Run(pattern, engine), pattern.generation

    def at(self, age: int) -> Work[Pattern]:
        """The pattern so many generations after the start."""
        return quietly(self.run.reaching(self.start + age))


def advanced(pattern: Pattern, generations: int) -> Work[Pattern]:
    if not generations:
        return pattern
    return (yield from Future(pattern, generations).at(generations))


def rising(first: int, factor: int, last: int) -> Iterator[int]:
    """A geometric series that ends exactly on `last`."""
    while first < last:
        yield first
        first *= factor
    yield last
