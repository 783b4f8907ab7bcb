"""Spaceships fly on beside the board, where they cost no steps and meet no edge.

A small cluster is lifted off if, run alone in the pen, it comes back moved. It stays off only
while nothing could reach it before the next look, even at the speed of light. Otherwise it is put
back where it has got to. So the board and the ships together are always the true pattern.
"""

from typing import Annotated

from lifefield.analysis.quick.board import (
    BOARD,
    LISTED,
    PEN,
    ROW,
    SIDE,
    TILE_BYTES,
    corner_of,
    count_cells,
    edited,
    flip,
    listed,
    plane_of,
    step_tile,
    tile_at,
    tile_of,
    x_of,
    y_of,
)
from lifefield.analysis.quick.shapes import CLUSTER, SHAPES, Shapes, first_cell, take_cluster
from lifefield.engine.memory.bits import least, most, without_lowest_bit
from lifefield.engine.steppers.block_step import Logic
from lifefield.engine.tree.blocks import row_in
from lifefield.jit import I32, I64, Array, Record, fill, kernel, upto

LOOK = 24
"""Generations from one look at the board to the next. The commonest periods divide it."""
REACH = 2
"""Cells that are further apart than this share no neighbour."""
MOST_SHIPS, LARGEST_SHIP, WIDEST_SHIP, LONGEST_PERIOD = 256, 48, 24, 32
AXES = range(2)
PEN_CORNER = corner_of(I32(PEN))


class Ship(Record):
    """Each pair is for x and y, in the board's cells."""

    period: I32
    phase: I32
    stride: Annotated[Array[I32], 2]
    """How far it goes in a period."""
    corner: Annotated[Array[I32], 2]
    """Where the pen's corner would be, when this period began."""
    low: Annotated[Array[I32], 2]
    high: Annotated[Array[I32], 2]
    """The box that holds it all through this period."""
    ahead: Annotated[Array[I32], 2]
    """How far that box will have moved at the next look."""
    population: I32
    cells: Annotated[Array[I32], LARGEST_SHIP]
    """Its first phase, from the pen's corner."""


class Fleet(Record):
    count: I32
    population: I32
    ships: Annotated[Array[I32], MOST_SHIPS * Ship.extent // 4]


FLEET = Fleet(int(SHAPES) + Shapes.extent)


def ship_at(index: I32) -> Ship:
    return Ship(I32(FLEET.ships) + index * Ship.extent)


def place_of(cell: I32) -> tuple[I32, I32]:
    return x_of(cell), y_of(cell)


def size_of(number: I32) -> I32:
    return most(number, -number)


# Lifting


@kernel
def lift_ships(circuit: Logic) -> None:
    """Try the tiles that have a few cells, and nothing beside them that is crowded or asleep."""
    before = FLEET.count
    for at in upto(listed(BOARD.sparse)):
        number = LISTED[at]
        y, left = number >> 6, I64(number - 1)
        north, level, south = [BOARD.occupied[y + dy] & ~BOARD.sparse[y + dy] for dy in (-1, 0, 1)]
        if ((north | level | south) >> left) & 0b111:
            continue
        while FLEET.count < MOST_SHIPS and lift_first(circuit, number):
            FLEET.population += ship_at(FLEET.count).population
            FLEET.count += 1
    if FLEET.count > before:
        count_cells()


@kernel
def lift_first(circuit: Logic, number: I32) -> I32:
    """Gives whether a tile's first cluster was a ship, which is then the fleet's next."""
    start, ship = first_cell(BOARD.now, number), ship_at(FLEET.count)
    if not start:
        return I32(0)
    size = take_cluster(BOARD.now, start, I32(LARGEST_SHIP))
    is_ship = I32(0)
    if size <= LARGEST_SHIP and centre(ship, size):
        is_ship = flies(circuit, ship)
    for at in upto(size):
        if not is_ship:
            flip(BOARD.now, CLUSTER[at])
        elif not at or tile_of(CLUSTER[at]) != tile_of(CLUSTER[at - 1]):
            edited(tile_of(CLUSTER[at]))
    return is_ship


@kernel
def centre(ship: Ship, size: I32) -> I32:
    """Make the cluster the ship's cells, in the middle of the pen. Gives whether it fits."""
    for axis in AXES:
        low = high = place_of(CLUSTER[0])[axis]
        for at in upto(size):
            place = place_of(CLUSTER[at])[axis]
            low, high = least(low, place), most(high, place)
        if high - low >= WIDEST_SHIP:
            return I32(0)
        ship.low[axis], ship.high[axis], ship.corner[axis] = low, high, ((low + high) >> 1) - 15
    ship.population, ship.phase = size, I32(0)
    for at in upto(size):
        ship.cells[at] = CLUSTER[at] - ship.corner[1] * ROW - ship.corner[0]
    return I32(1)


@kernel
def put_in_pen(ship: Ship) -> None:
    fill(tile_at(PEN), 0, TILE_BYTES)
    for at in upto(ship.population):
        flip(0, PEN_CORNER + ship.cells[at])


@kernel
def flies(circuit: Logic, ship: Ship) -> I32:
    """Whether its cells come back moved, without touching the pen's edge. Notes its course."""
    put_in_pen(ship)
    for age in upto(LONGEST_PERIOD + 1, start=1):
        step_tile(circuit, I32(PEN), (age - 1) & 1)
        size, first, is_same, rows, columns = I32(0), I32(0), I32(1), I32(0), I32(0)
        for y in upto(32):
            row = row_in(plane_of(PEN, age & 1), 0, y)[0]
            rows, columns = rows | (row != 0) << y, columns | row
            while row and size < LARGEST_SHIP:
                cell = y * ROW + row.trailing_zeros()
                if not size:
                    first = cell
                is_same &= cell - first == ship.cells[size] - ship.cells[0]
                size, row = size + 1, without_lowest_bit(row)
            if row:
                return I32(0)
        if not size or (rows | columns) & 0x8000_0001:
            return I32(0)
        for axis, lines in enumerate((columns, rows)):
            ship.low[axis] = least(ship.low[axis], ship.corner[axis] + lines.trailing_zeros())
            while lines >> most(ship.high[axis] - ship.corner[axis], I32(0)) > 1:
                ship.high[axis] += 1
            ship.stride[axis] = place_of(first)[axis] - place_of(ship.cells[0])[axis]
        if is_same and size == ship.population:
            ship.period = age
            return first != ship.cells[0]
    return I32(0)


# Flying on, and coming back


@kernel
def fly() -> None:
    """On to the next look."""
    for index in upto(FLEET.count):
        ship = ship_at(index)
        ship.phase += LOOK
        while ship.phase >= ship.period:
            ship.phase -= ship.period
        for axis in AXES:
            for place in (ship.corner, ship.low, ship.high):
                place[axis] += ship.ahead[axis]


@kernel
def recall_ships(circuit: Logic) -> I32:
    """Put back those that may be met before the next look. False if one is off the board."""
    for index in upto(FLEET.count):
        plan_flight(ship_at(index))
    BOARD.budget -= (FLEET.count * FLEET.count) >> 4
    index = I32(0)
    while index < FLEET.count:
        if is_near_cells(ship_at(index)) or is_near_ship(index):
            if not put_back(circuit, ship_at(index)):
                return I32(0)
            index = I32(0)
        else:
            index += 1
    return I32(1)


@kernel
def plan_flight(ship: Ship) -> None:
    laps, age = I32(0), ship.phase + LOOK
    while age >= ship.period:
        laps, age = laps + 1, age - ship.period
    for axis in AXES:
        ship.ahead[axis] = laps * ship.stride[axis]


def swept(ship: Ship, axis: int) -> tuple[I32, I32]:
    """The lowest and highest place that it has up to the next look."""
    ahead = ship.ahead[axis]
    return ship.low[axis] + least(ahead, I32(0)), ship.high[axis] + most(ahead, I32(0))


def tiles_around(ship: Ship, axis: int) -> tuple[I32, I32]:
    """The first and last line of tiles from which light could reach it up to the next look."""
    low, high = swept(ship, axis)
    first, last = (low - LOOK - REACH) >> 5, (high + LOOK + REACH) >> 5
    return most(first, I32(0)), least(last, I32(SIDE - 1))


@kernel
def is_near_cells(ship: Ship) -> I32:
    (left, right), (top, bottom) = tiles_around(ship, 0), tiles_around(ship, 1)
    if left <= right:
        for y in upto(bottom + 1, start=top):
            if (BOARD.occupied[y] >> I64(left)) & ((2 << I64(right - left)) - 1):
                return I32(1)
    return I32(0)


@kernel
def is_near_ship(index: I32) -> I32:
    ship = ship_at(index)
    for earlier in upto(index):
        other, is_near = ship_at(earlier), I32(1)
        for axis in AXES:
            (low, high), (other_low, other_high) = swept(ship, axis), swept(other, axis)
            is_near &= most(low - other_high, other_low - high) <= REACH
        if is_near and not are_parting(ship, other):
            return I32(1)
    return I32(0)


@kernel
def are_parting(one: Ship, other: Ship) -> I32:
    """Whether one is beyond the other for good. A box moves in strides, so it may lag by one."""
    is_out_of_step = (one.period != other.period) | (one.phase != other.phase)
    for axis in AXES:
        margin = REACH + is_out_of_step * (size_of(one.stride[axis]) + size_of(other.stride[axis]))
        gain = one.stride[axis] * other.period - other.stride[axis] * one.period
        if gain >= 0 and one.low[axis] - other.high[axis] > margin:
            return I32(1)
        if gain <= 0 and other.low[axis] - one.high[axis] > margin:
            return I32(1)
    return I32(0)


@kernel
def put_back(circuit: Logic, ship: Ship) -> I32:
    """The fleet's last ship takes its place."""
    for axis in AXES:
        if ship.low[axis] < 2 * 32 or ship.high[axis] >= (SIDE - 2) * 32:
            return I32(0)
    put_in_pen(ship)
    for age in upto(ship.phase):
        step_tile(circuit, I32(PEN), age & 1)
    for y in upto(32):
        row = row_in(plane_of(PEN, ship.phase & 1), 0, y)[0]
        while row:
            cell = (ship.corner[1] + y) * ROW + ship.corner[0] + row.trailing_zeros()
            flip(BOARD.now, cell)
            edited(tile_of(cell))
            row = without_lowest_bit(row)
    count_cells()
    FLEET.count, FLEET.population = FLEET.count - 1, FLEET.population - ship.population
    for at in upto(Ship.extent // 4):
        Array[I32](ship)[at] = Array[I32](ship_at(FLEET.count))[at]
    return I32(1)


@kernel
def have_escaped() -> I32:
    """Whether no ship will ever meet another, or any tile that has been awake."""
    left = right = I32(BOARD.columns.trailing_zeros())
    while (BOARD.columns >> I64(right)) > 1:
        right += 1
    for index in upto(FLEET.count):
        ship, is_clear = ship_at(index), I32(0)
        for axis, (first, last) in enumerate([(left, right), (BOARD.top, BOARD.bottom)]):
            is_clear |= (ship.stride[axis] <= 0) & (32 * first - ship.high[axis] > REACH)
            is_clear |= (ship.stride[axis] >= 0) & (ship.low[axis] - (32 * last + 31) > REACH)
        if not is_clear:
            return I32(0)
        for earlier in upto(index):
            if not are_parting(ship, ship_at(earlier)):
                return I32(0)
    return I32(1)
