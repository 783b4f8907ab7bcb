"""Von Neumann's automaton of 29 states, and Nobili's and Hutton's of 32, as transitions.

    0        empty
    1..8     under construction: the signals that have arrived so far, as bits after a leading 1
    9..16    ordinary arrows, pointing E, N, W and S: four quiet, then four excited
    17..24   special arrows, likewise
    25..28   confluent: plus 1 if it is primed to fire, plus 2 if it fires
    29..31   a crossing that fires east and west, north and south, or both

As in any table, the first transition that matches decides.
"""

from collections.abc import Callable, Iterable, Iterator
from itertools import combinations, product

from lifefield.rules.tables.transitions import E, N, S, States, Table, Transition, W

EAST, NORTH, WEST, SOUTH = SIDES = range(4)
ORDINARY, SPECIAL, EXCITED, CONFLUENT = 9, 17, 4, 25
ARROWS = frozenset(range(ORDINARY, CONFLUENT))
BUILT = dict(enumerate((11, 12, 17, 18, 19, 20, 25, 9, 10), 9))
"""What a cell becomes when its signals spell a number above 8."""

Condition = list[dict[int, States]]
"""Alternatives, each of which gives the states that are needed on some sides."""

Case = tuple[Condition, int]
"""A condition, and the new state if it holds."""

ALWAYS: Condition = [{}]


def turned(side: int, quarters: int = 2) -> int:
    return (side + quarters) % 4


def on(side: int, states: Iterable[int]) -> Condition:
    return [{side: frozenset(states)}]


def both(*conditions: Condition) -> Condition:
    first, *others = conditions
    if not others:
        return first
    joined = (
        a | b | {side: a[side] & b[side] for side in a.keys() & b.keys()}
        for a, b in product(first, both(*others))
    )
    return [each for each in joined if all(each.values())]


def inward(side: int, *kinds: int) -> States:
    """The arrows of these kinds that point at the cell from that side. By default, of any kind."""
    every = (ORDINARY, ORDINARY + EXCITED, SPECIAL, SPECIAL + EXCITED)
    return frozenset(kind + turned(side) for kind in kinds or every)


def arrow_in(kind: int, sides: Iterable[int] = SIDES) -> Condition:
    return [{side: inward(side, kind)} for side in sides]


def signal(kind: int, sides: Iterable[int] = SIDES) -> Condition:
    return arrow_in(kind + EXCITED, sides)


def firing(sides: Iterable[int]) -> Condition:
    return [{side: frozenset({27, 28, 29 + side % 2, 31})} for side in sides]


def parts_of(arrow: int) -> tuple[int, bool, int]:
    """Its kind, whether it is excited, and the side that it points to."""
    kind = ORDINARY if arrow < SPECIAL else SPECIAL
    return kind, arrow - kind >= EXCITED, (arrow - kind) % 4


def construction(cell: int) -> Iterator[Case]:
    yield signal(ORDINARY) + signal(SPECIAL), BUILT.get(2 * cell + 1, 2 * cell + 1)
    yield ALWAYS, BUILT.get(2 * cell, 2 * cell)


def arrow(cell: int) -> Iterator[Case]:
    kind, _, ahead = parts_of(cell)
    yield signal(ORDINARY + SPECIAL - kind), 0
    behind = set(SIDES) - {ahead}
    yield signal(kind, behind) + firing(behind), kind + ahead + EXCITED
    yield ALWAYS, kind + ahead


def confluence(cell: int, keeps: Condition) -> Iterator[Case]:
    """It is primed if all the ordinary arrows that point at it are excited."""
    unprimed = CONFLUENT + 2 * (cell in (26, 28))
    none_quiet = both(*(on(side, set(range(32)) - inward(side, ORDINARY)) for side in SIDES))
    yield both(signal(ORDINARY), none_quiet), unprimed + 1
    yield keeps, cell
    yield ALWAYS, unprimed


def crossing(when: Condition) -> Iterator[Case]:
    across, along = signal(ORDINARY, (EAST, WEST)), signal(ORDINARY, (NORTH, SOUTH))
    for fed, state in ((both(across, along), 31), (across, 29), (along, 30), (ALWAYS, CONFLUENT)):
        yield both(when, fed), state


def von_neumann(cell: int) -> Iterator[Case]:
    if cell < ORDINARY:
        yield from construction(cell)
    elif cell < CONFLUENT:
        yield from arrow(cell)
    else:
        yield signal(SPECIAL), 0
        yield from confluence(cell, keeps=[])


def nobili(cell: int) -> Iterator[Case]:
    """Adds crossings, and a confluent cell that remembers while it has no way out."""
    if cell < CONFLUENT:
        yield from von_neumann(cell)
        return
    passes = [
        both(on(side, inward(side, ORDINARY, ORDINARY + EXCITED)), way_out(turned(side)))
        for side in SIDES
    ]
    yield signal(SPECIAL), 0
    yield from crossing(both(passes[EAST] + passes[WEST], passes[NORTH] + passes[SOUTH]))
    shut_in = both(*(on(side, set(range(32)) - ARROWS | inward(side)) for side in SIDES))
    yield from confluence(cell if cell < 29 else CONFLUENT, keeps=shut_in)


def way_out(side: int) -> Condition:
    return on(side, ARROWS - inward(side))


def hutton(cell: int) -> Iterator[Case]:
    """Builds relative to the arrow that feeds the site, so a machine works in any direction."""
    if cell < ORDINARY:
        yield from hutton_construction(cell)
    elif cell < CONFLUENT:
        yield from hutton_arrow(cell)
    else:
        yield signal(SPECIAL), 0
        two_in_two_out = [
            each
            for ins in combinations(SIDES, 2)
            for each in both(*(on(s, inward(s)) if s in ins else way_out(s) for s in SIDES))
        ]
        yield from crossing(ALWAYS if cell >= 29 else two_in_two_out if cell == CONFLUENT else [])
        yield from confluence(cell, keeps=[])


def hutton_construction(cell: int) -> Iterator[Case]:
    if cell in (1, 2, 3):
        yield signal(ORDINARY), 2 * cell + 1
        yield ALWAYS, 2 * cell
        return
    for side, kind in product((WEST, SOUTH, EAST, NORTH), (ORDINARY, SPECIAL)):
        onward, left, back, right = (turned(side, quarters) for quarters in (2, 3, 0, 1))
        without_signal, with_signal = {
            0: (ORDINARY + onward, 1),
            4: (8, ORDINARY + back),
            5: (ORDINARY + right, kind + 2 * EXCITED + onward),
            6: (SPECIAL + left, SPECIAL + back),
            7: (SPECIAL + right, CONFLUENT),
            8: (ORDINARY + onward, ORDINARY + left),
        }[cell]
        yield both(signal(kind, [side]), signal(ORDINARY)), with_signal
        yield signal(kind, [side]), without_signal
    yield ALWAYS, {0: 0, 4: 8, 5: 7, 6: 17, 7: 15, 8: 8}[cell]


def hutton_arrow(cell: int) -> Iterator[Case]:
    """The tip of an arm also looks at the cell ahead, to extend or to draw back."""
    kind, excited, ahead = parts_of(cell)
    behind = set(SIDES) - {ahead}
    fed = signal(kind, behind) + firing(behind)
    if kind == ORDINARY:
        yield signal(SPECIAL), 0
        yield both(fed, on(ahead, (8, 17, 18, 19, 20, 4 if excited else 5))), 0
        if excited:
            yield both(fed, on(ahead, [7])), 1
            yield on(ahead, [7]), 0
            yield fed, cell
            yield on(ahead, range(4)), cell + 8
    elif excited:
        early, late = on(ahead, range(1, 5)), on(ahead, range(5, 9))
        yield both(early, signal(ORDINARY)), cell - 8
        yield both(early, arrow_in(ORDINARY)), cell
        yield both(late, signal(ORDINARY)), 0
        yield both(late, arrow_in(ORDINARY)), cell - 12
        yield both(on(ahead, [0]), signal(SPECIAL, behind)), cell
        yield on(ahead, [0]), cell - EXCITED
    yield from arrow(cell)


def table_of(cases_of: Callable[[int], Iterator[Case]], states: int) -> Table:
    every, ring = frozenset(range(states)), (NORTH, EAST, SOUTH, WEST)
    transitions = [
        Transition(frozenset([cell]), tuple(every & needs.get(s, every) for s in ring), result)
        for cell in range(states)
        for condition, result in cases_of(cell)
        for needs in condition
    ]
    return Table(states, (N, E, S, W), "none", transitions)


VARIANTS = {"JvN29": (von_neumann, 29), "Nobili32": (nobili, 32), "Hutton32": (hutton, 32)}

STATE_NAMES = [
    "empty",
    *(f"building {signals:b}" for signals in range(1, 9)),
    *(
        f"{kind} {way}"
        for kind in ("ordinary", "excited ordinary", "special", "excited special")
        for way in "→↑←↓"
    ),
    *("confluent", "confluent, primed", "confluent, firing", "confluent, firing and primed"),
    *("crossing ↔", "crossing ↕", "crossing ↔↕"),
]
STATE_COLOURS = [
    *(f"#{235 - 6 * stage:02x}{160 - 10 * stage:02x}30" for stage in range(8)),
    *(colour for colour in ("#4f7fd9", "#2fc98a", "#c9506b", "#e77fe0") for _ in SIDES),
    *("#9a8f5a", "#c9b13c", "#f08a24", "#f2c230", "#3bb8c9", "#3b9ec9", "#63d6e6"),
]
