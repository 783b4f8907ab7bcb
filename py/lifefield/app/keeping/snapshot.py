"""A board as bytes, for links and saves alike. docs/links.md describes the format."""

import json
import math
import zlib
from dataclasses import dataclass

from lifefield import limits
from lifefield.app.view.camera import Viewpoint
from lifefield.errors import LifeError
from lifefield.formats import dumps, loads
from lifefield.pattern import Pattern

DICTIONARY = (
    b'[M2] (lifefield)\\n#R #G ,"start":"#N #O #C spaceship glider gun Gen=true'
    b'{"view":[0,0,4.585],"speed":4,"playing":false,"pattern":"#CXRLE Pos=0,0\\n'
    b'x = 3, y = 3, rule = B3/S23\\nbo$2bo$3o!\\n"}'
)
"""Primes the compressor, for short links. Part of the format: every stored board needs it as is."""

STORED_RLE_CELLS = 20_000
STORED_RLE_SIDE = 2**31
"""Past either, macrocell is the smaller and the quicker."""

EXPORTED_RLE_CELLS = 2_000_000
"""For a copy or a file RLE is worth more, since more programs read it."""


@dataclass(frozen=True)
class Snapshot:
    pattern: Pattern
    viewpoint: Viewpoint
    speed: int
    playing: bool = False
    start: Pattern | None = None
    """The first generation of the timeline, where that is another."""


def packed(snapshot: Snapshot, level: int) -> bytes:
    x, y, zoom = snapshot.viewpoint
    fields = {
        "view": [x, y, math.ceil(zoom * 1000) / 1000],
        "speed": snapshot.speed,
        "playing": snapshot.playing,
        "pattern": text_of(snapshot.pattern),
    }
    if snapshot.start is not None:
        fields["start"] = text_of(snapshot.start)
    compressor = zlib.compressobj(level, wbits=-15, zdict=DICTIONARY)
    text = json.dumps(fields, separators=(",", ":"))
    data = compressor.compress(text.encode()) + compressor.flush()
    return data + checksum(data)


def unpacked(data: bytes) -> Snapshot | None:
    """None for bytes that `packed` did not make."""
    if data[-4:] != checksum(data[:-4]):
        return None
    try:
        fields = json.loads(inflated(data[:-4]))
    except (zlib.error, ValueError, RecursionError):
        return None
    match fields:
        case {
            "view": [int(x), int(y), int(zoom) | float(zoom)],
            "speed": int(speed),
            "playing": bool(playing),
            "pattern": str(text),
        } if abs(zoom) < math.inf and isinstance(fields.get("start", ""), str):
            start = loads(fields["start"]) if "start" in fields else None
            return Snapshot(loads(text), Viewpoint(x, y, zoom), speed, playing, start)
    return None


def text_of(pattern: Pattern) -> str:
    _, _, width, height = pattern.bounds or (0, 0, 0, 0)
    small = pattern.population <= STORED_RLE_CELLS and max(width, height) < STORED_RLE_SIDE
    return dumps(pattern, "rle" if small else "mc")


def inflated(data: bytes) -> bytes:
    text = zlib.decompressobj(wbits=-15, zdict=DICTIONARY).decompress(data, limits.FILE_BYTES + 1)
    if len(text) > limits.FILE_BYTES:
        raise LifeError(
            "This board unpacks to more than {limit} MB, which is the limit.",
            limit=limits.FILE_BYTES >> 20,
        )
    return text


def checksum(data: bytes) -> bytes:
    return zlib.crc32(data).to_bytes(4)
