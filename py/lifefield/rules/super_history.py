"""Super: History with more kinds of live cell, which hand their kind on, and with labels."""

from collections.abc import Sequence
from dataclasses import dataclass

from lifefield.jit import V128
from lifefield.rules.circuit import Planes, Row, among, changed, select, union
from lifefield.rules.colours import Palette, Theme, faded, hue
from lifefield.rules.history import HistoryRule
from lifefield.rules.suffixed import SuffixedCircuit

STATES = {
    "marked, live, no trail": (310, 1),
    "marked, dead, no trail": (310, 0.4),
    "live 2": (20, 1),
    "once live 2": (20, 0.35),
    "live 3": (190, 1),
    "once live 3": (190, 0.35),
    "no trail 1": (265, 1),
    "vanishing label": (50, 0.5),
    "no trail 2": (90, 1),
    "removable label": (90, 0.5),
    "no trail 3": (220, 1),
    "cycling label 1": (130, 0.5),
    "no trail 4": (345, 1),
    "cycling label 2": (165, 0.5),
    "no trail 5": (60, 1),
    "cycling label 3": (240, 0.5),
    "no trail 6": (165, 1),
    "hidden label": (265, 0.15),
    "no trail 7": (290, 1),
}
"""The names of states 7 to 25, each with its hue and strength."""

TOLD_APART = [(6,), (1, 5), (3,), (7,), (9, 11), (14,), (18,), (20,), (22,)]
"""The groups of states that a cell may ask about, whether any neighbour is in one."""

NO_TRAIL = range(13, 32)
"""Up to 31, though the states end at 25, since whole powers of two are the quickest to test."""


class SuperCircuit(SuffixedCircuit):
    def neighbour_bits(self, cell: Planes) -> list[V128]:
        """Whether it is alive, and the `TOLD_APART`. Then the upper four bits of a live state from
        9 on, and their opposites: neighbours are of one such state if they show no bit both ways.
        """
        heir = cell[0] & (cell[3] | cell[4])
        return [
            cell[0],
            *(among(cell, *group) for group in TOLD_APART),
            *(heir & plane for plane in cell[1:]),
            *(heir.without(plane) for plane in cell[1:]),
        ]

    def next_planes(self, cell: Planes, rows: Sequence[Row], parity: int) -> Planes:
        beside = [self.beside(rows, bit) for bit in range(len(rows[0]))]
        by_live, by_wall, by_1_or_5, by_3, by_7, by_9_or_11, by_14, by_18, by_20, by_22 = beside[
            :10
        ]
        ones, zeros = beside[10:14], beside[14:]

        agreed = (ones[0] | zeros[0]).without(union(map(V128.__and__, ones, zeros)))
        inherits = agreed.without(by_1_or_5 | select(by_9_or_11, by_3, by_7))
        newborn = changed(
            [V128(-1), *(bit & inherits for bit in ones)],
            (~(inherits | by_1_or_5 | by_3 | by_9_or_11), 13),
            (among(cell, 4), 3),
            (among(cell, 8), 7),
        )
        thrives = self.thrives(rows)
        born, dies = (
            thrives.without(cell[0] | among(cell, 6)),
            cell[0].without(thrives.without(by_wall)),
        )
        unborn = changed(
            cell,
            (dies & among(cell, 1), 2),
            (dies & among(cell, 3, 5), 4),
            (dies & among(cell, 7), 8),
            (dies & among(cell, 9), 10),
            (dies & among(cell, 11), 12),
            (dies & among(cell, *NO_TRAIL) | among(cell, 14), 0),
            (among(cell, 16) & (by_live | by_14), 14),
            (among(cell, 24) & (by_live | by_14 | by_18) | among(cell, 20) & by_18, 18),
            (among(cell, 18) & by_22, 22),
            (among(cell, 22) & by_20, 20),
        )
        planes = [select(born, new, old) for new, old in zip(newborn, unborn, strict=True)]
        return changed(planes, (by_wall & among(cell, 7, 8, *NO_TRAIL), 0))


@dataclass(frozen=True, kw_only=True, repr=False)
class SuperRule(HistoryRule):
    states: int = 26

    suffix = "Super"
    circuit = SuperCircuit
    live_states = tuple(range(1, 26, 2))
    overruling_states = (6,)
    state_names = (*HistoryRule.state_names, *STATES)

    def colours(self, theme: Theme) -> Palette:
        more = (faded(hue(theme, angle), strength) for angle, strength in STATES.values())
        return [*super().colours(theme), *more]
