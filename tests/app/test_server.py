"""What the server lets out, and what it promises about the disk."""

import http.client
import json
import socket
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, suppress
from threading import Event
from urllib.parse import urlsplit

import pandas as pd
import pytest

from experiments.review_session import review_server
from nodule_pl.cohort.review.decision_log import DecisionLog
from nodule_pl.cohort.review.decisions import ReportReview
from nodule_pl.text.reading.signs import Sign
from tests.helpers import REPOSITORY, editing, refusal


def write_reports(root, count):
    texts = [f"右上葉に{5 + at % 20}mmの充実性結節を認めます。" for at in range(count)]
    pd.DataFrame({"report_id": range(count), "text": texts}).to_csv(
        root / "reports.csv", index=False
    )


def test_no_address_answers_without_the_token_or_to_another_site(reviewer, located):
    person = reviewer(located)
    key, token = person.item("images")["scan"]["key"], person.tokens.full
    values = {"<name>": "reports", "<key>": key, "<path:filename>": "page.js"}
    for rule in person.client.application.url_map.iter_rules():
        path = "/".join(values.get(part, part) for part in rule.rule.split("/"))
        for query, headers in [
            ("", {}),
            ("token=鍵", {}),
            (f"token={token}", {"Host": "example.invalid"}),
            (f"token={token}", {"Host": "localhost.example.invalid"}),
            (f"token={token}", {"Origin": "http://example.invalid"}),
            (f"token={token}", {"Origin": "http://localhost:9"}),
            (f"token={token}", {"Origin": "null"}),
        ]:
            method = "POST" if "POST" in rule.methods else "GET"
            response = person.client.open(
                f"{path}?{query}", method=method, headers=headers, json={"by": "reader1"}
            )
            assert response.status_code == 403
            assert response.text == "Open the link that task=review printed."
    tunnelled = {"Host": "localhost:8123", "Origin": "http://localhost:8123"}
    page = person.client.get(f"/?token={token}", headers=tunnelled)
    assert page.status_code == 200
    assert "default-src 'none'" in page.headers["Content-Security-Policy"]


@pytest.mark.parametrize(
    "path", ["/reports.csv", "/static/../guard.py", "/api/scan/reports.csv/view.png"]
)
def test_no_file_can_be_asked_for_by_name(reviewer, located, path):
    person = reviewer(located)
    assert person.client.get(f"{path}?token={person.tokens.full}").status_code == 404


def test_a_rater_is_sent_no_report_score_or_other_answer(reviewer, located):
    with editing(located / "nodules.csv") as nodules:
        nodules["position_confidence"], nodules["spiculated"] = "0.87654", "1"
    reviewer(located, "reader2").rate(cavity="present")
    person = reviewer(located)
    state = person.state("images")
    assert {*state} == {"item", "held_out", "undo", "progress"}
    assert {*state["item"]} == {"id", "version", "split", "scan", "centre", "diameter_mm"}
    sent = json.dumps([state, person.rate(), person.post("start").json], ensure_ascii=False)
    assert sent.isascii()
    assert "0.876" not in sent

    def status(path):
        address = f"/api/{path}?token={person.tokens.blind}"
        return person.client.post(address, json={"by": "reader3"}).status_code

    measure = f"scan/{state['item']['scan']['key']}/measure"
    paths = ["queue/images", "queue/reports", "queue/positions", measure]
    assert [*map(status, paths)] == [200, 404, 404, 404]


def test_sigkill_amid_two_servers_loses_no_acknowledged_decision(tmp_path):
    write_reports(tmp_path, 3000)
    acknowledged, enough = [], Event()

    def accept_until_killed(server):
        link, body = urlsplit(server.link), {"by": "reader1"}
        assert link.hostname == "127.0.0.1"
        with (
            closing(http.client.HTTPConnection(link.netloc, timeout=60)) as connection,
            suppress(OSError, http.client.HTTPException),
        ):
            while True:
                headers = {"Content-Type": "application/json"}
                connection.request(
                    "POST", f"/api/queue/reports?{link.query}", json.dumps(body), headers
                )
                item = json.load(connection.getresponse())["item"]
                if "reply" in body:
                    acknowledged.append((link.port, body["reply"]["id"]))
                if len(acknowledged) >= 40 and len({port for port, _ in acknowledged}) == 2:
                    enough.set()
                body["reply"] = item | {"lesions": [one["labels"] for one in item["lesions"]]}

    with (
        ThreadPoolExecutor() as tabs,
        review_server(tmp_path) as first,
        review_server(tmp_path) as second,
    ):
        working = [tabs.submit(accept_until_killed, server) for server in (first, first, second)]
        assert enough.wait(120)
    assert [tab.exception() for tab in working] == [None] * 3
    saved = [review.report_id for review in DecisionLog(tmp_path).standing(ReportReview)]
    assert {name for _, name in acknowledged} <= {*saved}
    assert len(saved) >= len(acknowledged)


def test_a_decision_is_synced_before_it_is_answered(reviewer, tmp_path, monkeypatch):
    write_reports(tmp_path, 3)
    person = reviewer(tmp_path)

    def fail(descriptor):
        raise OSError(28, "No space left on device")

    monkeypatch.setattr("os.fsync", fail)
    item = person.item("reports")
    labels = [lesion["labels"] for lesion in item["lesions"]]
    response = person.post("queue/reports", reply=item | {"lesions": labels})
    assert response.status_code == 400
    assert "No space" in response.json["error"]


def test_bad_input_is_refused_before_a_link_is_printed(capsys, tmp_path):
    assert "needs data.root=" in refusal(capsys, "task=review")
    review = ["task=review", f"data.root={tmp_path}"]
    assert "has nothing to review" in refusal(capsys, *review)
    (tmp_path / "reports.csv").write_text("report_id,text\n1,a\n1,b\n")
    assert "reports.csv, rows 2, 3: report_id '1' is a duplicate" in refusal(capsys, *review)
    write_reports(tmp_path, 2)
    assert "holds no text_model.pt" in refusal(capsys, *review, f"model={tmp_path}")
    with socket.create_server(("127.0.0.1", 0)) as taken:
        assert "is taken" in refusal(capsys, *review, f"review.port={taken.getsockname()[1]}")
    (tmp_path / "decisions.jsonl").write_text("\nnonsense\n")
    assert "decisions.jsonl, line 2: this is not a decision" in refusal(capsys, *review)
    (tmp_path / "decisions.jsonl").write_text('{"format_version": 99}\n')
    assert "Upgrade nodule_pl" in refusal(capsys, *review)


def test_every_sign_of_doubt_has_its_japanese():
    words = (REPOSITORY / "nodule_pl/app/static/words.js").read_text(encoding="utf-8")
    assert [sign for sign in Sign if f'"{sign.value}":' not in words] == []
