"""History: a two-state rule on the 3×3 square, with five more states that record where it lived."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import ClassVar

from lifefield.jit import V128
from lifefield.lazy import lazy_property
from lifefield.rules.circuit import Planes, Row
from lifefield.rules.colours import CLEAR, DARK, LIGHT, Palette, Theme
from lifefield.rules.moore import MooreRule
from lifefield.rules.rule import Rule
from lifefield.rules.suffixed import SuffixedCircuit, SuffixedRule

MARKS = {
    "once live": {LIGHT: (88, 140, 220, 80), DARK: (70, 120, 220, 110)},
    "marked, live": {LIGHT: (8, 140, 90, 255), DARK: (90, 220, 140, 255)},
    "marked, dead": {LIGHT: (224, 70, 70, 130), DARK: (240, 84, 84, 140)},
    "start, live": {LIGHT: (200, 134, 0, 255), DARK: (250, 204, 70, 255)},
    "wall": {LIGHT: (138, 144, 152, 255), DARK: (108, 116, 126, 255)},
}
"""The names and colours of states 2 to 6."""


class HistoryCircuit(SuffixedCircuit):
    def neighbour_bits(self, cell: Planes) -> list[V128]:
        """Whether it is alive, and whether it is a wall."""
        return [cell[0], cell[1] & cell[2]]

    def next_planes(self, cell: Planes, rows: Sequence[Row], parity: int) -> Planes:
        """1 dies into 2; the marked 3 and 5 die into 4, which is born as 3; 6 is a wall."""
        one, two, four = cell
        wall = two & four
        marked = four.without(two) | (one & two)
        lives = self.thrives(rows).without(wall | (one & self.beside(rows, 1)))
        return [
            lives,
            (lives & ((one & two) | four.without(one))) | (one | two).without(lives | marked),
            (lives & one & four) | (marked | wall).without(lives),
        ]


@dataclass(frozen=True, kw_only=True, repr=False)
class HistoryRule(SuffixedRule):
    states: int = 7

    suffix = "History"
    circuit: ClassVar[type[SuffixedCircuit]] = HistoryCircuit
    live_states: ClassVar[tuple[int, ...]] = (1, 3, 5)
    wall = 6
    state_names = ("never live", "live", *MARKS)

    @lazy_property
    def unmarked(self) -> Rule:
        return MooreRule(table=self.table, grid=self.grid)

    def colours(self, theme: Theme) -> Palette:
        return [CLEAR, theme.live, *(colours[theme] for colours in MARKS.values())]
