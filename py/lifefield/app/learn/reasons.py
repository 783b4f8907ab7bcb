"""A cell's fate as one sentence, and the rule in force as a legend."""

from lifefield.app.document.piece import Cell
from lifefield.app.feature import State
from lifefield.app.learn.badges import picture
from lifefield.app.learn.fates import Demand, Fate, Law, forecast, law_of, within_grid
from lifefield.app.text import Catalogue
from lifefield.pattern import Bounds, Pattern
from lifefield.rules.rule import NearRule

SPELLED_OUT = 3
"""A longer run of counts is given by its two ends."""


def reason(pattern: Pattern, cell: Cell, text: Catalogue) -> str:
    if not (box := within_grid(Bounds(*cell, 1, 1), pattern.rule)):
        return text("learn.why_outside")
    counts, fates = forecast(pattern, box)
    law, count, fate = law_of(pattern), int(counts[0, 0]), Fate(int(fates[0, 0]))
    if fate == Fate.FADES:
        left = pattern.rule.states - pattern[cell]
        return text("learn.why_gone") if left == 1 else text("learn.why_fades", steps=left)
    demand = law.birth if fate in (Fate.EMPTY, Fate.BORN) else law.survival
    key = fate.name.lower()
    if fate < Fate.WALLED and count in demand.arranged:
        key += "_arranged"
    elif fate in (Fate.EMPTY, Fate.DIES) and not demand.counts:
        key += "_always"
    return text(f"learn.why_{key}", neighbours=company(count, text), needs=listed(demand, text))


def company(count: int, text: Catalogue) -> str:
    return text(f"learn.neighbours_{min(count, 2)}", count=count)


def legend(pattern: Pattern, text: Catalogue) -> list[State]:
    """The fates that the rule can bring, and the counts that bring them."""
    law = law_of(pattern)
    survival, most = law.survival.counts, neighbour_count(law)
    lonely = survival[0][0] if survival else 0
    crowded = survival[-1][1] if survival else most
    demands = {
        Fate.BORN: law.birth,
        Fate.SURVIVES: law.survival,
        Fate.LONELY: Demand(((0, lonely - 1),) if lonely else ()),
        Fate.CROWDED: Demand(((crowded + 1, most),) if crowded < most else ()),
    }
    whens = {fate: when(demand, text) for fate, demand in demands.items() if demand.counts}
    history = isinstance(pattern.rule, NearRule) and pattern.rule.history
    if len(survival) != 1 or law.survival.arranged:
        whens[Fate.DIES] = text("learn.when_otherwise" if survival else "learn.when_always")
    if history:
        whens[Fate.WALLED] = text("learn.when_walled")
    return [
        {"name": text(f"learn.{fate.name.lower()}"), "when": words} | picture(fate)
        for fate, words in whens.items()
    ]


def notes(pattern: Pattern, text: Catalogue) -> str:
    """How the rule and the grid differ from what a learner expects."""
    rule, count = pattern.rule, neighbour_count(law_of(pattern))
    history = isinstance(rule, NearRule) and rule.history
    applies = {
        "note_strays": pattern.bounds and within_grid(pattern.bounds, rule) != pattern.bounds,
        "note_neighbourhood": count != 8,
        "note_inverted": isinstance(rule, NearRule) and rule.table & 1,
        "note_fading": rule.states > 2 and not history,
        "note_history": history,
        "note_dead_edges": rule.grid.bounded and rule.grid.topology == "plane",
        "note_joined_edges": rule.grid.topology != "plane",
    }
    return " ".join(text(f"learn.{key}", count=count) for key in applies if applies[key])


def when(demand: Demand, text: Catalogue) -> str:
    key = "learn.when_arranged" if demand.arranged else "learn.when"
    return text(key, counts=listed(demand, text))


def listed(demand: Demand, text: Catalogue) -> str:
    """Such as "2 or 3", or "1, 4 to 8 or 12"."""
    words: list[str] = []
    for low, high in demand.counts:
        if high - low < SPELLED_OUT:
            words += map(str, range(low, high + 1))
        else:
            words.append(text("learn.from_to", low=low, high=high))
    if len(words) < 2:
        return "".join(words)
    return text("learn.either", some=text("learn.comma").join(words[:-1]), last=words[-1])


def neighbour_count(law: Law) -> int:
    return sum(right - left + 1 for _, left, right in law.neighbours)
