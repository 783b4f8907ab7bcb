"""What all steppers have in common: a resumable run from tree to tree."""

from typing import NamedTuple, Protocol

from lifefield.engine.tree.tree import Tree


class Progress(NamedTuple):
    done: int
    """Generations finished. Negative if a lack of memory has undone some."""
    spent: int
    """Budget used, in units of about one tile stepped once."""


class Stepper(Protocol):
    def advance(self, remaining: int, budget: int) -> Progress:
        """Go at most `remaining` generations on, and stop when the budget is spent or sooner."""

    def tree(self) -> Tree:
        """The last finished generation."""
