"""Whole tasks, by mouse, by finger and by keyboard."""

from browser.hands import (
    CLIPBOARD,
    PHONE,
    choose,
    counters,
    drag,
    inked_pixels,
    link,
    paste,
    spot,
    touch,
    value_of,
    wait_until_past,
)
from playwright.sync_api import expect

from lifefield import loads

LIGHTWEIGHT = "bo2bo$o$o3bo$4o!"


def copied(page):
    page.keyboard.press("Control+C")
    expect(page.locator("#notice")).to_contain_text("Copied")
    return loads(page.evaluate("navigator.clipboard.readText()"))


def test_on_a_phone_a_glider_is_drawn_played_stepped_back_and_shared(open_page):
    page = open_page(**PHONE, **CLIPBOARD)
    page.tap("#open-menu")
    page.tap("#clear")
    expect(page.locator("#empty-hint")).to_be_visible()
    touch(page, [spot(page, 0, -1)])
    touch(page, [spot(page, 1, 0)])
    touch(page, [spot(page, -1, 1)], [spot(page, 1, 1)])
    counters(page, 0, 5)
    page.tap("#play")
    wait_until_past(page, 4)
    page.tap("#play")
    expect(page.locator("#play")).to_have_accessible_name("Play")
    reached = value_of(page, "generation")
    page.tap("#back")
    counters(page, reached - 1, 5)
    page.tap("#share")
    expect(page.locator("#notice")).to_contain_text("Link copied")
    assert page.evaluate("navigator.clipboard.readText()") == page.url
    counters(open_page(page.url), reached - 1, 5)


def test_two_fingers_zoom_and_leave_no_cell(open_page):
    page = open_page(link("2o$2o!"), **PHONE)
    before = inked_pixels(page)
    left, right = spot(page, -2, 0), spot(page, 2, 0)
    touch(page, [left], [left, right], [spot(page, -4, 0), spot(page, 4, 0)])
    page.tap("#step")
    counters(page, 1, 4)
    assert 3.5 < inked_pixels(page) / before < 4.5


def test_two_spaceships_are_set_to_collide_and_then_again_one_cell_apart(open_page):
    page = open_page(**CLIPBOARD)
    paste(page, LIGHTWEIGHT)
    counters(page, 0, 9)
    page.keyboard.press(">")
    page.keyboard.press(">")
    paste(page, LIGHTWEIGHT)
    expect(page.locator("#stamp-bar")).to_be_visible()
    page.mouse.click(*spot(page, 14, 0))
    counters(page, 0, 18)
    ship = loads(LIGHTWEIGHT)
    first, second = ship.rotate(2).shift(4, 3), ship.shift(14, 0)
    assert copied(page) == first | second

    page.click("#play")
    counters(page, 15, 0)
    timeline = page.locator("#timeline").bounding_box()
    middle = timeline["y"] + timeline["height"] / 2
    drag(page, (timeline["x"] + timeline["width"] / 2, middle), (timeline["x"] - 20, middle))
    counters(page, 0, 18)

    page.click("#select")
    drag(page, spot(page, 10, -4), spot(page, 18, 4))
    page.keyboard.press("ArrowDown")
    page.keyboard.press("Escape")
    for _ in range(30):
        page.keyboard.press("Space")
    counters(page, 30)
    assert copied(page) == (first | second.shift(0, 1)).advance(30)


def test_the_keyboard_alone_draws_and_works_the_controls(open_page):
    page = open_page(link("!"))
    page.keyboard.press("Tab")
    expect(page.locator("#keyed-hint")).to_be_visible()
    for key in ("d", "ArrowRight", "d", "ArrowRight", "d", "Space"):
        page.keyboard.press(key)
    expect(page.locator("#announcement")).to_have_text("Generation 1, population 3")
    page.focus("#undo")
    page.keyboard.press("Space")
    counters(page, 0, 3)
    page.keyboard.press("l")
    page.fill("#search", "")
    page.keyboard.type("beacon")
    expect(page.locator("#cards strong").first).to_have_text("Beacon")
    counters(page, 0, 3)


def test_the_library_opens_stamps_and_keeps_the_users_own(open_page):
    page = open_page()
    page.click("#open-library")
    page.select_option("#shelf", "oscillators")
    expect(page.locator("#cards strong").first).to_have_text("Blinker")
    pulsar = page.locator("#cards li", has=page.get_by_text("Pulsar", exact=True))
    pulsar.locator(".entry").click()
    counters(page, 0, 48)
    pulsar.get_by_role("button", name="Stamp").click()
    page.mouse.click(*spot(page, 14, 0))
    counters(page, 0, 96)
    page.click("#keep")
    page.fill("#keep-name", "Twins <3")
    page.keyboard.press("Enter")
    expect(page.locator("#cards strong")).to_have_text(["Twins <3"])
    choose(page, "Clear the board")
    counters(page, 0, 0)
    page.click("#cards .entry")
    counters(page, 0, 96)
