"""What History, Super and Investigator share: a suffix adds states to a rule of two."""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import ClassVar

from lifefield.errors import LifeError
from lifefield.jit import V128
from lifefield.lazy import lazy_property
from lifefield.rules import counts, maps
from lifefield.rules.circuit import Circuit, LifeCircuit, Row, stages_for, union
from lifefield.rules.lattice import SQUARE, Point, Span, Symmetry, image, spans_of
from lifefield.rules.moore import LIFE, MooreRule, shape_around
from lifefield.rules.rule import Rule
from lifefield.rules.shapes import MOORE, bit_at, points_in


@dataclass(frozen=True)
class SuffixedCircuit(LifeCircuit):
    neighbours: int

    def beside(self, rows: Sequence[Row], bit: int) -> V128:
        """The cells with a neighbour that has that one of the `neighbour_bits`."""
        return union(rows[dy + 1][bit][dx + 1] for dx, dy in points_in(self.neighbours))


@dataclass(frozen=True, kw_only=True, repr=False)
class SuffixedRule(MooreRule):
    neighbours: int = MOORE
    """The cells that are beside a cell: those of the rule as it was spelled, heeded or not."""

    suffix: ClassVar[str]
    circuit: ClassVar[type[SuffixedCircuit]]
    fades = False

    def __post_init__(self) -> None:
        if self.strobes:
            raise LifeError(
                "With {suffix}, B0 needs cells to survive when all their neighbours are alive.",
                suffix=self.suffix,
            )

    @classmethod
    def read(cls, text: str, read_part: Callable[[str], Rule]) -> Rule | None:
        found = re.fullmatch(rf"(?i)(.+?)({cls.suffix})+", text)
        if not found or re.fullmatch(maps.MAP, text):
            return None
        rule = read_part(found[1])
        if type(rule) is not MooreRule or rule.states != 2 or found.start(2) > found.end(1):
            raise LifeError(
                "{suffix} can follow only a two-state rule on the 3×3 square.", suffix=cls.suffix
            )
        neighbours = maps.neighbours_of(found[1]) or counts.neighbours_of(found[1]) or MOORE
        return cls(table=rule.table, neighbours=neighbours)

    @lazy_property
    def stem(self) -> str:
        """The spelling before the suffix, in full."""
        in_counts = counts.spelling(self.table, 2, self.neighbours)
        return in_counts or maps.map_spelling(self.table, 2, self.neighbours)

    @property
    def spelling(self) -> str:
        return ("Life" if self.table == LIFE.table else self.stem) + self.suffix

    @property
    def shape(self) -> list[Point]:
        return shape_around(points_in(self.neighbours))

    @property
    def neighbourhood(self) -> list[Span]:
        return spans_of([at for at in SQUARE if at == (0, 0) or bit_at(at) & self.neighbours])

    def is_kept_by(self, symmetry: Symmetry) -> bool:
        turned = sum(bit_at(image(point, symmetry)) for point in points_in(self.neighbours))
        return turned == self.neighbours and super().is_kept_by(symmetry)

    @property
    def step(self) -> tuple[Circuit, ...]:
        return (self.circuit(self.states, stages_for(self.shown_tables[0]), self.neighbours),)
