"""Synthetic inputs of any size, in which no two reports, sentences or scans are the same."""

import json
import re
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
# Many more would use up the templates, and so repeat most of their clauses.
TEXTS = 100
REPORTS_PER_PATIENT = 3
DIGITS_AS_LETTERS = str.maketrans("0123456789", "bfghjkpqvw")
# After a stop or a comma, or at the start of a line that has one. Other lines may be headings.
CLAUSE_START = re.compile(
    r"(?:(?<=[。、，．])|(?<=[.,] )|^(?=[^:：\n]*?[。、，．.,]))(?=[^\W\d])", re.M
)


def report_texts(language):
    randoms = (Random(f"timing-{SEED}-{number}") for number in range(TEXTS))
    return [
        report_row("", "", draw_nodule(random), random, held_out=True, language=language)["text"]
        for random in randoms
    ]


def distinct_reports(texts, count, *, reworded=True):
    """`texts` in turn. The reader remembers the clauses that it has met, so each time round, every
    clause is `reworded` with a meaningless word. Each report also gets a line of its own."""
    return pd.DataFrame(
        {
            "report_id": f"report-{number}",
            "patient_id": f"reported-{number // REPORTS_PER_PATIENT}",
            "text": f"{_reworded(text, number // len(texts) if reworded else 0)}\nNo.{number}",
        }
        for number, text in enumerate(islice(cycle(texts), count))
    )


def _reworded(text, turn):
    word = f"zq{turn}".translate(DIGITS_AS_LETTERS)  # A number could pass for a size.
    return CLAUSE_START.sub(f"{word} ", text) if turn else text


def write_reports(path: Path, count, language):
    distinct_reports(report_texts(language), count).to_csv(path, index=False)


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
    others = distinct_reports(report_texts("ja"), reports - len(paired))
    pd.concat([paired, others]).to_csv(root / "reports.csv", index=False)


def write_pacs(root: Path, studies):
    """The example export, and `paired.csv` with the folder of each report's study."""
    root.mkdir()
    write_export(root, studies, "ja")
    # The sheet begins with a report for each study but the last, in order of date.
    folders = sorted(root.glob("dicom/*/*"), key=lambda folder: folder.name)[:-1]
    paired = pd.read_excel(root / "ris.xlsx", nrows=len(folders))[["text"]].assign(image=folders)
    paired.to_csv(root / "paired.csv", index_label="report_id")
