"""What a pattern is, and what it turns into.

Each answer is worked out as `Work`, so that the page can show progress and cancel:
`identity.identifying` and `ash.taking_census`. The functions here run them to the end.
"""

from __future__ import annotations

from collections import Counter
from typing import TYPE_CHECKING

from lifefield.pattern import Pattern, whole_generations
from lifefield.work import finished

if TYPE_CHECKING:
    from lifefield.analysis.answer import Identity

GENERATIONS = 100_000
"""How far a pattern is run, unless the caller says otherwise."""


def identify(pattern: Pattern, generations: int = GENERATIONS) -> Identity:
    """What the pattern is, as far as running it for so many generations can prove.

    The result has `kind`, `period`, `displacement`, `apgcode`, `name` and more, and prints well.
    """
    from lifefield.analysis.identity import identifying

    return finished(identifying(pattern, generations))


def census(pattern: Pattern, generations: int = GENERATIONS) -> Counter[str]:
    """The objects that the pattern settles into, escaped spaceships included, by apgcode.

    A pattern that has not settled within so many generations is refused.
    """
    from lifefield.analysis.ash import ash_of
    from lifefield.analysis.quick.counts import quick_counts

    is_patient = whole_generations(generations) >= GENERATIONS
    counts = finished(quick_counts(pattern)) if is_patient else None
    return finished(ash_of(pattern, generations)).counts() if counts is None else counts
