"""What every rule can say about itself. Each family answers in its own module."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Callable, Hashable
from dataclasses import dataclass, replace
from importlib import import_module
from typing import TYPE_CHECKING, ClassVar, NamedTuple

from lifefield.errors import LifeError
from lifefield.lazy import lazy_property
from lifefield.rules.colours import CLEAR, Palette, Theme, along
from lifefield.rules.grid import UNBOUNDED, Grid
from lifefield.rules.lattice import Lattice, Span, Symmetry, symmetries_of

MOST_STATES = 256

Counts = tuple[tuple[int, int], ...]
"""Neighbour counts, as sorted inclusive ranges that do not touch."""


class NeighbourCounts(NamedTuple):
    """The counts with which a cell lives next: in some arrangement at least, and in only some."""

    counts: Counts
    arranged: frozenset[int] = frozenset()


class RuleSummary(NamedTuple):
    """A rule as births and survivals, as they show in one generation."""

    neighbours: list[Span]
    """The cells that count, which the cell itself never does."""
    birth: NeighbourCounts
    survival: NeighbourCounts
    table: tuple[bool, ...] = ()
    """The outcome of each 3×3 square, where counts may not tell all. See `MooreRule.table`."""


@dataclass(frozen=True, kw_only=True, repr=False)
class Rule(ABC):
    """How cells change, and the grid they live on. Equal rules behave alike."""

    states: int = 2
    grid: Grid = UNBOUNDED

    def __post_init__(self) -> None:
        if not 2 <= self.states <= MOST_STATES:
            raise LifeError("A rule has from 2 to {limit} states.", limit=MOST_STATES)

    # Spelling

    @staticmethod
    @abstractmethod
    def read(text: str, read_part: Callable[[str], Rule]) -> Rule | None:
        """The rule that `text` spells, without blanks or grid. None if it is another family's.

        `read_part` reads any rule, for a family whose spelling holds another.
        """

    @property
    @abstractmethod
    def spelling(self) -> str:
        """Without the grid. It is the one that Golly accepts, wherever it knows the rule."""

    def __str__(self) -> str:
        """The one canonical spelling, which `parse_rule` reads back."""
        return f"{self.spelling}{self.grid}"

    def __repr__(self) -> str:
        return f"<Rule {self}>"

    # Space

    radius = 1
    """How far a cell sees, across and down."""

    space_period = (1, 1)
    """A pattern that is moved by multiples of these behaves as it did."""

    @property
    @abstractmethod
    def neighbourhood(self) -> list[Span]:
        """The cells that bear on a cell, itself included, in reading order."""

    @property
    def lattice(self) -> Lattice:
        return "square"

    @lazy_property
    def symmetries(self) -> list[Symmetry]:
        """The turns and reflections under which the rule behaves the same."""
        return list(filter(self.is_kept_by, symmetries_of(self.lattice)))

    @abstractmethod
    def is_kept_by(self, symmetry: Symmetry) -> bool: ...

    def on_grid(self, grid: Grid) -> Rule:
        """The same rule on another grid, if it can run there."""
        return replace(self, grid=grid)

    @property
    def needs_edges(self) -> bool:
        """Whether it would fill the endless plane at once, and so runs on bounded grids only."""
        return False

    # Time

    @property
    @abstractmethod
    def step(self) -> Hashable:
        """A description of one generation, by whose kind the engine chooses a stepper."""

    @abstractmethod
    def summary(self, generation: int) -> RuleSummary: ...

    @property
    def time_period(self) -> int:
        """Generations that are a multiple of this apart are stepped alike."""
        return 1

    def phase(self, generation: int, x: int = 0, y: int = 0) -> tuple[int, int, int]:
        """Equal at the times and places at which the same cells have the same future."""
        across, down = self.space_period
        return generation % self.time_period, x % across, y % down

    @property
    def strobes(self) -> bool:
        """Whether empty space is born and then dies, so that the background flashes."""
        return False

    @property
    def inverted(self) -> bool:
        """Whether some generations are held as negatives, to keep the background dead."""
        return False

    # States. By default, a cell that fails to survive fades through 2, 3, ... back to 0.

    live_states: ClassVar[tuple[int, ...]] = (1,)
    """Those that a cell's neighbours count."""

    wall: ClassVar[int | None] = None
    """The state that never changes, and kills the live cells beside it."""

    @property
    def fades(self) -> bool:
        return self.states > 2

    @property
    def unmarked(self) -> Rule:
        """The rule without those of its states that only keep a record."""
        return self

    @property
    def state_names(self) -> tuple[str, ...]:
        return "dead", "live", *(f"fading {age}" for age in range(1, self.states - 1))

    def colours(self, theme: Theme) -> Palette:
        """One for each state."""
        fading = self.states - 2
        ages = (age / max(1, fading - 1) for age in range(fading))
        return [CLEAR, theme.live, *(along(theme.fading, age) for age in ages)]


if not TYPE_CHECKING:  # Type checkers would take any misspelling for a name.

    def __getattr__(name: str) -> object:
        """Pickles from the first release look for their rule's class in this module."""
        if name not in ("NearRule", "RangeRule"):
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        return getattr(import_module("lifefield.rules.released"), name)
