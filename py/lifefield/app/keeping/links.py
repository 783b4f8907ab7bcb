"""Links that carry a board in their fragment. docs/links.md describes them."""

import base64
import re
from dataclasses import replace
from urllib.parse import unquote

from lifefield.app.feature import Change, Feature, command
from lifefield.app.keeping.autosave import Autosave
from lifefield.app.keeping.reading import reading_of
from lifefield.app.keeping.snapshot import Snapshot, packed, unpacked
from lifefield.errors import LifeError

CHAT_LENGTH = 2000
"""Characters of fragment past which chat and mail programs may cut a link."""

LONGEST = 1_000_000
"""Browsers stop at about twice this."""


class Links(Feature):
    autosave: Autosave

    _in_address_bar = False

    @command
    def share(self) -> None:
        from lifefield.app.keeping.files import Files

        fragment = self.fragment(self.playback.playing)
        as_file = (self.text("save_as_file"), self.host.feature(Files).offer_formats)
        if len(fragment) > LONGEST:
            self.notices.say(self.text("link_too_long"), as_file, warning=True)
            return
        self._in_address_bar = True
        self.host.request_effect("share", fragment=fragment)
        if len(fragment) > CHAT_LENGTH:
            self.notices.say(self.text("link_long", length=len(fragment)), as_file, warning=True)
        else:
            self.notices.say(self.text("link_copied"))

    @command
    def follow(self, fragment: str) -> None:
        """Open the link in the address bar, and keep what the visitor had."""
        name, _, value = unquote(fragment.removeprefix("#")).partition("=")
        if not re.fullmatch(r"rle|v\d+", name):
            return
        self._in_address_bar = True
        snapshot = None if name == "rle" else snapshot_in(name, value)
        pattern, loss = (snapshot.pattern, "") if snapshot else reading_of(value, self.text)
        own = self.document.pattern
        if (pattern, pattern.generation) == (own, own.generation) and not self.document.is_demo:
            self.playback.pause()
        else:
            had_work = bool(own) and not self.document.is_demo
            self.autosave.set_aside()
            self._in_address_bar = False
            self.document.open(pattern)
            self._in_address_bar = True
            self.autosave.wait_for_an_edit()
            if had_work:
                self.notices.say(self.text("link_opened"), (self.text("back_to_mine"), self._back))
        self.notices.add_warning(loss)
        if snapshot:
            self.autosave.resume(snapshot)

    def fragment(self, playing: bool) -> str:
        """Everything on the board but the pattern's comments, which can outweigh its cells."""
        snapshot = self.autosave.snapshot()
        pattern = replace(snapshot.pattern, comments=())
        return fragment_of(replace(snapshot, pattern=pattern, playing=playing, start=None))

    def board_changed(self, change: Change) -> None:
        if change != "run" and self._in_address_bar:
            self._in_address_bar = False
            self.host.request_effect("forget_link")

    def _back(self) -> None:
        while past := self.document.history.past:
            opened = past[-1].opened
            self.document.undo()
            if opened:
                return


def fragment_of(snapshot: Snapshot) -> str:
    return f"#v1={encoded(packed(snapshot, level=6))}"


def snapshot_in(version: str, letters: str) -> Snapshot:
    if version != "v1":
        raise LifeError("This link comes from a newer Lifefield. Reload the page and try again.")
    whole = re.fullmatch(r"[\w-]*", letters, re.ASCII) and len(letters) % 4 != 1
    data = base64.urlsafe_b64decode(letters + "==") if whole else b""
    snapshot = unpacked(data) if encoded(data) == letters else None
    if not snapshot:
        raise LifeError("This link was cut off or altered. Ask for it again, or for a file.")
    return snapshot


def encoded(data: bytes) -> str:
    return base64.urlsafe_b64encode(data).decode().rstrip("=")
