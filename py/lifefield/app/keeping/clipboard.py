"""Cut, copy and paste, through the system's clipboard."""

import re
from dataclasses import replace
from typing import NamedTuple

from lifefield.app.document.piece import Piece
from lifefield.app.feature import Feature, State, command
from lifefield.app.keeping.reading import reading_of
from lifefield.app.text import number
from lifefield.errors import LifeError
from lifefield.formats import dumps
from lifefield.pattern import Pattern

RLE_CELLS = 2_000_000
"""Past this population the text is macrocell, whose size follows the tree and not the cells."""


class Copy(NamedTuple):
    text: str
    pattern: Pattern
    piece: Piece


class Clipboard(Feature):
    _copy: Copy | None = None
    _by_hand = ""

    @command
    def copy(self) -> None:
        app, bounds = self.app, self.app.selection.subject
        board = app.board.pattern
        if not (bounds and (pattern := board.crop(*bounds))):
            raise LifeError("There are no live cells to copy.")
        if pattern != board:
            pattern = replace(pattern, name="", author="", comments=())
        text = dumps(pattern, "rle" if pattern.population <= RLE_CELLS else "mc")
        self._copy = Copy(text, pattern, Piece.lifted(pattern, bounds))
        app.ask("copy", text=text)
        key = "copied" if pattern.population <= RLE_CELLS else "copied_macrocell"
        app.notices.say(app.text(key, count=number(pattern.population)))

    @command
    def cut(self) -> None:
        if self.app.selection.bounds:
            self.copy()
            self.app.selection.clear_inside()

    @command
    def read(self) -> None:
        """For a button: there is no paste event to bring the text."""
        self.app.ask("paste")

    @command
    def paste(self, text: str) -> None:
        """`text` is empty where the browser keeps its clipboard to itself."""
        copy = self._copy
        if copy and (not text or text.split() == copy.text.split()):
            self.app.stamp.offer(copy.pattern, copy.piece)
        elif text.strip():
            self._take(text)
        else:
            self.app.panels.open_dialog("paste")

    @command
    def paste_by_hand(self, text: str) -> None:
        self._take(text)
        self.app.panels.close_dialog()

    @command
    def copy_by_hand(self, text: str) -> None:
        """The browser refused the clipboard, so show the text for the user to copy."""
        self._by_hand = text
        self.app.notices.dismiss()
        self.app.panels.open_dialog("copy")

    def state(self) -> State:
        return {"by_hand": self._by_hand if self.app.panels.dialog == "copy" else ""}

    def _take(self, text: str) -> None:
        address, _, fragment = text.strip().partition("#")
        if address.startswith("http") and re.match(r"(rle|v\d+)=", fragment):
            self.app.perform("links.follow", fragment=fragment)
        else:
            pattern, loss = reading_of(text, self.app.text)
            self.app.stamp.offer(pattern)
            self.app.notices.add_warning(loss)
