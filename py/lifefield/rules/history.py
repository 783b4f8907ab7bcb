"""History: a two-state rule on the 3×3 square, with five more states that record where it lived."""

import re
from collections.abc import Callable
from dataclasses import dataclass

from lifefield.errors import LifeError
from lifefield.lazy import lazy_property
from lifefield.rules import counts, maps
from lifefield.rules.circuit import Circuit, circuit_for
from lifefield.rules.colours import CLEAR, DARK, LIGHT, Palette, Theme
from lifefield.rules.lattice import SQUARE, Point
from lifefield.rules.moore import LIFE, MooreRule
from lifefield.rules.rule import Rule

MARKS = {
    "once live": {LIGHT: (88, 140, 220, 80), DARK: (70, 120, 220, 110)},
    "marked, live": {LIGHT: (8, 140, 90, 255), DARK: (90, 220, 140, 255)},
    "marked, dead": {LIGHT: (224, 70, 70, 130), DARK: (240, 84, 84, 140)},
    "start, live": {LIGHT: (200, 134, 0, 255), DARK: (250, 204, 70, 255)},
    "wall": {LIGHT: (138, 144, 152, 255), DARK: (108, 116, 126, 255)},
}
"""The names and colours of states 2 to 6."""


@dataclass(frozen=True, kw_only=True, repr=False)
class HistoryRule(MooreRule):
    states: int = 7

    live_states = (1, 3, 5)
    wall = 6
    fades = False
    state_names = ("never live", "live", *MARKS)

    @staticmethod
    def read(text: str, read_part: Callable[[str], Rule]) -> Rule | None:
        found = re.fullmatch(r"(?i)(.+?)(history)+", text)
        if not found or re.fullmatch(maps.MAP, text):
            return None
        rule = read_part(found[1])
        if not isinstance(rule, MooreRule) or rule.states != 2 or found.start(2) > found.end(1):
            raise LifeError("History can follow only a two-state rule without a range.")
        return HistoryRule(table=rule.table)

    @lazy_property
    def spelling(self) -> str:
        plain = counts.spelling(self.table, 2) or maps.map_spelling(self.table, 2)
        return "LifeHistory" if self.table == LIFE.table else f"{plain}History"

    @property
    def shape(self) -> list[Point]:
        """Walls kill from all around, unless the rule looks at fewer cells."""
        return super().shape if self.heeded else SQUARE

    @property
    def step(self) -> tuple[Circuit, ...]:
        return (circuit_for(self.table, self.states, True),)

    @lazy_property
    def unmarked(self) -> Rule:
        return MooreRule(table=self.table, grid=self.grid)

    def colours(self, theme: Theme) -> Palette:
        return [CLEAR, theme.live, *(colours[theme] for colours in MARKS.values())]
