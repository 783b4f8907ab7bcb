"""Pointers on the board: a stroke, a pan or a pinch. Points are in parts of a `PIXEL`."""

from typing import Annotated

from lifefield.app.light.camera import cell_at, pan, zoom_about
from lifefield.app.light.playing import begin_timeline, show
from lifefield.app.light.state import (
    CAMERA,
    INKED,
    MOST_INKED,
    ONE,
    PLAYER,
    REACH,
    SHOWN,
    UNINKED,
    Ink,
)
from lifefield.app.light.stepping import with_cell
from lifefield.app.view.view import SMALLEST_CELL
from lifefield.engine.memory.bits import least, most
from lifefield.engine.tree.shapes import pad, trim
from lifefield.jit import I32, I64, Array, Record, choose, kernel, upto


class Hand(Record):
    ids: Annotated[Array[I32], 2]
    x: Annotated[Array[I32], 2]
    y: Annotated[Array[I32], 2]
    state: I32
    stroke: I32
    """What the stroke paints, and the place of its first cell in `INKED`."""


HAND = Hand(INKED + -64)


@kernel
def down(pointer: I32, x: I32, y: I32, is_finger: I32, only_pans: I32) -> None:
    abandon_stroke()
    at = (PLAYER.pointers == 1) & is_finger
    HAND.ids[at], HAND.x[at], HAND.y[at], PLAYER.pointers = pointer, x, y, at + 1
    is_close = I64(CAMERA.dot_size) << 24 >= I64(CAMERA.ratio) * SMALLEST_CELL
    if is_close and not (at or only_pans or CAMERA.zoom_out or PLAYER.outgrown):
        PLAYER.playing &= PLAYER.population != 0
        PLAYER.inking, PLAYER.roots[UNINKED] = I32(1), PLAYER.roots[SHOWN]
        HAND.stroke, HAND.state, population = PLAYER.inked, I32(1), PLAYER.population
        ink(*cell_under(x, y))
        if PLAYER.population == population and PLAYER.inked > HAND.stroke:
            HAND.state, PLAYER.inked = I32(0), HAND.stroke  # It began on a live cell, so it erases.
            ink(*cell_under(x, y))


def cell_under(x: I32, y: I32) -> tuple[I32, I32]:
    return cell_at(x, CAMERA.screen_x), cell_at(y, CAMERA.screen_y)


@kernel
def move(pointer: I32, x: I32, y: I32) -> None:
    at = (PLAYER.pointers == 2) & (HAND.ids[1] == pointer)
    if not PLAYER.pointers or HAND.ids[at] != pointer:
        return
    last_x, last_y, before = HAND.x[at], HAND.y[at], spread()
    HAND.x[at], HAND.y[at] = x, y
    if PLAYER.inking:
        ink_line(*cell_under(last_x, last_y), *cell_under(x, y))
    elif PLAYER.pointers == 1:
        pan(last_x - x, last_y - y)
    else:
        pan(last_x - x >> 1, last_y - y >> 1)
        growth = least(spread() * ONE // before, I64(16 * ONE))
        zoom_about(I32(growth), HAND.x[0] + HAND.x[1] >> 1, HAND.y[0] + HAND.y[1] >> 1)


@kernel
def spread() -> I64:
    """The distance between two fingers, by Newton's method."""
    dx, dy = I64(HAND.x[0] - HAND.x[1]), I64(HAND.y[0] - HAND.y[1])
    square = root = dx * dx + dy * dy + 1
    while root > square // root:
        root = root + square // root >> 1
    return root


@kernel
def up(cancelled: I32) -> None:
    if cancelled:
        abandon_stroke()
    elif PLAYER.inking and PLAYER.inked > HAND.stroke:
        begin_timeline()
    PLAYER.pointers = PLAYER.inking = I32(0)


@kernel
def abandon_stroke() -> None:
    if PLAYER.inking:
        PLAYER.inking, PLAYER.inked = I32(0), HAND.stroke
        show(PLAYER.roots[UNINKED], PLAYER.generation)


@kernel
def ink_line(x: I32, y: I32, to_x: I32, to_y: I32) -> None:
    dx, dy = to_x - x, to_y - y
    steps = most(most(dx, -dx), most(dy, -dy))
    if not CAMERA.zoom_out:
        for step in upto(steps + 1, start=1):
            ink(*[at + (2 * by * step + steps) // (2 * steps) for at, by in ((x, dx), (y, dy))])


@kernel
def ink(x: I32, y: I32) -> None:
    if PLAYER.inked == MOST_INKED or is_off(x, PLAYER.grid_width) or is_off(y, PLAYER.grid_height):
        return
    root = pad(PLAYER.roots[SHOWN], I32(REACH.bit_length()))
    show(trim(with_cell(root, root.level, x + REACH, y + REACH, HAND.state)), PLAYER.generation)
    cell = Ink(INKED + PLAYER.inked * Ink.extent)
    cell.stroke, cell.generation, cell.state = HAND.stroke, PLAYER.generation, HAND.state
    cell.x, cell.y, PLAYER.inked = x, y, PLAYER.inked + 1


def is_off(place: I32, side: I32) -> I32:
    length = choose(side, side, I32(2 * REACH))
    return (place < -(length >> 1)) | (place >= length - (length >> 1))
