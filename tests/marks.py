"""Slow repeats of a test with another seed or screen, which only `test --thorough` runs."""

import pytest


def thorough(*values):
    return pytest.param(*values, marks=pytest.mark.thorough)


def first(count, cases):
    """The cases of one argument, of which all but the first so many are `thorough`."""
    return [case if at < count else thorough(case) for at, case in enumerate(cases)]
