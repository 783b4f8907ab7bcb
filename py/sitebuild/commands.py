"""The list of all commands, made from the buttons inside each element marked `data-listed`."""

import json
from dataclasses import dataclass
from html import escape
from html.parser import HTMLParser

LIST = "<!-- Filled by py/sitebuild/commands.py -->"
FIELD = 'data-command="commands.search"'


@dataclass
class Button:
    command: str
    arguments: dict[str, object]
    label: str
    keys: str
    bindings: list[str]
    """Those that disable or hide it."""
    icon: str = ""


class Buttons(HTMLParser):
    def __init__(self, page: str) -> None:
        super().__init__()
        self.found: list[Button] = []
        self._depth = 0
        """How many <div>s are open, from a listed one inwards."""
        self._button: Button | None = None
        self.feed(page)

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        given = {name: value or "" for name, value in attrs}
        if tag == "div" and (self._depth or "data-listed" in given):
            self._depth += 1
        elif tag == "button" and self._depth and "data-command" in given:
            self._button = button_of(given)
            self.found.append(self._button)
        if button := self._button:
            button.label = button.label or given.get("data-text", "")
            button.icon = button.icon or given.get("href", "")

    def handle_data(self, data: str) -> None:
        if self._button and self.lasttag == "kbd":
            self._button.keys = data

    def handle_endtag(self, tag: str) -> None:
        if tag == "div" and self._depth:
            self._depth -= 1
        elif tag == "button":
            self._button = None


def button_of(given: dict[str, str]) -> Button:
    arguments = json.loads(given.get("data-args", "{}"))
    if "name" in given:
        arguments[given["name"]] = given.get("value")
    bindings = given.get("data-bind", "").split()
    return Button(
        given["data-command"],
        arguments,
        given.get("data-label", ""),
        given.get("data-keys", ""),
        [binding for binding in bindings if binding.startswith(("disabled:", "hidden:"))],
    )


def listed(page: str) -> list[Button]:
    """One button for each label, and for each thing that a button does."""
    buttons: list[Button] = []
    for button in Buttons(page).found:
        deed = button.command, button.arguments
        repeats = any(b.label == button.label or (b.command, b.arguments) == deed for b in buttons)
        if button.label and not repeats and button.command != "commands.open":
            buttons.append(button)
    return buttons


def rows(buttons: list[Button]) -> list[dict[str, object]]:
    """As `commands.search` takes them."""
    return [{"label": b.label, "command": b.command, "arguments": b.arguments} for b in buttons]


def filled(page: str) -> str:
    buttons = listed(page)
    page = page.replace(FIELD, f"{FIELD} {args({'rows': rows(buttons)})}")
    return page.replace(LIST, "\n".join(item(*each) for each in enumerate(buttons)))


def item(number: int, button: Button) -> str:
    return (
        f'<li data-bind="data-match:commands.{number}">'
        f'<button type="button" data-closes data-command="{button.command}"'
        f' {args(button.arguments)} data-bind="{" ".join(button.bindings)}">'
        f'<svg aria-hidden="true"><use href="{button.icon or "#icon-dot"}"/></svg>'
        f'<span data-text="{button.label}"></span><kbd>{escape(button.keys)}</kbd></button></li>'
    )


def args(arguments: dict[str, object]) -> str:
    return f'data-args="{escape(json.dumps(arguments, separators=(",", ":")))}"'
