"""The dialog that gives an iframe for someone else's page, with a preview."""

from __future__ import annotations

from typing import TYPE_CHECKING

from lifefield.app.feature import Feature, State, command
from lifefield.app.keeping.links import LONGEST, Links
from lifefield.errors import LifeError

if TYPE_CHECKING:
    from lifefield.app.app import App

DIALOG = "embed"
PLAYER = "embed.html"

SIZES = {"small": (360, 300), "medium": (560, 400), "large": (800, 560)}

ESCAPES = str.maketrans({"&": "&amp;", "<": "&lt;", ">": "&gt;", '"': "&quot;", "'": "&#39;"})


class Embed(Feature):
    def __init__(self, app: App) -> None:
        super().__init__(app)
        self._player = self._address = ""
        self._size, self._start = "medium", "paused"
        self._copied = False

    @command
    def offer(self) -> None:
        self.app.ask("locate", path=PLAYER, command="embed.open")

    @command
    def open(self, address: str) -> None:
        """`address` is the player's, on whichever host serves this page."""
        app = self.app
        self._player, playing = address, app.playback.playing
        app.playback.pause()
        self.set_start("playing" if playing else "paused")
        app.text.include("embed")
        app.panels.open_dialog(DIALOG)

    @command
    def set_start(self, value: str) -> None:
        fragment = self.app.feature(Links).fragment(playing=value == "playing")
        if len(fragment) > LONGEST:
            raise LifeError("This pattern is too large to embed. Export a picture, or save a file.")
        self._start, self._address, self._copied = value, self._player + fragment, False

    @command
    def set_size(self, value: str) -> None:
        self._size, self._copied = value, False

    @command
    def copy(self) -> None:
        self.app.ask("copy", text=self._snippet())
        self._copied = True

    def state(self) -> State:
        if self.app.panels.dialog != DIALOG:
            # Taking the preview away ends the Python inside it.
            return {"previews": []}
        return {
            "previews": [{"address": self._address, "title": self._title()}],
            "snippet": self._snippet(),
            "size": self._size,
            "start": self._start,
            "outcome": self.app.text("embed.copied") if self._copied else "",
        }

    def _snippet(self) -> str:
        address, title = self._address.translate(ESCAPES), self._title().translate(ESCAPES)
        width, height = SIZES[self._size]
        return (
            f'<iframe title="{title}" width="{width}" height="{height}" loading="lazy" '
            f'style="border: 0; max-width: 100%" src="{address}"></iframe>'
        )

    def _title(self) -> str:
        name = self.app.board.pattern.name
        return f"{name} · Lifefield" if name else self.app.text("embed.untitled")
