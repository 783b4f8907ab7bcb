"""From any spelling of a rule to the rule."""

import copyreg
from functools import lru_cache

from lifefield.errors import LifeError
from lifefield.rules import names
from lifefield.rules.alternating import AlternatingRule
from lifefield.rules.grid import UNBOUNDED, parse_grid
from lifefield.rules.history import HistoryRule
from lifefield.rules.investigator import InvestigatorRule
from lifefield.rules.lacking import check_not_lacking
from lifefield.rules.margolus import MargolusRule
from lifefield.rules.moore import MooreRule
from lifefield.rules.ranges import RangeRule
from lifefield.rules.rule import Rule
from lifefield.rules.super_history import SuperRule
from lifefield.rules.triangular import TriangularRule

FAMILIES: list[type[Rule]] = [
    AlternatingRule,
    HistoryRule,
    SuperRule,
    InvestigatorRule,
    MargolusRule,
    RangeRule,
    TriangularRule,
    MooreRule,
]
"""Each in turn is asked to read a spelling, so those that add to another's come first."""

LONGEST_SPELLING = 10_000

TYPED_AS_ASCII = {wide: wide - 0xFEE0 for wide in range(0xFF01, 0xFF5F)} | dict.fromkeys(
    (0x2010, 0x2011, 0x2013, 0x2212), ord("-")
)
"""Full-width characters from a Japanese keyboard, and the dashes of word processors."""


@lru_cache(maxsize=64)
def parse_rule(text: str) -> Rule:
    """The rule that `text` spells or names, with its grid."""
    if len(text) > LONGEST_SPELLING:
        raise LifeError("A rule is at most {limit:,} characters long.", limit=LONGEST_SPELLING)
    name, colon, suffix = text.translate(TYPED_AS_ASCII).partition(":")
    rule = gridless_rule(name.strip())
    return rule.on_grid(parse_grid("".join(suffix.split())) if colon else UNBOUNDED)


# A pickled rule is its text, and names `parse_rule`: that must stay in this module.
for family in FAMILIES:
    copyreg.pickle(family, lambda rule: (parse_rule, (str(rule),)))


def gridless_rule(name: str) -> Rule:
    text = names.spelling_of(name) or "".join(name.split())
    if not text:
        raise LifeError("Give a rule, such as B3/S23, or a name, such as HighLife.")
    try:
        for family in FAMILIES:
            if rule := family.read(text, gridless_rule):
                return rule
    except LifeError:
        check_not_lacking(text)
        raise
    check_not_lacking(text)
    raise unknown_name(name[:100])


def unknown_name(name: str) -> LifeError:
    if names.key(name) == "bugs":
        return LifeError(
            "Two rules are called Bugs. Choose B3567/S15678, or R5,C0,M1,S34..58,B34..45,NM."
        )
    if names.is_rule_table(name):
        return LifeError("{rule} is a rule table, and those are not supported yet.", rule=name)
    return LifeError(
        "There is no rule called {rule!r} here, and rule tables are not supported yet. "
        "Spell the rule out, as in B3/S23.",
        rule=name,
    )
