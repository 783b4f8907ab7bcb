"""The console, with its worker's session in this same process."""

import base64
import json
from pathlib import Path

import pytest
from visitor import GLIDER, Visitor

from lifefield.app.console import transcript
from lifefield.app.console.examples import EXAMPLES
from lifefield.app.console.worker.outlet import BURST
from lifefield.app.console.worker.session import Session
from lifefield.formats import loads


class Programmer(Visitor):
    def __init__(self, *arguments, **options):
        self.news, self.input, self.heard = [], "", 0
        super().__init__(*arguments, **options)
        self.do("panels.open_tab", name="terminal")
        self.listen()

    def run(self, code):
        """What the code adds to the transcript, as (kind, text)."""
        self.do("terminal.clear")
        self.do("terminal.run", code=code)
        self.listen()
        return [(entry["kind"], entry["text"]) for entry in self.state["terminal.entries"][1:]]

    def complete(self, before, after=""):
        self.do("terminal.complete", before=before, after=after)
        self.listen()
        return [name["label"] for name in self.state["terminal.completions"]]

    def listen(self):
        while self.news:
            self.heard += 1
            self.do("terminal.hear", **self.news.pop(0))

    def _perform(self, data, effect, action=None, worker=None, **arguments):
        if action == "start":
            self.session = Session(
                lambda news: self.news.append(json.loads(news) | {"worker": worker}),
                now=lambda: self.time,
            )
        elif action == "ask":
            self.session.handle(json.dumps(arguments["message"]))
        elif action == "type":
            self.input = arguments["before"] + arguments["after"]
        else:
            super()._perform(data, effect, **arguments)


def test_statements_run_and_the_last_expression_is_shown():
    user = Programmer()
    assert user.run("  def f(x):\n      return 2 * x\n\n  print(f(1))\n  f(21)") == [
        ("output", "2\n"),
        ("value", "42"),
    ]
    assert user.run("_ + f(1)") == [("value", "44")]
    assert user.run("Field(2, 1)") == [("value", "・・")]
    assert user.run("x = 1") == user.run("# nothing") == []


def test_board_is_the_pattern_on_the_board_until_it_is_assigned():
    user = Programmer()
    far = loads("#N Far\nx = 3, y = 3, rule = 345/2/4\nABC!").shift(10**30, -7).advance(1)
    user.app.document.open(far)
    user.run("kept = board\nboard = 5")
    kept = user.session.names["kept"]
    assert (kept, kept.generation, kept.name) == (far, 1, "Far")
    assert user.run("board") == [("value", "5")]
    user.press("Space")
    assert user.run("board.generation") == [("value", "2")]


def test_all_that_a_run_shows_is_one_undo_step():
    user = Programmer.of(GLIDER)
    own = user.pattern
    user.run("for _ in range(600): show(board.shift(1, 0))")
    assert user.pattern == own.shift(600, 0)
    user.run("show(board.advance(4))")
    assert (user.pattern, user.pattern.generation) == (own.shift(601, 1), 4)
    user.press("Ctrl+Z", "Ctrl+Z")
    assert user.pattern == own


def test_show_takes_text_arrays_and_fields():
    user = Programmer()
    for code, population, rule in [
        ("show('3o!')", 3, "B3/S23"),
        ("show(np.eye(4))", 4, "B3/S23"),
        ("f = Field(5, 4, wrap=True); f[0, 0] = f[3, 4] = 1; show(f)", 2, "B3/S23:T5,4"),
        ("show(Pattern())", 0, "B3/S23"),
    ]:
        assert user.run(code) == []
        assert (user.pattern.population, str(user.pattern.rule)) == (population, rule)
        assert user.pattern.with_rule(rule) == user.pattern


@pytest.mark.parametrize(
    ("code", "ending"),
    [
        ("def f():\n    return 1 / 0\nf()", "ZeroDivisionError: division by zero\n"),
        ("1 +", "SyntaxError: invalid syntax\n"),
        ("show(7)", "\nLifeError: An array of cells has two dimensions: rows and columns.\n"),
        ("raise SystemExit(3)", "SystemExit: 3\n"),
        ("input()", "EOFError: EOF when reading a line\n"),
        ("b'GIF8' + bytes(10**6)", "this one has 1,000.\n"),
    ],
)
def test_a_traceback_has_only_the_users_frames(code, ending):
    user = Programmer()
    [(kind, text)] = user.run(code)
    assert kind == "error" and text.endswith(ending)
    assert ".py" not in text
    assert code.startswith("b'") or code.split("\n")[-1] in text
    assert user.run("1 + 1") == [("value", "2")]


def test_patterns_of_any_size_are_pictures():
    user = Programmer.of(GLIDER)
    for code in ("board", "board | board.shift(10**200, 5)"):
        [(kind, caption)] = user.run(code)
        address = user.state["terminal.entries"][-1]["picture"]
        assert (kind, caption[:8]) == ("picture", "<Pattern")
        assert base64.b64decode(address.removeprefix("data:image/png;base64,"))[1:4] == b"PNG"


@pytest.mark.parametrize(
    "flood",
    [
        "for i in range(9000): print(i)",
        "for i in range(9000): print(i, end='', flush=True)",
        "print('x' * 10**6)",
        "import sys\nfor i in range(300): print('x' * 99); print(i, file=sys.stderr)",
    ],
)
def test_floods_are_cut_down_and_keep_their_end(flood):
    user = Programmer()
    entries = user.run(f"{flood}\nprint('the end')")
    assert entries[-1][1].endswith("the end\n")
    assert user.heard < BURST + 5
    assert len(entries) <= transcript.MOST_ENTRIES
    for _, text in entries:
        assert len(text) <= transcript.MOST_CHARACTERS
        assert text.count("\n") <= transcript.MOST_LINES


def test_stop_ignores_what_the_old_worker_still_says():
    user = Programmer.of(GLIDER)
    own = user.pattern
    user.do("terminal.run", code="x = 1; show('o!')")
    user.do("terminal.run", code="show('2o!')")
    assert not user.state["terminal.stoppable"]
    user.wait(1)
    assert user.state["terminal.stoppable"]
    user.do("terminal.stop")
    user.listen()
    assert (user.pattern, user.state["terminal.busy"]) == (own, False)
    assert "NameError" in user.run("x")[0][1]


def test_a_failed_worker_starts_again_with_the_next_run():
    user = Programmer()
    user.do("terminal.hear", worker=1, news="failed", reason="download", message="")
    assert "could not be downloaded" in user.state["terminal.entries"][0]["text"]
    assert user.run("1") == [("value", "1")]


def test_completion():
    user = Programmer()
    assert (user.complete("len(board.popu", ")"), user.input) == ([], "len(board.population)")
    assert user.complete("Pattern.fr") == ["from_array(", "from_cells("]
    assert user.input == "Pattern.from_"
    user.do("terminal.accept", name="Pattern.from_cells(")
    assert user.input == "Pattern.from_cells("
    assert user.complete("nothing.h") == user.complete("") == []


def test_history_outlasts_the_visit_but_never_runs():
    user = Programmer.of(GLIDER)
    user.run("show('o!')")
    user.press("Ctrl+Z")
    user.do("terminal.typed", value="half a thought")
    user.do("terminal.choose_example", value="array")
    user.wait(2)
    later = Programmer(storage=user.storage)
    recalled = []
    for by in (1, 1, 1, -1, -1):
        later.do("terminal.recall", by=by, code="draft")
        recalled.append(later.input)
    assert recalled == ["half a thought", "show('o!')", "show('o!')", "half a thought", "draft"]
    assert (later.pattern, later.state["terminal.entries"]) == (loads(GLIDER), [])


OUTCOMES = {
    "future": ("5 -> 5", 5),
    "array": ("", 656),
    "soups": ("xs4_33", None),
    "field": ("2\n・・・・・・・・・・\n・・〇・", 5),
    "film": ("oscillator", 5),
}


@pytest.mark.parametrize("name", EXAMPLES)
def test_examples(name):
    user = Programmer.of(GLIDER)
    user.do("terminal.choose_example", value=name)
    assert user.state["terminal.entries"] == []
    entries = user.run(user.input)
    words, population = OUTCOMES[name]
    assert "error" not in dict(entries)
    assert words in dict(entries).get("output", "")
    if population:
        assert user.pattern.population == population
    else:
        assert user.pattern.bounds[2:] == (16, 16)


def test_the_manuals_example():
    manual = (Path(__file__).parents[2] / "docs/console.md").read_text("utf-8")
    user = Programmer.of(GLIDER)
    assert user.run(manual.split("```python")[1].split("```")[0]) == [("output", "5\n")]
    assert user.pattern.population == 10
