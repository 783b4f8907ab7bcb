"""The soups that the kernel gives up on. The general census says what becomes of most."""

from dataclasses import replace

from lifefield.analysis import GENERATIONS
from lifefield.analysis.ash import GROWTH_LOOKS, Ash, fate_of
from lifefield.analysis.future import advanced, rising
from lifefield.analysis.growth import Growth, growth_of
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
CHAOS_CELLS, GAIN = 20_000, 2000
EVIDENCE, NOISE = 5, 0.05
"""Growth is steady if so many populations lie within this share of their rise from a line."""


def with_hard_soup(empty: Haul, soup: Pattern, seed: str, exploded: bool) -> Work[Haul]:
    try:
        fate = yield from quietly(fate_of(soup, GENERATIONS) if exploded else likely_fate(soup))
        if isinstance(fate, Ash):
            counts, lifespan = fate.counts(), (yield from settling(fate.start, fate.layout))
            samples = {code: [seed] for code in counts}
            return replace(
                empty, counts=counts, samples=samples, longest=[Lifespan(seed, lifespan)]
            )
        growers = {seed: (yield from grower_of(fate))} if fate else {}
    except LifeError:
        growers = {}
    return replace(empty, unsettled=[seed], growers=growers)


def grower_of(growth: Growth) -> Work[Grower]:
    entry, kind = (yield from entry_for_growth(growth)), "puffer" if growth.cycle.moves else "gun"
    return Grower(kind, growth.cycle.period, entry.name() if entry else None)


def likely_fate(soup: Pattern) -> Work[Ash | Growth | None]:
    """As a census finds it, except that a soup whose travellers multiply is taken not to settle.

    That is no proof, since ships might yet catch up with them all. But a census takes seconds to
    give up on a replicator, and some rules make one every few hundred soups.
    """
    if not (populations := (yield from multiplying_travellers(soup))):
        return (yield from fate_of(soup, GENERATIONS))
    for age in GROWTH_LOOKS if is_steady(populations) else ():
        if growth := (yield from growth_of((yield from advanced(soup, age)), age)):
            return growth
    return None


def multiplying_travellers(soup: Pattern) -> Work[list[int]]:
    """If what it sends far out multiplies when run alone, its populations at times that double."""
    for age in rising(FIRST_AGE, 2, SCATTERED_AGE):
        earlier, soup = soup, (yield from advanced(soup, age - soup.generation))
        if soup.population > CHAOS_CELLS or soup.population == earlier.population:
            return []
    travellers, populations = soup.erase(*HOME), []
    run = Run(travellers, "hashlife")
    for age in rising(FIRST_AGE // 2, 2, LAST_AGE):
        populations.append((yield from run.reaching(SCATTERED_AGE + age)).population)
        if len(populations) >= EVIDENCE and populations[-1] > 2 * travellers.population + GAIN:
            return populations[-EVIDENCE:]
    return []


def is_steady(populations: list[int]) -> bool:
    """Whether they rise as a puffer's do."""
    first, rise = populations[0], populations[-1] - populations[0]
    times = [2**index - 1 for index in range(len(populations))]
    return all(
        abs(population - first - rise * time / times[-1]) <= rise * NOISE
        for time, population in zip(times, populations, strict=True)
    )
