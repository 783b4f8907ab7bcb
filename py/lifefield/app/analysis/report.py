"""What identify and the census have found, in the visitor's language."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING

from lifefield.app.text import Catalogue, number

if TYPE_CHECKING:
    from lifefield.analysis.ash import Census, Tally
    from lifefield.analysis.identity import Identity

Fact = tuple[str, str]
"""A label and its value."""

MOST_LISTED = 8
"""Kinds of object in one line. The census has the rest."""


def headline(found: Identity, text: Catalogue) -> str:
    if found.settles_at is not None:
        dies = found.becomes and found.becomes.kind == "empty"
        key = "analysis.dies" if dies else "analysis.settles"
        return text(key, generation=number(found.settles_at))
    return kind_name(found.kind, found.period, text)


def kind_name(kind: str, period: int | None, text: Catalogue) -> str:
    return text(f"analysis.{kind.replace(' ', '_')}", period=number(period or 0))


def facts(found: Identity, text: Catalogue) -> list[Fact]:
    return [(text(f"analysis.{key}"), value) for key, value in particulars(found, text)]


def particulars(found: Identity, text: Catalogue) -> Iterator[Fact]:
    if found.ash and found.ash.tallies:
        yield (
            "into" if found.settles_at is not None else "made_of",
            listing(found.ash.tallies, text),
        )
    elif found.becomes and found.becomes.kind != "empty":
        yield "into", name_of(found.becomes, text)
    if found.kind == "unknown" and found.settles_at is None:
        yield "looked", text("analysis.no_period", count=number(found.looked))
    if found.emits:
        output = text("analysis.each_period", objects=listing(found.emits, text))
        yield "emits" if found.kind == "gun" else "leaves", output
    yield from measures(found, text)
    if found.apgcode:
        yield "apgcode", found.apgcode
    yield "rule", str(found.rule)


def measures(found: Identity, text: Catalogue) -> Iterator[Fact]:
    if speed := found.speed:
        yield "speed", text(f"analysis.{speed.direction}", ratio=speed.ratio)
        yield "displacement", text("analysis.each_period", objects=found.displacement)
    if found.population and any(found.population):
        least, most = map(number, found.population)
        yield "population", least if least == most else text("analysis.range", a=least, b=most)
    if found.bounds:
        yield "box", f"{number(found.bounds.width)} × {number(found.bounds.height)}"
    if found.heat:
        yield "heat", f"{found.heat:,.2f}".rstrip("0").rstrip(".")


def name_of(found: Identity | Tally, text: Catalogue) -> str:
    if found.entry:
        return found.entry.name(text.language)
    return found.apgcode or kind_name(found.kind, found.period, text)


def listing(tallies: Sequence[Tally], text: Catalogue) -> str:
    items = [
        text("analysis.tally", count=number(tally.count), name=name_of(tally, text))
        for tally in tallies[:MOST_LISTED]
    ]
    if rest := sum(tally.count for tally in tallies[MOST_LISTED:]):
        items.append(text("analysis.more", count=number(rest)))
    return text("analysis.comma").join(items)


def census_headline(census: Census, since: int, text: Catalogue) -> str:
    """`since` is the generation that was looked at first."""
    if census.generation == since:
        return text("analysis.settled" if census.tallies else "analysis.empty")
    key = "analysis.settles" if census.tallies else "analysis.dies"
    return text(key, generation=number(census.generation))


def census_facts(census: Census, text: Catalogue) -> list[Fact]:
    objects = sum(tally.count for tally in census.tallies)
    totals = {"objects": objects, "kinds": len(census.tallies), "population": census.population}
    return [(text(f"analysis.{key}"), number(total)) for key, total in totals.items() if total]
