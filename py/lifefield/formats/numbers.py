"""Whole numbers as people type them. Every field of the page that takes one reads it here."""

import re

from lifefield import limits
from lifefield.errors import LifeError
from lifefield.formats.tidy import excerpt
from lifefield.rules.parse import TYPED_AS_ASCII

PLAIN = r"[0-9]+|[0-9]{1,3}(?:[,_ \xa0\u202f][0-9]{3})+"
SCIENTIFIC = r"([0-9]+)(?:\.([0-9]+))?(?:[eE]\+?| ?[×x*] ?10\^)([0-9]+)"
POWER = r"([0-9]+) ?(?:\^|\*\*) ?([0-9]+)"
LONGEST = 400


def parse_number(text: str) -> int:
    """The exact value of 1000000, 1,000,000, 1e12, 2.5e6 or 2^40."""
    if (value := value_of(text)) is None:
        raise LifeError(
            "{text!r} is not a whole number. Write 40, 1,000, 1e3 or 2^10.", text=excerpt(text)
        )
    if value > limits.JUMP:
        raise LifeError("{text!r} is too large a number.", text=excerpt(text))
    return value


def parse_step(text: str) -> int:
    """A number that may have a sign, such as +100 or -30."""
    sign, digits = sign_of(text)
    return (sign or 1) * parse_number(digits)


def sign_of(text: str) -> tuple[int, str]:
    """1, -1 or for no sign 0, and the rest of the text."""
    plain = text.translate(TYPED_AS_ASCII).strip()
    sign = {"+": 1, "-": -1}.get(plain[:1], 0)
    return sign, plain[1:] if sign else text


def parse_generations(text: str) -> int:
    """The same, refused in words that suit a count of generations."""
    if (count := value_of(text)) is None:
        raise LifeError(
            "{text!r} is not a number of generations. Write 1000, 1,000,000, 1e12 or 2^40.",
            text=excerpt(text),
        )
    if count > limits.JUMP:
        raise LifeError("One jump is at most 10^100 generations.")
    return count


def value_of(text: str) -> int | None:
    """A whole number. Exponents are capped where the result is past every limit anyway."""
    if len(text) > LONGEST:
        return None
    text = text.translate(TYPED_AS_ASCII).strip()
    if re.fullmatch(PLAIN, text):
        return int(re.sub("[^0-9]", "", text))
    if found := re.fullmatch(POWER, text):
        return int(int(found[1]) ** min(int(found[2]), LONGEST))
    if found := re.fullmatch(SCIENTIFIC, text):
        whole, decimals, exponent = found.groups("")
        scaled = int(whole + decimals) * 10 ** min(int(exponent), 2 * LONGEST)
        count, remainder = divmod(scaled, 10 ** len(decimals))
        return None if remainder else int(count)
    return None
