"""The console's input field: what Enter does, the history, and completions."""

import codeop
import warnings
from os.path import commonprefix
from textwrap import dedent
from typing import NamedTuple

from lifefield.app.console.transcript import MOST_CHARACTERS

REMEMBERED = 50
INDENT = "    "

MOST_PARSED = 1000
"""Characters. Longer code could nest deeply enough to overflow the stack of the page's Python."""


class Completion(NamedTuple):
    """The code before a word and after it, and what the word may become."""

    before: str
    after: str
    names: list[str]

    @property
    def shared(self) -> str:
        return commonprefix(self.names)  # noqa: RUF071, since these are not paths


NO_COMPLETION = Completion("", "", [])


def remembering(history: list[str], code: str) -> list[str]:
    return [*(old for old in history if old != code), code][-REMEMBERED:]


def worth_storing(history: list[str]) -> list[str]:
    return [code for code in history if len(code) <= MOST_CHARACTERS]


def line_break(before: str, after: str) -> str | None:
    """What Enter adds between these halves of the input, or None if it runs them.

    As at Python's own prompt, code of several lines goes on until an empty line ends it.
    """
    line, code = before.rpartition("\n")[2], before + after
    wants_to_run = "\n" not in code or not (line + after).strip()
    with warnings.catch_warnings(action="ignore"):  # They will be shown when the code runs.
        if wants_to_run and not is_unfinished(code):
            return None
        margin = line[: len(line) - len(line.lstrip())]
        return f"\n{margin}{INDENT if opens_block(before) else ''}"


def is_unfinished(code: str) -> bool:
    """Code with a mistake in it is finished: running it shows the mistake."""
    try:
        return len(code) <= MOST_PARSED and not codeop.compile_command(dedent(code), symbol="exec")
    except (SyntaxError, ValueError, MemoryError, RecursionError):
        return False


def opens_block(code: str) -> bool:
    """Whether the last line is the head of a block, as `else:  # a comment` is."""
    line = code.rpartition("\n")[2].strip()
    try:
        compile(dedent(code) if len(code) <= MOST_PARSED else line[:MOST_PARSED], "", "exec")
    except IndentationError as error:
        return bool(line) and error.msg.startswith("expected an indented block")
    except (SyntaxError, ValueError, MemoryError, RecursionError):
        return line.endswith(":")
    return False
