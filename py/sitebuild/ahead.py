"""What the site's pages need to play ahead of Python."""

import json
import re

from lifefield import dumps
from lifefield.app import opening
from lifefield.app.light.kit import edges_of, kit
from lifefield.app.playing import pace

SPELLED_OUT = re.compile(r'data-text="([^"]+)">[^<]')
"""The first screen's text, which the HTML spells out in English. Its width places the controls."""

ANY_TEXT = re.compile(r'data-(?:text|label|name|tip)="([^"]+)"')
TRANSPORT = re.compile(r'<div id="transport".*?</div>', re.DOTALL)


def script(page: str, embed: str) -> bytes:
    """The text of kit.js, which static/kit.d.ts describes."""
    working = "".join([embed, *TRANSPORT.findall(page)])
    words = {*SPELLED_OUT.findall(page), *ANY_TEXT.findall(working), "opening_name"}
    first = {
        "pattern": dumps(opening.opening_pattern()),
        "nameKey": "opening_name",
        "fit": edges_of(opening.VIEW),
        "speed": pace.USUAL,
        "playing": True,
    }
    return "".join(
        f"export const {name} = {json.dumps(value, separators=(',', ':'))};\n"
        for name, value in {"kit": kit(words), "opening": first}.items()
    ).encode()
