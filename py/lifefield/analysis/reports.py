"""A census as a table of text, and answers as JSON records and as CSV."""

import csv
import io
from collections.abc import Mapping

from lifefield.analysis.answer import Identity, table
from lifefield.analysis.ash import Census, Tally

Record = dict[str, object]

COLUMNS = ("count", "name", "kind", "period", "apgcode")
FORMULA_STARTS = ("=", "+", "-", "@", "\t", "\r", "\n", "＝", "＋", "－", "＠")  # noqa: RUF001


def census_text(census: Census) -> str:
    count = sum(tally.count for tally in census.tallies)
    when = f"at generation {census.generation:,}"
    if census.beside:
        when = f"beside a {census.beside} {when}"
    if not count:
        return f"Nothing is left {when}."
    objects = "1 object" if count == 1 else f"{count:,} objects"
    cells = "1 cell" if census.population == 1 else f"{census.population:,} cells"
    width = max(len("Count"), len(f"{census.tallies[0].count:,}"))
    rows = [
        (
            f"{each.count:>{width},}",
            each.name or "",
            each.kind,
            f"{each.period:,}",
            each.apgcode or "",
        )
        for each in census.tallies
    ]
    heading = ("Count".rjust(width), "Name", "Kind", "Period", "apgcode")
    summary = f"Settled {when}: {objects}, {cells}."
    return f"{summary}\n\n{table([heading, *rows])}"


def identity_record(found: Identity) -> Record:
    return {
        "kind": found.kind,
        "name": found.name,
        "rule": str(found.rule),
        "period": found.period,
        "displacement": found.displacement,
        "speed": found.speed and str(found.speed),
        "population": found.population,
        "bounds": found.bounds and found.bounds._asdict(),
        "heat": found.heat,
        "apgcode": found.apgcode,
        "mod": found.mod,
        "volatility": found.volatility,
        "strict_volatility": found.strict_volatility,
        "cell_periods": found.cell_periods
        and {period: cells.population for period, cells in found.cell_periods.items()},
        "totalistic_rules": found.totalistic_rules and [*map(str, found.totalistic_rules)],
        "isotropic_rules": found.isotropic_rules and [*map(str, found.isotropic_rules)],
        "emits": [tally_record(tally) for tally in found.emits],
        "settles_at": found.settles_at,
        "becomes": found.becomes and identity_record(found.becomes),
        "ash": found.ash and census_record(found.ash),
        "looked": found.looked,
    }


def census_record(census: Census) -> Record:
    return {
        "generation": census.generation,
        "population": census.population,
        "beside": census.beside,
        "objects": [
            tally_record(tally) | {"places": [place._asdict() for place in tally.places]}
            for tally in census.tallies
        ],
    }


def tally_record(tally: Tally) -> Record:
    return {column: getattr(tally, column) for column in COLUMNS}


def census_csv(census: Census, language: str = "en", words: Mapping[str, str] = {}) -> str:
    """With names in that language, whose `words` stand for the columns and the kinds."""
    text = io.StringIO()
    writer = csv.writer(text)
    writer.writerow(words.get(column, column) for column in COLUMNS)
    for tally in census.tallies:
        name = tally.entry and tally.entry.name(language)
        worded = {"name": name, "kind": words.get(tally.kind, tally.kind)}
        writer.writerow(map(inert, (tally_record(tally) | worded).values()))
    return text.getvalue()


def inert(value: object) -> object:
    """A spreadsheet would run text that starts like a formula."""
    risky = isinstance(value, str) and value.lstrip(" ").startswith(FORMULA_STARTS)
    return f"'{value}" if risky else value
