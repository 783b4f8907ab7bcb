"""Records in the browser's storage: small descriptions, each with optional bytes read on demand."""

import time

from lifefield.app.shell.component import Component, Host, State, command

VERSION = 1


class Storage(Component):
    def __init__(self, host: Host) -> None:
        super().__init__(host)
        self.records: dict[str, State] = {}
        """Replaced, never changed in place, so that `is` tells whether there is news."""
        self._foreign: set[str] = set()
        self._failed = self._dismissed = False

    @command
    def update(self, records: dict[str, State]) -> None:
        """Take in what this and other tabs have stored.

        Records of a version unknown here are never read, overwritten or removed.
        """
        self._foreign = {key for key, record in records.items() if record.get("version") != VERSION}
        self.records = {key: records[key] for key in records if key not in self._foreign}

    def newest_first(self, kind: str) -> list[str]:
        keys = [key for key in self.records if key.startswith(f"{kind}-")]
        return sorted(keys, key=lambda key: str(self.records[key].get("time")), reverse=True)

    def write(self, key: str, record: State, data: bytes | None = None) -> None:
        if key not in self._foreign:
            record = record | {"version": VERSION, "time": timestamp()}
            self.records = self.records | {key: record}
            self.host.request_effect("write", data, key=key, record=record)

    def read(self, key: str, then: str) -> None:
        """The command `then` gets the key, and the bytes as `data` unless they are gone."""
        self.host.request_effect("read", key=key, command=then)

    def remove(self, key: str) -> None:
        self.records = {other: record for other, record in self.records.items() if other != key}
        self.host.request_effect("remove", key=key)

    @command
    def fail(self) -> None:
        self._failed = True

    @command
    def dismiss(self) -> None:
        self._dismissed = True

    def state(self) -> State:
        return {"warning": self._failed and not self._dismissed}


def timestamp() -> str:
    seconds, milliseconds = divmod(time.time_ns() // 10**6, 1000)
    return f"{time.strftime('%Y-%m-%dT%H:%M:%S', time.gmtime(seconds))}.{milliseconds:03}Z"
