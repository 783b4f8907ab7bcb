"""The shape of the universe: endless, or a rectangle whose edges are dead or joined."""

import re
from dataclasses import dataclass
from typing import Literal

from lifefield.errors import LifeError

Topology = Literal["plane", "torus", "klein", "cross", "sphere"]

TOPOLOGIES: dict[str, Topology] = {
    "P": "plane",
    "T": "torus",
    "K": "klein",
    "C": "cross",
    "S": "sphere",
}
LONGEST_SIDE = 2_000_000_000
"""Golly's limit, so that it opens whatever we save."""

SIDE = r"([0-9]{1,30})(\*?)([+-][0-9]{1,30})?"
SUFFIX = rf":?([PTKCS]){SIDE}(?:[,X×]{SIDE})?"


@dataclass(frozen=True)
class Grid:
    """A universe as Golly's suffixes describe it. A side of 0 is endless."""

    topology: Topology = "plane"
    width: int = 0
    height: int = 0
    shift_x: int = 0
    """How far a cell slides sideways when it crosses the top or bottom edge."""
    shift_y: int = 0
    twisted: Literal["x", "y"] = "y"
    """The coordinate that a Klein bottle reverses: "x" is `:K30*,20`, "y" is `:K30,20*`."""

    @property
    def bounded(self) -> bool:
        return bool(self.width or self.height)

    @property
    def is_plain(self) -> bool:
        """Whether it is a plane, or a torus without a shift."""
        return self.topology in ("plane", "torus") and not (self.shift_x or self.shift_y)

    @property
    def left(self) -> int:
        return -(self.width // 2)

    @property
    def top(self) -> int:
        return -(self.height // 2)

    def __str__(self) -> str:
        """The suffix that follows a rule, colon included. The endless plane has none."""
        if not self.bounded:
            return ""
        if self.topology == "sphere":
            return f":S{self.width}"
        twist = self.twisted if self.topology == "klein" else None
        across = side_spelling(self.width, twist == "x", self.shift_x)
        down = side_spelling(self.height, twist == "y", self.shift_y)
        return f":{self.topology[0].upper()}{across},{down}"

    def seen_at(self, x: int, y: int) -> tuple[int, int] | None:
        """The cell that its neighbours see at (x, y), which is at most one step over an edge.

        None stands for the dead outside of a plane.
        """
        width, height = self.width, self.height
        u, v = x - self.left, y - self.top
        over_x = u // width if width else 0
        over_y = v // height if height else 0
        if not (over_x or over_y):
            return x, y
        match self.topology:
            case "plane":
                return None
            case "torus":
                u, v = u + over_y * self.shift_x, v + over_x * self.shift_y
            case "klein" if self.twisted == "x":
                u = width - 1 - self.shift_x - u if over_y else u
            case "klein":
                v = height - 1 - self.shift_y - v if over_x else v
            case _ if over_x and over_y:
                u, v = u - over_x, v - over_y
            case "cross":
                u, v = (u, height - 1 - v) if over_x else (width - 1 - u, v)
            case "sphere":
                u, v = v - over_y, u - over_x
        return self.left + (u % width if width else u), self.top + (v % height if height else v)


UNBOUNDED = Grid()


def side_spelling(length: int, twisted: bool, shift: int) -> str:
    return f"{length}{'*' if twisted else ''}{f'{shift:+}' if shift else ''}"


def parse_grid(suffix: str) -> Grid:
    """The grid that a suffix such as `:T30+5,20` names. Grids that behave alike are equal."""
    found = re.fullmatch(SUFFIX, suffix.upper())
    if not found:
        raise LifeError(
            "A grid is P (plane), T (torus), K (Klein bottle), C (cross-surface) or S (sphere) "
            "and a size, as in :T30,20."
        )
    topology = TOPOLOGIES[found[1]]
    width, height = int(found[2]), int(found[5] or found[2])
    shift_x, shift_y = int(found[4] or 0), int(found[7] or 0)
    twist_x, twist_y = bool(found[3]), bool(found[6])
    check_size(topology, width, height)
    if topology == "klein":
        return klein_bottle(width, height, shift_x, shift_y, twist_x, twist_y)
    if twist_x or twist_y:
        raise LifeError("Only a Klein bottle takes a *, as in :K30*,20.")
    if shift_x or shift_y:
        if topology != "torus":
            raise LifeError("Only a torus or a Klein bottle takes a shift.")
        return shifted_torus(width, height, shift_x, shift_y)
    return Grid(topology, width, height) if width or height else UNBOUNDED


def check_size(topology: Topology, width: int, height: int) -> None:
    if max(width, height) > LONGEST_SIDE:
        raise LifeError("A side of a grid is at most {limit:,} cells long.", limit=LONGEST_SIDE)
    if not (width and height) and topology not in ("plane", "torus"):
        raise LifeError("Only a plane or a torus can have an endless side (size 0).")
    if topology == "sphere" and width != height:
        raise LifeError("A sphere is square and takes one size, as in :S30.")


def shifted_torus(width: int, height: int, shift_x: int, shift_y: int) -> Grid:
    if shift_x and shift_y:
        raise LifeError("A torus can be shifted along one pair of edges, not both.")
    if not (width and height):
        raise LifeError("A torus with an endless side cannot be shifted.")
    return Grid("torus", width, height, least_shift(shift_x, width), least_shift(shift_y, height))


def least_shift(shift: int, side: int) -> int:
    """The shift nearest to zero that has the same effect."""
    shift %= side
    return shift - side if shift > side // 2 else shift


def klein_bottle(
    width: int, height: int, shift_x: int, shift_y: int, twist_x: bool, twist_y: bool
) -> Grid:
    if twist_x and twist_y:
        raise LifeError("A Klein bottle has one twist (*). With two it is a cross-surface, :C.")
    if shift_y if twist_x else shift_x:
        raise LifeError("A Klein bottle takes a shift only on its twisted side, as in :K30*+1,20.")
    # As in Golly: any shift of an even side acts as 1, and an odd side takes none.
    side = width if twist_x else height
    shift = int((shift_x or shift_y) % side != 0 and side % 2 == 0)
    if twist_x:
        return Grid("klein", width, height, shift_x=shift, twisted="x")
    return Grid("klein", width, height, shift_y=shift)
