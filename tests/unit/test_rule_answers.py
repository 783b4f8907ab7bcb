"""A rule answers for itself, and its answers are what really happens."""

import copy
import pickle
import pickletools

import numpy as np
import pytest

from lifefield import LifeError, Pattern, identify, loads
from lifefield.rules.colours import DARK, LIGHT
from lifefield.rules.lattice import image, points_of, symmetries_of
from lifefield.rules.parse import FAMILIES, parse_rule

FLASHING_TORUS = "R2,C0,M1,S5..9,B0..3,NM:T60,40"

# The cells in the neighbourhood, radius, lattice, symmetries, period in time, and live states.
ANSWERS = {
    "B3/S23": (9, 1, "square", 8, 1, (1,)),
    "B2/S013V": (5, 1, "square", 8, 1, (1,)),
    "B2/S34H": (7, 1, "hexagonal", 12, 1, (1,)),
    "W30": (9, 1, "square", 1, 1, (1,)),
    "B013/S23": (9, 1, "square", 8, 2, (1,)),
    "345/2/4": (9, 1, "square", 8, 1, (1,)),
    "B2/S34HHistory": (7, 1, "hexagonal", 12, 1, (1, 3, 5)),
    "R2,C3,S2-4,B3,NN": (13, 2, "square", 8, 1, (1,)),
    FLASHING_TORUS: (25, 2, "square", 8, 1, (1,)),
}


def test_every_family_has_an_example_here():
    assert {type(parse_rule(spelling)) for spelling in ANSWERS} == set(FAMILIES)


@pytest.mark.parametrize("spelling", ANSWERS)
def test_a_rule_describes_itself(spelling):
    rule = parse_rule(spelling)
    space = len(points_of(rule.neighbourhood)), rule.radius, rule.lattice, len(rule.symmetries)
    assert (*space, rule.time_period, rule.live_states) == ANSWERS[spelling]
    assert rule.states == len(set(rule.state_names))
    assert rule.states == len(set(rule.colours(LIGHT))) == len(set(rule.colours(DARK)))


@pytest.mark.parametrize("spelling", [*ANSWERS, "W90"])
def test_the_symmetries_are_those_that_commute_with_a_step(spelling):
    rule = parse_rule(spelling)
    soup = Pattern.from_array(np.random.default_rng(1).random((12, 12)) < 0.4, rule)

    def turned(pattern, symmetry):
        cells = [(*image((x, y), symmetry), state) for x, y, state in pattern.cells().tolist()]
        return Pattern.from_cells(cells, rule)

    assert rule.symmetries == [
        symmetry
        for symmetry in symmetries_of(rule.lattice)
        if turned(soup, symmetry).advance(2) == turned(soup.advance(2), symmetry)
    ]


@pytest.mark.parametrize(
    ("spelling", "populations"),
    [
        (FLASHING_TORUS, [2400, 0]),
        ("R2,C0,M1,S5..25,B0..3,NM:T60,40", [2400, 2400]),
        ("R2,C0,M1,S5..9,B1..3,NM:T60,40", [0, 0]),
    ],
)
def test_a_range_strobes_if_empty_space_is_born_and_then_dies(spelling, populations):
    empty = Pattern(rule=spelling)
    assert [empty.advance(age).population for age in (1, 2)] == populations
    assert empty.rule.strobes == (populations == [2400, 0])


def test_a_range_that_strobes_is_stepped_alike_in_every_generation():
    even, odd = (Pattern(rule=FLASHING_TORUS, generation=generation) for generation in (0, 1))
    assert even.advance() == odd.advance()
    assert identify(odd).period == 2


def test_history_is_added_once():
    with pytest.raises(LifeError, match="History can follow only"):
        parse_rule("Life" + "History" * 1400)


def names_in(value):
    """The modules of ours that a pickle of the value names, each with its attribute."""
    found = [argument for _, argument, _ in pickletools.genops(pickle.dumps(value, protocol=2))]
    return {each for each in found if isinstance(each, str) and each.startswith("lifefield")}


@pytest.mark.parametrize("spelling", ANSWERS)
def test_pickles_name_one_function_and_no_class(spelling):
    rule, pattern = parse_rule(spelling), loads("#N Glider\nbo$2bo$3o!").with_rule(spelling)
    assert names_in(rule) == {"lifefield.rules.parse parse_rule"}
    assert names_in(pattern) == {"lifefield.pattern unpickle"}
    assert pickle.loads(pickle.dumps(rule)) == copy.deepcopy(rule) == rule
    assert vars(pickle.loads(pickle.dumps(pattern.advance(3)))) == vars(pattern.advance(3))
