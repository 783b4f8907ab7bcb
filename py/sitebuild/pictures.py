"""Pictures of the real page: those in docs/, and the preview card."""

from io import BytesIO
from pathlib import Path

from PIL import Image
from playwright.sync_api import Page, expect, sync_playwright

from sitebuild import browsers, server
from sitebuild.environment import ROOT

PERIOD = 30
"""The opening gun's, so that the animation loops."""

WARM_UP = 45
"""Generations in which the trails reach their full length."""

CARD_STYLE = """() => {
    for (const part of document.querySelectorAll("#controls > :not(#room), #greeting > div"))
        part.style.visibility = "hidden";
    Object.assign(greeting.style, { position: "fixed", left: "0", bottom: "40px", width: "640px",
        fontSize: "26px" });
    greeting.firstElementChild.style.fontSize = "84px";
}"""


def take(site: Path) -> None:
    with (
        sync_playwright() as playwright,
        browsers.launch_chromium(playwright) as browser,
        server.running(server.Server(site)) as host,
    ):
        page = browser.new_page(color_scheme="dark", reduced_motion="reduce")
        page.set_viewport_size({"width": 880, "height": 660})
        page.goto(host.url)
        page.wait_for_selector("html[data-state=ready]", state="attached", timeout=120_000)
        step(page, 6 * PERIOD + WARM_UP)
        save_animation([step(page, 1) for _ in range(PERIOD)], ROOT / "docs/page.gif")

        page.emulate_media(color_scheme="light")
        page.set_viewport_size({"width": 390, "height": 780})
        save(step(page, WARM_UP), ROOT / "docs/phone.png")

        page.set_viewport_size({"width": 1280, "height": 720})
        page.keyboard.press("i")
        page.wait_for_selector("#copy-report")
        save(step(page, WARM_UP), ROOT / "docs/desktop.png")

        page.keyboard.press("Escape")
        page.emulate_media(color_scheme="dark")
        page.set_viewport_size({"width": 1200, "height": 630})
        page.evaluate(CARD_STYLE)
        page.mouse.move(480, 215)
        page.mouse.wheel(0, -200)
        page.mouse.move(-1, -1)
        save(step(page, WARM_UP), ROOT / "static/card.png")


def step(page: Page, generations: int) -> Image.Image:
    """A screenshot, so many generations on. Each one is shown, and leaves its trail."""
    counter = page.locator("#generation")
    start = int(counter.get_attribute("data-value") or 0)
    for generation in range(start + 1, start + generations + 1):
        page.keyboard.press("Space")
        expect(counter).to_have_attribute("data-value", str(generation))
    page.wait_for_timeout(100)
    return Image.open(BytesIO(page.screenshot())).convert("RGB")


def save(picture: Image.Image, path: Path) -> None:
    picture.save(path, optimize=True)


def save_animation(frames: list[Image.Image], path: Path) -> None:
    """With one palette, so that each frame holds only what changed."""
    palette = frames[0].quantize(255, Image.Quantize.MAXCOVERAGE)
    first, *rest = (frame.quantize(palette=palette, dither=Image.Dither.NONE) for frame in frames)
    first.save(path, save_all=True, append_images=rest, duration=70, loop=0, optimize=True)
