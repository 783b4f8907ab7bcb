"""What a feature is made from."""

from collections.abc import Callable
from typing import Generic, TypeVar

from lifefield.app.document.document import Change
from lifefield.app.shell.component import Component, Host, State, command
from lifefield.app.shell.jobs import Jobs
from lifefield.app.shell.notices import Notices
from lifefield.app.shell.panels import Panels
from lifefield.app.shell.settings import Settings
from lifefield.app.shell.storage import Storage

__all__ = ["Change", "Feature", "Host", "Memo", "State", "command"]

T = TypeVar("T")


class Feature(Component):
    """One part of the page. It has the shell at hand, and declares other features likewise."""

    jobs: Jobs
    notices: Notices
    panels: Panels
    settings: Settings
    storage: Storage


class Memo(Generic[T]):
    """A value that is asked for every frame, and made again only when its source changes."""

    def __init__(self, value: T) -> None:
        self.value = value
        self._source: object = None

    def get(self, source: object, make: Callable[[], T]) -> T:
        if source != self._source:
            self.value, self._source = make(), source
        return self.value
