"""The built-in labelled text."""

from random import Random

import pandas as pd

from nodule_pl.labels.lung import REPORT_LABELS
from nodule_pl.sources.synthetic.english import write_english_report
from nodule_pl.sources.synthetic.findings import Nodule, draw_nodule, draw_stated_labels
from nodule_pl.sources.synthetic.report_writer import write_report

BUILTIN_PREFIX = "synthetic-text-"


def builtin_reports(count: int, language: str = "ja") -> pd.DataFrame:
    """Synthetic labelled reports in the columns of `reports.csv`, always the same ones.

    Many say more than a usual report does, so that rare labels have enough examples.
    """
    return _reports("text", count, language, held_out=False)


def held_out_reports(count: int, language: str = "ja") -> pd.DataFrame:
    """Other reports. In Japanese, their predicates and margins are phrased in other ways too."""
    return _reports("held-out", count, language, held_out=True)


def _reports(kind: str, count: int, language: str, *, held_out: bool) -> pd.DataFrame:
    rows = []
    for number in range(count):
        random = Random(f"{kind}-{number}")
        name = f"synthetic-{kind}-{number:05}"
        wordiness = random.choice([0, 0.2, 0.4, 0.6])
        nodule = draw_nodule(random)
        row = report_row(
            name, name, nodule, random, held_out=held_out, at_least=wordiness, language=language
        )
        rows.append(row)
    return pd.DataFrame(rows, columns=["report_id", "patient_id", "text", *REPORT_LABELS])


def report_row(
    report_id: str,
    patient_id: str,
    nodule: Nodule,
    random: Random,
    *,
    held_out: bool,
    at_least: float = 0,
    language: str = "ja",
) -> dict[str, object]:
    stated = draw_stated_labels(nodule, random, at_least=at_least)
    if language == "en":
        text = write_english_report(nodule, stated, random)
    else:
        text = write_report(nodule, stated, random, held_out=held_out)
    return {
        "report_id": report_id,
        "patient_id": patient_id,
        "text": text,
        **{label: int(label in stated) for label in REPORT_LABELS},
    }
