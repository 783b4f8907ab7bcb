"""GIF's compression, as a kernel: it looks at every pixel, which is too slow for Python.

The dictionary gives a code to each string of pixels met so far. A string's key is the code of all
but its last pixel, followed by that pixel's 8 bits. `codes` maps keys to codes and `keys` maps them
back. An entry counts only if its code is in use and the two agree, so neither is ever wiped.
"""

from typing import Annotated

from lifefield.engine.tree.raster import Pixels
from lifefield.jit import I32, PAGE, Array, Bytes, Machine, Record, Shorts, kernel, upto

CODES = 4096


class Coder(Record):
    out: Bytes
    bits: I32
    """How many have been written. They fill each byte from its low end."""
    keys: Annotated[Array[I32], CODES]
    codes: Annotated[Shorts, CODES << 8]


class Compressor:
    """For pictures of at most so many pixels. It has a memory of its own, which goes with it."""

    def __init__(self, pixels: int) -> None:
        self._pixels, self._out = Bytes(Coder.extent), Bytes(Coder.extent + pixels)
        self._machine = Machine((Coder.extent + 3 * pixels) // PAGE + 2)

    def compressed(self, pixels: Pixels, depth: int) -> bytes:
        self._machine.write(self._pixels, pixels)
        size = self._machine.run(
            compress, Coder(0), self._pixels, I32(pixels.size), I32(depth), self._out
        )
        return self._machine.read(self._out, pixels.dtype.type, int(size)).tobytes()


@kernel
def compress(coder: Coder, pixels: Bytes, count: I32, depth: I32, out: Bytes) -> I32:
    """Gives the number of bytes written. The first codes stand for single pixels."""
    coder.out, coder.bits = out, I32(0)
    restart = 1 << depth
    end = restart + 1
    newest, width = end, depth + 1
    put(coder, restart, width)
    string = pixels[0]
    for at in upto(count - 1):
        pixel = pixels[at + 1]
        key = string << 8 | pixel
        longer = coder.codes[key]
        if longer > end and longer <= newest and coder.keys[longer] == key:
            string = longer
        else:
            put(coder, string, width)
            string = pixel
            if newest == CODES - 1:
                put(coder, restart, width)
                newest, width = end, depth + 1
            else:
                newest += 1
                coder.codes[key], coder.keys[newest] = newest, key
                width += newest >> width
    put(coder, string, width)
    # A reader adds to its dictionary after that code too, and may then expect a wider one.
    if newest < CODES - 1:
        width += newest + 1 >> width
    put(coder, end, width)
    return coder.bits + 7 >> 3


@kernel
def put(coder: Coder, code: I32, width: I32) -> None:
    place, taken = coder.out + (coder.bits >> 3), coder.bits & 7
    Array[I32](place)[0] = place[0] & (1 << taken) - 1 | code << taken
    coder.bits += width
