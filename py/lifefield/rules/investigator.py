"""Investigator: a two-state rule among fixed cells that kill, feed or catalyse."""

from collections.abc import Sequence
from dataclasses import dataclass

from lifefield.jit import V128
from lifefield.rules.circuit import Planes, Row, among, changed, select, wired
from lifefield.rules.colours import CLEAR, Palette, Theme, faded, hue
from lifefield.rules.suffixed import SuffixedCircuit, SuffixedRule

ON, OFF = 1, 0.4
STATES = {
    "killer, on": (0, ON),
    "killer, off": (0, OFF),
    "eternal, on": (215, ON),
    "eternal, off": (215, OFF),
    "blinking killer, on": (25, ON),
    "blinking killer, off": (25, OFF),
    "egg, on": (130, ON),
    "egg, off": (130, OFF),
    "blinker, on": (185, ON),
    "blinker, off": (185, OFF),
    "blinking egg, on": (80, ON),
    "blinking egg, off": (80, OFF),
    "inverter": (300, ON),
    "catalyst": (50, ON),
    "killing catalyst": (335, ON),
    "on for births": (250, ON),
    "off for births": (250, OFF),
    "blinking, on for births": (275, ON),
    "blinking, off for births": (275, OFF),
}
"""The names of states 2 to 20, each with its hue and strength."""

ALWAYS_COUNTED = (1, 2, 4, 6, 8, 10, 12, 15, 16)
KILLING, FERTILE, CATALYSTS = (2, 3, 6, 7, 14, 16), (8, 9, 12, 13, 14), (15, 16)
GROUPS = [(*ALWAYS_COUNTED, 18, 20), (*ALWAYS_COUNTED, 17, 19), KILLING, FERTILE, CATALYSTS, (1,)]
"""The first count as live for a survival, and the second for a birth."""


class InvestigatorCircuit(SuffixedCircuit):
    def neighbour_bits(self, cell: Planes) -> list[V128]:
        return [among(cell, *group) for group in GROUPS]

    def row(self, strips: Sequence[Sequence[V128]]) -> Row:
        counted = [wired(self.gates.along_row, strip) for strip in strips[:2]]
        return [*counted, *map(list, strips[2:])]

    def next_planes(self, cell: Planes, rows: Sequence[Row], parity: int) -> Planes:
        by_killer, by_egg, by_catalyst, by_live = (self.beside(rows, bit) for bit in range(2, 6))
        survives = self.thrives(rows, 0).without(by_killer)
        born = self.thrives(rows, 1).without(by_catalyst.without(by_live)) | by_egg
        blinked = cell[0] ^ among(cell, 6, 7, 10, 11, 12, 13)
        lowest = select(among(cell, 0, 1), select(cell[0], survives, born), blinked)
        return changed([lowest, *cell[1:]], (among(cell, 19), 20), (among(cell, 20), 19))


@dataclass(frozen=True, kw_only=True, repr=False)
class InvestigatorRule(SuffixedRule):
    states: int = 21

    suffix = "Investigator"
    circuit = InvestigatorCircuit
    overruling_states = tuple(range(2, 21))
    state_names = ("dead", "live", *STATES)

    def colours(self, theme: Theme) -> Palette:
        more = (faded(hue(theme, angle), strength) for angle, strength in STATES.values())
        return [CLEAR, theme.live, *more]
