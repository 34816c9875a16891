"""A real review server and a headless Chromium, for the tests and the benchmark."""

import shutil
import subprocess
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

from playwright.sync_api import Browser, Page, sync_playwright

CHROMIUM = shutil.which("chromium") or shutil.which("chromium-browser")
NO_NETWORK = [
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
    "--no-first-run",
]
LAPTOP = {"width": 1366, "height": 768}


@dataclass(frozen=True)
class Server:
    process: subprocess.Popen[str]
    link: str
    blind_link: str


@contextmanager
def review_server(root: Path, *settings: str) -> Iterator[Server]:
    """It is killed at the end, with no chance to tidy up."""
    command = [sys.executable, "-m", "nodule_pl", "task=review", f"data.root={root}", *settings]
    with subprocess.Popen(
        command, cwd=Path(__file__).parents[1], stdout=subprocess.PIPE, encoding="utf-8"
    ) as process:
        try:
            links = (line.split()[-1] for line in process.stdout if "http://" in line)
            yield Server(process, next(links), next(links))
        finally:
            process.kill()


@contextmanager
def chromium() -> Iterator[Browser]:
    with (
        sync_playwright() as playwright,
        playwright.chromium.launch(executable_path=CHROMIUM, args=NO_NETWORK) as browser,
    ):
        yield browser


def open_page(browser: Browser, link: str, *, name: str = "reader1", locale: str = "en") -> Page:
    page = browser.new_context(locale=locale, viewport=LAPTOP).new_page()
    page.set_default_timeout(90_000)
    page.goto(link)
    page.fill("#name", name)
    page.keyboard.press("Enter")
    shown(page)
    return page


def shown(page: Page) -> str:
    """The id of the item on the page, once the server has answered. At a queue's end, nothing."""
    return page.wait_for_selector("#work[aria-busy=false]").get_attribute("data-item") or ""


def press(page: Page, *keys: str) -> str:
    for key in keys:
        page.keyboard.press(key)
        shown(page)
    return shown(page)


def turn_to(page: Page, queue: str) -> str:
    page.click(f"nav [name={queue}]")
    return shown(page)
