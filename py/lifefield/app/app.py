"""The one object that the shim talks to: messages in, replies and effects out."""

import json
import time
from collections.abc import Callable
from typing import Protocol, TypeVar

from lifefield.app import registry
from lifefield.app.editing.board import Board
from lifefield.app.editing.cursor import Cursor
from lifefield.app.editing.selection import Selection
from lifefield.app.editing.stamp import Stamp
from lifefield.app.editing.tools import Tools
from lifefield.app.feature import Change, Feature, State
from lifefield.app.keeping.autosave import Autosave
from lifefield.app.keys import Keys
from lifefield.app.playing.playback import Playback
from lifefield.app.shell.jobs import Jobs
from lifefield.app.shell.notices import Notices
from lifefield.app.shell.panels import Panels
from lifefield.app.shell.settings import Settings
from lifefield.app.shell.storage import Storage
from lifefield.app.text import Catalogue
from lifefield.app.view.frame import Frame, Pixels
from lifefield.app.view.view import View
from lifefield.errors import LifeError

Kind = TypeVar("Kind", bound=Feature)

Effect = tuple[str, bytes | None]
"""Something for the browser to do, as JSON, and the bytes that go with it."""


class TypedArray(Protocol):
    """Bytes that are still on JavaScript's side."""

    def to_bytes(self) -> bytes: ...


class App:
    def __init__(self, now: Callable[[], float] = time.monotonic) -> None:
        self.now = now
        self.text = Catalogue("en")
        self._features: dict[str, Feature] = {}
        self._effects: list[Effect] = []
        self._shown: State = {}
        self._frame: Frame | None = None
        self.started = False
        # Overlays are drawn in this order.
        self.settings = self.feature(Settings)
        self.storage = self.feature(Storage)
        self.notices = self.feature(Notices)
        self.panels = self.feature(Panels)
        self.jobs = self.feature(Jobs)
        self.board = self.feature(Board)
        self.playback = self.feature(Playback)
        self.view = self.feature(View)
        self.tools = self.feature(Tools)
        self.selection = self.feature(Selection)
        self.stamp = self.feature(Stamp)
        self.cursor = self.feature(Cursor)
        self.keys = self.feature(Keys)
        self.saves = self.feature(Autosave)

    def handle(self, message: str, data: bytes | TypedArray | None = None) -> None:
        """Carry out `{"command": "feature.method", ...arguments}`."""
        arguments = json.loads(message)
        if data is not None:
            arguments["data"] = data if isinstance(data, bytes) else data.to_bytes()
        try:
            self.perform(arguments.pop("command"), **arguments)
        except LifeError as error:
            self.notices.refuse(error)

    def clock(self) -> None:
        for feature in list(self._features.values()):
            feature.clock()

    def work(self) -> bool:
        """Do one slice of the work in hand, if there is any."""
        return self.jobs.work()

    def reply(self) -> tuple[str, list[Pixels]] | None:
        """What has changed on screen. The painter answers each reply with `playback.tick`."""
        if not self.started:
            return None
        frame = Frame(self.view.camera.viewport())
        for feature in self._features.values():
            feature.overlay(frame)
        drawing, pixels = self._drawing(frame)
        state = self._changed_state()
        if not (state or drawing or self.playback.playing):
            return None
        return json.dumps({"state": state, "frame": drawing}), pixels

    def take_effects(self) -> list[Effect] | None:
        effects, self._effects = self._effects, []
        return effects or None

    def ask(self, effect: str, data: bytes | None = None, **arguments: object) -> None:
        """Have the browser do one of the things in static/effects.js."""
        self._effects.append((json.dumps({"effect": effect, **arguments}), data))

    def perform(self, command: str, /, **arguments: object) -> None:
        name, _, verb = command.partition(".")
        method = getattr(self.named(name), verb)
        if not hasattr(method, "is_command"):
            raise AttributeError(f"{command} is not a command")
        method(**arguments)

    def feature(self, kind: type[Kind]) -> Kind:
        name = registry.name_of(kind)
        feature = self._features.get(name)
        if not isinstance(feature, kind):
            feature = self._features[name] = kind(self)
        return feature

    def named(self, name: str) -> Feature:
        if name not in self._features:
            self.feature(registry.load(name))
        return self._features[name]

    def tell_features(self, change: Change) -> None:
        for feature in list(self._features.values()):
            feature.board_changed(change)

    def _drawing(self, frame: Frame) -> tuple[State | None, list[Pixels]]:
        last, self._frame = self._frame, frame
        try:
            return (None, []) if frame == last else frame.rendered()
        except LifeError as error:
            self.notices.refuse(error)
            return None, []

    def _changed_state(self) -> State:
        state = {
            f"{name}.{key}": value
            for name, feature in self._features.items()
            for key, value in feature.state().items()
        }
        shown, self._shown = self._shown, state
        return {
            key: value
            for key, value in state.items()
            if key not in shown or (value is not shown[key] and value != shown[key])
        }
