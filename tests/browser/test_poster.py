"""The first screen, while all of Pyodide is held back."""

import threading
from io import BytesIO

import pytest
from browser.hands import CLIPBOARD, GLIDER, PHONE, counters, inked_pixels, link, paste
from PIL import Image
from playwright.sync_api import expect

from sitebuild import server

SIZES = [(1280, 720), (1921, 1403), (801, 601), (360, 700), (667, 375), (333, 401)]

CELLS = "document.getElementById('board').toDataURL()"
PLACES = """() => [...document.querySelectorAll("#controls :is(.card, button, input, dd)")]
    .map((element) => [element.id, ...Object.values(element.getBoundingClientRect().toJSON())])"""


@pytest.fixture(scope="module")
def gated_host(dist):
    """Answers for Pyodide and Python's library only while `host.gate` is set."""

    class Gated(server.Handler):
        def do_GET(self):
            if self.path.startswith(("/pyodide-", "/python/")):
                self.server.gate.wait()
            super().do_GET()

        def end_headers(self):
            self.send_header("Cache-Control", "no-store")
            super().end_headers()

    with server.running(server.Server(dist, handler=Gated)) as host:
        host.gate = threading.Event()
        yield host
        host.gate.set()


@pytest.fixture
def host(gated_host):
    gated_host.gate.clear()
    return gated_host


def screen_at(page, width, height):
    """The board's pixels and the controls' places, once a window of this size has been drawn."""
    page.set_viewport_size({"width": width, "height": height})
    page.wait_for_function(
        """([width, height]) => {
            const board = document.getElementById("board");
            return board.width === Math.round(width * devicePixelRatio)
                && board.height === Math.round(height * devicePixelRatio);
        }""",
        arg=[width, height],
    )
    return page.evaluate(CELLS), page.evaluate(PLACES)


@pytest.mark.parametrize(
    "options",
    [{}, {"color_scheme": "dark", "locale": "ja-JP", **PHONE, "device_scale_factor": 2.625}],
    ids=["light-desktop", "dark-phone"],
)
def test_nothing_moves_when_the_engine_takes_over(open_page, host, options):
    page = open_page(host.url, state=None, reduced_motion="reduce", **options)
    before = [screen_at(page, *size) for size in SIZES]
    expect(page.locator("html")).to_have_attribute("data-state", "loading")
    host.gate.set()
    counters(page, generation=0, population=36)
    for size, (cells, places) in zip(SIZES, before, strict=True):
        cells_now, places_now = screen_at(page, *size)
        assert places_now == places, size
        assert cells_now == cells, size


def test_only_a_first_visit_without_a_link_shows_the_gun_and_a_paste_is_kept(open_page, host):
    page = open_page(host.url, state=None, **CLIPBOARD)
    expect(page.locator("#loading progress")).to_be_visible()
    expect(page.locator("#controls")).to_have_attribute("inert", "")
    seen = Image.open(BytesIO(page.screenshot())).convert("RGB")
    # The gun's left block: 12 pixels a cell, 19 cells left of the middle and 11 above it.
    assert seen.getpixel((640 - 19 * 12 + 6, 360 - 11 * 12 + 6)) == (40, 31, 112)
    assert inked_pixels(page) == 36 * 11 * 11

    linked = open_page(host.url + link(GLIDER), profile=page.context, state=None)
    assert inked_pixels(linked) == 0
    expect(linked.locator("#population")).to_be_hidden()
    linked.close()

    paste(page, GLIDER)
    host.gate.set()
    counters(page, generation=0, population=5)
    page.wait_for_function("() => sessionStorage.length")
    host.gate.clear()
    back = open_page(host.url, profile=page.context, state=None)
    assert inked_pixels(back) == 0
    expect(back.locator("#name")).to_have_text("Lifefield")
    host.gate.set()
    counters(back, population=5)
