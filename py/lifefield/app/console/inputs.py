"""The code that has been entered: what waits, what runs, and what could be run again."""

from collections import deque


class Inputs:
    def __init__(self) -> None:
        self.waiting: deque[str] = deque()
        self.lost: list[str] = []
        """What made the variables of a worker that has ended."""
        self.skipped: list[str] = []
        """What was still waiting when the code before it was stopped."""
        self._finished: list[str] = []
        self._running = ""

    def add(self, code: str) -> None:
        """Whoever enters new code has moved on from what was skipped."""
        self.waiting.append(code)
        self.skipped = []

    def take(self) -> str:
        self._running = self.waiting.popleft()
        return self._running

    def finish(self) -> None:
        """The running code came to its own end, so it is safe to run again."""
        self._finished.append(self._running)

    def skip_waiting(self) -> list[str]:
        skipped = list(self.waiting)
        self.waiting.clear()
        self.skipped += skipped
        return skipped

    def lose_variables(self) -> None:
        self.lost += self._finished
        self._finished = []

    def queue_again(self) -> None:
        self.waiting += self.lost + self.skipped
        self.decline()

    def decline(self) -> None:
        self.lost, self.skipped = [], []
