"""What the board must know of its comments without loading the code that reads notes."""

import re
from dataclasses import replace

from lifefield.pattern import Pattern

FROM_LIBRARY = "From Lifefield's library."
"""This comment, those before it and the author are about the library's cells, and no others."""


def has_notes(pattern: Pattern) -> bool:
    """Whether its comments may hold a script, or one of Lifefield's own fields."""
    return any(re.search(r"^Lifefield [a-z]+: |\[\[(\s|[A-Z]+ |\"|$)", c) for c in pattern.comments)


def uncredited(pattern: Pattern) -> Pattern:
    """For cells that have been edited, which the library's author never made."""
    if FROM_LIBRARY not in pattern.comments:
        return pattern
    own = pattern.comments[pattern.comments.index(FROM_LIBRARY) + 1 :]
    return replace(pattern, author="", comments=own)
