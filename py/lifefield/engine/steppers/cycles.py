"""Skipping the cycles of a board that repeats, for the steppers that cannot jump."""

from collections.abc import Callable
from itertools import product

from lifefield.engine.steppers.stepper import Progress, Stepper
from lifefield.engine.tree.edits import OVER
from lifefield.engine.tree.tree import Tree, area_of
from lifefield.rules.grid import Grid
from lifefield.rules.rule import Rule


class CycleSkipper:
    """Notices when a board repeats, in place or moved, and leaves out whole cycles from then on.

    It looks every `stride` generations, and compares with one earlier board, which it exchanges
    for the present one after twice as long each time (Brent's method).
    """

    def __init__(
        self,
        start: Callable[[Tree, int], Stepper],
        tree: Tree,
        rule: Rule,
        generation: int,
        stride: int,
    ) -> None:
        """`start` makes a stepper for a tree at a generation."""
        self.start, self.rule, self.generation, self.stride = start, rule, generation, stride
        self.stepper = start(tree, generation)
        self.landmark: Tree | None = None
        self.since_landmark, self.patience = 0, stride
        self.period, self.move = 0, (0, 0)

    def tree(self) -> Tree:
        return self.stepper.tree()

    def advance(self, remaining: int, budget: int) -> Progress:
        if not self.period:
            progress = self.search(remaining, budget)
        elif remaining < self.period:
            progress = self.stepper.advance(remaining, budget)
        else:
            progress = self.skip(remaining // self.period)
        self.generation += progress.done
        return progress

    def search(self, remaining: int, budget: int) -> Progress:
        to_next_look = self.stride - self.since_landmark % self.stride
        done, spent = self.stepper.advance(min(remaining, to_next_look), budget)
        self.since_landmark += done
        if done == to_next_look:
            board = self.tree()
            if self.landmark is not None and (
                move := move_between(self.landmark, board, self.rule)
            ):
                self.period, self.move = self.since_landmark, move
            elif self.since_landmark >= self.patience:
                self.landmark, self.since_landmark, self.patience = board, 0, 2 * self.patience
        return Progress(done, spent)

    def skip(self, cycles: int) -> Progress:
        dx, dy = self.move
        if dx or dy:
            board = moved_around(self.tree(), cycles * dx, cycles * dy, self.rule.grid)
            self.stepper = self.start(board, self.generation)
        return Progress(cycles * self.period, 0)


def move_between(earlier: Tree, later: Tree, rule: Rule) -> tuple[int, int] | None:
    """The move that makes one board of the other, if the rule and its grid are blind to it."""
    if earlier == later:
        return 0, 0
    if earlier.population != later.population or not (earlier.bounds and later.bounds):
        return None
    dx, dy = later.bounds.x - earlier.bounds.x, later.bounds.y - earlier.bounds.y
    grid = rule.grid
    if grid.topology != "torus" and ((dx and grid.width) or (dy and grid.height)):
        return None
    is_blind = rule.phase(0, dx, dy) == rule.phase(0, grid.width, grid.height) == rule.phase(0)
    return (dx, dy) if is_blind and earlier.shift(dx, dy) == later else None


def moved_around(board: Tree, dx: int, dy: int, grid: Grid) -> Tree:
    """Moved any distance, with what leaves a torus coming back on its other side."""
    if grid.topology != "torus":
        return board.shift(dx, dy)
    across = dx // grid.width if grid.width else 0
    down = (dy + across * grid.shift_y) // grid.height if grid.height else 0
    if grid.shift_x:
        across = (dx + down * grid.shift_x) // grid.width
    moved = Tree.empty()
    for x, y in product(range(across - 1, across + 3), range(down - 1, down + 3)):
        copy = board.shift(
            dx - x * grid.width + y * grid.shift_x, dy - y * grid.height + x * grid.shift_y
        )
        moved = moved.blend(OVER, copy.crop(area_of(grid)))
    return moved
