"""The soups that the kernel gives up on. The general census says what becomes of them."""

from dataclasses import replace

from lifefield.analysis import GENERATIONS
from lifefield.analysis.ash import fate_of
from lifefield.analysis.future import rising
from lifefield.analysis.growth import Growth
from lifefield.analysis.names import entry_for_growth
from lifefield.analysis.parts import settling
from lifefield.errors import LifeError
from lifefield.pattern import Pattern, Run
from lifefield.soups.haul import Grower, Haul, Lifespan
from lifefield.work import Work, quietly

FIRST_AGE, LAST_AGE, LONGEST_WAIT = 2**11, 2**17, 2**27
"""Powers of two, which HashLife reaches in the fewest jumps. `LAST_AGE` is past a census's."""
PHASES, PHASE_GAP = 12, 257
CHAOS_CELLS = 20_000
"""A soup that has more cells than these and its age together is not for HashLife."""


def with_hard_soup(empty: Haul, soup: Pattern, seed: str, exploded: bool) -> Work[Haul]:
    unsettled = replace(empty, unsettled=[seed])
    try:
        if not exploded and (yield from multiplies(soup)):
            return unsettled
        fate = yield from quietly(fate_of(soup, GENERATIONS))
        if isinstance(fate, Growth):
            entry, kind = (
                (yield from entry_for_growth(fate)),
                "puffer" if fate.cycle.moves else "gun",
            )
            grower = Grower(kind, fate.cycle.period, entry.name() if entry else None)
            return replace(unsettled, growers={seed: grower})
        lifespan = Lifespan(seed, (yield from settling(fate.start, fate.layout)))
    except LifeError:
        return unsettled
    counts = fate.counts()
    return replace(
        empty, counts=counts, samples={code: [seed] for code in counts}, longest=[lifespan]
    )


def multiplies(soup: Pattern) -> Work[bool]:
    """Whether its population is still doubling, and not at a steady rate, past a census's bound.

    That is what a replicator does. HashLife sees it a hundred times sooner than a census gives up.
    """
    populations = []
    for age in rising(FIRST_AGE, 2, LAST_AGE):
        soup = yield from hashed(soup, age - soup.generation)
        populations.append(soup.population)
        if soup.population > CHAOS_CELLS + age:
            return False
    *_, quarter, half, whole = populations
    is_steady = abs((whole - half) - 2 * (half - quarter)) <= whole // 20
    if is_steady and (whole > half or populations[-4] == whole):
        return False
    phase, peak = soup, max(populations)
    for _ in range(PHASES):
        phase = yield from hashed(phase, PHASE_GAP)
        peak = max(peak, phase.population)
    while soup.generation < LONGEST_WAIT and soup.population <= 2 * peak:
        soup = yield from hashed(soup, soup.generation)
    return soup.population > 2 * peak


def hashed(pattern: Pattern, generations: int) -> Work[Pattern]:
    return quietly(Run(pattern, "hashlife").reaching(pattern.generation + generations))
