"""SVG: one path a colour, made of one rectangle for each run of like dots in a row."""

from collections import defaultdict
from html import escape

import numpy as np
from numpy.typing import NDArray

from lifefield.engine.tree.raster import Pixels
from lifefield.errors import LifeError
from lifefield.export.captions import captions
from lifefield.export.framing import Framing
from lifefield.export.options import Options
from lifefield.limits import SVG_SHAPES
from lifefield.pattern import Pattern
from lifefield.rules.colours import Colour, css
from lifefield.work import Work

SHAPES_A_SLICE = 5000


def write(pattern: Pattern, options: Options) -> Work[bytes]:
    framing = Framing.of(pattern.bounds, pattern.rule, options)
    runs = runs_of(framing.dots(pattern))
    shapes: dict[Colour, list[str]] = defaultdict(list)
    for first in range(0, len(runs), SHAPES_A_SLICE):
        yield first / len(runs)
        for x, y, length, value in runs[first : first + SHAPES_A_SLICE].tolist():
            shapes[framing.palette[value]].append(f"M{x} {y}h{length}v1h-{length}z")

    (width, height), (_, _, columns, rows) = framing.size, framing.dot_box
    lines = [
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" '
        f'viewBox="0 0 {columns} {rows}" shape-rendering="crispEdges" role="img">',
        *words_about(pattern),
        path(framing.palette[0], [f"M0 0h{columns}v{rows}H0z"]),
        *(path(colour, parts) for colour, parts in shapes.items()),
        *([path(framing.palette[framing.line], grid_lines(framing))] if framing.lined else []),
        "</svg>\n",
    ]
    return "\n".join(lines).encode()


def runs_of(dots: Pixels) -> NDArray[np.int32]:
    """A row (x, y, length, value) for each run of equal dots that are not empty."""
    edged = np.pad(dots, ((0, 0), (1, 1)))
    changes, lit = edged[:, 1:] != edged[:, :-1], dots != 0
    firsts, lasts = changes[:, :-1] & lit, changes[:, 1:] & lit
    if np.count_nonzero(firsts) > SVG_SHAPES:
        raise LifeError(
            "An SVG holds at most {limit:,} shapes. Choose PNG, or a smaller cell size.",
            limit=SVG_SHAPES,
        )
    y, x = firsts.nonzero()
    return np.stack([x, y, lasts.nonzero()[1] - x + 1, dots[firsts]], axis=1).astype(np.int32)


def words_about(pattern: Pattern) -> list[str]:
    texts = {keyword: escape(text, quote=False) for keyword, text in captions(pattern).items()}
    elements = {"title": texts.pop("Title", ""), "desc": "\n".join(texts.values())}
    return [f"<{tag}>{text}</{tag}>" for tag, text in elements.items() if text]


def grid_lines(framing: Framing) -> list[str]:
    (_, _, columns, rows), pixel = framing.dot_box, f"{1 / framing.dot_size:.4g}"
    upright = [f"M{x} 0h{pixel}V{rows}H{x}z" for x in range(columns)]
    return upright + [f"M0 {y}H{columns}v{pixel}H0z" for y in range(rows)]


def path(colour: Colour, shapes: list[str]) -> str:
    # Without the opacity, which some drawing programs cannot read.
    return f'<path fill="{css(colour)[:7]}" d="{"".join(shapes)}"/>'
