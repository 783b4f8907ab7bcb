"""Rules spelled as birth and survival counts: B3/S23, B2-a/S12, B2/S34H, 345/2/4."""

import re

from lifefield.errors import LifeError
from lifefield.rules import shapes

NEIGHBOURHOODS = {"": shapes.MOORE, "v": shapes.VON_NEUMANN, "h": shapes.HEXAGONAL}

OPENING = r"(?i)(g[0-9]+)?[bs]{0,2}([0-9/]|_[bs0-9]|[vh]?$)"
"""How such a rule begins, and no name does."""


def parse(text: str) -> tuple[int, int] | None:
    """The table and the number of states, if the text is of this form."""
    if not re.match(OPENING, text):
        return None
    text = text.lower().replace("_", "/")
    if re.search(r"l[eiov]?(/|$)", text):
        raise LifeError("Triangular neighbourhoods (L) are not supported yet.")
    # The neighbourhood's letter ends the rule, or stands ahead of the number of states.
    suffix = re.search(r"[vh](?=(/[cg]?[0-9]+)?$)", text)
    if suffix:
        text = text[: suffix.start()] + text[suffix.end() :]
    neighbours = NEIGHBOURHOODS[suffix[0] if suffix else ""]
    text, states = split_states(text)
    births, survivals = (squares_of(half, neighbours) for half in split_halves(text))
    return shapes.table_of(births, survivals), states


def split_states(text: str) -> tuple[str, int]:
    """The counts, and the number of states that Generations puts before or after them."""
    if found := re.fullmatch(r"g([0-9]{1,9})/?([bs].*)", text):
        return found[2], int(found[1])
    if found := re.fullmatch(r"([^/]*/[^/]*|b[^/]*s[^/]*|s[^/]*b[^/]*)/[cg]?([0-9]{1,9})", text):
        return found[1], int(found[2])
    return text, 2


def split_halves(text: str) -> tuple[str, str]:
    """The birth counts and the survival counts. Without a B or an S, survival comes first."""
    half = r"([^bs/]*)"
    for form in (f"b{half}/?s{half}", f"b{half}/{half}", f"{half}/s{half}", f"b{half}()"):
        if found := re.fullmatch(form, text):
            return found[1], found[2]
    for form in (f"s{half}/?b{half}", f"s?{half}/b?{half}", f"s{half}()"):
        if found := re.fullmatch(form, text):
            return found[2], found[1]
    raise LifeError(
        "A rule gives births and survivals once each, as in B3/S23, "
        "and then perhaps a number of states, as in B2/S345/4."
    )


def squares_of(half: str, neighbours: int) -> int:
    """The squares that one half of a rule, such as `2-a3`, accepts."""
    before, *terms = re.split(r"(?=[0-9])", half)
    if before:
        raise LifeError("{text!r} needs a count of neighbours before it.", text=before[:20])
    squares = 0
    for term in terms:
        count, letters = int(term[0]), term[1:]
        if count > neighbours.bit_count():
            raise LifeError(
                "A cell has {most} neighbours in this rule, so it cannot count {count}.",
                most=neighbours.bit_count(),
                count=count,
            )
        every = shapes.with_count(count, neighbours)
        squares |= squares_lettered(count, letters, neighbours) if letters else every
    return squares


def squares_lettered(count: int, letters: str, neighbours: int) -> int:
    """The squares that the letters after a count keep or, behind a minus, leave."""
    listed = letters.removeprefix("-")
    if stray := re.search(r"[^a-z]", listed or letters):
        raise LifeError(
            "{mark!r} does not belong after the count {count}.", mark=stray[0], count=count
        )
    if neighbours != shapes.MOORE:
        raise LifeError("Letters in a hexagonal or von Neumann rule are not supported yet.")
    known = shapes.lettered(count)
    if not known:
        raise LifeError("The count {count} has one shape only, and takes no letter.", count=count)
    if strangers := set(listed) - set(known):
        raise LifeError(
            "The count {count} has no shape {letter!r}. Its letters are {letters}.",
            count=count,
            letter=min(strangers),
            letters=" ".join(known),
        )
    return sum(known[letter] for letter in known if (letter in listed) == (listed == letters))


def spelling(table: int, states: int) -> str | None:
    """The rule in counts, if they can express it. Plain counts go before letters."""
    for suffix, with_letters in (("", False), ("v", False), ("h", False), ("", True)):
        births, survivals = (
            half_spelling(half, NEIGHBOURHOODS[suffix], with_letters)
            for half in shapes.halves(table)
        )
        if births is None or survivals is None:
            continue
        if states > 2:
            return f"{survivals}/{births}/{states}{suffix.upper()}"
        return f"B{births}/S{survivals}{suffix.upper()}"
    return None


def half_spelling(squares: int, neighbours: int, with_letters: bool) -> str | None:
    text = ""
    for count in range(neighbours.bit_count() + 1):
        every = shapes.with_count(count, neighbours)
        if squares & every == every:
            text += str(count)
        elif squares & every:
            letters = letters_spelling(count, squares & every) if with_letters else None
            if letters is None:
                return None
            text += f"{count}{letters}"
    return text


def letters_spelling(count: int, squares: int) -> str | None:
    """The shorter of the letters kept and the letters left out, as Golly chooses."""
    known = shapes.lettered(count)
    kept = "".join(letter for letter in known if squares & known[letter])
    if sum(known[letter] for letter in kept) != squares:
        return None
    return min(kept, "-" + "".join(letter for letter in known if letter not in kept), key=len)
