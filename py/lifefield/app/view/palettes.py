"""The palettes that the painter needs. The style sheet has the colours of all but cells."""

from functools import lru_cache

from lifefield.arrows import ARROWS
from lifefield.rules import colours
from lifefield.rules.colours import CLEAR, DARK, LIGHT, Palette, faded
from lifefield.rules.rule import Rule


@lru_cache(maxsize=2)
def palettes(rule: Rule, dark: bool) -> dict[str, Palette]:
    theme = DARK if dark else LIGHT
    return {
        "states": rule.colours(theme),
        "density": colours.density_colours(rule.colours(theme)),
        "arrows": [CLEAR, *[theme.board] * len(ARROWS)],
        "trail": [faded(theme.accent, 0.5 * (heat / 255) ** 2) for heat in range(256)],
        "floating": [CLEAR, *[faded(theme.accent, 0.85)] * 255],
    }
