"""The opening screen as the app itself draws it, for the page to show until Python has started."""

import json
import re

from lifefield.app import opening
from lifefield.app.app import App
from lifefield.app.feature import State
from lifefield.app.text import LANGUAGES
from lifefield.app.view import camera, frame
from lifefield.app.view.palettes import palettes
from lifefield.engine.tree.raster import draw

WORD = re.compile(r'data-text="([^"]+)">[^<]')
"""The first screen's text, which the HTML spells out in English. Its width places the controls."""

FACTS = ["board.heading", "board.population", "board.is_new_visitor"]
"""These hold for the opening pattern alone."""

CONTROLS = [
    *("board.can_undo", "board.can_redo", "playback.at_start", "playback.notches"),
    *("playback.speed", "playback.top_speed", "playback.speed_label"),
]


def script(page: bytes) -> bytes:
    """The text of opening.js, which static/opening.d.ts describes."""
    pattern, view = opening.opening_pattern(), opening.VIEW
    assert pattern.bounds
    x, y, columns, rows = pattern.bounds
    words = WORD.findall(page.decode())
    poster = {
        "screens": {language: first_screen(language, words) for language in LANGUAGES},
        "palettes": [palettes(pattern.rule, dark)["states"] for dark in (False, True)],
        "dots": draw(pattern.tree, x, y, columns, rows, 0).ravel().tolist(),
        "layer": {"palette": "states", "columns": columns, "rows": rows},
        "corner": [x - view.x - view.width / 2, y - view.y - view.height / 2],
        "span": [view.width + camera.BORDER, view.height + camera.BORDER],
        "largestCell": round(2**camera.COMFORTABLE),
        "gridFade": [frame.GRID_FROM, frame.GRID_FULL],
    }
    return f"export default {json.dumps(poster, separators=(',', ':'))};\n".encode()


def first_screen(language: str, words: list[str]) -> dict[str, State]:
    app = App()
    app.startup.begin_afresh([language])
    reply = app.reply()
    assert reply
    state = json.loads(reply[0])["state"]
    text = {"settings.text": {key: app.text(key) for key in words}}
    return {
        "facts": {key: state[key] for key in FACTS},
        "controls": {key: state[key] for key in CONTROLS} | text,
    }
