"""What the parts of the page have in common: commands in, state and drawing out."""

from __future__ import annotations

from collections.abc import Callable
from typing import TYPE_CHECKING, Literal, TypeVar

if TYPE_CHECKING:
    from lifefield.app.app import App
    from lifefield.app.view.frame import Frame

State = dict[str, object]
"""Values that JSON can hold. Integers that may pass 2**53 go as text."""

Change = Literal["edit", "open", "run", "undo"]

Method = TypeVar("Method", bound=Callable[..., None])


def command(method: Method) -> Method:
    """Let the page call this method, as `name.method`."""
    method.__dict__["is_command"] = True
    return method


class Feature:
    """One part of the page. registry.py gives it its name."""

    def __init__(self, app: App) -> None:
        self.app = app

    def state(self) -> State:
        """What the HTML may bind to, as `name.key`. Asked for every frame: keep it cheap."""
        return {}

    def overlay(self, frame: Frame) -> None:
        """Add cells or marks to the picture of the board."""

    def board_changed(self, change: Change) -> None:
        """The board holds another pattern than it did."""

    def clock(self) -> None:
        """Called a few times a second, in a hidden tab too."""
