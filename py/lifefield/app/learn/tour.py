"""The tour: Life's four rules, a prediction and a glider, on small boards of its own."""

from math import inf
from typing import NamedTuple

import numpy as np

from lifefield.app.document.piece import Cell
from lifefield.app.feature import Feature, Host, Memo, State, command
from lifefield.app.learn.badges import picture
from lifefield.app.learn.fates import Fate, forecast
from lifefield.app.learn.reasons import neighbours_phrase, reason
from lifefield.app.view.thumbnails import squares
from lifefield.field import Field, cells_of
from lifefield.pattern import Bounds, Pattern


class Lesson(NamedTuple):
    name: str
    rows: str = ""
    goal: Fate | None = None
    """What the learner is to bring about for the middle cell."""


LESSONS = (
    Lesson("birth", "O.. ... ...", Fate.BORN),
    Lesson("survival", "... .O. ...", Fate.SURVIVES),
    Lesson("underpopulation", ".O. .OO O..", Fate.LONELY),
    Lesson("overcrowding", "O.. .OO ...", Fate.CROWDED),
    Lesson("prediction", "..... ..... .OOO. ..... ....."),
    Lesson("glider"),
)
DOUBLE_TAP = 0.4
"""Seconds within which a second tap on Next or Back is a slip."""

MIDDLE = (1, 1)
LIVING = (Fate.BORN, Fate.SURVIVES)

GLIDER = "・〇・\n・・〇\n〇〇〇"
PROGRAM = '''from lifefield import Field

field = Field(10, 10)
field.insert("""
{shape}
""", 0, 0)
for _ in range({generations}):
    field.next_gen()
print(field)'''
LAP = 4
"""The glider's period."""


class Tour(Feature):
    _generation: int

    def __init__(self, host: Host) -> None:
        super().__init__(host)
        self.text.include("learn")
        self.text.include("tour")
        self._shown: Memo[State] = Memo({})
        self._turned_at, self._finished = -inf, False
        self._begin(0)

    @command
    def start(self) -> None:
        """At the lesson where the tour was left, unless it was seen to its end."""
        if self._finished:
            self._begin(0)
        self._turned_at, self._finished = -inf, False
        self.playback.pause()
        self.panels.open_dialog("tour")

    @command
    def turn(self, by: int) -> None:
        """To another lesson. Past the last one, the tour ends."""
        if self.now() - self._turned_at < DOUBLE_TAP:
            return
        self._turned_at = self.now()
        if self._number + by == len(LESSONS):
            self._finished = True
            self.panels.close_dialog()
        else:
            self._begin(max(self._number + by, 0))

    @command
    def touch(self, cell: str) -> None:
        y, x = divmod(int(cell), self._side)
        self._turned_at = -inf
        if self._lesson.goal is None:
            self._guess ^= {(x, y)}
            self._checked = False
        elif (x, y) != MIDDLE:
            self._pattern ^= Pattern.from_cells([(x, y)])

    @command
    def check(self) -> None:
        self._checked, self._turned_at = True, -inf

    @command
    def step(self) -> None:
        """Once the glider has crashed into the corner, it starts again."""
        self._turned_at = -inf
        self._generation = 0 if has_crashed(self._generation) else self._generation + 1

    @command
    def try_in_python(self) -> None:
        from lifefield.app.console.terminal import Terminal

        self.panels.close_dialog()
        self.host.feature(Terminal).offer(program(self._generation))

    def state(self) -> State:
        progress = (self._pattern, self._guess, self._checked, self._generation)
        return self._shown.get((self._lesson, progress, self.text.entries), self._page)

    def _page(self) -> State:
        text, lesson = self.text, self._lesson
        scene = self._rule if lesson.goal else self._prediction if self._side else self._glider
        return {
            **self._shown.value,
            "kind": "rule" if lesson.goal else lesson.name,
            "place": f"{self._number + 1} / {len(LESSONS)}",
            "title": text(f"tour.{lesson.name}"),
            "task": text(f"tour.{lesson.name}_task"),
            "first": self._number == 0,
            "onwards": text("done" if lesson == LESSONS[-1] else "tour.next"),
            "side": self._side,
            **scene(),
        }

    def _begin(self, number: int) -> None:
        self._number, self._lesson = number, LESSONS[number]
        rows = self._lesson.rows.split()
        self._side = len(rows)
        self._pattern = Pattern.from_array(cells_of("\n".join(rows))) if rows else Pattern()
        self._guess: frozenset[Cell] = frozenset()
        self._checked = False
        self._generation = 0

    def _rule(self) -> State:
        text, cells = self.text, self._cells()
        counts, fates, _ = forecast(self._pattern, Bounds(*MIDDLE, 1, 1))
        fate = Fate(int(fates[0, 0]))
        self._show_count(cells[4], int(counts[0, 0]))
        cells[4] |= {"fixed": True, "pressed": None} | picture(fate)
        solved, why = fate == self._lesson.goal, reason(self._pattern, MIDDLE, text)
        return {
            "cells": cells,
            "lives": fate in LIVING,
            "solved": solved,
            "verdict": text("tour.right", reason=why) if solved else why,
        }

    def _prediction(self) -> State:
        text, cells = self.text, self._cells()
        counts, fates, _ = forecast(self._pattern, Bounds(0, 0, self._side, self._side))
        mistakes = []
        for index, cell in enumerate(cells):
            y, x = divmod(index, self._side)
            guessed = (x, y) in self._guess
            cell |= {"pressed": guessed, "guessed": guessed}
            if counts[y, x]:
                self._show_count(cell, int(counts[y, x]))
            if guessed != (fates[y, x] in LIVING):
                mistakes.append((x, y))
        verdict = text("tour.predicted") if self._checked else text("tour.reminder")
        if self._checked and mistakes:
            x, y = mistakes[0]
            cells[y * self._side + x]["wrong"] = True
            why = reason(self._pattern, (x, y), text)
            verdict = text("tour.wrong", row=y + 1, column=x + 1, reason=why)
        return {"cells": cells, "solved": self._checked and not mistakes, "verdict": verdict}

    def _glider(self) -> State:
        text, generation = self.text, self._generation
        field, crashed = glider_field(generation), has_crashed(generation)
        news = "crashed" if crashed else "flying" if generation >= LAP else "waiting"
        return {
            "picture": squares(field.cells),
            "text": str(field),
            "program": program(generation),
            "action": text("tour.again" if crashed else "tour.step"),
            "solved": generation >= LAP,
            "verdict": text(f"tour.{news}", generation=generation),
        }

    def _show_count(self, cell: State, count: int) -> None:
        cell |= {"count": count, "name": f"{cell['name']}, {neighbours_phrase(count, self.text)}"}

    def _cells(self) -> list[State]:
        states = self._pattern.to_array((0, 0, self._side, self._side))
        return [
            {
                "index": y * self._side + x,
                "alive": bool(state),
                "pressed": bool(state),
                "name": self.text(
                    "tour.live_cell" if state else "tour.dead_cell", row=y + 1, column=x + 1
                ),
            }
            for (y, x), state in np.ndenumerate(states)
        ]


def program(generations: int) -> str:
    """`glider_field`, as a learner would type it."""
    return PROGRAM.format(shape=GLIDER, generations=generations)


def glider_field(generations: int) -> Field:
    field = Field(10, 10)
    field.insert(GLIDER, 0, 0)
    for _ in range(generations):
        field.next_gen()
    return field


def has_crashed(generation: int) -> bool:
    return str(glider_field(generation)) == str(glider_field(generation + 1))
