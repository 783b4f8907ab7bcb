"""From a table's transitions to a decision tree.

The tree asks for the cell, and then for each neighbour. What the answers so far leave open is a
set of *candidates*, held as the bits of an integer, with earlier transitions lower. An answer
masks out those that it contradicts, and answers that leave the same set share a node.

A candidate is one transition under one symmetry. `permute` has up to 40,320 symmetries, so there
a candidate is a transition with a tally of the columns that are used up, and an answer shifts it
to the next tally. For `0,1,1,a,a,a,2` the tally is 0 to 2 ones and 0 to 3 a's, in twelve bits:

    a's used       0       1       2       3
    ones used    0 1 2   0 1 2   0 1 2   0 1 2      a one shifts by 1, and an a by 3
"""

from bisect import bisect_right
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from functools import reduce
from operator import or_

import numpy as np

from lifefield import limits
from lifefield.errors import LifeError
from lifefield.rules.lattice import Point
from lifefield.rules.steps import MOST_DECISIONS, Decisions
from lifefield.rules.tables.transitions import CELL, States, Table, Transition
from lifefield.work import Work

Level = list[tuple[int, ...]]
"""The nodes that ask for one input. Each entry is a node of the next level, or at last a state."""

Moves = tuple[tuple[int, int], ...]
"""What one answer does: each (mask, shift) keeps those candidates, and moves them up so far."""

Columns = defaultdict[tuple[int, States], list[int]]
"""For one input: the candidates that these states keep and move by this shift."""

MOST_STATES_REMEMBERED = 64
"""A tree must remember the cell's state all the way down, in case no transition matches. With
more states than this it asks for the cell again at the end, which can make it ten times smaller.
"""

WORK_PER_SLICE = 10_000
BITS_PER_WORK = 1024
NODE_STEPS = 30
"""What a new node counts for, so that the limit on work also bounds the memory."""


class Budget:
    """Counts work towards the limit, and pauses now and then."""

    spent = 0

    def spending(self, steps: int, candidates: int = 0) -> Work[None]:
        """A step costs more on a long set."""
        before = self.spent
        self.spent += steps * (1 + candidates.bit_length() // BITS_PER_WORK)
        if self.spent > limits.TABLE_WORK:
            raise LifeError(
                "Its decision tree takes more than {limit:,} steps to build.",
                limit=limits.TABLE_WORK,
            )
        if self.spent // WORK_PER_SLICE > before // WORK_PER_SLICE:
            yield None


class Candidates:
    """Those for one state of the cell, numbered, with what each answer does to them."""

    def __init__(self, table: Table, budget: Budget) -> None:
        self.table, self.budget, self.every = table, budget, frozenset(range(table.states))
        self.count = 0
        self.starts: list[int] = []
        self.results: list[int] = []
        """For each transition under each symmetry: its first candidate, and its new state."""
        self.ring_columns = [Columns(list) for _ in table.ring]
        self.certain: list[list[int]] = [[] for _ in range(len(table.ring) + 1)]
        """By the number of neighbours known: the candidates that match whatever the rest are."""

    def listing(self, transitions: Iterable[Transition], otherwise: int) -> Work[None]:
        last = Transition(self.every, (self.every,) * len(self.table.ring), otherwise)
        orders = [] if self.table.permutes else self.table.orders
        for transition in [*transitions, last]:
            before = self.count
            if self.table.permutes:
                self.add_tallies(transition)
            for ring in {tuple(transition.ring[place] for place in order) for order in orders}:
                self.add(transition._replace(ring=ring))
            yield from self.budget.spending(30 * (self.count - before) + 10 * len(orders))

    def deciding(self, levels: list[Level], results: list[int]) -> Work[None]:
        """Add a node to the first of the levels, and all below it to the others and the results."""
        nodes, certain = [bytes_of((1 << self.count) - 1)], bits_of(self.certain[0])
        for known, columns in enumerate(self.ring_columns, 1):
            certain |= bits_of(self.certain[known])
            moves = yield from self.moves(columns)
            distinct = {each: kind for kind, each in enumerate(dict.fromkeys(moves))}
            kinds = [distinct[each] for each in moves]
            steps = sum(len(each) + 5 for each in distinct) + len(kinds) // 8
            first = len(levels[known]) if known < len(levels) else len(results)
            following = dict[bytes, int]()
            for candidates in map(int.from_bytes, nodes):
                had = len(following)
                after = (self.pruned(moved(candidates, each), certain) for each in distinct)
                children = [
                    following.setdefault(bytes_of(each), first + len(following)) for each in after
                ]
                levels[known - 1].append(tuple([children[kind] for kind in kinds]))
                added = len(following) - had
                yield from self.budget.spending(steps + NODE_STEPS * added, candidates)
            nodes = list(following)
        results += [self.results[self.first(each)] for each in map(int.from_bytes, nodes)]

    def begin(self, transition: Transition, count: int) -> int:
        start, self.count = self.count, self.count + count
        self.starts.append(start)
        self.results.append(transition.result)
        return start

    def add(self, transition: Transition) -> None:
        candidate, needed = self.begin(transition, 1), 0
        for place, states in enumerate(transition.ring):
            self.ring_columns[place][0, states].append(candidate)
            needed = needed if len(states) == len(self.every) else place + 1
        self.certain[needed].append(candidate)

    def add_tallies(self, transition: Transition) -> None:
        """Columns that take any state need no tally: they are what the depth leaves over."""
        wanted = Counter(transition.ring)
        spare, tallies, shifts = wanted.pop(self.every, 0), [0], []
        for states, count in wanted.items():
            shifts.append((len(tallies), states, count))
            tallies = [total + used for used in range(count + 1) for total in tallies]
        start = self.begin(transition, len(tallies))
        for tally, total in enumerate(tallies):
            open_to = [
                (by, states) for by, states, count in shifts if tally // by % (count + 1) < count
            ]
            for depth in range(total, min(total + spare + 1, len(transition.ring))):
                for column in open_to + [(0, self.every)] * (depth - total < spare):
                    self.ring_columns[depth][column].append(start + tally)
        self.certain[tallies[-1]].append(self.count - 1)

    def moves(self, columns: Columns) -> Work[list[Moves]]:
        """For each state."""
        masks = [defaultdict[int, int](int) for _ in self.every]
        for (shift, states), candidates in columns.items():
            mask = bits_of(candidates)
            for state in states:
                masks[state][shift] |= mask
            yield from self.budget.spending(len(states) + 20, mask)
        return [tuple((mask, shift) for shift, mask in each.items()) for each in masks]

    def first(self, candidates: int) -> int:
        """The number of the earliest transition among these."""
        return bisect_right(self.starts, (candidates & -candidates).bit_length() - 1) - 1

    def pruned(self, candidates: int, certain: int) -> int:
        """Nothing after a certain match can matter, nor its own transition's other tallies."""
        if not (sure := candidates & certain):
            return candidates
        earlier = (1 << self.starts[self.first(sure)]) - 1
        return candidates & earlier | sure & -sure


def building(table: Table) -> Work[Decisions]:
    budget, asks_twice = Budget(), table.states > MOST_STATES_REMEMBERED
    applying: list[list[Transition]] = [[] for _ in range(table.states)]
    for transition in table.transitions:
        for state in transition.cell:
            applying[state].append(transition)
        yield from budget.spending(2 * len(transition.cell))
    branches: dict[tuple[int, ...], int] = {}
    root, levels, results = list[int](), [Level() for _ in table.ring], list[int]()
    for state, transitions in enumerate(applying):
        unchanged = table.states if asks_twice else state
        if (key := (unchanged, *map(id, transitions))) not in branches:
            branches[key], candidates = len(branches), Candidates(table, budget)
            yield from candidates.listing(transitions, unchanged)
            yield from candidates.deciding(levels, results)
        root.append(branches[key])
    levels.insert(0, [tuple(root)])
    if not asks_twice:
        return (yield from merged((CELL, *table.ring), levels, results))
    states = range(table.states)
    endings = [*((state,) * table.states for state in states), tuple(states)]
    levels.append([endings[result] for result in results])
    return (yield from merged((CELL, *table.ring, CELL), levels, states))


def bytes_of(candidates: int) -> bytes:
    """For a dictionary's key: integers with few bits set share very few hashes."""
    return candidates.to_bytes((candidates.bit_length() + 7) // 8)


def moved(candidates: int, moves: Moves) -> int:
    return reduce(or_, [(candidates & mask) << shift for mask, shift in moves], 0)


def merged(
    inputs: tuple[Point, ...], levels: Sequence[Level], results: Iterable[int]
) -> Work[Decisions]:
    """The tree with equal nodes made one. `results` has the state of each last entry."""
    numbers, distinct = list(results), list[Level]()
    for level in reversed(levels):
        seen, below, numbers = dict[tuple[int, ...], int](), numbers, []
        for count, node in enumerate(level):
            numbers.append(seen.setdefault(tuple([below[entry] for entry in node]), len(seen)))
            if count % 256 == 255:
                yield None
        distinct.insert(0, list(seen))
    states, ends = len(levels[0][0]), np.cumsum([len(level) for level in distinct])
    if ends[-1] * states > MOST_DECISIONS:
        raise LifeError("Its decision tree has more than {limit:,} entries.", limit=MOST_DECISIONS)
    rows = [
        np.array(level) + next_level
        for level, next_level in zip(distinct, [*ends[:-1], 0], strict=True)
    ]
    return Decisions(inputs, states, np.concatenate(rows).astype("<u4").tobytes())


def bits_of(numbers: list[int]) -> int:
    """Of numbers in rising order."""
    if not numbers:
        return 0
    flags = np.zeros(numbers[-1] - numbers[0] + 1, np.bool_)
    flags[np.array(numbers) - numbers[0]] = True
    return int.from_bytes(np.packbits(flags, bitorder="little").tobytes(), "little") << numbers[0]
