"""Records what a release promises, in the folder given. See docs/development.md."""

import base64
import contextlib
import doctest
import io
import json
import pickle
import re
import sys
import tempfile
from dataclasses import replace
from pathlib import Path

from browser.hands import GLIDER, choose, counters, drag, link, paste, spot
from playwright.sync_api import expect, sync_playwright
from released.facts import board_facts, facts
from visitor import Visitor

from lifefield import Field, LifeError, Pattern, census, dumps, identify, loads, named
from sitebuild import browsers, server, site

RULES = """B3/S23 B36/S23 B2/S013V B2/S34H B2-a/S12 MAPf7/How W110 345/2/4 12/2-a/256 LifeHistory
B36/S23History B013/S23 B0123478/S01234678 R5,C0,M1,S34..58,B34..45,NM R2,C3,M0,S2..5,B3..4,NN
R2,C2,S4,6-9,B7-8,NC R2,C2,S4,6-9,B7-8:T14,12 B3/S23:P14,12 B3/S23:T0,12 B3/S23:T14+5,12
B3/S23:T14,12+2 B3/S23:K14*+1,12 B3/S23:K14,12* B3/S23:C14,12 345/2/4:S14""".split()  # noqa: SIM905

NOTED = f"#N グライダー\n#O Someone\n#C A note\n#CXRLE Pos=-4,9 Gen=12\nx = 3, y = 3\n{GLIDER}"

READ_STORAGE = """async () => {
    const result = (asked) => new Promise((done) => (asked.onsuccess = () => done(asked.result)));
    const database = await result(indexedDB.open(`lifefield:${location.pathname}`));
    const store = (name) => database.transaction(name).objectStore(name);
    const entries = {};
    for (const key of await result(store("records").getAllKeys())) {
        const data = await result(store("data").get(key));
        entries[key] = [await result(store("records").get(key)), data?.toBase64()];
    }
    database.close();
    const [local, session] = [localStorage, sessionStorage].map((all) => all[database.name]);
    return { version: database.version, local, session, entries };
}"""


def soup(rule):
    cells = [
        (x - 6, y - 6) for x in range(12) for y in range(12) if (x * x + 3 * y + x * y) % 7 < 4
    ]
    return Pattern.from_cells(cells).with_rule(rule).advance(3)


def transcript(text):
    """The program with what it prints."""
    names, pieces = {}, []
    for piece in doctest.DocTestParser().parse(text):
        if isinstance(piece, str):
            pieces.append(piece)
            continue
        with contextlib.redirect_stdout(io.StringIO()) as printed:
            exec(compile(piece.source, "program", "single"), names)
        pieces += [">>> ", piece.source.rstrip().replace("\n", "\n... "), "\n", printed.getvalue()]
    return "".join(pieces)


def refusal(call, *arguments):
    try:
        call(*arguments)
    except LifeError as error:
        return error


def pickles():
    field = Field(5, 4, wrap=True)
    field.insert("〇〇〇", 0, 1)
    gun, ship = named("Gosper glider gun"), identify(loads(GLIDER))
    values = {f"pattern under {rule}": soup(rule) for rule in RULES} | {
        "empty pattern": Pattern(),
        "pattern with notes": loads(NOTED),
        "far pattern": loads(GLIDER).advance(2**200),
        "huge pattern": gun.advance(10**6),
        "rule": soup("B36/S23:T14,12").rule,
        "bounds": gun.bounds,
        "field": field,
        "spaceship": ship,
        "speed": ship.speed,
        "gun": identify(gun),
        "settling row": identify(loads("10o!")),
        "methuselah": identify(named("R-pentomino")),
        "no answer": identify(named("acorn"), 100),
        "census": census(named("R-pentomino")),
        "refusal": refusal(field.insert, "〇", 9, 9),
        "refusal of a file": refusal(loads, "x = 1, y = 1, rule = WireWorld\nA!"),
        "refusal of a rule": refusal(gun.with_rule, "B9/S"),
    }
    kept = {}
    for name, value in values.items():
        later = facts(value.advance(5)) if isinstance(value, Pattern) else None
        data = base64.b64encode(pickle.dumps(value)).decode()
        kept[name] = {"pickle": data, "facts": facts(value), "later": later}
    return kept


def links():
    patterns = {rule: soup(rule) for rule in RULES} | {
        "notes": loads(NOTED),
        "macrocell": named("Gosper glider gun").advance(2**40),
        "far": loads(GLIDER).advance(2**200),
    }
    fragments = {"plain glider": "#rle=bo%242bo%243o!", "plain with notes": link(NOTED)}
    fragments["plain on a grid"] = link(dumps(soup("345/2/4:S14"), "rle"))
    for index, (name, pattern) in enumerate(patterns.items()):
        author = Visitor.of(dumps(pattern, "mc"))
        author.press(*"-" * 9, *"+" * (index % 22), *"[" * (index % 3), "ArrowLeft")
        author.press(*["Enter"] * (index % 2))
        author.send("links.share")
        fragments[f"shared {name}"] = author.fragment
    for start in ("paused", "playing"):
        author = Visitor.of(NOTED)
        author.do("embed.offer")
        author.do("embed.set_start", value=start)
        fragments[f"embedded {start}"] = re.search('(#v1=.*?)"', author.state["embed.snippet"])[1]
    return {
        name: {"fragment": fragment, "board": board_facts(Visitor(fragment))}
        for name, fragment in fragments.items()
    }


def database(page, url):
    """What the real page stores for a visitor who leaves one record of each kind."""

    def open_(pattern):
        page.goto(url + link(dumps(pattern, "rle")))
        counters(page, pattern.generation, pattern.population)
        page.wait_for_timeout(1500)

    def keep(name):
        page.click("#open-library")
        page.click("#keep")
        page.fill("#keep-name", name)
        page.keyboard.press("Enter")
        page.click("#close-panel")

    page.goto(url)
    choose(page, "Clear the board")
    paste(page, dumps(replace(named("Gosper glider gun").advance(2**40), name="Stream"), "mc"))
    counters(page, 2**40)
    keep("Kept stream")
    page.click("#step")
    page.wait_for_timeout(1500)
    open_(replace(soup("345/2/4:S14"), name="Sphere"))
    keep("Kept sphere")
    open_(loads(NOTED))
    drag(page, spot(page, 0, 6), spot(page, 2, 6))
    counters(page, 12, 8)
    for generation in (13, 14, 15):
        page.click("#step")
        counters(page, generation)
    choose(page, "Python console")
    page.fill("#code", "print(board.population * 111)")
    page.keyboard.press("Enter")
    expect(page.get_by_text("888")).to_be_visible(timeout=60_000)
    page.click("#open-menu")
    page.click("#trail")
    if not page.is_visible("#language"):
        page.click("#open-menu")
    page.select_option("#language", "ja")
    page.wait_for_timeout(2000)
    stored = page.evaluate(READ_STORAGE)
    storage = {
        key: (record, data and base64.b64decode(data))
        for key, (record, data) in stored["entries"].items()
    }
    stored["boards"] = {}
    for key, (_, data) in storage.items():
        if data:
            visitor = Visitor(storage=dict(storage))
            visitor.do("library.open", key=key)
            now = facts(visitor.pattern)
            visitor.press("R")
            stored["boards"][key] = {"pattern": now, "start": facts(visitor.pattern)}
    return stored | {"resumed": board_facts(Visitor(storage=storage))}


def main(folder):
    def write(name, entries):
        lines = (f"{json.dumps(key)}: {json.dumps(value)}" for key, value in entries.items())
        (folder / f"{name}.json").write_text("{\n" + ",\n".join(lines) + "\n}\n")

    program = folder / "program.txt"
    write("pickles", pickles())
    write("links", links())
    with tempfile.TemporaryDirectory() as scratch, contextlib.chdir(scratch):
        program.write_text(transcript(program.read_text("utf-8")), "utf-8")
        site.build(Path("site"))
        with server.running(server.Server(Path("site"))) as host, sync_playwright() as playwright:
            browser = browsers.launch_chromium(playwright)
            page = browser.new_page(permissions=["clipboard-read", "clipboard-write"])
            write("database", database(page, host.url))


if __name__ == "__main__":
    main(Path(sys.argv[1]).resolve())
