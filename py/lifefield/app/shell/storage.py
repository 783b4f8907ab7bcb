"""Records in the browser's storage: small descriptions, each with optional bytes read on demand.

A write counts only once the browser has confirmed it. One that fails is tried again.
"""

import os
import time
from collections.abc import Callable
from dataclasses import dataclass

from lifefield.app.shell.component import Component, Host, State, command

VERSIONS = (1, 2)
"""A record has the first, unless it says otherwise."""

RETRY = 5.0
"""Seconds between attempts while storage fails."""


@dataclass
class Write:
    record: State
    data: bytes | None
    then: Callable[[], None] | None
    otherwise: Callable[[], None] | None


class Storage(Component):
    def __init__(self, host: Host) -> None:
        super().__init__(host)
        self.records: dict[str, State] = {}
        """Replaced, never changed in place, so that `is` tells whether there is news."""
        self.persistent: bool | None = None
        """Whether the browser has promised to delete nothing. None until it is asked."""
        self._foreign: set[str] = set()
        self._unconfirmed: dict[str, Write] = {}
        self._refused: set[str] = set()
        self._unreachable = self._dismissed = False
        self._tried_at = self.now()

    @command
    def update(self, records: dict[str, State]) -> None:
        """Take in what this and other tabs have stored.

        Records of a version unknown here are never read, overwritten or removed.
        """
        self._foreign = {
            key for key, record in records.items() if record.get("version") not in VERSIONS
        }
        self.records = {key: records[key] for key in records if key not in self._foreign}
        self._unreachable = False

    def newest_first(self, kind: str) -> list[str]:
        keys = [key for key in self.records if key.startswith(f"{kind}-")]
        return sorted(keys, key=lambda key: str(self.records[key].get("time")), reverse=True)

    def write(
        self,
        key: str,
        record: State,
        data: bytes | None = None,
        then: Callable[[], None] | None = None,
        otherwise: Callable[[], None] | None = None,
    ) -> None:
        """`then` is called once it is stored. With `otherwise`, a failure calls that and is final.

        The record gets the present time, unless it brings its own.
        """
        if key not in self._foreign:
            record = {"time": timestamp(), "version": VERSIONS[0]} | record
            self._unconfirmed[key] = Write(record, data, then, otherwise)
            self._send(key)

    def is_writing(self, key: str) -> bool:
        return key in self._unconfirmed

    @command
    def written(self, key: str, record: State, stored: bool) -> None:
        if stored:
            self.records = self.records | {key: record}
        write = self._unconfirmed.get(key)
        if not write or write.record != record:
            return  # A later write of the same key has overtaken this one.
        if stored or write.otherwise:
            del self._unconfirmed[key]
            self._refused.discard(key)
        else:
            self._refused.add(key)
        if sequel := write.then if stored else write.otherwise:
            sequel()

    def read(self, key: str, then: str) -> None:
        """The command `then` gets the key, and the bytes as `data` unless they cannot be had."""
        self.host.request_effect("read", key=key, command=then)

    def remove(self, key: str) -> None:
        """Remove the record as it is known here. If it has been written since, it stays."""
        if record := self.records.get(key):
            self.records = {other: kept for other, kept in self.records.items() if other != key}
            self.host.request_effect("remove", key=key, time=record.get("time"))

    def ask_to_persist(self) -> None:
        """Once a visit, and only when there is work to keep: Firefox asks the user."""
        if self.persistent is None:
            self.persistent = False
            self.host.request_effect("persist")

    @command
    def set_persistent(self, granted: bool) -> None:
        self.persistent = granted

    @command
    def fail(self) -> None:
        """Something could not be read or removed, so `records` may be out of date."""
        self._unreachable = True

    @command
    def dismiss(self) -> None:
        self._dismissed = True

    @property
    def failing(self) -> bool:
        return self._unreachable or bool(self._refused)

    def clock(self) -> None:
        if not self.failing:
            self._dismissed, self._tried_at = False, self.now()
        elif self.now() - self._tried_at > RETRY:
            self._tried_at = self.now()
            self.host.request_effect("list")
            for key in self._unconfirmed:
                if key in self._refused:
                    self._send(key)

    def state(self) -> State:
        return {"warning": self.failing and not self._dismissed}

    def _send(self, key: str) -> None:
        write = self._unconfirmed[key]
        self.host.request_effect("write", write.data, key=key, record=write.record)


def new_key(kind: str) -> str:
    return f"{kind}-{os.urandom(8).hex()}"


def timestamp() -> str:
    seconds, milliseconds = divmod(time.time_ns() // 10**6, 1000)
    return f"{time.strftime('%Y-%m-%dT%H:%M:%S', time.gmtime(seconds))}.{milliseconds:03}Z"
