"""The rule dialog. Its presets and its grid chooser only rewrite the text in the rule field."""

from dataclasses import replace

from lifefield.app.feature import Feature, State, command
from lifefield.app.text import number
from lifefield.errors import LifeError
from lifefield.pattern import placed_for
from lifefield.rules.grid import UNBOUNDED, Grid, parse_grid
from lifefield.rules.names import PRESETS
from lifefield.rules.parse import parse_rule

USUAL_SIDE = 64

_PRESETS = [{"name": name, "rule": rule} for name, rule in PRESETS.items()]


class RuleDialog(Feature):
    _draft = ""
    _preset = ""
    _grid = UNBOUNDED

    @command
    def edit(self) -> None:
        self.panels.open_dialog("rule")
        self.type(str(self.document.pattern.rule))

    @command
    def type(self, value: str) -> None:
        """Half-typed rules are no mistake yet: only `apply` complains."""
        self._draft = value
        self.panels.show_problem("")
        try:
            rule = parse_rule(value)
        except LifeError:
            self._preset = ""
        else:
            spelling = str(replace(rule, grid=UNBOUNDED))
            self._preset = spelling if spelling in PRESETS.values() else ""
            self._grid = rule.grid

    @command
    def choose_preset(self, value: str) -> None:
        self.type(f"{value}{self._grid}")

    @command
    def choose_topology(self, value: str) -> None:
        """`value` is the suffix's letter, or empty for no edges."""
        grid = self._grid
        self._set_grid(value, grid.width or USUAL_SIDE, grid.height or USUAL_SIDE)

    @command
    def choose_side(self, side: str, value: str) -> None:
        if value.isascii() and value.isdigit():
            sides = {"width": self._grid.width, "height": self._grid.height, side: value}
            self._set_grid(letter_of(self._grid), sides["width"], sides["height"])

    @command
    def submit(self) -> None:
        self.apply(self._draft)

    @command
    def apply(self, rule: str) -> None:
        before = self.document.pattern
        chosen = parse_rule(rule)
        placed = placed_for(chosen, before)
        after = placed.with_rule(chosen)
        self.document.edit(after)
        if placed is not before:
            self.document.select(None)
        self.panels.close_dialog()
        grid = after.rule.grid
        if grid.bounded and grid != before.rule.grid:
            self.view.fit()
        if dropped := before.population - after.population:
            text = self.text("cells_dropped", count=number(dropped))
            self.notices.say(text, (self.text("undo"), self.document.undo), warning=True)

    def state(self) -> State:
        return {
            "draft": self._draft,
            "presets": _PRESETS,
            "preset": self._preset,
            "topology": letter_of(self._grid),
            "width": self._grid.width,
            "height": self._grid.height,
        }

    def _set_grid(self, letter: str, width: object, height: object) -> None:
        suffix = {"": "", "S": f":S{width}"}.get(letter, f":{letter}{width},{height}")
        self._grid = parse_grid(suffix) if suffix else UNBOUNDED
        self.type(f"{self._draft.partition(':')[0]}{self._grid}")


def letter_of(grid: Grid) -> str:
    return str(grid)[1:2]
