"""The page itself: its frame rate, how soon it answers, and its memory over a long play."""

from contextlib import ExitStack, contextmanager
from itertools import product
from pathlib import Path
from statistics import median, quantiles

from speed import PROPAGATOR, file_for, verdict

import lifefield
from sitebuild import browsers, server

WINDOW = {"width": 1920, "height": 1080}
ONE_A_FRAME, SIXTEEN_A_FRAME = "6", "10"
FRAME_MARK, ANSWER_FRAMES, ANSWER_MS = 0.9, 3, 100
SETTLING_MINUTES, GROWTH_MARK, PEAK_MEGABYTES = 5, 0.03, 600

COUNT_FRAMES = """(seconds) => new Promise((resolve) => {
  const generation = () => Number(document.getElementById("generation").dataset.value);
  const [start, first] = [performance.now(), generation()];
  let frames = 0;
  requestAnimationFrame(function count() {
    const passed = (performance.now() - start) / 1000;
    frames++;
    if (passed < seconds) requestAnimationFrame(count);
    else resolve([frames / passed, (generation() - first) / passed]);
  });
})"""

# A tool's button shows as pressed only once Python has said so.
TIME_ANSWERS = """async (count) => {
  const times = [];
  while (times.length < count) {
    const button = document.querySelector('[data-command^="tools."][aria-pressed="false"]');
    const start = performance.now();
    await new Promise((resolve) => {
      new MutationObserver(resolve).observe(button, { attributeFilter: ["aria-pressed"] });
      button.click();
    });
    times.push(performance.now() - start);
    await new Promise((resolve) => setTimeout(resolve, 40 + (times.length * 7) % 20));
  }
  return times;
}"""


@contextmanager
def opened(browser, dist, path):
    with (
        server.running(server.Server(dist)) as host,
        browser.new_context(viewport=WINDOW, service_workers="block") as profile,
    ):
        page = profile.new_page()
        page.goto(host.url + "#rle=o!")
        page.wait_for_selector("#population[data-value='1']")
        page.set_input_files("#file", path)
        page.wait_for_selector("#population:not([data-value='1'])")
        yield page


def frames(browser, dist, runs, scratch):
    yield "The page, 1920×1080", "Measured", "Idle page", "Mark"
    idle, playing = [], []
    for _ in range(runs):
        with opened(browser, dist, file_for((1024,), scratch)) as page:
            page.fill("#speed", ONE_A_FRAME)
            page.wait_for_timeout(1000)
            idle.append(page.evaluate(COUNT_FRAMES, 2)[0])
            page.click("#play")
            page.wait_for_selector("#generation:not([data-value='0'])")
            playing.append(min(page.evaluate(COUNT_FRAMES, 8)))
    rate, share = median(idle), median(playing) / median(idle)
    yield (
        "1024² soup, a generation a frame, first 8 s",
        f"{median(playing):.1f} a second ({share:.2f})",
        f"{rate:.1f} a second",
        verdict(FRAME_MARK, share >= FRAME_MARK),
    )
    with opened(browser, dist, file_for(PROPAGATOR, scratch)) as page:
        page.keyboard.press("g")
        page.fill("#jump-field", "2^60")
        page.keyboard.press("Enter")
        page.wait_for_selector("#cancel")
        times = page.evaluate(TIME_ANSWERS, 100)
        assert page.is_visible("#cancel"), "the jump was too short"
    frame, slow = 1000 / rate, quantiles(times, n=20)[-1]
    yield (
        "Input to answer, in a long jump",
        f"median {median(times):.0f} ms, 95% within {slow:.0f} ms, worst {max(times):.0f} ms",
        f"{frame:.1f} ms a frame",
        verdict(f"{ANSWER_FRAMES} frames", slow <= ANSWER_FRAMES * frame),
    )


def endurance(playwright, dist, minutes, scratch):
    """Each play has a browser of its own, whose page is weighed every second as it stands.

    A run too short to see past the settling time is judged on its last two minutes.
    """
    yield "Playing", "Generations", "Most MB in each minute", "Level", "Peak"
    settled = max(1, min(SETTLING_MINUTES, minutes - 2))
    gun = scratch / "gun.rle"
    gun.write_text(lifefield.dumps(lifefield.named("Gosper glider gun")))
    plays = {"1024² soup": (file_for((1024,), scratch), ONE_A_FRAME), "Gun": (gun, SIXTEEN_A_FRAME)}
    with ExitStack() as stack:
        pages, sizes = {}, {name: [0] * minutes for name in plays}
        for name, (path, speed) in plays.items():
            browser = stack.enter_context(browsers.launch_chromium(playwright))
            page = pages[name] = stack.enter_context(opened(browser, dist, path))
            page.fill("#speed", speed)
            page.click("#play")
        statuses = {name: renderer_status(page.context.browser) for name, page in pages.items()}
        for minute, _ in product(range(minutes), range(60)):
            page.wait_for_timeout(1000)
            for name, status in statuses.items():
                sizes[name][minute] = max(sizes[name][minute], megabytes(status, "VmRSS"))
        for name, each in sizes.items():
            generation = int(pages[name].get_attribute("#generation", "data-value"))
            level = max(each) <= (1 + GROWTH_MARK) * max(each[:settled])
            peak = megabytes(statuses[name], "VmHWM")
            yield (
                name,
                f"{generation:,}",
                " ".join(map(str, each)),
                verdict(f"within {GROWTH_MARK:.0%} after minute {settled}", level),
                verdict(f"{peak} MB, under {PEAK_MEGABYTES}", peak < PEAK_MEGABYTES),
            )


def renderer_status(browser):
    """Linux's status file for the page's process, which is the largest renderer."""
    processes = browser.new_browser_cdp_session().send("SystemInfo.getProcessInfo")["processInfo"]
    statuses = [
        Path(f"/proc/{each['id']}/status") for each in processes if each["type"] == "renderer"
    ]
    return max(statuses, key=lambda status: megabytes(status, "VmRSS"))


def megabytes(status, field):
    return int(status.read_text().partition(f"{field}:")[2].split()[0]) // 1024
