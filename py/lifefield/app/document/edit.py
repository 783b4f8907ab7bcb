"""An edit, worked out in full, so that applying it to the document takes no time."""

from typing import NamedTuple

from lifefield.app.document.piece import Lift
from lifefield.pattern import Pattern


class Edit(NamedTuple):
    pattern: Pattern
    lost: int = 0
    """The cells that fell outside a bounded grid."""
    lift: Lift | None = None
    """The same pattern as the selected cells and the rest, if the edit kept them apart."""
    overlaps: bool = False
    """Whether any of the rest lie inside the selection's rectangle."""

    @staticmethod
    def of(change: Pattern | Lift) -> "Edit":
        if isinstance(change, Lift):
            overlaps = bool(change.ground.crop(*change.piece.bounds))
            return Edit.of(change.merged())._replace(lift=change, overlaps=overlaps)
        if not change.rule.grid.bounded:
            return Edit(change)
        kept = change.with_rule(change.rule)
        return Edit(kept, change.population - kept.population)
