"""From a batch of small patterns to the shapes in their ash.

A pattern has settled when its ships have escaped, and the board repeats. Sleep or a checksum
suggests the period, and a comparison of the cells proves it. The cells of all phases together,
the envelope, then fall into clusters that share no neighbour, so each is periodic on its own.
"""

from typing import Annotated

from lifefield.analysis.quick.board import (
    BOARD,
    BOARD_END,
    ENVELOPE,
    LISTED,
    SIDE,
    SNAPSHOT,
    awake_in,
    clear_board,
    count_cells,
    edited,
    is_live,
    listed,
    plane_of,
    step_board,
)
from lifefield.analysis.quick.shapes import (
    ASH_CELLS,
    CLUSTER,
    FLYING,
    LARGEST_CLUSTER,
    LIVE,
    SHAPES,
    draft,
    first_cell,
    has_room,
    record_draft,
    take_cluster,
)
from lifefield.analysis.quick.ships import (
    FLEET,
    LOOK,
    Fleet,
    fly,
    have_escaped,
    lift_ships,
    recall_ships,
    ship_at,
)
from lifefield.engine.memory.bits import least
from lifefield.engine.steppers.block_step import Logic
from lifefield.engine.tree.blocks import row_in
from lifefield.jit import I32, I64, V128, Array, Record, fill, kernel, upto

MOST_LOOKS, LONGEST_CYCLE = 2500, 80
"""In looks. Both are well within what the general census proves in its 100,000 generations."""
PATTERN_BUDGET = 1_000_000
"""Tile steps: a few hundredths of a second."""
MOST_PATTERNS, INPUT_WORDS = 256, 2**16
GAVE_UP = -1


class Batch(Record):
    checksums: Annotated[Array[I64], MOST_LOOKS]
    populations: Annotated[Array[I32], MOST_LOOKS]
    """At each look at the pattern in hand."""
    outcomes: Annotated[Array[I32], 3 * MOST_PATTERNS]
    """For each pattern: its lifespan or `GAVE_UP`, its population, and where its `found` end."""
    rows: Annotated[Array[I32], INPUT_WORDS]
    """The patterns, each as rows of whole tiles' width."""


BATCH = Batch(-(-(int(FLEET) + Fleet.extent) // 16) * 16)


@kernel
def settle_batch(circuit: Logic, count: I32, across: I32, down: I32, budget: I32) -> I32:
    """Take patterns of so many tiles until the budget is spent. Gives how many were taken."""
    fill(BOARD, 0, BOARD_END - int(BOARD))
    fill(SHAPES, 0, int(SHAPES.starts + 1) - int(SHAPES))
    BOARD.top = I32(1)
    for index in upto(count):
        if budget <= 0 or not has_room():
            return index
        clear_board(I32(PATTERN_BUDGET))
        paint(BATCH.rows + index * across * down * 32, across, down)
        found_before, lifespan = SHAPES.found_count, settle(circuit)
        if lifespan == GAVE_UP or not record_ash():
            SHAPES.found_count, lifespan = found_before, I32(GAVE_UP)
        for at, fact in enumerate((lifespan, BOARD.population, SHAPES.found_count)):
            BATCH.outcomes[3 * index + at] = fact
        budget -= PATTERN_BUDGET - BOARD.budget
    return count


@kernel
def paint(rows: Array[I32], across: I32, down: I32) -> None:
    corner = ((SIDE - down) >> 1) * SIDE + ((SIDE - across) >> 1)
    for y in upto(32 * down):
        for x in upto(across):
            number = corner + (y >> 5) * SIDE + x
            row_in(plane_of(number, 0), 0, y)[0] = rows[y * across + x]
            if not y & 31:
                edited(number)


@kernel
def settle(circuit: Logic) -> I32:
    """Run the board until it has settled. Gives about when that was, or `GAVE_UP`."""
    FLEET.count = FLEET.population = I32(0)
    for look in upto(MOST_LOOKS):
        count_cells()
        BATCH.checksums[look] = BOARD.checksum
        BATCH.populations[look] = BOARD.population + FLEET.population
        is_asleep = (listed(awake_in(0)) | listed(awake_in(1))) == 0
        cycle = I32(1) if is_asleep else likely_cycle(look)
        if cycle and have_escaped():
            period = I32(2) if is_asleep else cycle * LOOK
            if repeats(circuit, period) and have_escaped():
                return lifespan_of(look, cycle)
            break
        lift_ships(circuit)
        if not (recall_ships(circuit) and step_board(circuit, I32(LOOK))):
            break
        fly()
    return I32(GAVE_UP)


@kernel
def likely_cycle(look: I32) -> I32:
    """The looks since the checksum was last the same, or 0."""
    for cycle in upto(least(look, I32(LONGEST_CYCLE)) + 1, start=1):
        if BATCH.checksums[look - cycle] == BATCH.checksums[look]:
            return cycle
    return I32(0)


@kernel
def lifespan_of(look: I32, cycle: I32) -> I32:
    """The generation of the first look from which on the population has repeated."""
    while look >= cycle and BATCH.populations[look] == BATCH.populations[look - cycle]:
        look -= 1
    return (look - least(look, cycle - 1)) * LOOK


@kernel
def repeats(circuit: Logic, period: I32) -> I32:
    """Whether the board is the same after so many generations. Leaves their envelope on it."""
    for at in upto(listed(BOARD.used)):
        for i in range(8):
            plane_of(LISTED[at], SNAPSHOT)[i] = plane_of(LISTED[at], BOARD.now)[i]
    for _ in upto(period):
        if not step_board(circuit, I32(1)):
            return I32(0)
        for y in upto(BOARD.bottom + 1, start=BOARD.top):
            BOARD.used[y] |= BOARD.stepped[y]
        for at in upto(listed(BOARD.used)):
            for i in range(8):
                plane_of(LISTED[at], ENVELOPE)[i] |= plane_of(LISTED[at], BOARD.now)[i]
    changes = V128(0)
    for at in upto(listed(BOARD.used)):
        for i in range(8):
            changes |= plane_of(LISTED[at], SNAPSHOT)[i] ^ plane_of(LISTED[at], BOARD.now)[i]
    return changes.any() == 0


@kernel
def record_ash() -> I32:
    """Note the shape of each ship and each cluster. False if they are too large."""
    for index in upto(FLEET.count):
        ship = ship_at(index)
        for at in upto(ship.population):
            draft()[at] = (ship.cells[at] - ship.cells[0]) << 2 | FLYING | LIVE
        record_draft(ship.population)
    room = ASH_CELLS - FLEET.population
    for index in upto(listed(BOARD.used)):
        start = first_cell(I32(ENVELOPE), LISTED[index])
        while start:
            size = take_cluster(I32(ENVELOPE), start, I32(LARGEST_CLUSTER))
            room -= size
            if size > LARGEST_CLUSTER or room < 0:
                return I32(0)
            for at in upto(size):
                draft()[at] = (CLUSTER[at] - CLUSTER[0]) << 2 | is_live(SNAPSHOT, CLUSTER[at])
            record_draft(size)
            start = first_cell(I32(ENVELOPE), LISTED[index])
    return I32(1)
