"""Find and start the browser that the tests and the benchmark drive."""

import subprocess
from pathlib import Path

from playwright.sync_api import Browser, Playwright

from sitebuild import system
from sitebuild.environment import PYTHON, BuildError

# The address bar's pop-ups are pages, which would cost each new window a process. This list takes
# the place of Playwright's, so it repeats what is wanted of that.
FEATURES_OFF = (
    "WebUIOmniboxPopup,WebUIOmniboxAimPopup,WebUIOmniboxFullPopup,PreloadTopChromeWebUI,AimEnabled,"
    "DestroyProfileOnBrowserClose,HttpsUpgrades,LensOverlay,MediaRouter,OptimizationHints,"
    "PaintHolding,NetworkTimeServiceQuerying,AvoidUnnecessaryBeforeUnloadCheckSync"
)

# The browser's own traffic is off, and no name resolves: only loopback can be reached.
CHROMIUM_FLAGS = [
    "--disable-background-networking",
    "--disable-component-update",
    f"--disable-features={FEATURES_OFF}",
    "--no-proxy-server",
    "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
]


def launch_chromium(playwright: Playwright, *flags: str) -> Browser:
    return playwright.chromium.launch(
        executable_path=chromium_path(playwright), args=[*CHROMIUM_FLAGS, *flags]
    )


def chromium_path(playwright: Playwright) -> str:
    """The setting CHROMIUM, or one on PATH, or Playwright's own build, fetched if need be."""
    if found := system.chromium():
        return found
    own = playwright.chromium.executable_path
    if not Path(own).exists():
        subprocess.run([PYTHON, "-m", "playwright", "install", "--no-shell", "chromium"])
    if not Path(own).exists():
        raise BuildError("Playwright could not fetch Chromium. Install it, or set CHROMIUM.")
    return own
