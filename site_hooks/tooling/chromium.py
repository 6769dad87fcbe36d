"""Finds and starts the Chromium that the benchmark and the browser tests drive."""

import os
import shutil
from typing import Any

from playwright.sync_api import Browser, Playwright

NAMES = (
    "chromium-headless-shell",  # First, since it starts pages with less work.
    "chromium",
    "chromium-browser",
    "google-chrome",
    "google-chrome-stable",
)


def installed() -> str | None:
    """The browser that COURSE_CHROMIUM names, else one on PATH."""
    return os.environ.get("COURSE_CHROMIUM") or next(filter(None, map(shutil.which, NAMES)), None)


def options(*flags: str) -> dict[str, Any]:
    return {"executable_path": installed(), "args": ["--disable-gpu", *flags]}


def launch(playwright: Playwright, *flags: str) -> Browser:
    return playwright.chromium.launch(**options(*flags))
