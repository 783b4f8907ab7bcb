"""The values that kernels compute with: integers that wrap, and a 128-bit vector.

Each operation is an opcode beside its meaning in plain Python. On known operands the meaning is
applied, which is how kernels run uncompiled and how constants fold. On others, code is emitted.
"""

from __future__ import annotations

import operator
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from typing import ClassVar, Self, TypeVar

from lifefield.jit import wasm
from lifefield.jit.emitter import EMITTER, Emitter, Local
from lifefield.jit.wasm import simd

W = TypeVar("W", bound="Word")
S = TypeVar("S", bound="Scalar")
Meaning = Callable[..., int]


class Word:
    """A value that is either known, or waiting in a local of the function being compiled."""

    __slots__ = ("value",)
    kind: ClassVar[bytes]
    size: ClassVar[int]
    lowest: ClassVar[int]
    value: int | Local

    def __init__(self, value: int | Local | Word) -> None:
        """Wrap an int, or convert a word of another type."""
        if type(value) is int and 0 <= value < 0x8000_0000:  # The usual case, and quick.
            self.value = value
        elif isinstance(value, Word):
            if value.kind != self.kind:
                value = apply(type(self), CONVERSIONS[value.kind, self.kind], int, value)
            self.value = value.value
        elif isinstance(value, Local):
            self.value = value
        else:
            self.value = (operator.index(value) - self.lowest) % (1 << 8 * self.size) + self.lowest

    @classmethod
    def of(cls, value: object) -> Self:
        """`value` as an operand of this type: an int is wrapped, but no word is converted."""
        if isinstance(value, cls):
            return value
        if isinstance(value, int):
            return cls(value)
        raise TypeError(f"expected {cls.__name__}, not {type(value).__name__}")

    def __int__(self) -> int:
        if isinstance(self.value, Local):
            raise TypeError("this value is not known until the kernel runs")
        return self.value

    def __bool__(self) -> bool:
        if isinstance(self.value, Local):
            raise TypeError("only a kernel's own `if` or `while` can test a run-time value")
        return self.value != 0

    def __eq__(self, other: object) -> bool:
        raise TypeError("vectors have no `==`: test `not a ^ b`, or use `equal_bytes`")

    def __repr__(self) -> str:
        return f"{type(self).__name__}({self.value})"


def emit(emitter: Emitter, code: object, operands: Sequence[Word]) -> None:
    for operand in operands:
        emitter.push(operand.kind, operand.value)
    emitter.code.append(code)


def apply(result: type[W], code: bytes, meaning: Meaning, *operands: Word, pure: bool = True) -> W:
    """Carry out an operation, or emit it. One that is not pure is never folded."""
    emitter = EMITTER.get()
    if emitter is None or (pure and all(isinstance(each.value, int) for each in operands)):
        return result(meaning(*map(int, operands)))
    emit(emitter, code, operands)
    return result(emitter.pop(emitter.temporary(result.kind)))


def binary(meaning: Meaning, *opcodes: int) -> Callable[[S, S | int], S]:
    def method(left: S, right: S | int) -> S:
        return apply(type(left), left.opcode(*opcodes), meaning, left, left.of(right))

    return method


def comparison(meaning: Meaning, *opcodes: int) -> Callable[[S, S | int], I32]:
    def method(left: S, right: S | int) -> I32:
        return apply(I32, left.opcode(*opcodes), meaning, left, left.of(right))

    return method


class Scalar(Word):
    """An integer or a pointer. Comparisons give `I32` 0 or 1."""

    __slots__ = ()
    kind, size, lowest = wasm.I32, 4, -(2**31)

    def opcode(self, narrow: int, wide: int) -> bytes:
        return bytes([narrow if self.size == 4 else wide])

    def __eq__(self, other: Self | int) -> I32:  # type: ignore[override]
        return apply(I32, self.opcode(0x46, 0x51), operator.eq, self, self.of(other))

    def __ne__(self, other: Self | int) -> I32:  # type: ignore[override]
        return apply(I32, self.opcode(0x47, 0x52), operator.ne, self, self.of(other))


class Integer(Scalar):
    """A signed integer. Shift counts wrap at its width, and `>>` keeps the sign."""

    __slots__ = ()

    __lt__ = comparison(operator.lt, 0x48, 0x53)
    __gt__ = comparison(operator.gt, 0x4A, 0x55)
    __le__ = comparison(operator.le, 0x4C, 0x57)
    __ge__ = comparison(operator.ge, 0x4E, 0x59)
    __add__ = __radd__ = binary(operator.add, 0x6A, 0x7C)
    __sub__ = binary(operator.sub, 0x6B, 0x7D)
    __mul__ = __rmul__ = binary(operator.mul, 0x6C, 0x7E)
    __and__ = binary(operator.and_, 0x71, 0x83)
    __or__ = binary(operator.or_, 0x72, 0x84)
    __xor__ = binary(operator.xor, 0x73, 0x85)

    def __lshift__(self, count: Self | int) -> Self:
        return binary(lambda a, n: a << n % (8 * self.size), 0x74, 0x86)(self, count)

    def __rshift__(self, count: Self | int) -> Self:
        return binary(lambda a, n: a >> n % (8 * self.size), 0x75, 0x87)(self, count)

    def __floordiv__(self, divisor: Self | int) -> Self:
        """Rounded down, as in Python. The divisor must be above 0."""
        sign = self >> 8 * self.size - 1
        return binary(operator.floordiv, 0x6D, 0x7F)(self ^ sign, divisor) ^ sign

    def __rlshift__(self, other: int) -> Self:
        return self.of(other) << self

    def __rsub__(self, other: int) -> Self:
        return self.of(other) - self

    def __neg__(self) -> Self:
        return 0 - self

    def __invert__(self) -> Self:
        return self ^ -1

    def bit_count(self) -> Self:
        ones = (1 << 8 * self.size) - 1
        return apply(type(self), self.opcode(0x69, 0x7B), lambda a: (a & ones).bit_count(), self)

    def trailing_zeros(self) -> Self:
        def meaning(a: int) -> int:
            return (a & -a).bit_length() - 1 if a else 8 * self.size

        return apply(type(self), self.opcode(0x68, 0x7A), meaning, self)


class I32(Integer):
    __slots__ = ()


class I64(Integer):
    __slots__ = ()
    kind, size, lowest = wasm.I64, 8, -(2**63)


CONVERSIONS = {(wasm.I32, wasm.I64): b"\xac", (wasm.I64, wasm.I32): b"\xa7"}


def lanes(vector: int, bits: int = 32) -> list[int]:
    return [vector >> at & (1 << bits) - 1 for at in range(0, 128, bits)]


def packed(values: Sequence[int]) -> int:
    bits = 128 // len(values)
    return sum(value % (1 << bits) << bits * lane for lane, value in enumerate(values))


def lanewise(meaning: Meaning, opcode: int, bits: int = 32) -> Callable[[V128, V128], V128]:
    def on_lanes(a: int, b: int) -> int:
        return packed(list(map(meaning, lanes(a, bits), lanes(b, bits))))

    code = simd(opcode)
    return lambda left, right: apply(V128, code, on_lanes, left, V128.of(right))


def any_lanes(meaning: Meaning, *opcodes: int) -> Callable[[V128, V128, int], V128]:
    """An operation whose last argument is the width of its lanes: 8, 16 or 32 bits."""
    return lambda left, right, bits: lanewise(meaning, opcodes[bits // 16], bits)(left, right)


class V128(Word):
    """128 bits. Operators work on four unsigned 32-bit lanes, lane 0 lowest."""

    __slots__ = ()
    kind, size, lowest = wasm.V128, 16, 0

    __and__ = lanewise(operator.and_, 0x4E, bits=128)
    without = lanewise(lambda a, b: a & ~b, 0x4F, bits=128)
    __or__ = lanewise(operator.or_, 0x50, bits=128)
    __xor__ = lanewise(operator.xor, 0x51, bits=128)
    __add__ = lanewise(operator.add, 0xAE)
    __sub__ = lanewise(operator.sub, 0xB1)
    plus = any_lanes(operator.add, 0x6E, 0x8E, 0xAE)
    minus = any_lanes(operator.sub, 0x71, 0x91, 0xB1)
    at_most = any_lanes(lambda a, b: -(a <= b), 0x2A, 0x34, 0x3E)
    """All ones in the lanes where that is so."""
    equal_bytes = lanewise(lambda a, b: -(a == b), 0x23, bits=8)

    def __invert__(self) -> V128:
        return apply(V128, simd(0x4D), operator.invert, self)

    def __lshift__(self, count: I32 | int) -> V128:
        return self._shifted(0xAB, operator.lshift, count)

    def __rshift__(self, count: I32 | int) -> V128:
        return self._shifted(0xAD, operator.rshift, count)

    def _shifted(self, opcode: int, shift: Meaning, count: I32 | int) -> V128:
        def meaning(a: int, n: int) -> int:
            return packed([shift(lane, n % 32) for lane in lanes(a)])

        return apply(V128, simd(opcode), meaning, self, I32.of(count))

    @staticmethod
    def splat(lane: I32 | int, bits: int = 32) -> V128:
        code = simd((0x0F, 0x10, 0x11)[bits // 16])
        return apply(V128, code, lambda a: packed([a] * (128 // bits)), I32.of(lane))

    def lane(self, index: int) -> I32:
        return apply(I32, simd(0x1B) + bytes([index]), lambda a: lanes(a)[index], self)

    def any(self) -> I32:
        return apply(I32, simd(0x53), bool, self)

    def signs(self, bits: int = 32) -> I32:
        """The top bit of each lane, from bit 0 up."""

        def meaning(a: int) -> int:
            return sum(lane >> bits - 1 << index for index, lane in enumerate(lanes(a, bits)))

        return apply(I32, simd((0x64, 0x84, 0xA4)[bits // 16]), meaning, self)

    def shuffle(self, other: V128, picks: Sequence[int]) -> V128:
        """Equal parts picked from this vector and then `other`: 4 picks are lanes, 16 are bytes."""
        width = 16 // len(picks)
        order = bytes(pick * width + byte for pick in picks for byte in range(width))

        def meaning(a: int, b: int) -> int:
            both = lanes(a, 8) + lanes(b, 8)
            return packed([both[byte] for byte in order])

        return apply(V128, simd(0x0D) + order, meaning, self, other)


def choose(condition: I32, chosen: W, otherwise: W) -> W:
    """`chosen if condition else otherwise` without a branch."""
    operands = chosen, chosen.of(otherwise), I32.of(condition)
    return apply(type(chosen), b"\x1b", lambda a, b, test: a if test else b, *operands)


@dataclass
class Span:
    start: I32
    stop: I32
    step: int

    def __iter__(self) -> Iterator[I32]:
        return map(I32, range(int(self.start), int(self.stop), self.step))


def upto(stop: I32 | int, *, start: I32 | int = 0, step: int = 1) -> Span:
    """Like a rising `range`, for a loop that counts at run time instead of being unrolled."""
    return Span(I32.of(start), I32.of(stop), step)
