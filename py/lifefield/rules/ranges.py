"""Rules with a radius: Larger than Life, R5,C0,M1,S34..58,B34..45,NM, and HROT, R2,C2,S5-9,B7."""

import re
from collections.abc import Callable
from dataclasses import dataclass, replace
from math import isqrt
from typing import Literal

from lifefield.errors import LifeError
from lifefield.lazy import lazy_property
from lifefield.rules import shapes
from lifefield.rules.grid import Grid
from lifefield.rules.lattice import Span, Symmetry
from lifefield.rules.moore import MooreRule
from lifefield.rules.rule import Counts, NeighbourCounts, Rule, RuleSummary
from lifefield.rules.steps import RangeCount

Shape = Literal["square", "diamond", "circle"]

SHAPES: dict[str, Shape] = {"M": "square", "N": "diamond", "C": "circle"}
LETTERS = {shape: letter for letter, shape in SHAPES.items()}
LARGEST_RADIUS = 500

OPENING = r"(?i)r[0-9]+(,|$)|[0-9]+,[0-9]+,"
"""How such a rule begins."""

NUMBER = "[0-9]{1,9}"
SPAN = rf"{NUMBER}(?:(?:-|\.\.){NUMBER})?"
SPANS = rf"(?:{SPAN}(?:,{SPAN})*)?"
FORM = (
    rf"R(?P<radius>{NUMBER})(?:,C(?P<states>{NUMBER}))?(?:,M(?P<middle>[01]))?"
    rf",S(?P<survivals>{SPANS}),B(?P<births>{SPANS})(?:,N(?P<shape>.+))?"
)


@dataclass(frozen=True, kw_only=True, repr=False)
class RangeRule(Rule):
    """A rule that counts the live cells within a radius. Under B0 it is not inverted."""

    radius: int
    shape: Shape
    births: Counts
    survivals: Counts
    """The cell itself is never counted, however the rule was spelled."""

    @staticmethod
    def read(text: str, read_part: Callable[[str], Rule]) -> Rule | None:
        return parse(text) if re.match(OPENING, text) else None

    @lazy_property
    def spelling(self) -> str:
        return spelling_of(self)

    @lazy_property
    def neighbourhood(self) -> list[Span]:
        reaches = {
            y: half_row(self.shape, self.radius, y) for y in range(-self.radius, self.radius + 1)
        }
        return [(y, -reach, reach) for y, reach in reaches.items()]

    def is_kept_by(self, symmetry: Symmetry) -> bool:
        return True

    def on_grid(self, grid: Grid) -> Rule:
        """The grid grows to twice the radius, as it does in Golly."""
        if grid.topology not in ("plane", "torus") or grid.shift_x or grid.shift_y:
            raise LifeError("A rule with a range runs on a plane or a torus only, without a shift.")
        if grid.bounded:
            least = 2 * self.radius
            grid = replace(grid, width=max(grid.width, least), height=max(grid.height, least))
        elif self.needs_edges:
            raise LifeError("A rule with a range and B0 needs a bounded grid, such as :T200,200.")
        if self.radius > 1 or self.needs_edges:
            return replace(self, grid=grid)
        return MooreRule(table=moore_table(self), states=self.states, grid=grid)

    @property
    def needs_edges(self) -> bool:
        return any(low == 0 for low, _ in self.births)

    @lazy_property
    def strobes(self) -> bool:
        everyone = neighbour_count(self.radius, self.shape)
        return self.needs_edges and all(high < everyone for _, high in self.survivals)

    @lazy_property
    def step(self) -> tuple[RangeCount, ...]:
        runs = tuple((*span, 1) for span in self.neighbourhood)
        with_itself = tuple((low + 1, high + 1) for low, high in self.survivals)
        return (RangeCount(runs, self.births, with_itself, self.states),)

    def summary(self, generation: int) -> RuleSummary:
        others = [span for span in self.neighbourhood if span[0]]
        spans = [*others, (0, -self.radius, -1), (0, 1, self.radius)]
        return RuleSummary(spans, NeighbourCounts(self.births), NeighbourCounts(self.survivals))


def parse(text: str) -> RangeRule:
    text = text.upper()
    if re.fullmatch(rf"{NUMBER}(,{NUMBER}){{4}}", text):
        text = "R{0},C0,M1,S{3}..{4},B{1}..{2},NM".format(*text.split(","))
    found = re.fullmatch(FORM, text)
    if not found:
        raise LifeError(
            "A rule with a range is spelled like R5,C0,M1,S34..58,B34..45,NM "
            "or like R2,C2,S4,6-9,B7-8."
        )
    radius, middle, letter = int(found["radius"]), int(found["middle"] or 0), found["shape"] or "M"
    if not 1 <= radius <= LARGEST_RADIUS:
        raise LifeError("The range R is from 1 to {limit}.", limit=LARGEST_RADIUS)
    if letter not in SHAPES:
        raise LifeError(
            "The neighbourhood N{letter} is not supported yet. "
            "Use NM (square), NN (diamond) or NC (circle).",
            letter=letter[0] if letter[0] in "W@" else letter[:20],
        )
    most = neighbour_count(radius, SHAPES[letter])
    return RangeRule(
        radius=radius,
        shape=SHAPES[letter],
        states=max(int(found["states"] or 0), 2),
        births=counts_within(ranges_in(found["births"], most + middle), 0, most),
        survivals=counts_within(ranges_in(found["survivals"], most + middle), middle, most),
    )


def half_row(shape: Shape, radius: int, y: int) -> int:
    """How far the neighbourhood reaches sideways, y rows from its middle."""
    circle = isqrt(radius * radius + radius - y * y)
    return {"square": radius, "diamond": radius - abs(y), "circle": circle}[shape]


def neighbour_count(radius: int, shape: Shape) -> int:
    return sum(2 * half_row(shape, radius, y) + 1 for y in range(-radius, radius + 1)) - 1


def ranges_in(text: str, most: int) -> list[tuple[int, int]]:
    spans = []
    for span in filter(None, text.split(",")):
        ends = re.findall("[0-9]+", span)
        low, high = int(ends[0]), int(ends[-1])
        if low > high:
            raise LifeError("The counts {span} run backwards.", span=span)
        if high > most:
            raise LifeError(
                "This neighbourhood holds {most} cells, so it cannot count {count}.",
                most=most,
                count=high,
            )
        spans.append((low, high))
    return spans


def counts_within(spans: list[tuple[int, int]], middle: int, most: int) -> Counts:
    """The spans less the cell itself, cut to what can occur, and merged where they touch."""
    merged: list[tuple[int, int]] = []
    for low, high in sorted((max(a - middle, 0), min(b - middle, most)) for a, b in spans):
        if merged and low <= merged[-1][1] + 1:
            merged[-1] = merged[-1][0], max(merged[-1][1], high)
        elif low <= high:
            merged.append((low, high))
    return tuple(merged)


def moore_table(rule: RangeRule) -> int:
    """The table of a rule of radius 1, which is Life-like and runs faster as such."""
    neighbours = shapes.VON_NEUMANN if rule.shape == "diamond" else shapes.MOORE
    births, survivals = (
        sum(shapes.with_count(n, neighbours) for low, high in counts for n in range(low, high + 1))
        for counts in (rule.births, rule.survivals)
    )
    return shapes.table_of(births, survivals)


def spelling_of(rule: RangeRule) -> str:
    """Larger than Life's spelling, which every Golly reads, unless the counts have gaps."""
    letter = LETTERS[rule.shape]
    if len(rule.births) > 1 or len(rule.survivals) > 1:
        survivals, births = (
            ",".join(f"{low}-{high}" if high > low else str(low) for low, high in counts)
            for counts in (rule.survivals, rule.births)
        )
        shape = "" if letter == "M" else f",N{letter}"
        return f"R{rule.radius},C{rule.states},S{survivals},B{births}{shape}"
    # This spelling has no empty span. Under M1, counts that cannot occur stand in for one.
    too_many = neighbour_count(rule.radius, rule.shape) + 1
    b_low, b_high = rule.births[0] if rule.births else (too_many, too_many)
    if b_low < b_high == too_many - 1:
        b_high = too_many  # Open-ended spans are customarily written up to the whole neighbourhood.
    s_low, s_high = rule.survivals[0] if rule.survivals else (-1, -1)
    states = rule.states if rule.states > 2 else 0
    return f"R{rule.radius},C{states},M1,S{s_low + 1}..{s_high + 1},B{b_low}..{b_high},N{letter}"
