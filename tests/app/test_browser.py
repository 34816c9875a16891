"""The real command, driven through real Chromium."""

import json
import re

import pandas as pd
import pytest
from playwright.sync_api import expect

from experiments.review_session import (
    CHROMIUM,
    chromium,
    open_page,
    press,
    review_server,
    shown,
    turn_to,
)
from nodule_pl.cohort.loading import load_cohort
from tests.helpers import QUICK, editing, metrics_of, only_run, run_here

pytestmark = [pytest.mark.slow, pytest.mark.skipif(not CHROMIUM, reason="no chromium on the PATH")]
expect.set_options(timeout=60_000)


@pytest.fixture(scope="module")
def browser():
    with chromium() as launched:
        yield launched


def test_each_job_outlives_a_killed_server_and_reaches_training(
    browser, located, cache_dir, tmp_path
):
    before = load_cohort(located, cache_dir)
    training = before.split("train")
    with editing(located / "nodules.unplaced.csv") as unplaced:
        truth = unplaced.loc[0].copy()
        unplaced.loc[0, "candidate_1_diameter_mm"] = "3"
    tables = {path: path.read_bytes() for path in located.iterdir()}

    with review_server(located, "threads=1") as server:
        page = open_page(browser, server.link)
        report = shown(page)
        while report not in {*training["report_id"]}:
            report = press(page, "x")
        is_stated = page.get_attribute("[name=solid]", "aria-pressed") == "true"
        press(page, "9" if is_stated else "7", "Enter")

        clicked = turn_to(page, "positions")
        expect(page.locator(".coronal canvas")).to_have_attribute("data-slice", re.compile(r"\d"))
        page.click(".coronal canvas")
        expect(page.locator(".clicked")).to_contain_text("mm")
        picked = press(page, "Enter")
        missing = press(page, "1", "Enter")
        rejected = press(page, "n")
        wrongly_rejected = press(page, "n")
        press(page, "n")

        rated = turn_to(page, "images")
        slice_shown = page.wait_for_selector(".axial [data-slice]").get_attribute("data-slice")
        press(page, "ArrowDown")
        expect(page.locator(".axial canvas")).to_have_attribute(
            "data-slice", str(int(slice_shown) + 1)
        )
        press(page, "3", "4", "4", "Enter")

    with review_server(located, "threads=1") as server:
        page = open_page(browser, f"{server.link}#positions")
        expect(page.locator("nav [name=reports]")).to_contain_text("1 /")
        assert press(page, "z") == wrongly_rejected
        assert turn_to(page, "images") != rated

    outputs = tmp_path / "outputs"
    run_here(*QUICK, f"data.root={located}", f"cache_dir={cache_dir}", f"output_dir={outputs}")
    run, after = only_run(outputs), load_cohort(located, cache_dir)
    trained = pd.read_csv(run / "training_labels.csv", index_col="nodule_id")
    scored = pd.read_csv(run / "predictions.csv", index_col="nodule_id")
    assert trained.loc[f"{report}-1", "solid"] == (not is_stated)
    used = {*trained.index, *scored.index, *after.split("val").index}
    assert {clicked, picked, wrongly_rejected} <= used
    assert not {missing, rejected} & used
    measured_mm = float(truth["candidate_1_diameter_mm"])
    assert after.rows.loc[clicked, "diameter_mm"] == pytest.approx(measured_mm, rel=0.3)
    classes = after.rows.loc[rated, ["spiculated", "lobulated", "cavity"]]
    assert classes.fillna(-1).tolist() == [1, -1, 0]
    assert metrics_of(run)["scored_against"] == "report labels"
    assert tables == {path: path.read_bytes() for path in tables}


def test_the_page_is_japanese_keeps_text_as_text_and_asks_no_other_host(browser, tmp_path):
    text = (
        '右上葉に10mmの充実性結節を認めます。\n𠮷<img src=x onerror="document.title=1"><b>太字</b>'
    )
    table = pd.DataFrame({"report_id": ["<i>1</i>", "2"], "text": text})
    table.to_csv(tmp_path / "reports.csv", index=False)
    with review_server(tmp_path, "threads=1") as server:
        page, asked, errors = open_page(browser, server.link, locale="ja"), [], []
        page.on("request", lambda request: asked.append(request.url))
        page.on("pageerror", lambda error: errors.append(error))
        page.reload()
        other_tab = open_page(browser, server.link, name="reader2")
        assert shown(page) == shown(other_tab)
        expect(page.locator("footer")).to_contain_text("確定")
        expect(other_tab.locator("footer")).to_contain_text("Accept")
        expect(page.locator("mark")).to_have_text("右上葉に10mmの充実性結節を認めます。")
        expect(page.locator(".report")).to_contain_text(text.splitlines()[1])
        assert page.locator("main img, main i, .report b").count() == 0
        press(other_tab, "5", "Enter")
        assert press(page, "Enter", "Enter") == ""
        expect(page.locator("#end")).to_contain_text("正解率")
        assert all(url.startswith(server.link.partition("?")[0]) for url in asked)
        assert not errors
        server.process.kill()
        server.process.wait()
        press(page, "z")
        expect(page.locator("#alert")).to_contain_text("サーバーが応答しません")
    lines = (tmp_path / "decisions.jsonl").read_text(encoding="utf-8").splitlines()
    assert [json.loads(line)["by"] for line in lines] == ["reader2", "reader1", "reader1"]


def test_the_mouse_resizes_and_a_double_click_decides_one_item(browser, located):
    with review_server(located, "threads=1") as server:
        page = open_page(browser, f"{server.link}#positions")
        first, size = shown(page), page.locator(".candidate[aria-pressed=true] b")
        before_mm = float(size.inner_text().split()[0])
        page.click("footer kbd:text-is('+')")
        expect(size).to_have_text(f"{round(before_mm + 1)}.0 mm")
        page.locator("footer button.main").hover()
        for click_count in (1, 2):
            page.mouse.down(click_count=click_count)
            page.mouse.up(click_count=click_count)
            expect(page.locator("#work")).not_to_have_attribute("data-item", first)
        press(page, "x")
    assert len((located / "decisions.jsonl").read_text(encoding="utf-8").splitlines()) == 1
