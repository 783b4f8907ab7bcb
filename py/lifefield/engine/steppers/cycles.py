"""Skipping the cycles of a board that repeats, for the steppers that cannot jump."""

from lifefield.engine.steppers.stepper import Progress, Stepper
from lifefield.engine.tree.tree import Tree


class CycleSkipper:
    """Notices when a board repeats, and leaves out whole cycles from then on.

    It looks every `stride` generations, and compares with one earlier board, which it exchanges
    for the present one after twice as long each time (Brent's method).
    """

    def __init__(self, stepper: Stepper, stride: int) -> None:
        self.stepper, self.stride = stepper, stride
        self.landmark: Tree | None = None
        self.since_landmark, self.patience = 0, stride
        self.period = 0

    def tree(self) -> Tree:
        return self.stepper.tree()

    def advance(self, remaining: int, budget: int) -> Progress:
        if self.period:
            skipped = remaining - remaining % self.period
            return Progress(skipped, 0) if skipped else self.stepper.advance(remaining, budget)
        to_next_look = self.stride - self.since_landmark % self.stride
        done, spent = self.stepper.advance(min(remaining, to_next_look), budget)
        self.since_landmark += done
        if done == to_next_look:
            board = self.tree()
            if board == self.landmark:
                self.period = self.since_landmark
            elif self.since_landmark >= self.patience:
                self.landmark, self.since_landmark, self.patience = board, 0, 2 * self.patience
        return Progress(done, spent)
