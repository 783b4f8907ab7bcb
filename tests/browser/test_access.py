"""Every part of the page passes axe-core, fits a phone, and has targets that a finger can hit."""

import pytest
from browser.hands import CLIPBOARD, GLIDER, PHONE, choose, link, paste
from marks import thorough
from playwright.sync_api import expect

from sitebuild.environment import NODE_MODULES

AT_REST = "await Promise.allSettled(document.getAnimations().map(({ finished }) => finished))"

VIOLATIONS = f"""async () => ({AT_REST}, await axe.run()).violations.flatMap(
    ({{ id, nodes }}) => nodes.map(({{ target }}) => `${{id}}: ${{target}}`))"""

MISFITS = (
    f"async () => ({AT_REST}, "
    + """
    [...document.querySelectorAll("button, input, select, .card, dialog, aside")])
    .filter((element) => element.checkVisibility())
    .filter((element) => {
        const { left, right, width, height } = element.getBoundingClientRect();
        const spills = element.matches(".card, dialog, aside") && element.scrollWidth > width + 1;
        const scrolls = element.matches("#menu") && element.scrollHeight > height + 1;
        const small = Math.min(width, height) < 43.9;
        return left < 0 || right > innerWidth || small || spills || scrolls;
    })
    .map((element) => element.outerHTML.slice(0, 120))"""
)


def scenes(page):
    """Brings up each part of the page in turn."""
    yield "board"
    page.keyboard.press("Control+A")
    expect(page.locator("#selection-bar")).to_be_visible()
    yield "selection"
    paste(page, f"x = 3, y = 3, rule = B3/S23\n{GLIDER}")
    expect(page.locator("#notice")).to_be_visible()
    yield "stamp"
    openers = {"l": "#cards li", "u": "#rule-dialog", "g": "#jump-dialog", "?": "#help-dialog"}
    page.keyboard.press("Escape")
    for key, part in (openers | {"Control+S": "#save-dialog", "/": "#commands"}).items():
        page.keyboard.press(key)
        expect(page.locator(part).first).to_be_visible()
        yield part
        page.keyboard.press("Escape")
        expect(page.locator(part).first).to_be_hidden()
    page.click("#open-menu")
    yield "menu"
    page.click("#open-look")
    expect(page.locator("#themes img")).to_have_count(4)
    yield "look"


FADING = link(
    "#CXRLE Gen=888888888\n#N A pattern with a name that goes on and on\n"
    f"x = 3, y = 3, rule = /2/3\n{GLIDER}"
)

RULE_COVERS_TOOLS = """() => {
    const [a, b] = [rule, tools].map((element) => element.getBoundingClientRect());
    return a.left < b.right && b.left < a.right && a.top < b.bottom && b.top < a.bottom;
}"""

COUNTER_IS_WHOLE = """(counter) => counter.scrollWidth <= counter.clientWidth
    && counter.getBoundingClientRect().right <= facts.getBoundingClientRect().right"""


@pytest.mark.parametrize(
    "options",
    [{"color_scheme": "light"}, thorough({"color_scheme": "dark", "locale": "ja-JP", **PHONE})],
    ids=["light-desktop", "dark-phone"],
)
def test_axe_finds_nothing(open_page, options):
    page = open_page(FADING, **options, **CLIPBOARD)
    page.evaluate((NODE_MODULES / "axe-core/axe.min.js").read_text("utf-8"))
    found = {scene: page.evaluate(VIOLATIONS) for scene in scenes(page)}
    assert {scene: faults for scene, faults in found.items() if faults} == {}


@pytest.mark.parametrize(("width", "height"), [(360, 640), (640, 360)])
def test_on_a_phone_nothing_overflows_and_targets_are_44_pixels(open_page, width, height):
    page = open_page(
        FADING, **PHONE | {"viewport": {"width": width, "height": height}}, **CLIPBOARD
    )
    assert page.locator("#generation").evaluate(COUNTER_IS_WHOLE)
    assert not page.evaluate(RULE_COVERS_TOOLS)
    found = {scene: page.evaluate(MISFITS) for scene in scenes(page)}
    assert {scene: faults for scene, faults in found.items() if faults} == {}


def test_the_language_follows_the_browser_and_can_be_switched(open_page):
    page = open_page(locale="ja-JP", reduced_motion="reduce")
    expect(page.locator("#play")).to_have_attribute("title", "再生 (Enter)")
    page.click("#open-menu")
    page.select_option("#language", "en")
    page.keyboard.press("Escape")
    expect(page.locator("html")).to_have_attribute("lang", "en")
    choose(page, "Help")
    expect(page.locator("#help-dialog")).to_contain_text("eight neighbours")


def test_a_key_that_follows_a_dialog_at_once_is_heard_and_enter_saves(open_page):
    page = open_page(link(GLIDER))
    page.keyboard.press("u")
    expect(page.locator("#rule-field")).to_be_focused()
    page.locator("#rule-field").evaluate(
        """(field) => {
            field.closest("dialog").close();
            const keys = { key: "s", ctrlKey: true, bubbles: true };
            field.dispatchEvent(new KeyboardEvent("keydown", keys));
        }"""
    )
    expect(page.locator("#save-dialog")).to_be_visible()
    with page.expect_download() as download:
        page.keyboard.press("Enter")
    assert download.value.suggested_filename == "pattern.rle"
