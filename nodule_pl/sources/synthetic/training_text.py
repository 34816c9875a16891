"""The built-in labelled text."""

from random import Random

import pandas as pd

from nodule_pl.labels import REPORT_LABELS
from nodule_pl.sources.synthetic.findings import Nodule, draw_nodule, draw_stated_labels
from nodule_pl.sources.synthetic.report_writer import write_report


def builtin_reports(count: int) -> pd.DataFrame:
    """Synthetic labelled reports in the columns of `reports.csv`, always the same ones.

    Many say more than a usual report does, so that rare labels have enough examples.
    """
    rows = []
    for number in range(count):
        random = Random(f"text-{number}")
        name = f"synthetic-text-{number:05}"
        wordiness = random.choice([0, 0.2, 0.4, 0.6])
        rows.append(report_row(name, name, draw_nodule(random), random, at_least=wordiness))
    return pd.DataFrame(rows, columns=["report_id", "patient_id", "text", *REPORT_LABELS])


def report_row(
    report_id: str, patient_id: str, nodule: Nodule, random: Random, *, at_least: float = 0
) -> dict[str, object]:
    stated = draw_stated_labels(nodule, random, at_least=at_least)
    return {
        "report_id": report_id,
        "patient_id": patient_id,
        "text": write_report(nodule, stated, random),
        **{label: int(label in stated) for label in REPORT_LABELS},
    }
