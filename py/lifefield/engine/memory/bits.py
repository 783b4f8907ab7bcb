"""Small operations on words, by name. They are plain functions, so calling one costs nothing."""

from typing import TypeVar

from lifefield.jit import I32, I64, Bytes, choose

N = TypeVar("N", I32, I64)


def least(a: N, b: N) -> N:
    return choose(a < b, a, b)


def most(a: N, b: N) -> N:
    return choose(a > b, a, b)


def bit_at(word: N, index: N | int) -> N:
    return (word >> index) & 1


def low_bits(word: N, count: N | int) -> N:
    return word & ((1 << count) - 1)


def without_lowest_bit(word: N) -> N:
    return word & (word - 1)


def path_bit(path: Bytes, index: I32) -> I32:
    """A bit of a number of any size, whose lowest byte comes first."""
    return bit_at(path[index >> 3], index & 7)
