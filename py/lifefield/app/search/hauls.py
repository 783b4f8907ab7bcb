"""The haul in hand, and those in the browser's storage."""

from math import inf

from lifefield.app.feature import Feature, Host, command
from lifefield.app.search.terms import HAUL, Terms
from lifefield.soups.haul import Haul

SAVE_SECONDS = 3.0


class Hauls(Feature):
    def __init__(self, host: Host) -> None:
        super().__init__(host)
        self.terms = Terms("B3/S23", "C1", "")
        self.haul = Haul("B3/S23", "C1")
        self.loading = False
        self._save_at = inf
        self._discarded: set[Terms] = set()

    def stored(self) -> dict[Terms, int]:
        """The soups in each, the latest first."""
        records = (self.storage.records[key] for key in self.storage.newest_first(HAUL))
        return {
            Terms(*(str(record.get(term)) for term in Terms._fields)): soups
            for record in records
            if isinstance(soups := record.get("soups"), int)
        }

    def turn_to(self, terms: Terms) -> None:
        if terms != self.terms:
            self.save()
            self.terms, self.haul = terms, Haul(terms.rule, terms.symmetry)
            self.loading = terms.key in self.storage.records
            if self.loading:
                self.storage.read(terms.key, then="hauls.restore")

    @command
    def restore(self, key: str, data: bytes | None = None) -> None:
        if self.loading and key == self.terms.key:
            self.loading = False
            self.haul += Haul.from_json(data or b"")

    def add(self, batch: Haul) -> None:
        self.haul += batch
        self._save_at = min(self._save_at, self.now() + SAVE_SECONDS)

    def save(self) -> None:
        """Another tab may have got further with the same soups, and then its haul stays."""
        if self._save_at < inf and self.haul.soups > self.stored().get(self.terms, 0):
            self._write(self.terms, self.haul)
        self._save_at = inf

    def discard(self) -> None:
        terms, haul = self.terms, self.haul
        self._discarded.add(terms)
        self._remove_if_discarded(terms)
        self.haul, self._save_at = Haul(terms.rule, terms.symmetry), inf

        def undo() -> None:
            self._write(terms, haul)
            if self.terms == terms:
                self.haul = haul

        self.notices.say(self.text("search.discarded"), (self.text("undo"), undo))

    def clock(self) -> None:
        if self.now() >= self._save_at:
            self.save()

    def _write(self, terms: Terms, haul: Haul) -> None:
        record = terms._asdict() | {"soups": haul.soups}
        self._discarded.discard(terms)
        data = haul.to_json().encode()
        self.storage.write(terms.key, record, data, lambda: self._remove_if_discarded(terms))
        self.storage.ask_to_persist()

    def _remove_if_discarded(self, terms: Terms) -> None:
        """A write that was under way would bring the haul back."""
        if terms in self._discarded:
            self.storage.remove(terms.key)
