"""Programs written against a release keep working, and what it stored opens whole."""

import base64
import doctest
import math
import pickle

import pytest
from released.facts import RELEASES, board_facts, facts, recorded
from visitor import Visitor

from lifefield import loads


def each(name):
    return [
        pytest.param(entry, id=f"{release} {title}")
        for release, entries in recorded(name).items()
        for title, entry in entries.items()
    ]


@pytest.mark.parametrize("release", RELEASES, ids=lambda release: release.name)
def test_a_program_gives_the_same_results(release, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    results = doctest.testfile(str(release / "program.txt"), False, encoding="utf-8")
    assert results.attempted and not results.failed


@pytest.mark.parametrize("kept", each("pickles"))
def test_a_pickle_loads_whole_and_can_be_pickled_again(kept):
    value = pickle.loads(base64.b64decode(kept["pickle"]))
    assert facts(value) == facts(pickle.loads(pickle.dumps(value))) == kept["facts"]
    if kept["later"]:
        assert facts(value.advance(5)) == kept["later"]
        assert {value.rule} == {loads("!").with_rule(str(value.rule)).rule}


@pytest.mark.parametrize("kept", each("links"))
def test_a_link_opens_with_its_view_speed_and_play(kept):
    visitor = Visitor(kept["fragment"])
    x, y, zoom = visitor.app.view.camera.viewpoint
    if kept["fragment"].startswith("#rle=") and visitor.pattern.rule.grid.bounded:
        # Such a link holds no view. A small grid, which 0.1.0 fitted at 24 pixels, opens larger.
        visitor.app.view.camera.look_at(x, y, min(zoom, math.log2(24)))
    assert board_facts(visitor) == kept["board"]


@pytest.mark.parametrize("kept", recorded("database").values(), ids=recorded("database"))
def test_stored_boards_and_patterns_open_with_the_start_of_their_timeline(kept):
    storage = {
        key: (record, data and base64.b64decode(data))
        for key, (record, data) in kept["entries"].items()
    }
    assert board_facts(Visitor(storage=dict(storage))) == kept["resumed"]
    for key, board in kept["boards"].items():
        visitor = Visitor(storage=dict(storage))
        visitor.do("library.open", key=key)
        assert facts(visitor.pattern) == board["pattern"]
        visitor.press("R")
        assert facts(visitor.pattern) == board["start"]
