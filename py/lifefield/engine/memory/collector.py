"""Mark and sweep. The time goes with what is alive, not with the garbage."""

from lifefield.engine.memory.bits import without_lowest_bit
from lifefield.engine.memory.buckets import SPLIT_AT, clear_page, hash_of, reenter
from lifefield.engine.memory.layout import (
    FIRST_PAGE,
    FREE,
    HEADER,
    LEAF_LEVEL,
    LEVELS,
    NODES,
    NOTHING,
    TABLE,
    Node,
    kind_of,
    quarters,
)
from lifefield.engine.memory.pages import (
    MARK_BYTES,
    UNIT,
    is_marked,
    mark_of,
    release_page,
    take_page,
)
from lifefield.engine.memory.table import join, leaf_from_draft
from lifefield.jit import I32, I64, PAGE, V128, Array, fill, kernel, upto


@kernel
def collect(roots: Array[Node], count: I32, keep_results: I32) -> None:
    """Free all that cannot be reached from `roots` or the header, then enter the rest anew.

    A cached result that something else keeps alive stays cached even without `keep_results`.
    """
    for page in upto(HEADER.pages_touched, start=FIRST_PAGE):
        if holds_squares(page):
            fill(page * PAGE, 0, MARK_BYTES)
    HEADER.entries, HEADER.collections = I32(0), HEADER.collections + 1
    permanent = (HEADER.empty + (LEVELS - 1), I32(1)), (HEADER.solid + (LEVELS - 1), I32(1))
    for nodes, length in (*permanent, (HEADER.pins, HEADER.pin_count), (roots, count)):
        for index in upto(length):
            mark(nodes[index], keep_results)
    for index in upto(HEADER.pin_count):
        if kind_of(HEADER.pins[index]) == NODES:
            mark(HEADER.pins[index].result, keep_results)
    empty_table()
    for kind in upto(NODES + 1):
        HEADER.cursors[kind], HEADER.roomy_pages[kind] = I32(0), I32(0)
    for page in upto(HEADER.pages_touched, start=FIRST_PAGE):
        if holds_squares(page):
            sweep_page(page)


def holds_squares(page: I32) -> I32:
    return (HEADER.kinds[page] > FREE) & (HEADER.kinds[page] <= NODES)


@kernel
def mark(node: Node, keep_results: I32) -> None:
    if not node or is_marked(node):
        return
    marks, mask = mark_of(node)
    marks[0] |= mask
    HEADER.entries += 1
    if kind_of(node) == NODES:
        for child in quarters(node):
            mark(child, keep_results)
        if keep_results:
            mark(node.result, keep_results)


@kernel
def empty_table() -> None:
    """Clear the table, and shrink it if it is far too large for what survives."""
    pages = I32(0)
    for page in upto(HEADER.pages_touched, start=FIRST_PAGE):
        pages += HEADER.kinds[page] == TABLE
    depth = I32(0)
    while SPLIT_AT << depth < 2 * HEADER.entries:
        depth += 1
    shrinks = 2 << depth <= pages
    for page in upto(HEADER.pages_touched, start=FIRST_PAGE):
        if HEADER.kinds[page] == TABLE:
            if shrinks:
                release_page(page)
            else:
                clear_page(page, HEADER.depths[page])
    if shrinks:
        new_table(depth)


@kernel
def new_table(depth: I32) -> None:
    HEADER.directory_mask = (1 << depth) - 1
    for index in upto(1 << depth):
        HEADER.directory[index] = take_page(I32(TABLE), HEADER.pages_touched)
        clear_page(HEADER.directory[index], depth)


@kernel
def sweep_page(page: I32) -> None:
    kind, survivors = HEADER.kinds[page], I64(0)
    for word in upto(MARK_BYTES // 8):
        marks = Array[I64](page * PAGE)[word]
        survivors |= marks
        while marks:
            node = Node(page * PAGE + (word * 64 + I32(marks.trailing_zeros())) * UNIT)
            reenter(node, hash_of(node))
            if kind == NODES and not is_marked(node.result):
                node.result, node.tag = NOTHING, I32(0)
            marks = without_lowest_bit(marks)
    if survivors:
        HEADER.links[page] = HEADER.roomy_pages[kind]
        HEADER.roomy_pages[kind] = page
    else:
        release_page(page)


@kernel
def set_up(granted: I32) -> None:
    """Make the table, and the empty and solid squares of every level."""
    HEADER.pages_granted, HEADER.pages_touched = granted, I32(FIRST_PAGE)
    HEADER.page_limit = granted
    new_table(I32(0))
    for squares, cells in ((HEADER.empty, V128(0)), (HEADER.solid, V128(-1))):
        HEADER.draft[0], HEADER.draft[1] = cells, cells
        square = leaf_from_draft(I32(1))
        for level in upto(LEVELS, start=LEAF_LEVEL):
            squares[level] = square
            square = join(square, square, square, square)
