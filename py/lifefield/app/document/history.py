"""Undo and redo. Patterns share their structure, so each step keeps a whole one."""

from collections import deque
from dataclasses import dataclass

from lifefield.app.document.timeline import Timeline
from lifefield.app.view.camera import Viewpoint
from lifefield.pattern import Bounds, Pattern

DEPTH = 500

SMALL = 10_000
"""A population that takes too little memory to be worth forgetting."""


@dataclass(frozen=True)
class Moment:
    pattern: Pattern
    timeline: Timeline
    selection: Bounds | None
    viewpoint: Viewpoint | None
    """Kept only where another pattern was opened: undoing an edit leaves the camera alone."""


class History:
    def __init__(self) -> None:
        self.past: deque[Moment] = deque(maxlen=DEPTH)
        self.future: deque[Moment] = deque()
        self._gesture: object = None

    def leave(self, moment: Moment, gesture: object = None) -> None:
        """Record the moment before a change. Successive changes of one gesture undo together."""
        if gesture is None or gesture is not self._gesture:
            self.past.append(moment)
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

    def forget_some(self) -> bool:
        """Let go of the older half of the large steps. False if that leaves nothing to do."""
        large = [id(moment) for moment in self.past if moment.pattern.population > SMALL]
        older = set(large[: len(large) // 2])
        self.past = deque((moment for moment in self.past if id(moment) not in older), DEPTH)
        return bool(older)
