"""The palettes that the painter needs. The style sheet has the colours of all but cells."""

from functools import lru_cache

from lifefield.app.shell.settings import THEMES
from lifefield.app.view.motion import COLD, JUST_DIED, NEWBORN, SETTLED
from lifefield.app.view.themes import INKS, Inks
from lifefield.arrows import ARROWS
from lifefield.rules.colours import CLEAR, DARK, LIGHT, Palette, along, density_colours, faded
from lifefield.rules.rule import Rule


@lru_cache(maxsize=2)
def palettes(
    rule: Rule, dark: bool, theme: str = THEMES[0], trail: bool = True
) -> dict[str, Palette]:
    """A rule with more than two states has colours of its own, and takes only the theme's trail."""
    base, inks = DARK if dark else LIGHT, INKS[theme][dark]
    states = rule.colours(base) if rule.states > 2 else [CLEAR, inks.ages[-1]]
    density, trails = density_colours(states), trail_colours(inks) if trail else []
    # Among coloured cells, grey is what stands apart.
    floating = faded(base.accent, 0.85) if theme == "plain" else faded(base.live, 0.65)
    return {
        "states": states,
        "density": density,
        "motion": age_colours(inks) + trails,
        "distant motion": [CLEAR, *density[3:256:2], *trails],
        "trail": [CLEAR] * COLD + trails,
        "arrows": [CLEAR, *[base.board] * len(ARROWS)],
        "floating": [CLEAR, *[floating] * 255],
    }


def age_colours(inks: Inks) -> Palette:
    """Most cells die within a few generations, so those get most of the colours."""
    ages = [(NEWBORN - dot) / (NEWBORN - SETTLED) for dot in range(SETTLED, NEWBORN + 1)]
    return [CLEAR, *(along(inks.ages, age**0.5) for age in ages), *[CLEAR] * (COLD - 1 - NEWBORN)]


def trail_colours(inks: Inks) -> Palette:
    ages = [(JUST_DIED - dot) / (JUST_DIED - COLD) for dot in range(COLD, JUST_DIED + 1)]
    return [along(inks.trail, age**0.7) for age in ages]
