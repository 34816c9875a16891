"""Synthetic inputs of any size, in which no two reports, sentences or scans are the same."""

import json
from dataclasses import asdict
from itertools import cycle, islice
from pathlib import Path
from random import Random

import pandas as pd

from nodule_pl.sources.synthetic.cohort import write_cohort
from nodule_pl.sources.synthetic.english import builtin_sentences
from nodule_pl.sources.synthetic.export import write_export
from nodule_pl.sources.synthetic.findings import draw_nodule
from nodule_pl.sources.synthetic.settings import SyntheticSettings
from nodule_pl.sources.synthetic.training_text import report_row

# Not the default cohort's, nor any that the built-in text was drawn with.
SEED = 1901
FIRST_SENTENCE = 1_000_000
REPORTS_PER_PATIENT = 3


def report_texts(count, language):
    randoms = (Random(f"timing-{SEED}-{number}") for number in range(count))
    return [
        report_row("", "", draw_nodule(random), random, held_out=True, language=language)["text"]
        for random in randoms
    ]


def distinct_reports(texts, count):
    """`texts` in turn, each with a line of its own, since a repeated report is read only once."""
    return pd.DataFrame(
        {
            "report_id": f"report-{number}",
            "patient_id": f"reported-{number // REPORTS_PER_PATIENT}",
            "text": f"{text}\nNo.{number}",
        }
        for number, text in enumerate(islice(cycle(texts), count))
    )


def write_reports(path: Path, count, language):
    distinct_reports(report_texts(count, language), count).to_csv(path, index=False)


def write_sentences(path: Path, count):
    """With their relations, so that they also serve for training."""
    lines = (
        json.dumps(
            {"sentence_id": number, "text": one.text, "mentions": [*map(asdict, one.mentions)]}
        )
        for number, one in enumerate(builtin_sentences(count, first=FIRST_SENTENCE))
    )
    path.write_text("\n".join(lines), encoding="utf-8")


def write_hospital(root: Path, nodules, reports):
    """Each nodule has its own scan. The reports that no nodule points to have no labels."""
    write_cohort(root, SyntheticSettings(nodules=nodules, seed=SEED))
    table = pd.read_csv(root / "reports.csv", dtype=str)
    paired = table[table["report_id"].isin(pd.read_csv(root / "nodules.csv")["report_id"])]
    count = reports - len(paired)
    others = distinct_reports(report_texts(count, "ja"), count)
    pd.concat([paired, others]).to_csv(root / "reports.csv", index=False)


def write_pacs(root: Path, studies):
    """The example export, and `paired.csv` with the folder of each report's study."""
    root.mkdir()
    write_export(root, studies, "ja")
    # Studies and reports are both in order of date. The last of each has no partner.
    folders = sorted(root.glob("dicom/*/*"), key=lambda folder: folder.name)
    paired = pd.read_excel(root / "ris.xlsx")[["text"]].assign(image=folders)[:-1]
    paired.to_csv(root / "paired.csv", index_label="report_id")
