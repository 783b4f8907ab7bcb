"""Decimal numbers, for the kernels that read and write files."""

from lifefield.jit import I32, I64, Bytes, kernel, upto


def is_digit(byte: I32) -> I32:
    return (byte - ord("0") & 255) < 10


def tenth(number: I64) -> I64:
    """`number // 10`, exact for 31 bits. It is quicker than a division."""
    return number * 0xCCCCCCCD >> 35


@kernel
def digits_in(number: I64) -> I32:
    digits, power = I32(1), I64(10)
    while number >= power:
        digits, power = digits + 1, 10 * power
    return digits


@kernel
def spell_number(number: I64, digits: I32, text: Bytes) -> None:
    for place in upto(digits):
        text[digits - 1 - place] = I32(number - 10 * tenth(number)) + ord("0")
        number = tenth(number)
