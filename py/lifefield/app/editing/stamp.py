"""A pasted or stamped pattern, floating over the board until it is placed."""

from collections.abc import Callable
from dataclasses import replace
from typing import Literal

from lifefield.app.document.piece import Cell, Piece
from lifefield.app.editing.cursor import Cursor
from lifefield.app.feature import Change, Feature, State, command
from lifefield.app.view.frame import Frame, Layer, patch_of
from lifefield.errors import LifeError
from lifefield.pattern import Pattern
from lifefield.rules.grid import UNBOUNDED
from lifefield.rules.rule import Rule

Mode = Literal["or", "copy", "xor"]


class Stamp(Feature):
    cursor: Cursor

    piece: Piece | None = None
    mode: Mode = "or"
    _source: Pattern | None = None

    def offer(self, pattern: Pattern, piece: Piece | None = None) -> None:
        """Float a pattern over the board, or open it if there is nothing to add it to."""
        if not self.document.pattern or self.document.is_demo:
            self.document.open(pattern)
        else:
            self.hold(pattern, piece)

    def hold(self, pattern: Pattern, piece: Piece | None = None) -> None:
        """Float a pattern. `piece` is the same cells with the dead margin they were copied with."""
        if not (bounds := pattern.bounds):
            raise LifeError("That pattern has no live cells to place.")
        piece = piece or Piece.lifted(pattern, bounds)
        rule = self._gridless_rule()
        self._source, self.piece = pattern, replace(piece, cells=piece.cells.with_rule(rule))
        self.document.select(None)
        self.hover(self.cursor.cell)
        if replace(pattern.rule, grid=UNBOUNDED) != rule:
            text = self.text("other_rule", rule=pattern.rule)
            self.notices.say(text, (self.text("open_instead"), self.open), warning=True)
        else:
            self.notices.dismiss()
            self.notices.announce(self.text("floating"))

    def hover(self, cell: Cell | None) -> None:
        """Follow the pointer, or wait in the middle while the pointer is on the controls."""
        self.rearrange(lambda piece: piece.centred_on(cell or self.view.middle_cell))

    def rearrange(self, change: Callable[[Piece], Piece]) -> None:
        if self.piece:
            self.piece = change(self.piece)

    @command
    def place(self, again: bool = False) -> None:
        if not (piece := self.piece):
            return
        ground = self.document.pattern
        if self.mode == "copy":
            ground = ground.erase(*piece.bounds)
        cells = piece.in_place()
        placed = ground ^ cells if self.mode == "xor" else ground | cells
        if not again:
            self.cancel()
        self.document.edit(placed)

    @command
    def open(self) -> None:
        if self._source is not None:
            self.document.open(self._source)

    @command
    def cancel(self) -> None:
        if self.piece:
            self.notices.dismiss()
        self.piece = self._source = None

    @command
    def set_mode(self, value: Mode) -> None:
        self.mode = value

    def board_changed(self, change: Change) -> None:
        if self.piece and (change == "open" or self.piece.cells.rule != self._gridless_rule()):
            self.cancel()

    def overlay(self, frame: Frame) -> None:
        if piece := self.piece:
            viewport = frame.viewport
            layer = Layer(piece, "floating", lambda: patch_of(piece.in_place(), viewport))
            frame.layers.append(layer)
            frame.mark(frame.outline(piece.bounds), stroke="accent", dashed=True)

    def state(self) -> State:
        return {"floating": self.piece is not None, "mode": self.mode}

    def _gridless_rule(self) -> Rule:
        return replace(self.document.pattern.rule, grid=UNBOUNDED)
