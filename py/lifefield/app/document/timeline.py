"""The generations of one pattern, from its last edit to the furthest that it has run."""

from collections import deque

from lifefield.engine.memory.store import memory_in_use, memory_limit
from lifefield.pattern import Pattern

CHECKPOINTS = 64
RECENT = 12
CROWDED = 0.6
"""The share of the memory limit past which checkpoints give way."""


class Timeline:
    """Any generation can be computed from the start, so all else that is kept only saves time."""

    def __init__(self, start: Pattern, furthest: int = 0) -> None:
        self.start = start
        self.furthest = max(start.generation, furthest)
        self._checkpoints: dict[int, Pattern] = {}
        self._recent: deque[Pattern] = deque(maxlen=RECENT)
        self._spacing = 1

    def __len__(self) -> int:
        return 1 + len(self._checkpoints) + len(self._recent)

    def latest_by(self, generation: int) -> Pattern:
        """The kept pattern from which `generation` is quickest to reach."""
        kept = (self.start, *self._checkpoints.values(), *self._recent)
        return max((p for p in kept if p.generation <= generation), key=lambda p: p.generation)

    def keep(self, pattern: Pattern) -> None:
        self.furthest = max(self.furthest, pattern.generation)
        self._recent.append(pattern)
        self._checkpoints.setdefault(self._stretch(pattern), pattern)
        crowded = memory_in_use() > CROWDED * memory_limit()
        while crowded and len(self._recent) > 1:
            self._recent.popleft()
        while len(self._checkpoints) > (CHECKPOINTS // 16 if crowded else CHECKPOINTS):
            self._thin_out()

    def end_at(self, generation: int) -> None:
        self.furthest = generation

    def forget(self) -> None:
        self._checkpoints.clear()
        self._recent.clear()

    def _stretch(self, pattern: Pattern) -> int:
        """Time is cut into equal stretches, and each has one checkpoint at most."""
        return (pattern.generation - self.start.generation) // self._spacing

    def _thin_out(self) -> None:
        self._spacing *= 2
        latest_first = sorted(self._checkpoints.items(), reverse=True)
        self._checkpoints = {self._stretch(pattern): pattern for _, pattern in latest_first}
