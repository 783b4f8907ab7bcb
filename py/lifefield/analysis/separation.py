"""Taking a periodic pattern apart into strict objects.

Cells that touch, in one generation or from one to the next, make an island. Islands can then act
on each other in one way only: by crowding a dead cell, where some of them alone would cause a
birth. The objects are the finest grouping of the islands in which no group causes such a birth.
So a bi-block is two blocks, while the halves of an aircraft carrier stay together.
"""

from collections import defaultdict
from collections.abc import Iterator
from itertools import accumulate

import numpy as np

from lifefield.analysis.objects import Orbit
from lifefield.analysis.physics import births, splits_parts
from lifefield.engine.tree.clusters import Keys, Labels, joined, keys_of, links
from lifefield.rules.lattice import points_of
from lifefield.work import Work

Crowd = tuple[tuple[int, int], ...]
"""The islands around one dead cell, each with the weight of its cells there."""

Grouping = dict[int, int]
"""For each island, one island that stands for its group."""

MOST_TRIES = 2000
"""Groupings to try for a finer one, once a sound one is known."""


def objects_in(orbit: Orbit) -> Work[list[Orbit]]:
    if not splits_parts(orbit.rule):
        return [orbit]
    keys = [keys_of(orbit.at(age)) for age in range(orbit.cycle.period)]
    islands = yield from islands_of(orbit, keys)
    everything = np.unique(np.concatenate(islands)).tolist()
    if len(everything) == 1:
        return [orbit]
    crowds: set[Crowd] = set()
    for cells, places, labels in zip(orbit.phases, keys, islands, strict=True):
        alive = cells[:, 2] == 1
        crowds.update(crowds_among(orbit, places[alive], labels[alive], places))
        yield None
    grouping = yield from finest(
        {each: each for each in everything}, sorted(crowds), births(orbit.rule)[1]
    )
    group_of = np.zeros(everything[-1] + 1, np.intp)
    group_of[everything] = [grouping[island] for island in everything]
    groups, objects = [group_of[labels] for labels in islands], []
    for group in sorted(set(grouping.values())):
        phases = [cells[each == group] for cells, each in zip(orbit.phases, groups, strict=True)]
        objects.append(Orbit(orbit.rule, orbit.cycle, phases).shortest())
        yield None
    return objects


def islands_of(orbit: Orbit, keys: list[Keys]) -> Work[list[Labels]]:
    """Labels for each phase."""
    rows, period = orbit.rule.neighbourhood, orbit.cycle.period
    starts = [0, *accumulate(map(len, keys))]
    nears, fars = [], []
    for age, now in enumerate(keys):
        for others, phase in (now, age), (keys_of(orbit.at(age + 1)), (age + 1) % period):
            near, far = links(others, now, rows)
            nears.append(near + starts[phase])
            fars.append(far + starts[age])
        yield None
    labels = np.arange(starts[-1], dtype=np.intp)
    return np.split(joined(labels, np.concatenate(nears), np.concatenate(fars)), starts[1:-1])


def crowds_among(orbit: Orbit, alive: Keys, islands: Labels, taken: Keys) -> Iterator[Crowd]:
    """One for each dead cell that has neighbours in more than one island."""
    offsets = keys_of(np.array(points_of(orbit.rule.neighbourhood), np.int64))
    places = (alive[:, None] - offsets).ravel()
    owners, weights = islands.repeat(len(offsets)), np.tile(births(orbit.rule)[0], len(alive))
    order = np.lexsort((owners, places))
    places, owners, weights = places[order], owners[order], weights[order]
    shared = places[1:][(places[1:] == places[:-1]) & (owners[1:] != owners[:-1])]
    for place in set(shared.tolist()).difference(taken.tolist()):
        start, end = places.searchsorted(np.array([place, place + 1], np.int64))
        yield tuple(
            totals(
                zip(owners[start:end].tolist(), weights[start:end].tolist(), strict=True)
            ).items()
        )


def totals(weights: Iterator[tuple[int, int]]) -> dict[int, int]:
    sums: dict[int, int] = defaultdict(int)
    for owner, weight in weights:
        sums[owner] += weight
    return sums


def finest(apart: Grouping, crowds: list[Crowd], born: frozenset[int]) -> Work[Grouping]:
    """Search depth first: a group that causes a birth must join another around that cell."""
    best, most, tries, waiting = apart, 0, 0, [apart]
    while waiting and (not most or tries < MOST_TRIES):
        grouping, tries = waiting.pop(), tries + bool(most)
        size = len(set(grouping.values()))
        if size <= most:
            continue
        if remedies := min(remedies_for(grouping, crowds, born), key=len, default=None):
            for old, new in remedies:
                waiting.append(
                    {key: new if group == old else group for key, group in grouping.items()}
                )
        else:
            best, most = grouping, size
        yield None
    return best


def remedies_for(
    grouping: Grouping, crowds: list[Crowd], born: frozenset[int]
) -> Iterator[list[tuple[int, int]]]:
    """For each stray birth, the pairs of groups of which one must merge to prevent it."""
    for crowd in crowds:
        around = totals((grouping[island], weight) for island, weight in crowd)
        for group, weight in around.items():
            if weight in born and len(around) > 1:
                yield [(group, other) for other in around if other != group]
