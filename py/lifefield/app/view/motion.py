"""The ages of cells and the trails of dead ones. They belong to the screen, not to the pattern.

One byte a dot holds both, so that they cost the painter no second layer. Each generation that is
shown takes 1 off a young cell or a trail:

    0 empty │ 1 settled ← … ← NEWBORN │ COLD ← … ← JUST_DIED

Zoomed out, a dot has no one age, and 1 to 127 are its density instead.
"""

import numpy as np

from lifefield.app.view.camera import Viewport
from lifefield.app.view.frame import Patch, Pixels
from lifefield.engine.memory.layout import SCRATCH
from lifefield.engine.memory.store import STORE
from lifefield.jit import I32, V128, Array, choose, kernel, upto
from lifefield.pattern import Bounds

SETTLED, NEWBORN = 1, 16
COLD, JUST_DIED = 128, 168

BATCH = 2**22
"""The dots that go to the kernel at a time."""


class Motion:
    """What it has not seen before counts as settled, and so does what is drawn by hand."""

    def __init__(self) -> None:
        self._last: Patch | None = None
        self._zoom_out = 0
        self.generation: int | None = None
        """The last that it saw."""

    def take_up(self, dots: Patch, zoom_out: int, generation: int) -> None:
        """Go on from what another has seen."""
        self._last, self._zoom_out, self.generation = dots, zoom_out, generation

    def after(self, cells: Patch | None, viewport: Viewport, generation: int) -> Patch | None:
        is_known = self.generation is not None and viewport.zoom_out == self._zoom_out
        last = self._last if is_known else None
        has_stepped = is_known and generation != self.generation
        self._last, self._zoom_out, self.generation = None, viewport.zoom_out, generation
        places = [place_of(patch) for patch in (cells, last) if patch]
        if places and (place := around(places).overlap(viewport.dots)):
            dots = aged(within(place, last), within(place, cells), has_stepped, viewport.zoom_out)
            self._last = Patch(place.x, place.y, dots)
        return self._last


def place_of(patch: Patch) -> Bounds:
    rows, columns = patch.pixels.shape
    return Bounds(patch.x, patch.y, columns, rows)


def around(places: list[Bounds]) -> Bounds:
    x, y = min(place.x for place in places), min(place.y for place in places)
    right = max(place.x + place.width for place in places)
    bottom = max(place.y + place.height for place in places)
    return Bounds(x, y, right - x, bottom - y)


def within(place: Bounds, patch: Patch | None) -> Pixels:
    """The patch's dots, cut or padded to another rectangle."""
    if patch and place_of(patch) == place:
        return patch.pixels
    dots = np.zeros((place.height, place.width), np.uint8)
    if patch and (shared := place_of(patch).overlap(place)):
        x, y, columns, rows = shared
        source = patch.pixels[y - patch.y :, x - patch.x :][:rows, :columns]
        dots[y - place.y :, x - place.x :][:rows, :columns] = source
    return dots


def aged(before: Pixels, cells: Pixels, has_stepped: bool, zoom_out: int) -> Pixels:
    olds, news, batches = before.ravel(), cells.ravel(), []
    with STORE:
        for start in range(0, olds.size, BATCH):
            batch = olds[start : start + BATCH]
            STORE.machine.write(SCRATCH, batch)
            STORE.machine.write(SCRATCH + BATCH, news[start : start + BATCH])
            dots, fresh = Array[V128](SCRATCH), Array[V128](SCRATCH + BATCH)
            STORE.run(age, dots, fresh, I32(batch.size), I32(int(has_stepped)), I32(zoom_out))
            batches.append(STORE.machine.read(SCRATCH, np.uint8, batch.size))
    return (np.concatenate(batches) if batches[1:] else batches[0]).reshape(before.shape)


@kernel
def age(dots: Array[V128], cells: Array[V128], count: I32, step: I32, zoom_out: I32) -> None:
    """Bring the dots up to date with the cells. `step` is 0 or 1."""
    born = each(choose(step, I32(NEWBORN), I32(SETTLED)))
    died = each(choose(step, I32(JUST_DIED), I32(0)))
    for at in upto(count + 15 >> 4):
        old, cell = dots[at], cells[at]
        was_alive = each(SETTLED).at_most(old, 8) & old.at_most(each(COLD - 1), 8)
        older = old.minus(each(step), 8)
        survivor = where(older.equal_bytes(each(0)), each(SETTLED), older)
        trail = older & each(COLD).at_most(older, 8) & each(COLD).at_most(old, 8)
        density = (cell >> 1) & each(COLD - 1) | each(1)
        live = choose(zoom_out, density, where(was_alive, survivor, born))
        dots[at] = where(cell.equal_bytes(each(0)), where(was_alive, died, trail), live)


def each(byte: I32 | int) -> V128:
    return V128.splat(byte, 8)


def where(mask: V128, chosen: V128, otherwise: V128) -> V128:
    return chosen & mask | otherwise.without(mask)
