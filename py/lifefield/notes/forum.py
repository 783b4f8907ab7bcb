"""A pattern as a forum post, whose notes LifeViewer shows where Lifefield does."""

import re
from dataclasses import replace

from lifefield.notes.fields import is_field
from lifefield.notes.reading import notes_of, origin_of
from lifefield.notes.values import Notes, Origin, Vector, View
from lifefield.notes.writing import with_notes
from lifefield.pattern import Pattern


def for_a_forum(pattern: Pattern) -> Pattern:
    """Moved to the origin, with a script that counts from these cells and this generation."""
    notes, (x, y, _, _) = notes_of(pattern), pattern.bounds or (0, 0, 0, 0)
    across, down = pattern.rule.space_period
    dx, dy = (0, 0) if pattern.rule.grid.bounded else (x % across - x, y % down - y)
    post = without_fields(pattern.shift(dx, dy))
    if dx or dy or origin_of(post) != notes.origin:
        post = without_fields(with_notes(post, counted_from(origin_of(post), notes, dx, dy)))
    return post


def in_code_tags(text: str) -> str:
    """No words in it can end the tags early."""
    return "[code]\n" + re.sub(r"(?i)\[(?=/?code\b)", "[ ", text) + "[/code]\n"


def without_fields(pattern: Pattern) -> Pattern:
    return replace(pattern, comments=tuple(c for c in pattern.comments if not is_field(c)))


def counted_from(origin: Origin, notes: Notes, dx: int, dy: int) -> Notes:
    """The notes for cells that have been moved, less what was over before their generation."""
    now = origin.generation

    def shifted(view: View) -> View:
        x, y = (None if at is None else at + by for at, by in ((view.x, dx), (view.y, dy)))
        return replace(view, x=x, y=y)

    def place(at: Vector) -> Vector:
        return at[0] + dx, at[1] + dy

    shown = (label for label in notes.labels if label.last is None or label.last >= now)
    labels = (label.starting_in(max(label.first, now)) for label in shown)
    return replace(
        notes,
        origin=origin,
        labels=tuple(replace(label, at=place(label.at)) for label in labels),
        opening=shifted(notes.opening),
        tour=tuple(map(shifted, notes.tour)),
        views=tuple(map(shifted, notes.views)),
    )
