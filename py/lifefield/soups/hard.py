"""The soups that the kernel gives up on. The general census says what becomes of them."""

from dataclasses import replace

from lifefield.analysis import GENERATIONS
from lifefield.analysis.ash import fate_of
from lifefield.analysis.future import advanced, rising
from lifefield.analysis.growth import Growth
from lifefield.analysis.names import entry_for_growth
from lifefield.analysis.parts import settling
from lifefield.errors import LifeError
from lifefield.pattern import Bounds, Pattern, Run
from lifefield.soups.haul import Grower, Haul, Lifespan
from lifefield.work import Work, quietly

FIRST_AGE, SCATTERED_AGE, LAST_AGE = 2**11, 2**14, 2**24
"""Powers of two, which HashLife reaches in the fewest jumps."""
HOME = Bounds(-1024, -1024, 2048, 2048)
"""What has left this by `SCATTERED_AGE` is travelling, not just spreading."""
CHAOS_CELLS, GAIN, NOISE = 20_000, 2000, 0.05
EVIDENCE = 5
"""Populations that show whether growth is steady."""


def with_hard_soup(empty: Haul, soup: Pattern, seed: str, exploded: bool) -> Work[Haul]:
    unsettled = replace(empty, unsettled=[seed])
    try:
        if not exploded and (yield from replicates(soup)):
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


def replicates(soup: Pattern) -> Work[bool]:
    """Whether what it sends far out multiplies when run alone, and not at a puffer's steady rate.

    This is no proof, since a ship might yet catch up with every replicator. But a census takes
    seconds to give up on one, and some rules make them every few hundred soups.
    """
    for age in rising(FIRST_AGE, 2, SCATTERED_AGE):
        earlier, soup = soup, (yield from advanced(soup, age - soup.generation))
        if soup.population > CHAOS_CELLS or soup.population == earlier.population:
            return False
    travellers, populations = soup.erase(*HOME), []
    enough = 2 * travellers.population + GAIN
    for age in rising(FIRST_AGE // 2, 2, LAST_AGE):
        travellers = yield from hashed(travellers, SCATTERED_AGE + age - travellers.generation)
        populations.append(travellers.population)
        if len(populations) >= EVIDENCE and travellers.population > enough:
            if not is_steady(populations[-EVIDENCE:]):
                return True
            if travellers.population > 4 * enough:
                break
    return False


def is_steady(populations: list[int]) -> bool:
    """Whether those at times 1, 2, 4 and so on lie close to a straight line."""
    first, rise = populations[0], populations[-1] - populations[0]
    times = [2**index - 1 for index in range(len(populations))]
    return all(
        abs(population - first - rise * time / times[-1]) <= rise * NOISE
        for time, population in zip(times, populations, strict=True)
    )


def hashed(pattern: Pattern, generations: int) -> Work[Pattern]:
    return quietly(Run(pattern, "hashlife").reaching(pattern.generation + generations))
