"""What `make bench` times: each row's command, and the making of its input."""

import json
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from urllib.request import ProxyHandler, Request, build_opener

from experiments.commands import synthetic
from experiments.commands.measuring import measure, nodule_pl
from experiments.lidc_writer import write_download

API = """
import sys, nodule_pl
_, cohort, *settings = sys.argv
nodule_pl.label_reports(cohort + "/reports.csv", *settings)
nodule_pl.load_model().predict(cohort + "/nodules.csv")
"""


@dataclass(frozen=True)
class Row:
    """A command, with `{input}` and `{count}` for what `write(path, count)` has made."""

    command: list[str]
    small: int
    unit: str
    write: Callable[[Path, int], None] | None = None
    until: Callable[..., bool] | None = None
    needs_parser: bool = False


def japanese(path, count):
    path.mkdir()
    synthetic.write_reports(path / "reports.csv", count, "ja")


def english(path, count):
    path.mkdir()
    synthetic.write_reports(path / "reports.csv", count, "en")


def cohort(path, count):
    synthetic.write_hospital(path, nodules=count, reports=2 * count)


def study(path, count):
    """That many short runs, of two methods."""
    sweep = ["-m", "experiment=supervised,manual", f"seed=range({count // 2})"]
    short = ["data.synthetic.nodules=200", "trainer.max_epochs=1", "baselines.trees=10"]
    measure(nodule_pl(*sweep, *short, "wandb.mode=disabled", f"output_dir={path}"), path)


def download(path, count):
    """The real one would need the network."""
    write_download(path, count, patients=count)


def first_report(printed):
    """Ask the review server, at the link that it prints, for what its page first shows."""
    if link := next((line.split()[-1] for line in printed if "http://" in line), None):
        request = Request(
            link.replace("/?", "/api/queue/reports?"),
            json.dumps({"by": "benchmark"}).encode(),
            {"Content-Type": "application/json"},
        )
        with build_opener(ProxyHandler({})).open(request, timeout=300) as answer:
            answer.read()
    return bool(link)


def task(name, settings):
    return nodule_pl(f"task={name}", *settings.split())


LABELLING = "input={input}/reports.csv output=labels.csv"
ROWS = {
    "label": Row(task("label", LABELLING), 500, "reports", japanese),
    "label_english": Row(task("label", f"{LABELLING} data.language=en"), 200, "reports", english),
    "check": Row(task("check", "data.root={input}"), 100, "nodules", cohort),
    "train": Row(task("train", "data.root={input}"), 100, "nodules", cohort),
    "predict": Row(
        task("predict", "input={input}/nodules.csv output=scores.csv"), 100, "nodules", cohort
    ),
    "predict_scans": Row(
        task("predict", "input={input}/dicom output=scores.csv"),
        2,
        "studies",
        synthetic.write_pacs,
    ),
    "evaluate": Row(task("evaluate", "model=shipped data.root={input}"), 100, "nodules", cohort),
    "calibrate": Row(
        task("calibrate", "model=shipped input={input}/nodules.csv output=model.pt"),
        100,
        "nodules",
        cohort,
    ),
    "compare": Row(task("compare", "output_dir={input}"), 2, "runs", study),
    "train_text": Row(
        task("train_text", "text_model=han_sa text.builtin_reports={count}"), 100, "reports"
    ),
    "attributes": Row(
        task("attributes", "input={input} output=relations.jsonl"),
        100,
        "sentences",
        synthetic.write_sentences,
        needs_parser=True,
    ),
    "train_attributes": Row(
        task("train_attributes", "input={input}"),
        50,
        "sentences",
        synthetic.write_sentences,
        needs_parser=True,
    ),
    "example_export": Row(
        task("example_export", "output=example example.studies={count}"), 2, "studies"
    ),
    "import_pacs": Row(
        task("import_pacs", "input={input}/dicom reports={input}/ris.xlsx output=cohort"),
        2,
        "studies",
        synthetic.write_pacs,
    ),
    "locate": Row(
        task("locate", "input={input}/paired.csv output=nodules.csv"),
        2,
        "studies",
        synthetic.write_pacs,
    ),
    "import_lidc": Row(task("import_lidc", "input={input} output=cohort"), 10, "scans", download),
    "review": Row(task("review", "data.root={input}"), 500, "reports", japanese, first_report),
    "api": Row(["-c", API, "{input}"], 100, "nodules", cohort),
}
