"""HashLife: the future of a square's middle is worked out once, however often the square recurs."""

from collections.abc import Callable, Hashable
from itertools import count
from typing import NamedTuple

from lifefield.engine.memory.bits import least
from lifefield.engine.memory.layout import HEADER, NOTHING, Node
from lifefield.engine.memory.store import ENTRY_BYTES, STORE
from lifefield.engine.memory.table import join, join_all, join_fours
from lifefield.engine.steppers.block_step import next_alone
from lifefield.engine.steppers.stepper import Progress
from lifefield.engine.tree.blocks import block_of, middle_of
from lifefield.engine.tree.shapes import centre, pad, trim
from lifefield.engine.tree.tree import Tree
from lifefield.jit import I32, PAGE, kernel, upto
from lifefield.rules.circuit import Circuit

NODE_COST = 10
FIRST_STEP = 3
TAGS_A_RULE = 1024


class BaseCase(NamedTuple):
    """How the squares of one level are stepped directly."""

    level: int
    evolve: Callable[..., Node]
    """A kernel from the `rule`, a node and a step to the node's middle half."""
    rule: object
    """What that kernel is specialised for."""


@kernel
def successor(base: BaseCase, node: Node, step: I32, rule_tag: I32) -> Node:
    """The middle half of `node` after 2**step generations, or as many as its size allows."""
    step = least(step, node.level - 2)
    if node.tag == rule_tag + step:
        return node.result
    if not node or HEADER.budget <= 0 or HEADER.starved:
        return NOTHING
    if node.level == base.level:
        result = base.evolve(base.rule, node, step)
    else:
        nine = ninths(node)
        if step == node.level - 2:
            halfway = [successor(base, part, step, rule_tag) for part in nine]
        else:
            halfway = [centre(part) for part in nine]
        four = join_fours(halfway)
        futures = [successor(base, part, step, rule_tag) for part in four]
        result = join(*futures)
        if not result:
            pin([*nine, *halfway, *four, *futures])
    if result:
        node.result, node.tag = result, rule_tag + step
        HEADER.budget -= NODE_COST
    return result


def ninths(node: Node) -> list[Node]:
    """Nine overlapping squares of half the side, in reading order."""
    nw, ne, sw, se = node.nw, node.ne, node.sw, node.se
    north, west, middle, east, south = join_all(
        [
            (nw.ne, ne.nw, nw.se, ne.sw),
            (nw.sw, nw.se, sw.nw, sw.ne),
            (nw.se, ne.sw, sw.ne, se.nw),
            (ne.sw, ne.se, se.nw, se.ne),
            (sw.ne, se.nw, sw.se, se.sw),
        ]
    )
    return [nw, north, ne, west, middle, east, sw, south, se]


def pin(nodes: list[Node]) -> None:
    """Keep the partial results of an unwinding jump from the collector."""
    pins = HEADER.pins + HEADER.pin_count
    for index, node in enumerate(nodes):
        pins[index] = node
    HEADER.pin_count += len(nodes)


@kernel
def evolve_block(circuit: Circuit, node: Node, step: I32) -> Node:
    """The base case of a near rule: 32×32 cells, up to eight generations, all in registers."""
    block = block_of(node, circuit.planes)
    for _ in upto(1 << step):
        block = next_alone(circuit, block)
    return middle_of(block)


@kernel
def jump(base: BaseCase, root: Node, level: I32, step: I32, rule_tag: I32, budget: I32) -> Node:
    """A whole pattern after 2**step generations, padded to `level` for room to grow."""
    HEADER.budget, HEADER.starved, HEADER.pin_count = budget, I32(0), I32(0)
    HEADER.rule_tag = rule_tag
    return trim(successor(base, pad(root, level), step, rule_tag))


RULE_TAGS: dict[Hashable, int] = {}
NEW_TAGS = count(TAGS_A_RULE, TAGS_A_RULE)


class HashLife:
    """A run in jumps that double, so that it shows progress and loses little when it stops."""

    def __init__(
        self,
        tree: Tree,
        base: BaseCase,
        least_level: int = 0,
        prepare: Callable[[], None] | None = None,
        rule: Hashable = None,
    ) -> None:
        """`prepare` gives the base case its data before each call. `rule` tells such data apart."""
        self.current, self.base, self.prepare = tree, base, prepare
        self.least_level = max(least_level, base.level) + 1
        key = rule or base
        self.tag = I32(RULE_TAGS.get(key) or RULE_TAGS.setdefault(key, next(NEW_TAGS)))
        self.longest_step = FIRST_STEP
        self.under_way = False
        """Until the target is reached the cache is too valuable to collect without need."""

    def tree(self) -> Tree:
        return self.current

    def restart(self, tree: Tree) -> None:
        self.current, self.longest_step = tree, FIRST_STEP

    def next_step(self, remaining: int) -> int:
        return min((remaining & -remaining).bit_length() - 1, self.longest_step)

    def advance(self, remaining: int, budget: int) -> Progress:
        step = self.next_step(remaining)
        with STORE:
            if not self.under_way:
                STORE.collect_if_due()
            if self.prepare:
                self.prepare()
            root, tag = self.current.root, self.tag
            level = I32(max(root.level + 2, step + 3, self.least_level))
            result = STORE.run(jump, self.base, root.node, level, I32(step), tag, I32(budget))
            spent = budget - int(HEADER.budget)
            self.under_way = not result or remaining > 1 << step
            if result:
                self.current = Tree(STORE.hold(result))
                self.longest_step = max(self.longest_step, step + 1)
                return Progress(1 << step, spent)
            if HEADER.starved:
                self.make_room(step)
            return Progress(0, spent)

    def make_room(self, step: int) -> None:
        """Collect, ever more harshly. If even that leaves no room to work in, halve the step."""
        capacity = int(HEADER.page_limit) * PAGE // ENTRY_BYTES
        before = int(HEADER.entries)
        STORE.collect(keep_results=True)
        if int(HEADER.entries) > min(before, capacity) // 2:
            STORE.collect(keep_results=False)
        if int(HEADER.entries) > before * 15 // 16:
            STORE.collect_all()
            if step == 0:
                raise STORE.out_of_memory()
            self.longest_step = step - 1
