"""A task, from a teacher's desktop to a pupil's phone and back."""

from browser.hands import CLIPBOARD, PHONE, link
from browser.test_access import AT_REST, MISFITS, VIOLATIONS
from playwright.sync_api import expect

from sitebuild.environment import NODE_MODULES

SMALLEST_PHONE = PHONE | {"viewport": {"width": 320, "height": 520}}


def copied(page, field):
    expect(page.locator(field)).to_be_visible()
    address = page.input_value(field)
    page.bring_to_front()
    assert page.evaluate("navigator.clipboard.readText()") == address
    return address


def test_a_pupil_gets_a_task_wrong_then_right_and_sends_it_back(open_page, tmp_path):
    teacher = open_page(link("2o$o!"), **CLIPBOARD)
    teacher.click("#open-learn")
    teacher.click("#set-task")
    teacher.fill("#author-budget", "1")
    teacher.fill("#author-name", "A <b>block</b>")
    teacher.fill("#author-instruction", "Add one cell, so that nothing ever moves.")
    for corner in (33, 66):
        teacher.locator("#author-cells button").nth(corner).click()
    teacher.click("#copy-task")
    task = copied(teacher, "#task-link")
    teacher.screenshot(path=tmp_path / "1-set.png")

    pupil = open_page(task, **SMALLEST_PHONE, **CLIPBOARD)
    cells, verdict = pupil.locator("#task-cells button"), pupil.locator("#verdict")
    expect(pupil.locator("#task-title")).to_contain_text("A <b>block</b>")
    expect(cells).to_have_count(16)
    pupil.evaluate(f"async () => {{ {AT_REST} }}")
    place = cells.first.bounding_box()
    cells.nth(7).tap()
    pupil.tap("#task-check")
    expect(verdict).to_contain_text("row 4, column 6 changes. This dead cell has 3 live neighbours")
    pupil.screenshot(path=tmp_path / "2-wrong.png")
    pupil.evaluate((NODE_MODULES / "axe-core/axe.min.js").read_text("utf-8"))
    faults = pupil.evaluate(VIOLATIONS) + pupil.evaluate(MISFITS)
    # Ten cells in a row cannot each be as wide as a button.
    assert [fault for fault in faults if "task.touch" not in fault] == [] and place["width"] >= 24
    assert cells.first.bounding_box() == place
    cells.nth(7).tap()
    cells.nth(10).tap()
    pupil.tap("#task-check")
    expect(verdict).to_contain_text("That's it!")
    pupil.tap("#task-send")
    answer = copied(pupil, "#answer-link")
    expect(verdict).to_be_in_viewport(ratio=1)
    pupil.screenshot(path=tmp_path / "3-sent.png")
    pupil.tap("#leave-task")
    pupil.wait_for_function("() => !location.hash")

    teacher.goto(answer)
    expect(teacher.locator("#verdict")).to_contain_text("That's it!")
    expect(teacher.locator("#standing")).to_contain_text("which was set in this browser")
    teacher.screenshot(path=tmp_path / "4-marked.png")
    teacher.goto(task)
    expect(teacher.locator("#standing")).to_be_hidden()
    teacher.click("#task-check")
    expect(teacher.locator("#verdict")).to_contain_text("Not yet")
