"""What the device prefers, and what the user has chosen."""

from lifefield.app.shell.component import Component, State, command
from lifefield.app.shell.notices import Notices
from lifefield.app.shell.storage import Storage
from lifefield.app.text import LANGUAGES

RECORD = "settings"


class Settings(Component):
    storage: Storage
    notices: Notices

    dark = False
    reduced_motion = False
    phone = False
    touch = False
    trail = False
    _chosen_language: str | None = None

    def start(self, languages: list[str]) -> None:
        stored = self.storage.records.get(RECORD, {})
        self.trail = stored.get("trail") is True
        self._chosen_language = next((c for c in LANGUAGES if c == stored.get("language")), None)
        wishes = [self._chosen_language, *(tag.partition("-")[0] for tag in languages), "en"]
        self.text.switch(next(code for code in wishes if code in LANGUAGES))

    @command
    def adapt(self, dark: bool, reduced_motion: bool, phone: bool, touch: bool = False) -> None:
        """`phone` is a small window, and `touch` a device that is worked mainly by finger."""
        self.dark, self.reduced_motion, self.phone, self.touch = dark, reduced_motion, phone, touch

    @command
    def set_language(self, value: str) -> None:
        self._chosen_language = value
        self.text.switch(value)
        self.notices.dismiss()
        self._store()

    @command
    def toggle_trail(self) -> None:
        self.trail = not self.trail
        self._store()

    def state(self) -> State:
        text = self.text
        return {"language": text.language, "text": text.entries, "trail": self.trail}

    def _store(self) -> None:
        self.storage.write(RECORD, {"language": self._chosen_language, "trail": self.trail})
