"""The classes that pickles from the first release name. Later pickles hold a rule's text."""

from lifefield.rules.history import HistoryRule
from lifefield.rules.moore import MooreRule
from lifefield.rules.ranges import RangeRule

__all__ = ["NearRule", "RangeRule"]


class NearRule(MooreRule):
    """Turns into one of the two classes that it has been split into."""

    def __setstate__(self, fields: dict[str, object]) -> None:
        family = HistoryRule if fields.pop("history") else MooreRule
        vars(self).update(fields)
        object.__setattr__(self, "__class__", family)
