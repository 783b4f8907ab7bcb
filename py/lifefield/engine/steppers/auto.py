"""Choosing between HashLife and Sweep, by what each has cost so far.

Sweep's cost a generation, its `rate`, is steady and easy to measure. HashLife's is not: it may lose
for a thousand generations and then win by any margin. So HashLife runs on credit:

    debt  = what HashLife has spent - rate × the generations that it has done
    stake = the cost of a switch + rate × a share of the generations that remain

When the debt passes the stake, Sweep takes over. A share of Sweep's own spending then pays the debt
off, until the stake has room for another try.

Costs are counted in units of budget, not timed, so the same run always makes the same choices.
"""

from collections.abc import Callable
from math import inf

from lifefield.engine.memory.store import memory_limit
from lifefield.engine.steppers.hashlife import HashLife
from lifefield.engine.steppers.stepper import Progress
from lifefield.engine.steppers.sweep.run import Sweep
from lifefield.engine.tree.tiles import REACH
from lifefield.engine.tree.tree import Tree
from lifefield.errors import MemoryLimitError

STAKE_SHARE, LARGEST_STAKE = 1 / 8, 16_384
"""The stake covers this share of the generations that remain, up to so many."""

SHORTEST_TRY, LONGEST_TRY = 128, 2048
"""The generations that a new try must be able to afford. They double each time that one fails."""

DENSE_CELLS_A_TILE, DENSE_TRUST = 200, 1 / 16
"""Machines are sparse. A dense pattern is likely a soup, and gets only this much of the stake."""

SWITCH, SWITCH_A_TILE, HASH_A_NEW_TILE = 5000, 12, 70
"""The cost of changing steppers, and HashLife's for a tile that it has never seen."""

OVERHEAD, FAR_OVERHEAD, FAR = 1 / 24, 1 / 2, 10**6
"""The share of the work that goes on trying the other stepper, and that with `FAR` still to go."""

MEASURING = 1 / 100
"""The share of HashLife's work that goes on keeping Sweep's rate up to date."""

PROBE_GENERATIONS = 3
"""By then the tiles that have settled are asleep."""

BYTES_A_TILE = 600


class Auto:
    def __init__(self, hashlife: HashLife, new_sweep: Callable[[Tree], Sweep]) -> None:
        self.hashlife, self.new_sweep = hashlife, new_sweep
        self.sweep: Sweep | None = None
        self.ahead = 0
        """Generations by which `sweep` is ahead of HashLife's tree."""
        self.probe: Sweep | None = None
        """While HashLife is in charge, a Sweep that runs only to be measured."""
        self.probed = 0

        self.tiles, self.distinct_tiles = hashlife.tree().tiles()
        self.activity = 1.0
        """Sweep's cost a generation, for each tile with cells."""
        self.since_count = self.since_probe = 0
        """What HashLife has spent since the tiles were counted, and since `activity` was found."""
        self.most_tiles = memory_limit() // BYTES_A_TILE

        dense = hashlife.tree().population > DENSE_CELLS_A_TILE * self.tiles
        self.trust = DENSE_TRUST if dense else 1
        self.debt = 0.0
        self.next_try = SHORTEST_TRY
        self.is_new = True

    def tree(self) -> Tree:
        if self.sweep and self.ahead:
            self.hashlife.restart(self.sweep.tree())
            self.ahead = 0
        return self.hashlife.tree()

    def advance(self, remaining: int, budget: int) -> Progress:
        hopeless = self.is_new and self.try_cost(0) > SWITCH + self.stake(remaining)
        self.is_new = False
        try:
            if self.sweep or (self.sweep_fits() and (hopeless or self.allowance(remaining) <= 0)):
                return self.sweep_turn(remaining, budget)
            if self.probe or self.probe_is_due():
                return self.probe_turn(budget)
        except MemoryLimitError:
            return self.give_up_sweep()
        return self.hashlife_turn(remaining, budget)

    @property
    def rate(self) -> float:
        """Sweep's cost a generation."""
        return self.activity * self.tiles + 1

    @property
    def switch_cost(self) -> int:
        return SWITCH + SWITCH_A_TILE * self.tiles

    def try_cost(self, generations: int) -> float:
        return SWITCH + HASH_A_NEW_TILE * self.distinct_tiles + generations * self.rate

    def stake(self, remaining: int) -> float:
        generations = min(remaining * STAKE_SHARE, LARGEST_STAKE)
        return self.switch_cost + self.trust * generations * self.rate

    def allowance(self, remaining: int) -> float:
        """What HashLife may still spend on its present jump."""
        jump = 1 << self.hashlife.next_step(remaining)
        return self.stake(remaining) - self.debt + self.rate * jump if self.sweep_fits() else inf

    def sweep_fits(self) -> bool:
        return self.tiles < self.most_tiles and self.hashlife.tree().extent.width < REACH // 2

    def hashlife_turn(self, remaining: int, budget: int) -> Progress:
        allowed = int(min(budget, self.allowance(remaining) + 1))
        done, spent = self.hashlife.advance(remaining, allowed)
        self.debt += spent
        if self.rate * done > max(self.debt, 0) and spent < self.rate * done:
            # Savings are not kept, so that Sweep takes over soon if a machine turns chaotic.
            self.debt, self.next_try = min(self.debt, 0), SHORTEST_TRY
        else:
            self.debt -= self.rate * done
        self.since_count += spent
        self.since_probe += spent if spent > done else 0
        if done and self.since_count > SWITCH + self.distinct_tiles / MEASURING:
            self.count_tiles()
        return Progress(done, spent)

    def count_tiles(self) -> None:
        self.tiles, self.distinct_tiles = self.tree().tiles()
        self.since_count = 0

    def probe_is_due(self) -> bool:
        return self.since_probe * MEASURING > self.switch_cost and self.sweep_fits()

    def probe_turn(self, budget: int) -> Progress:
        if self.probe is None:
            self.probe, self.probed = self.new_sweep(self.tree()), 0
        done, spent = self.probe.advance(PROBE_GENERATIONS - self.probed, budget)
        self.probed += done
        if self.probed == PROBE_GENERATIONS:
            self.learn_from(self.probe)
            self.probe = None
        return Progress(0, spent)

    def learn_from(self, sweep: Sweep) -> None:
        self.activity, self.since_probe = sweep.rate / max(self.tiles, 1), 0

    def sweep_turn(self, remaining: int, budget: int) -> Progress:
        if self.sweep is None:
            self.probe, self.debt = None, max(self.debt, self.stake(remaining))
            self.sweep = self.new_sweep(self.tree())
        done, spent = self.sweep.advance(remaining, budget)
        overhead = max(OVERHEAD, FAR_OVERHEAD * min(remaining / FAR, 1))
        # A board that is all asleep spends nothing, yet only HashLife can jump far over it.
        self.debt -= overhead * (spent or budget)
        if done:
            self.learn_from(self.sweep)
            # A board that has calmed down is another case, so what was lost on the old is forgiven.
            self.debt = min(self.debt, self.stake(remaining) + self.try_cost(self.next_try))
        switches = done and self.stake(remaining) - self.debt > self.try_cost(self.next_try)
        if switches or done == remaining:
            # The last tree is made here too, where a lack of memory can still be mended.
            self.hashlife.restart(self.sweep.tree())
            self.ahead = 0
        else:
            self.ahead += done
        if switches:
            self.count_tiles()
            self.learn_from(self.sweep)
            self.sweep, self.next_try = None, min(2 * self.next_try, LONGEST_TRY)
        return Progress(done, spent)

    def give_up_sweep(self) -> Progress:
        """Go back to the last tree, and leave patterns of this size to HashLife."""
        undone = self.ahead
        self.sweep, self.probe, self.ahead, self.most_tiles = None, None, 0, self.tiles // 2
        return Progress(-undone, 0)
