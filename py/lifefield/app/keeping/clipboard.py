"""Cut, copy and paste, through the system's clipboard."""

import re
from dataclasses import replace
from typing import NamedTuple

from lifefield.app.document.piece import Piece
from lifefield.app.editing.selection import Selection
from lifefield.app.editing.stamp import Stamp
from lifefield.app.feature import Feature, State, command
from lifefield.app.keeping.links import Links
from lifefield.app.keeping.reading import reading_of
from lifefield.app.keeping.snapshot import EXPORTED_RLE_CELLS
from lifefield.app.text import number
from lifefield.errors import LifeError
from lifefield.formats import dumps
from lifefield.pattern import Pattern


class Copy(NamedTuple):
    text: str
    pattern: Pattern
    piece: Piece


class Clipboard(Feature):
    stamp: Stamp
    selection: Selection
    links: Links

    _copy: Copy | None = None
    _by_hand = ""

    @command
    def copy(self) -> None:
        bounds = self.document.subject
        board = self.document.pattern
        if not (bounds and (pattern := board.crop(*bounds))):
            raise LifeError("There are no live cells to copy.")
        if pattern != board:
            pattern = replace(pattern, name="", author="", comments=())
        text = dumps(pattern, "rle" if pattern.population <= EXPORTED_RLE_CELLS else "mc")
        self._copy = Copy(text, pattern, Piece.lifted(pattern, bounds))
        self.host.request_effect("copy", text=text)
        key = "copied" if pattern.population <= EXPORTED_RLE_CELLS else "copied_macrocell"
        self.notices.say(self.text(key, count=number(pattern.population)))

    @command
    def cut(self) -> None:
        if self.document.selection:
            self.copy()
            self.selection.clear_inside()

    @command
    def read(self) -> None:
        """For a button: there is no paste event to bring the text."""
        self.host.request_effect("paste")

    @command
    def paste(self, text: str) -> None:
        """`text` is empty where the browser keeps its clipboard to itself."""
        copy = self._copy
        if copy and (not text or text.split() == copy.text.split()):
            self.stamp.offer(copy.pattern, copy.piece)
        elif text.strip():
            self._take(text)
        else:
            self.panels.open_dialog("paste")

    @command
    def paste_by_hand(self, text: str) -> None:
        self._take(text)
        self.panels.close_dialog()

    @command
    def copy_by_hand(self, text: str) -> None:
        """The browser refused the clipboard, so show the text for the user to copy."""
        self._by_hand = text
        self.notices.dismiss()
        self.panels.open_dialog("copy")

    def state(self) -> State:
        return {"by_hand": self._by_hand if self.panels.dialog == "copy" else ""}

    def _take(self, text: str) -> None:
        address, _, fragment = text.strip().partition("#")
        if address.startswith("http") and re.match(r"(rle|v\d+)=", fragment):
            self.links.follow(fragment)
        else:
            pattern, loss = reading_of(text, self.text)
            self.stamp.offer(pattern)
            self.notices.add_warning(loss)
