"""Every feature, under the name that starts its commands and its state's keys."""

from importlib import import_module

from lifefield.app.shell.component import Component

FEATURES = {
    "settings": "shell.settings.Settings",
    "storage": "shell.storage.Storage",
    "notices": "shell.notices.Notices",
    "panels": "shell.panels.Panels",
    "jobs": "shell.jobs.Jobs",
    "edits": "editing.edits.Edits",
    "board": "editing.board.Board",
    "playback": "playing.playback.Playback",
    "view": "view.view.View",
    "measures": "bench.measures.Measures",
    "selection": "editing.selection.Selection",
    "stamp": "editing.stamp.Stamp",
    "cursor": "editing.cursor.Cursor",
    "tools": "editing.tools.Tools",
    "objects": "editing.objects.Objects",
    "snap": "editing.snap.Snap",
    "pointing": "editing.pointing.Pointing",
    "keys": "keys.Keys",
    "commands": "commands.Commands",
    "look": "look.Look",
    "saves": "keeping.autosave.Autosave",
    "takeover": "takeover.Takeover",
    "startup": "startup.Startup",
    "player": "player.Player",
    "soup": "editing.soup.Soup",
    "rules": "editing.rule_dialog.RuleDialog",
    "tables": "keeping.tables.Tables",
    "clipboard": "keeping.clipboard.Clipboard",
    "links": "keeping.links.Links",
    "files": "keeping.files.Files",
    "collections": "keeping.collections.Collections",
    "library": "keeping.library.Library",
    "backup": "keeping.backup.Backup",
    "embed": "keeping.embed.Embed",
    "letters": "keeping.letters.Letters",
    "pictures": "keeping.pictures.Pictures",
    "posting": "keeping.posting.Posting",
    "analysis": "analysis.analysis.Analysis",
    "graph": "analysis.graph.Graph",
    "hauls": "search.hauls.Hauls",
    "finds": "search.finds.Finds",
    "search": "search.search.Search",
    "guess": "learn.guess.Guess",
    "learn": "learn.learn.Learn",
    "script": "notes.script.Script",
    "labels": "notes.labels.Labels",
    "guide": "notes.guide.Guide",
    "labelling": "notes.labelling.Labelling",
    "notes": "notes.notebook.Notebook",
    "progress": "tasks.progress.Progress",
    "task": "tasks.solver.Solver",
    "author": "tasks.author.Author",
    "handouts": "keeping.handouts.Handouts",
    "tour": "lessons.tour.Tour",
    "phases": "bench.phases.Phases",
    "marks": "bench.marks.Marks",
    "driving": "console.driving.Driving",
    "terminal": "console.terminal.Terminal",
}
"""Each is imported when first needed. Those that have an `overlay(frame)` draw in this order."""

_NAMES = {f"lifefield.app.{path}": name for name, path in FEATURES.items()}


def load(name: str) -> type[Component]:
    module, _, class_name = FEATURES[name].rpartition(".")
    kind: type[Component] = getattr(import_module(f"lifefield.app.{module}"), class_name)
    return kind


def name_of(kind: type[Component]) -> str:
    return _NAMES[f"{kind.__module__}.{kind.__name__}"]
