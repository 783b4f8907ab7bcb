"""Every feature, under the name that starts its commands and its state's keys."""

from importlib import import_module

from lifefield.app.feature import Feature

AT_START = {
    "settings": "shell.settings.Settings",
    "storage": "shell.storage.Storage",
    "notices": "shell.notices.Notices",
    "panels": "shell.panels.Panels",
    "jobs": "shell.jobs.Jobs",
    "board": "editing.board.Board",
    "playback": "playing.playback.Playback",
    "view": "view.view.View",
    "selection": "editing.selection.Selection",
    "stamp": "editing.stamp.Stamp",
    "cursor": "editing.cursor.Cursor",
    "tools": "editing.tools.Tools",
    "keys": "keys.Keys",
    "saves": "keeping.autosave.Autosave",
    "startup": "startup.Startup",
}

ON_FIRST_USE = {
    "player": "player.Player",
    "soup": "editing.soup.Soup",
    "rules": "editing.rule_dialog.RuleDialog",
    "clipboard": "keeping.clipboard.Clipboard",
    "links": "keeping.links.Links",
    "files": "keeping.files.Files",
    "library": "keeping.library.Library",
    "embed": "keeping.embed.Embed",
    "pictures": "keeping.pictures.Pictures",
    "analysis": "analysis.analysis.Analysis",
    "graph": "analysis.graph.Graph",
    "learn": "learn.learn.Learn",
    "tour": "learn.tour.Tour",
    "terminal": "console.terminal.Terminal",
}

FEATURES = AT_START | ON_FIRST_USE
"""Those that have an `overlay(frame)` draw on the board in this order."""

_NAMES = {f"lifefield.app.{path}": name for name, path in FEATURES.items()}


def load(name: str) -> type[Feature]:
    module, _, class_name = FEATURES[name].rpartition(".")
    kind: type[Feature] = getattr(import_module(f"lifefield.app.{module}"), class_name)
    return kind


def name_of(kind: type[Feature]) -> str:
    return _NAMES[f"{kind.__module__}.{kind.__name__}"]
