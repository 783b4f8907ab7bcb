"""Which stepper runs which rule. It goes by the kind of the rule's `step`, never by its family."""

from typing import Literal, get_args

from lifefield.engine.steppers.auto import Auto
from lifefield.engine.steppers.cycles import CycleSkipper
from lifefield.engine.steppers.hashlife import BaseCase, HashLife, evolve_block
from lifefield.engine.steppers.stepper import Stepper
from lifefield.engine.steppers.sweep.run import Sweep
from lifefield.engine.tree.tree import Tree
from lifefield.errors import LifeError
from lifefield.rules.circuit import Circuit
from lifefield.rules.ranges import RangeCount
from lifefield.rules.rule import Rule

Engine = Literal["auto", "hashlife", "sweep"]

CYCLE_STRIDE = 1024


def stepper_for(tree: Tree, rule: Rule, generation: int, engine: Engine) -> Stepper:
    if engine not in get_args(Engine):
        raise LifeError(
            'The engine is "auto", "hashlife" or "sweep", not {engine!r}.', engine=engine
        )
    step = rule.step
    if isinstance(step, tuple):
        circuits: tuple[Circuit, ...] = step

        def sweep(start: Tree) -> Sweep:
            return Sweep(start, circuits, rule.grid, generation)

        if len(circuits) == 1 and not rule.grid.bounded and engine != "sweep":
            hashlife = HashLife(tree, BaseCase(5, evolve_block, circuits[0]))
            return hashlife if engine == "hashlife" else Auto(hashlife, sweep)
        if engine != "hashlife":
            return CycleSkipper(sweep(tree), CYCLE_STRIDE)
    elif isinstance(step, RangeCount) and engine != "hashlife":
        from lifefield.engine.steppers.larger_than_life import LargerThanLife  # Not at start-up.

        return CycleSkipper(LargerThanLife(tree, step, rule.grid), 1)
    raise LifeError(
        "HashLife cannot run {rule}: it takes no bounded grid, strobing rule or long range.",
        rule=str(rule),
    )
