"""The embed dialog, and its player inside a page of another origin."""

import re

import pytest
from browser.hands import CLIPBOARD, GLIDER, PHONE, choose, counters, link, touch, value_of
from browser.test_access import MISFITS, VIOLATIONS
from playwright.sync_api import expect

from sitebuild import server
from sitebuild.environment import NODE_MODULES

AXE = (NODE_MODULES / "axe-core/axe.min.js").read_text("utf-8")
NAME = """"></iframe><h2>Tom & Jerry's"""

ARTICLE = """<!doctype html><meta charset="utf-8"><link rel="icon" href="data:,">
<meta name="viewport" content="width=device-width"><body style="margin: 0">
<div style="height: 1000px"></div>{}<div style="height: 3000px"></div>"""

NOTE_STORAGE = """if (self !== top) {
  window.touched = [];
  const note = (of, name) => Object.defineProperty(of, name, { get: () => touched.push(name) });
  for (const name of ["indexedDB", "localStorage", "sessionStorage", "caches"]) note(window, name);
  note(navigator, "serviceWorker");
  note(document, "cookie");
}"""

# Chromium gives a frame that is out of view no animation frames, which would stop any player.
KEEP_ANIMATING = "if (self !== top) requestAnimationFrame = (paint) => setTimeout(paint, 16)"


@pytest.fixture
def publish(tmp_path):
    """Puts some HTML far down an article on another origin, and gives its address."""
    with server.running(server.Server(tmp_path)) as blog:

        def publish_(html):
            (tmp_path / "index.html").write_text(ARTICLE.format(html), "utf-8")
            return blog.url

        yield publish_


def scroll_to(page, y):
    page.evaluate("(y) => scrollTo(0, y)", y)


def test_from_the_dialog_to_a_reader_and_back_to_lifefield(open_page, new_profile, publish):
    author = open_page(link(f"#N {NAME}\n{GLIDER}"), **CLIPBOARD)
    choose(author, "Embed in a web page")
    preview = author.frame_locator("#embed-preview iframe")
    counters(preview, generation=0, population=5)
    author.select_option("#embed-start", "playing")
    expect(preview.locator("#play")).to_have_attribute("data-playing", "true")
    author.click("#copy-snippet")
    expect(author.locator("#embed-dialog [role=status]")).to_have_text("Copied.")
    snippet = author.evaluate("navigator.clipboard.readText()")
    author.keyboard.press("Escape")
    expect(author.locator("iframe")).to_have_count(0)
    author.close()

    profile, asked = new_profile(), []
    profile.add_init_script(NOTE_STORAGE)
    profile.add_init_script(KEEP_ANIMATING)
    profile.on("request", lambda request: asked.append(request.url))
    page = open_page(publish(snippet), profile=profile, state=None)
    player = page.locator("iframe").element_handle().content_frame()
    expect(player.locator("#open")).to_have_attribute("href", re.compile("#v1="))
    assert page.get_attribute("iframe", "title") == f"{NAME} · Lifefield"
    page.wait_for_timeout(300)
    assert page.workers == []
    assert [url for url in asked if "/pyodide-" in url or "/python/" in url] == []

    scroll_to(page, 900)
    expect(player.locator("#play")).to_have_attribute("data-playing", "true")
    expect(player.locator("#generation")).not_to_have_attribute("data-value", "0")

    page.mouse.move(200, 200)
    page.mouse.wheel(0, 1000)
    page.wait_for_function("() => scrollY === 1900")
    expect(player.locator("#play")).to_have_attribute("data-playing", "false")
    stopped_at = value_of(player, "generation")
    page.wait_for_timeout(300)
    assert value_of(player, "generation") == stopped_at

    scroll_to(page, 900)
    expect(player.locator("#generation")).not_to_have_attribute("data-value", str(stopped_at))
    player.click("#step")
    expect(player.locator("#play")).to_have_attribute("data-playing", "false")
    player.click("#reset")
    counters(player, generation=0)
    player.click("#step")
    counters(player, generation=1, population=5)
    assert player.evaluate("touched") == []

    with profile.expect_page() as opened:
        player.get_by_role("link", name="Open in Lifefield").click()
    expect(opened.value.locator("#name")).to_have_text(NAME)


def test_a_player_in_too_strict_a_sandbox_says_so(open_page, publish, site_url, complaints):
    iframe = f'<iframe sandbox="allow-scripts" src="{site_url}embed.html"></iframe>'
    page = open_page(publish(iframe), state=None)
    scroll_to(page, 900)
    message = page.frame_locator("iframe").locator("#blocked")
    expect(message).to_be_hidden()
    message.evaluate("(message) => message.getAnimations()[0].finish()")
    expect(message).to_be_visible()
    complaints[:] = [text for text in complaints if not re.search("CORS|ERR_FAILED", text)]


def test_on_a_phone_a_finger_scrolls_the_article_and_a_bad_link_is_named(
    open_page, publish, site_url
):
    address = f"{site_url}embed.html{link(GLIDER)}"
    iframe = f'<iframe src="{address}" width="320" height="300" style="border: 0"></iframe>'
    page = open_page(publish(iframe), state=None, color_scheme="dark", **PHONE)
    player = page.locator("iframe").element_handle().content_frame()
    scroll_to(page, 700)
    counters(player, population=5)
    expect(player.locator("#blocked")).to_have_count(0)
    player.evaluate(AXE)
    assert player.evaluate(VIOLATIONS) == []
    assert player.evaluate(MISFITS) == []

    touch(page, *([(150, y)] for y in range(500, 300, -20)))
    page.wait_for_function("() => scrollY > 800")

    player.evaluate("location.hash = '#v1=abcd'")
    player.wait_for_selector("#problem")
    expect(player.locator("#problem")).to_contain_text("cut off or altered")
    counters(player, population=0)
