"""Finding the places where a part does something with a passing spaceship.

1. The board is run until a spaceship comes by.
2. That ship alone is flown at the part alone, in each orientation, phase and lane. This is quick,
   and leaves the few *reactions* after which there is nothing but the part and spaceships.
3. Each reaction is tried on the real board, at one place after another along its lane, until a run
   proves it there. That is an *offer*.

Nothing here knows any part, ship or rule by name.
"""

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import reduce
from itertools import product
from math import hypot
from operator import or_
from typing import NamedTuple

from lifefield.analysis.cycles import Cycle
from lifefield.analysis.future import Future, advanced
from lifefield.building.objects import (
    Body,
    Cell,
    around,
    body_of,
    box_of,
    bridge,
    gridless,
    middle_of,
    phases_of,
    ships_in,
)
from lifefield.engine.tree.clusters import turned
from lifefield.errors import LifeError
from lifefield.pattern import Pattern
from lifefield.work import Work

WIDEST_PART = 100
REACH = 8
"""How far a part may move, beyond half its own size."""

LOOKAHEAD, STRIDE = 768, 16
"""Generations to wait for a spaceship, and between looks."""

SCENE = 256
"""How far around the part the board is run."""

SETTLING = 64
"""Generations that a reaction may last once the ship would have passed the part."""

ENDURANCE = 128
"""Generations for which a proof runs on after that, so that more of a stream arrives."""

GLANCES = range(0, 60, 5)
"""A part in a stream is busy much of the time, so a proof has several chances to see it whole."""

MOST_SENT = 100
"""Cells that a reaction may send on."""


@dataclass(frozen=True)
class Offer:
    part: Pattern
    """In place, and in the phase to put down now."""
    ship: Body
    """On its way in."""
    sent: list[Body]
    """On their way out. There are none if the part eats the ship."""


class Look(NamedTuple):
    """A part in one orientation, about the origin."""

    phases: list[Pattern]
    envelope: Pattern


def snapping(board: Pattern, part: Pattern, offer: Callable[[Offer], None]) -> Work[bool]:
    """Make each offer for a part near where it lies. Gives whether there was a spaceship at all."""
    size, hand = max(box_of(part)[2:]), middle_of(part)
    if size > WIDEST_PART:
        raise LifeError("Snap takes parts of up to {limit} cells a side.", limit=WIDEST_PART)
    scene, reach = around(board, hand, SCENE), size // 2 + REACH
    if not (ship := (yield from first_ship(scene, hand, reach))):
        return False
    looks = looks_of(replace(gridless(part), generation=board.generation))
    lanes, search = lanes_near(hand, reach, ship), Search(scene, ship)
    for done, (places, look) in enumerate(product(lanes, looks)):
        yield from search.try_lane(look, places, offer)
        yield done / (len(lanes) * len(looks))
    return True


def first_ship(scene: Pattern, hand: Cell, reach: int) -> Work[Body | None]:
    """The first whose path comes within reach. Of several, that whose path is nearest."""

    def miss(ship: Body) -> float:
        (x, y), (_, dx, dy) = middle_of(ship.cells), ship.cycle
        return abs(lane_of((x - hand[0], y - hand[1]), ship.cycle)) / hypot(dx, dy)

    future = Future(scene, STRIDE)
    for age in range(0, LOOKAHEAD + 1, STRIDE):
        later = yield from future.at(age)
        ships = yield from ships_in(around(later, hand, reach + STRIDE))
        # The edge of that window may cut something larger down to the shape of a ship.
        ships = [ship for ship in ships if miss(ship) <= reach and ship.is_on(later)]
        if ships:
            return min(ships, key=miss)
    return None


def looks_of(part: Pattern) -> list[Look]:
    """Without those that are another's later phase."""
    rule, looks, seen = part.rule, [], set[Pattern]()
    cells = part.shift(*aligned(part, *(-each for each in middle_of(part)))).cells()
    for symmetry in rule.symmetries:
        image = Pattern.from_cells(turned(cells, symmetry), rule).shift(*rule.realignment(symmetry))
        if image.centred() not in seen:
            image = replace(image, generation=part.generation)
            body = body_of(image)
            phases = [image] if body and body.cycle.moves else phases_of(image)
            seen.update(phase.centred() for phase in phases)
            looks.append(Look(phases, reduce(or_, phases)))
    return looks


def aligned(pattern: Pattern, right: int, down: int) -> Cell:
    """The nearest shift that keeps cells on their own kind of triangle, or place in a block."""
    columns, rows = pattern.rule.space_period
    return right - right % columns, down - down % rows


def lanes_near(hand: Cell, reach: int, ship: Body) -> list[list[Cell]]:
    """The places within reach, grouped by how the ship meets them. The nearest come first."""
    _, dx, dy = ship.cycle
    offsets = sorted(product(range(-reach, reach + 1), repeat=2), key=lambda each: hypot(*each))
    lanes: dict[tuple[int, int], list[Cell]] = {}
    for x, y in dict.fromkeys(aligned(ship.cells, hand[0] + i, hand[1] + j) for i, j in offsets):
        key = lane_of((x, y), ship.cycle), (x * dx + y * dy) % (dx * dx + dy * dy)
        lanes.setdefault(key, []).append((x, y))
    return list(lanes.values())


def lane_of(cell: Cell, cycle: Cycle) -> int:
    """The same all along a line of flight."""
    return cell[0] * cycle.dy - cell[1] * cycle.dx


def laps_to(cell: Cell, cycle: Cycle) -> int:
    """How many of a ship's periods further along its flight this cell is than the origin."""
    _, dx, dy = cycle
    return (cell[0] * dx + cell[1] * dy) // (dx * dx + dy * dy)


def spread(pattern: Pattern, measure: Callable[[Cell, Cycle], int], cycle: Cycle) -> range:
    values = [measure((x, y), cycle) for x, y, _ in pattern.cells().tolist()]
    return range(min(values), max(values) + 1)


class Search:
    """One spaceship, in the part of the board that is run with it."""

    def __init__(self, scene: Pattern, ship: Body) -> None:
        self.scene, self.ship = scene, ship
        self._untouched: dict[int, Pattern] = {}

    def try_lane(self, look: Look, places: list[Cell], offer: Callable[[Offer], None]) -> Work[None]:
        cycle, (x, y) = self.ship.cycle, places[0]
        passing = reduce(or_, map(self.ship.after, range(cycle.period))).shift(-x, -y)
        gap = bridge(passing)
        ours, theirs = (spread(each, lane_of, cycle) for each in (look.envelope, passing))
        if max(ours[0] - theirs[-1], theirs[0] - ours[-1]) > gap * (abs(cycle.dx) + abs(cycle.dy)):
            return
        ours, theirs = (spread(each, laps_to, cycle) for each in (look.envelope, passing))
        # The ship starts just short of the part, so many generations after it was seen.
        lead = (ours[0] - theirs[-1] - gap - 1) * cycle.period
        duration = (len(ours) + len(theirs) + gap) * cycle.period + SETTLING
        incoming = self.ship.after(lead)
        ship, missed = incoming.shift(-x, -y), self.ship.after(lead + duration).shift(-x, -y)
        start = self.ship.cells.generation + lead - self.scene.generation
        period = len(look.phases)
        for phase in range(0, period, ship.rule.time_period):
            part = look.phases[phase]
            end = (part | ship).advance(duration)
            whole = look.phases[(phase + duration) % period] if period > 1 else part.advance(duration)
            yield None
            if not (whole and whole <= end and (rest := end - whole) != missed):
                continue
            if (sent := (yield from only_ships(rest, MOST_SENT))) is None:
                continue
            for place in places:
                delay = cycle.period * (laps_to(place, cycle) - laps_to((x, y), cycle))
                now = look.phases[(phase - start - delay) % period].shift(*place)
                if (yield from self.proves(now, max(start + delay, 0) + duration + ENDURANCE)):
                    arriving = cycle.carry(incoming).shift(place[0] - x, place[1] - y)
                    leaving = [Body(each.cells.shift(*place), each.cycle) for each in sent]
                    offer(Offer(now, Body(arriving, cycle), leaving))
                    break

    def proves(self, part: Pattern, generations: int) -> Work[bool]:
        """Whether the part survives on the real board, and changes nothing but spaceships."""
        scene, part = self.scene, replace(part, generation=self.scene.generation)
        if scene & part or part.with_rule(scene.rule).population < part.population:
            return False
        generations += -generations % ENDURANCE
        future = Future(scene | part, ENDURANCE)
        for age in (generations + glance for glance in GLANCES):
            later, whole = (yield from future.at(age)), part.advance(age)
            if whole <= later:
                rest, untouched = later - whole, (yield from self.untouched(age))
                if (yield from self.is_clean(rest, untouched)):
                    return True
        return False

    def is_clean(self, rest: Pattern, untouched: Pattern) -> Work[bool]:
        """What is new must be spaceships, or have been there all along and now be spared.
        Something must be gone, but not anything that was there to stay."""
        gone, new = untouched - rest, rest - untouched
        if not gone or new.population > ENDURANCE * MOST_SENT:
            return False
        lost = (cells for cells in gone.components(bridge(gone)) if cells <= self.scene)
        if any((body := body_of(cells)) and not body.cycle.moves for cells in lost):
            return False
        for cells in new.components(bridge(new)):
            if not (cells <= self.scene or ((body := body_of(cells)) and body.cycle.moves)):
                return False
            yield None
        return True

    def untouched(self, age: int) -> Work[Pattern]:
        if age not in self._untouched:
            self._untouched[age] = yield from advanced(self.scene, age)
        return self._untouched[age]


def only_ships(pattern: Pattern, most_cells: int) -> Work[list[Body] | None]:
    """Its spaceships, unless it holds anything else."""
    if pattern.population > most_cells:
        return None
    ships = yield from ships_in(pattern)
    return ships if sum(ship.cells.population for ship in ships) == pattern.population else None
