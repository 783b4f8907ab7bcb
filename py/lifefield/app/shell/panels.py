"""Which dialog is open, and which tab of the side panel."""

from lifefield.app.shell.component import Component, State, command

ONLY_TO_READ = ("commands", "copy", "help", "look", "qr")
"""Dialogs that refuse nothing, and so have no place for a refusal."""


class Panels(Component):
    dialog = ""
    problem = ""
    """Why the open dialog's form was refused."""
    tab = ""

    @property
    def shows_problems(self) -> bool:
        return bool(self.dialog) and self.dialog not in ONLY_TO_READ

    @command
    def open_dialog(self, name: str) -> None:
        self.dialog, self.problem = name, ""

    @command
    def close_dialog(self, name: str | None = None) -> None:
        """Close the open dialog, unless news of another one's closing is arriving late."""
        if name in (None, self.dialog):
            self.dialog = self.problem = ""

    @command
    def open_tab(self, name: str) -> None:
        """Show the feature of this name, whose module and text are loaded only now."""
        self.text.include(name)
        self.host.named(name)
        self.tab = name

    @command
    def toggle_tab(self, name: str) -> None:
        if self.tab == name:
            self.close_tab()
        else:
            self.open_tab(name)

    @command
    def close_tab(self) -> None:
        self.tab = ""

    def show_problem(self, text: str) -> None:
        self.problem = text

    def state(self) -> State:
        return {"dialog": self.dialog, "problem": self.problem, "tab": self.tab}
