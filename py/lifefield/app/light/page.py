"""The light player as a page of one file, which plays offline, and as a notebook's output."""

import json
import re
from base64 import b64encode
from dataclasses import replace
from html import escape
from math import log2
from pathlib import Path

from lifefield.app.document.comments import has_notes
from lifefield.app.light.kit import FASTEST, edges_of, kit
from lifefield.app.light.state import LAST_GENERATION, REACH, TEXT_BYTES
from lifefield.app.playing import pace
from lifefield.app.shell.settings import THEMES
from lifefield.app.view.camera import FRACTION
from lifefield.engine.tree.tree import area_of
from lifefield.export import gif, png
from lifefield.export.options import Options
from lifefield.formats import dumps
from lifefield.notes.writing import plain_notes
from lifefield.pattern import Bounds, Pattern
from lifefield.rules.colours import DARK, LIGHT, css
from lifefield.work import Work, finished

HERE = Path(__file__).parent
SCRIPTS = ("painter.js", "light.js")
"""In the repository, these are links to the page's own."""

WORDS = ("generation", "population", "embed.outgrown", "embed.unplayable")

MOST_CELLS, MOST_TILES = TEXT_BYTES // 16, 10_000

NOTEBOOK_CELLS = 20_000
"""A notebook stores its outputs, so a larger pattern is shown as a picture alone."""

FILM = """<!doctype html>
<meta charset="utf-8"><meta name="viewport" content="width=device-width, initial-scale=1">
<title>{title}</title><link rel="icon" href="data:,">
<body style="display: grid; place-items: center; min-height: 100vh; margin: 0; background: {board}">
<img alt="{title}" style="max-width: 100%" src="data:image/gif;base64,{film}">
"""

# Whatever will not run a frame takes it out, and uncovers the picture.
OUTPUT = """<div style="position: relative; max-width: 560px; height: 360px">\
<img alt="{title}" style="max-width: 100%; max-height: 100%" src="data:image/png;base64,{picture}">\
<iframe title="{title}" sandbox="allow-scripts" srcdoc="{page}" \
style="position: absolute; inset: 0; width: 100%; height: 100%; border: 0"></iframe></div>"""


def plays(pattern: Pattern) -> bool:
    """Whether the light player can open it."""
    rule, grid = pattern.rule, pattern.rule.grid
    within = area_of(grid, REACH // 2)
    return (
        rule.has_truth_table
        and (rule.states, rule.lattice) == (2, "square")
        and grid.is_plain
        and bool(grid.width) == bool(grid.height)
        and max(within.width, within.height) <= REACH
        and (not pattern.bounds or pattern.bounds.overlap(within) == pattern.bounds)
        and pattern.generation < LAST_GENERATION
        and pattern.population <= MOST_CELLS
        and pattern.tree.tiles()[0] <= MOST_TILES
    )


def write(pattern: Pattern, options: Options) -> Work[bytes]:
    """What the player cannot run plays as a looping GIF instead."""
    if plays(pattern):
        yield None
        return player_page(pattern, options).encode(errors="replace")
    film = b64encode((yield from gif.write(pattern, options))).decode()
    board = css((DARK if options.dark else LIGHT).board)
    return FILM.format(title=title_of(pattern), board=board, film=film).encode(errors="replace")


def notebook_output(pattern: Pattern) -> str | None:
    if not (0 < pattern.population <= NOTEBOOK_CELLS and plays(pattern)):
        return None
    picture = b64encode(finished(png.write(pattern, Options()))).decode()
    page = player_page(pattern, Options()).replace("&", "&amp;").replace('"', "&quot;")
    return OUTPUT.format(title=title_of(pattern), picture=picture, page=page)


def player_page(pattern: Pattern, options: Options) -> str:
    template, theme = (HERE / "page.html").read_text("utf-8"), DARK if options.dark else LIGHT
    words = [*WORDS, *re.findall(r'<button id="\S+" name="(\w+)"', template)]
    data = {
        "kit": kit(words, THEMES[:1]),
        "source": source_of(pattern, options),
        "dark": options.dark,
    }
    grid = theme.grid if options.grid else (0, 0, 0, 0)
    colours = {"board": theme.board, "grid": grid, "text": theme.live, "accent": theme.accent}
    parts = {
        "title": title_of(pattern),
        "colours": " ".join(f"--{name}: {css(colour)};" for name, colour in colours.items()),
        "scripts": "".join((HERE / name).read_text("utf-8") for name in SCRIPTS),
        "data": json.dumps(data, separators=(",", ":")).replace("<", "\\u003c"),
    }
    return re.sub(r"\{\{(\w+)\}\}", lambda blank: parts[blank[1]], template)


def source_of(pattern: Pattern, options: Options) -> dict[str, object]:
    """The fields of a snapshot, with `fit` or nothing for a view that depends on the window."""
    notes = plain_notes(pattern) if has_notes(pattern) else {}
    notes.pop("tour", None)
    if options.frames:
        notes["loop"] = pattern.generation + options.frames * options.step
    source = {
        "pattern": dumps(replace(pattern, name="", author="", comments=())),
        "about": [pattern.name, pattern.author],
        "notes": notes,
        "speed": speed_for(options),
        "playing": True,
    }
    box = Bounds(*options.box) if options.box else None
    if options.cell_size:
        left, top, right, bottom = edges_of(box or pattern.bounds or Bounds(0, 0, 0, 0))
        middle = (ends << FRACTION - 1 for ends in (left + right, top + bottom))
        return source | {"view": [*middle, log2(options.cell_size)]}
    return source | {"fit": edges_of(box)} if box else source


def speed_for(options: Options) -> int:
    """The stop of the speed control that comes nearest."""
    rates = [*pace.RATES, *(60 * step for step in pace.STEPS)][: FASTEST + 1]
    wanted = min(options.step, rates[-1]) * (options.fps or pace.RATES[pace.USUAL])
    return min(range(len(rates)), key=lambda speed: abs(log2(rates[speed] / wanted)))


def title_of(pattern: Pattern) -> str:
    return escape(f"{pattern.name} · Lifefield" if pattern.name else "Lifefield")
