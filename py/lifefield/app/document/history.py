"""Undo and redo. Patterns share their structure, so each step keeps a whole one."""

from collections import deque
from typing import NamedTuple

from lifefield.app.document.edit import Edit
from lifefield.app.document.timeline import Timeline
from lifefield.pattern import Bounds, Pattern

DEPTH = 500

PASSING = 30
"""Of those, the most that lie in the middle of a run of steps, so that a held key leaves the
edits within reach. The timeline can go back to any such generation."""

SMALL = 10_000
"""A population that takes too little memory to be worth forgetting."""


class Moment(NamedTuple):
    pattern: Pattern
    timeline: Timeline
    furthest: int
    selection: Bounds | None
    last_move: Edit | None
    opened: bool
    """Whether the step that leads away from it, towards the present, opened another pattern."""


class History:
    def __init__(self) -> None:
        self.past: deque[Moment] = deque(maxlen=DEPTH)
        self.future: deque[Moment] = deque()
        self._gesture: object = None

    def leave(self, moment: Moment, gesture: object = None) -> None:
        """Record the moment before a change. Successive changes of one gesture undo together."""
        if gesture is None or gesture is not self._gesture:
            self.past.append(moment)
            self._thin_out_runs()
            self.future.clear()
        self._gesture = gesture

    def undo(self, present: Moment) -> Moment:
        self._gesture = None
        self.future.append(present)
        return self.past.pop()

    def redo(self, present: Moment) -> Moment:
        self._gesture = None
        self.past.append(present)
        return self.future.pop()

    def _thin_out_runs(self) -> None:
        lines = [moment.timeline for moment in self.past]
        passing = [i for i in range(1, len(lines) - 1) if lines[i - 1] is lines[i] is lines[i + 1]]
        if len(passing) > PASSING:
            del self.past[passing[0]]

    def forget_some(self) -> bool:
        """Let go of the older half of the large steps. False if that leaves nothing to do."""
        large = [id(moment) for moment in self.past if moment.pattern.population > SMALL]
        older = set(large[: len(large) // 2])
        self.past = deque((moment for moment in self.past if id(moment) not in older), DEPTH)
        return bool(older)
