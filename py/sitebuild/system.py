"""The programs that the tests need from the system. Standard library only."""

import os
import platform
import shutil
import subprocess
from contextlib import suppress
from importlib.util import find_spec
from pathlib import Path

from sitebuild.environment import BuildError

FIREFOX = ["firefox-esr", "firefox"]
CHROMIUM = ["chromium", "google-chrome", "google-chrome-stable"]


def find(setting: str, names: list[str]) -> str | None:
    """The program that an environment variable names, or else the first of these on PATH."""
    if (chosen := os.environ.get(setting)) and not shutil.which(chosen):
        raise BuildError(f"{setting} is set to {chosen}, which is not a program.")
    return next(filter(None, map(shutil.which, [chosen] if chosen else names)), None)


def chromium() -> str | None:
    """Never Ubuntu's snap, which cannot reach the tests' files."""
    found = find("CHROMIUM", CHROMIUM)
    return None if found and found.startswith("/snap/") else found


def missing(family: list[str]) -> list[str]:
    """Package names. Except on Debian, Playwright fetches a Chromium, which needs NSS."""
    is_debian = "debian" in family and "ubuntu" not in family
    present: dict[str, object] = {
        "python3-venv": find_spec("ensurepip"),
        "golly": shutil.which("bgolly"),
        "firefox-esr" if is_debian else "firefox": find("FIREFOX", FIREFOX),
    }
    if "ubuntu" in family:
        present["libnss3"] = any(Path("/usr/lib").glob("*/libnss3.so"))
    if is_debian:
        present["chromium"] = chromium()
    if family:
        present["webkit2gtk-driver"] = shutil.which("WebKitWebDriver")
        present["xvfb"], present["xauth"] = shutil.which("xvfb-run"), shutil.which("xauth")
        present["fonts-noto-cjk"] = any(Path("/usr/share/fonts").rglob("*CJK*"))
    return [package for package, found in present.items() if not found]


def linux_family() -> list[str]:
    """This distribution and those that it derives from, such as ubuntu and debian."""
    with suppress(OSError):
        release = platform.freedesktop_os_release()
        return [release["ID"], *release.get("ID_LIKE", "").split()]
    return []


def provide() -> None:
    """Install what is missing with apt, or say what to install."""
    family = linux_family()
    if not (packages := " ".join(missing(family))):
        return
    advice = BuildError(f"The tests need these packages. Install them, and run again: {packages}")
    sudo = ["sudo"] if os.geteuid() else []
    if not {"debian", "ubuntu"} & {*family} or (sudo and not shutil.which("sudo")):
        raise advice
    print(f"Installing with {' '.join([*sudo, 'apt-get'])}: {packages}", flush=True)
    install = (
        f"DEBIAN_FRONTEND=noninteractive apt-get install -qq --no-install-recommends {packages}"
    )
    script = f"apt-get update -qq; {install}"
    if subprocess.run([*sudo, "sh", "-c", script], stdout=subprocess.DEVNULL).returncode:
        raise advice
