"""The system's own Firefox and WebKit, over WebDriver: Playwright drives only its patched builds.

Both take the same commands. WebKit's driver hears them over HTTP, and Firefox itself on a socket,
in the framing that it calls Marionette.
"""

import json
import os
import signal
import socket
import subprocess
import time
from contextlib import closing, contextmanager, suppress
from http.client import HTTPConnection
from pathlib import Path
from tempfile import TemporaryDirectory

from sitebuild import system

PATIENCE_SECONDS = 90

COMMANDS = {
    "Navigate": "url",
    "Refresh": "refresh",
    "ExecuteScript": "execute/sync",
    "PerformActions": "actions",
}
"""Marionette's names, and the paths that HTTP has for them."""

KEYS = {"Enter": "\ue006", "Control": "\ue009", "Escape": "\ue00c"}

# No name resolves, so only loopback can be reached.
FIREFOX_PREFERENCES = {"network.dns.disabled": True, "network.proxy.type": 0, "marionette.port": 0}

FIREFOX_SNAP = Path.home() / "snap/firefox/common"
"""Ubuntu's Firefox has a /tmp of its own, but shares this folder."""

PAGE_TEXT = "return document.body.innerText"

MIDDLE = """
    const element = document.querySelector(arguments[0]);
    element?.scrollIntoView({ block: "nearest" });
    const box = element?.getBoundingClientRect();
    const middle = box?.width && [box.x + box.width / 2, box.y + box.height / 2].map(Math.round);
    return middle && element.contains(document.elementFromPoint(...middle)) ? middle : null"""


class Tab:
    def __init__(self, send):
        self.send = send

    def run(self, script, *arguments):
        """The value that the body of a function returns, awaited."""
        return self.send("ExecuteScript", script=script, args=arguments)

    def wait(self, script, *arguments):
        return wait_for(lambda: self.run(script, *arguments), lambda: self.run(PAGE_TEXT))

    def middle(self, selector):
        """Of an element, once a pointer can reach it."""
        return self.wait(MIDDLE, selector)

    def click(self, selector):
        self.drag(self.middle(selector))

    def drag(self, first, *rest):
        start, *moves = ({"type": "pointerMove", "x": x, "y": y} for x, y in (first, *rest))
        down, up = ({"type": kind, "button": 0} for kind in ("pointerDown", "pointerUp"))
        self._act("pointer", [start, down, *moves, up])

    def press(self, *chords):
        """Each is a character, or names such as Control+v."""
        for chord in chords:
            keys = [KEYS.get(key, key) for key in (chord.split("+") if chord[1:] else chord)]
            downs = [{"type": "keyDown", "value": key} for key in keys]
            self._act("key", downs + [{"type": "keyUp", "value": key} for key in keys[::-1]])

    def _act(self, device, actions):
        self.send("PerformActions", actions=[{"type": device, "id": device, "actions": actions}])


def wait_for(attempt, explain=str):
    deadline = time.monotonic() + PATIENCE_SECONDS
    while not (result := attempt()):
        assert time.monotonic() < deadline, f"waited in vain: {explain()}"
        time.sleep(0.05)
    return result


@contextmanager
def started(*command, **settings):
    """A program at work, which ends with all that it starts."""
    with subprocess.Popen(command, env=os.environ | settings, start_new_session=True) as process:
        try:
            yield
        finally:
            os.killpg(process.pid, signal.SIGTERM)


@contextmanager
def firefox():
    program = system.find("FIREFOX", system.FIREFOX)
    assert program, "Firefox is missing: python3 build.py test installs or names it."
    if shared := FIREFOX_SNAP if Path("/snap/bin/firefox").exists() else None:
        shared.mkdir(parents=True, exist_ok=True)
    with TemporaryDirectory(dir=shared, ignore_cleanup_errors=True) as profile:
        lines = (f"user_pref({json.dumps(pair)[1:-1]});" for pair in FIREFOX_PREFERENCES.items())
        Path(profile, "user.js").write_text("\n".join(lines))
        note = Path(profile, "MarionetteActivePort")
        with started(program, "--headless", "--no-remote", "--marionette", "--profile", profile):
            address = "127.0.0.1", int(wait_for(lambda: note.exists() and note.read_text()))
            with socket.create_connection(address, PATIENCE_SECONDS) as connection:
                yield Tab(marionette(connection))


def marionette(connection):
    """Each message is its length in bytes, a colon, and JSON."""
    replies = connection.makefile("rb")

    def receive():
        length = b""
        while (digit := replies.read(1)).isdigit():
            length += digit
        return json.loads(replies.read(int(length)))

    def send(command, **parameters):
        message = json.dumps([0, 0, f"WebDriver:{command}", parameters])
        connection.sendall(f"{len(message)}:{message}".encode())
        _, _, error, result = receive()
        assert not error, error
        return result and result.get("value")

    receive()
    send("NewSession")
    return send


@contextmanager
def webkit():
    """WebKitGTK's MiniBrowser, on a screen of its own."""
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]

    def request(path, **parameters):
        with closing(HTTPConnection("127.0.0.1", port, PATIENCE_SECONDS)) as connection:
            connection.request("POST", path, json.dumps(parameters))
            response = connection.getresponse()
            value = json.load(response)["value"]
        assert response.status == 200, value
        return value

    def new_session():
        with suppress(ConnectionRefusedError):
            return request("/session", capabilities={})["sessionId"]

    with (
        TemporaryDirectory(ignore_cleanup_errors=True) as home,
        started(
            "xvfb-run",
            "--auto-servernum",
            "WebKitWebDriver",
            f"--port={port}",
            HOME=home,
            TMPDIR=home,
            WEBKIT_DISABLE_COMPOSITING_MODE="1",  # There is no GPU, and emulating one is slow.
            JSC_useOMGJIT="false",  # Its last tier would not finish within a visit.
        ),
    ):
        session = f"/session/{wait_for(new_session)}"
        yield Tab(
            lambda command, **parameters: request(f"{session}/{COMMANDS[command]}", **parameters)
        )
