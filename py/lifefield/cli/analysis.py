"""`lifefield identify` and `lifefield census`."""

import json
from argparse import ArgumentParser, Namespace

from lifefield.analysis import GENERATIONS
from lifefield.cli.streams import input_pattern, watched, write
from lifefield.formats.numbers import parse_generations


def declare(parser: ArgumentParser) -> None:
    parser.add_argument(
        "-g",
        "--generations",
        default=str(GENERATIONS),
        metavar="N",
        help=f"how far to look (default: {GENERATIONS:,})",
    )
    parser.add_argument("--json", action="store_true", help="print JSON instead of a table")


def declare_identify(parser: ArgumentParser) -> None:
    declare(parser)
    parser.add_argument(
        "--full", action="store_true", help="add mod, volatility, cell periods and rule ranges"
    )


def declare_census(parser: ArgumentParser) -> None:
    declare(parser)
    parser.add_argument(
        "--beside-growth",
        action="store_true",
        help="count what has settled beside a gun or a puffer, instead of refusing it",
    )


def identify(options: Namespace) -> None:
    """Say what kind of thing a pattern is, with its period, speed and name."""
    from lifefield.analysis.identity import identifying
    from lifefield.analysis.reports import identity_record

    found = watched(identifying(input_pattern(options), parse_generations(options.generations)))
    text = json.dumps(identity_record(found)) if options.json else found.report(options.full)
    write(f"{text}\n".encode(), "-")


def census(options: Namespace) -> None:
    """Run a pattern until it has settled, and count its objects."""
    from lifefield.analysis.ash import taking_census
    from lifefield.analysis.reports import census_record, census_text

    pattern, generations = input_pattern(options), parse_generations(options.generations)
    found = watched(taking_census(pattern, generations, options.beside_growth))
    text = json.dumps(census_record(found)) if options.json else census_text(found)
    write(f"{text}\n".encode(), "-")
