"""`Pattern`, the immutable value at the heart of Lifefield, and `Run`, which steps one."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, replace
from operator import index
from time import perf_counter
from typing import Any, Literal, overload

import numpy as np
from numpy.typing import ArrayLike, NDArray

from lifefield.arguments import box_of, check_states, rule_of, whole_generations, whole_numbers
from lifefield.engine.memory.store import STORE
from lifefield.engine.steppers.choice import Engine, short_way, stepper_for
from lifefield.engine.tree import edits
from lifefield.engine.tree.cells import Cells, cells_of, tree_of_array, tree_of_cells
from lifefield.engine.tree.raster import draw
from lifefield.engine.tree.tree import Bounds, Tree, area_of
from lifefield.errors import LifeError
from lifefield.limits import ARRAY_CELLS
from lifefield.rules.moore import LIFE
from lifefield.rules.rule import Rule
from lifefield.work import Work

__all__ = ["Bounds", "Pattern", "Run"]

BUDGET = 60_000
"""The budget of one call into a stepper: two or three milliseconds."""


@dataclass(frozen=True, repr=False)
class Pattern:
    """Cells in a universe, under a rule. x grows to the right and y downwards.

    Edits and steps give new patterns, which share all that did not change. Two patterns are equal
    if their cells, positions and rules are. `Pattern()` is empty.
    """

    tree: Tree = field(default_factory=Tree.empty)
    rule: Rule = LIFE
    generation: int = field(default=0, compare=False)
    name: str = field(default="", compare=False)
    author: str = field(default="", compare=False)
    comments: tuple[str, ...] = field(default=(), compare=False)

    __iter__ = None
    """`p[x, y]` does not make a pattern a sequence. Its cells are in `cells()`."""

    def __post_init__(self) -> None:
        if not isinstance(self.tree, Tree):
            raise TypeError("make a pattern with loads, Pattern.from_array or Pattern.from_cells")
        if index(self.generation) < 0:
            raise LifeError("A generation cannot be negative.")
        lines = self.comments.splitlines() if isinstance(self.comments, str) else self.comments
        vars(self).update(
            rule=rule_of(self.rule), generation=index(self.generation), comments=tuple(lines)
        )

    @staticmethod
    def from_cells(
        cells: Iterable[Sequence[int]] | NDArray[np.integer], rule: Rule | str = LIFE
    ) -> Pattern:
        """From rows of (x, y), or of (x, y, state)."""
        rule = rule_of(rule)
        rows = whole_numbers(cells if isinstance(cells, np.ndarray) else list(cells))
        if rows.size and (rows.ndim != 2 or rows.shape[1] not in (2, 3)):
            raise LifeError("Cells are rows of x and y, or of x, y and a state.")
        listed = np.ones((len(rows) if rows.size else 0, 3), np.int64)
        if rows.size:
            listed[:, : rows.shape[1]] = rows
        check_states(listed[:, 2], rule)
        return Pattern(tree_of_cells(listed), rule)

    @staticmethod
    def from_array(array: ArrayLike, rule: Rule | str = LIFE, x: int = 0, y: int = 0) -> Pattern:
        """From rows of states, the first of them at (x, y)."""
        rule, states = rule_of(rule), whole_numbers(array)
        if states.ndim != 2:
            raise LifeError("An array of cells has two dimensions: rows and columns.")
        check_states(states, rule)
        return Pattern(tree_of_array(states.astype(np.uint8, copy=False)), rule).shift(x, y)

    @staticmethod
    def filled(
        x: int, y: int, width: int, height: int, state: int = 1, rule: Rule | str = LIFE
    ) -> Pattern:
        """A solid rectangle, of any size."""
        rule, solid = rule_of(rule), Tree.rectangle(box_of(x, y, width, height))
        check_states(whole_numbers([state]), rule)
        return Pattern(solid if state == 1 else solid.recolour([0, state]), rule)

    @property
    def population(self) -> int:
        """The number of non-zero cells."""
        return self.tree.population

    @property
    def bounds(self) -> Bounds | None:
        """The smallest rectangle around the cells, or None if there are none."""
        return self.tree.bounds

    @property
    def top_state(self) -> int:
        return self.tree.top_state

    def __bool__(self) -> bool:
        return bool(self.tree)

    def __getitem__(self, cell: tuple[int, int]) -> int:
        """The state at (x, y)."""
        x, y = cell
        return self.tree.state_at(index(x), index(y))

    def cells(self) -> Cells:
        """A row (x, y, state) for each non-zero cell, in reading order."""
        return cells_of(self.tree)

    def to_array(self, bounds: tuple[int, int, int, int] | None = None) -> NDArray[np.uint8]:
        """The states in the rectangle (x, y, width, height), by default the pattern's own."""
        box = box_of(*((self.bounds or (0, 0, 0, 0)) if bounds is None else bounds))
        if max(box.width, 1) * max(box.height, 1) > ARRAY_CELLS:
            raise LifeError(
                "{width:,} × {height:,} cells are too many for an array; the limit is {limit:,}.",
                width=box.width,
                height=box.height,
                limit=ARRAY_CELLS,
            )
        return draw(self.tree, *box)

    def advance(self, generations: int = 1, engine: Engine = "auto") -> Pattern:
        """This pattern so many generations later. The result never depends on the engine."""
        generations = whole_generations(generations)
        leap = engine == "auto" and short_way(self.rule)
        if leap and (tree := leap(self.tree, generations)) is not None:
            return self._with(tree, generations)
        run = Run(self, engine)
        run.target += generations
        run.work()
        return run.pattern

    def shift(self, dx: int, dy: int) -> Pattern:
        return self._with(self.tree.shift(index(dx), index(dy)))

    def rotate(self, turns: int = 1) -> Pattern:
        """Turned clockwise by so many quarter turns, about the cell (0, 0)."""
        turns = index(turns) % 4
        return self._with(self.tree.turn(turns in (1, 3), turns in (1, 2), turns in (2, 3)))

    def flip(self, axis: Literal["x", "y"] = "x") -> Pattern:
        """With that coordinate negated: "x" exchanges left and right, "y" top and bottom."""
        if axis not in ("x", "y"):
            raise LifeError('A pattern is flipped in "x" or in "y", not {axis!r}.', axis=axis)
        return self._with(self.tree.turn(False, axis == "x", axis == "y"))

    def transpose(self) -> Pattern:
        """With x and y exchanged: flipped in the diagonal through (0, 0)."""
        return self._with(self.tree.turn(True, False, False))

    def centred(self) -> Pattern:
        """With the middle of its bounds at the origin, or as near as keeps its behaviour."""
        x, y, width, height = self.bounds or (0, 0, 0, 0)
        (across, down), dx, dy = self.rule.space_period, -x - width // 2, -y - height // 2
        return self.shift(dx - dx % across, dy - dy % down)

    def canonical(self) -> Pattern:
        """One pattern for all its places and all the orientations that its rule treats alike."""
        from lifefield.engine.tree.verbs import canonical

        return self._with(canonical(self.tree, self.rule.symmetries))

    def only(self, *states: int) -> Pattern:
        """Only the cells that are in one of these states."""
        return self._with(self.tree.only(set(map(index, states))))

    def components(self, distance: int = 1) -> list[Pattern]:
        """Its parts, in place. Cells at most `distance` apart, across and down, are of one part."""
        from lifefield.engine.tree.verbs import components

        return [self._with(part) for part in components(self.tree, index(distance))]

    @overload
    def find(self, shape: Pattern) -> list[tuple[int, int]]: ...

    @overload
    def find(
        self, shape: Pattern, any_orientation: Literal[True]
    ) -> list[tuple[int, int, Pattern]]: ...

    def find(self, shape: Pattern, any_orientation: bool = False) -> Sequence[object]:
        """Each (x, y) for which `shape.shift(x, y)` is here, with dead cells around it.

        In any orientation, each is (x, y, the shape as it is turned there).
        """
        from lifefield.engine.tree.matching import places_of
        from lifefield.engine.tree.verbs import distinct_turns, turned

        if not any_orientation:
            return [(x, y) for x, y, _ in cells_of(places_of(shape.tree, self.tree)).tolist()]
        turns = distinct_turns(shape.tree, self.rule.symmetries)
        looks = [shape._with(turned(shape.tree, each)) for each in turns]
        return [(x, y, look) for look in looks for x, y in self.find(look)]

    def replace(self, shape: Pattern, other: Pattern, any_orientation: bool = False) -> Pattern:
        """With `other` wherever `find` finds `shape`, moved and turned as that is."""
        from lifefield.engine.tree.verbs import replaced

        check_states(np.array([other.top_state]), self.rule)
        symmetries = self.rule.symmetries if any_orientation else []
        return self._with(replaced(self.tree, shape.tree, other.tree, symmetries))

    def crop(self, x: int, y: int, width: int, height: int) -> Pattern:
        """Only the cells inside the rectangle."""
        return self._with(self.tree.crop(box_of(x, y, width, height)))

    def erase(self, x: int, y: int, width: int, height: int) -> Pattern:
        """Only the cells outside the rectangle."""
        return self._with(self.tree.erase(box_of(x, y, width, height)))

    def with_rule(self, rule: Rule | str) -> Pattern:
        """Under another rule, without the cells that the rule or its grid cannot hold.

        A History rule's marked live cells stay alive.
        """
        rule, tree = rule_of(rule), self.tree
        if self.rule.states > rule.states and tree.top_state >= rule.states:
            live = self.rule.live_states
            tree = tree.recolour([s if s < rule.states else int(s in live) for s in range(256)])
        return replace(self, tree=tree.crop(area_of(rule.grid)), rule=rule)

    def __or__(self, other: Pattern) -> Pattern:
        """The cells of both. Where both have one, it takes the state of `other`."""
        return self._blend(edits.OVER, other)

    def __and__(self, other: Pattern) -> Pattern:
        return self._blend(edits.WITHIN, other)

    def __sub__(self, other: Pattern) -> Pattern:
        return self._blend(edits.WITHOUT, other)

    def __xor__(self, other: Pattern) -> Pattern:
        return self._blend(edits.EITHER, other)

    def __le__(self, other: Pattern) -> bool:
        """Whether `other` has all of these cells, in the same states."""
        if not isinstance(other, Pattern):
            return NotImplemented
        return other.tree.blend(edits.OVER, self.tree) == other.tree

    def __lt__(self, other: Pattern) -> bool:
        return self <= other and self.tree != other.tree

    def _blend(self, how: edits.Blend, other: Pattern) -> Pattern:
        if not isinstance(other, Pattern):
            raise TypeError(f"a pattern combines with a pattern, not with {type(other).__name__}")
        if how.second_alone and other.rule.states > self.rule.states:
            check_states(np.array([other.top_state]), self.rule)
        return self._with(self.tree.blend(how, other.tree))

    def _with(self, tree: Tree, later: int = 0) -> Pattern:
        """`replace` for the cells and the generation, without checking all the rest again."""
        pattern = object.__new__(type(self))
        vars(pattern).update(vars(self), tree=tree, generation=self.generation + later)
        return pattern

    def __reduce__(self) -> tuple[object, ...]:
        from lifefield.engine.tree.layers import to_layers

        about = self.rule.full_text, self.generation, self.name, self.author, self.comments
        return unpickle, (*to_layers(self.tree), *about)

    def _repr_html_(self) -> str | None:
        """What a notebook shows: the pattern playing."""
        from lifefield.export import for_a_notebook

        return for_a_notebook(self)

    def _repr_png_(self) -> bytes:
        """What a notebook shows otherwise."""
        from lifefield.export import render

        return render(self)

    def __repr__(self) -> str:
        name = f" {self.name!r}" if self.name else ""
        facts = f"{self.population:,} cells, {self.rule}, generation {self.generation:,}"
        return f"<Pattern{name}: {facts}>"


def placed_for(rule: Rule, pattern: Pattern) -> Pattern:
    """The pattern, moved to the middle of this rule's grid if that saves cells."""
    if not rule.grid.bounded:
        return pattern
    return max(pattern, pattern.centred(), key=lambda place: place.with_rule(rule).population)


class Run:
    """Steps a pattern towards `target`, a little at a time. To cancel a run, just drop it."""

    def __init__(self, pattern: Pattern, engine: Engine = "auto") -> None:
        self.target = self.generation = pattern.generation
        """Absolute generations: the one wanted, and the last one finished."""
        self._stepper = stepper_for(pattern.tree, pattern.rule, self.generation, engine)
        self._latest = pattern

    def work(self, seconds: float = float("inf")) -> bool:
        """Step for about this long. Gives whether the target has been reached."""
        whole_generations(max(self.target - self.generation, 0))
        deadline = perf_counter() + seconds
        while self.generation < self.target:
            with STORE:
                self.generation += self._stepper.advance(self.target - self.generation, BUDGET).done
            if perf_counter() >= deadline:
                break
        return self.generation >= self.target

    def reaching(self, target: int) -> Work[Pattern]:
        """The pattern at that generation. Even a short step yields once."""
        start, self.target = self.generation, target
        yield 0
        while not self.work(0):
            yield (self.generation - start) / (target - start)
        return self.pattern

    @property
    def pattern(self) -> Pattern:
        """The last finished generation."""
        if self._latest.generation != self.generation:
            tree = self._stepper.tree()
            self._latest = self._latest._with(tree, self.generation - self._latest.generation)
        return self._latest


def unpickle(leaves: NDArray[np.uint16], branches: list[NDArray[np.int32]], *about: Any) -> Pattern:
    """All of Lifefield that a pickled pattern names, so it must stay here and keep its meaning."""
    from lifefield.engine.tree.layers import Layers, from_layers

    return Pattern(from_layers(Layers(leaves, branches)), *about)
