"""How long a person waits in `task=review`, measured in Chromium from a key to what it shows.

python -m experiments.review_speed SCANS REPORTS.csv

SCANS has `nodules.csv` and its whole scans, and REPORTS.csv has the column `text`.
"""

import os
import sys
import tempfile
import time
from pathlib import Path

import numpy as np
import pandas as pd
from playwright.sync_api import Browser, Page

from experiments.commands.synthetic import distinct_reports
from experiments.review_session import chromium, open_page, review_server, turn_to

REPORTS = 200_000
# A quick person looks at a report, and at a scan, for this long.
READING_SECONDS, LOOKING_SECONDS = 0.5, 2
# The milliseconds from an event until what it changes has been drawn.
TIMED = """async ([key, watched]) => {
  const now = () => document.querySelector(watched[0])?.dataset[watched[1]];
  const isDrawn = () => [...document.querySelectorAll("canvas")].every((one) => one.dataset.slice);
  const [before, start] = [now(), performance.now()];
  document.body.dispatchEvent(new KeyboardEvent("keydown", { key, bubbles: true }));
  while (now() === before || !isDrawn()) await new Promise((go) => setTimeout(go));
  return performance.now() - start;
}"""
ITEM, SLICE = ["#work", "item"], [".axial canvas", "slice"]


def timed(page: Page, key: str, watched: list[str], count: int, pause: float) -> list[float]:
    times = []
    for _ in range(count):
        time.sleep(pause)
        times.append(page.evaluate(TIMED, [key, watched]))
    return times


def tell(what: str, times_ms: list[float]) -> None:
    median, slow = np.percentile(times_ms, [50, 90])
    print(f"{what}: median {median:.0f} ms, 90th percentile {slow:.0f} ms, of {len(times_ms)}")


def time_reports(browser: Browser, root: Path, texts: list[str]) -> None:
    distinct_reports(texts, REPORTS).to_csv(root / "reports.csv", index=False)
    start = time.perf_counter()
    with review_server(root, "threads=1") as server:
        print(f"{REPORTS:,} reports: the link after {time.perf_counter() - start:.1f} s")
        page = open_page(browser, server.link)
        print(
            f"{REPORTS:,} reports: the first on the page after {time.perf_counter() - start:.1f} s"
        )
        tell("Next report", timed(page, "Enter", ITEM, 30, READING_SECONDS))


def time_scans(browser: Browser, root: Path, scans: Path) -> None:
    nodules = pd.read_csv(scans / "nodules.csv").drop_duplicates("image")
    images = [(scans / image).resolve() for image in nodules["image"]]
    nodules.assign(image=images, position_confidence=0.9).to_csv(root / "nodules.csv", index=False)
    with review_server(root, "threads=1") as server:
        page = open_page(browser, server.link)
        time.sleep(2 * LOOKING_SECONDS)
        tell("Next slice of a whole chest", timed(page, "ArrowDown", SLICE, 30, 0))
        tell("Next position", timed(page, "Enter", ITEM, len(nodules) - 1, LOOKING_SECONDS))
        turn_to(page, "images")
        tell("Next image", timed(page, "Enter", ITEM, len(nodules) - 1, LOOKING_SECONDS))
        tell("Next slice, close up", timed(page, "ArrowDown", SLICE, 30, 0))


if __name__ == "__main__":
    scans, reports = map(Path, sys.argv[1:])
    with chromium() as browser:
        with tempfile.TemporaryDirectory() as folder:
            time_reports(browser, Path(folder), pd.read_csv(reports)["text"].tolist())
        with tempfile.TemporaryDirectory() as folder:
            time_scans(browser, Path(folder), scans)
    print(f"Load average {os.getloadavg()[0]:.1f}, on {os.cpu_count()} cores")
