"""A row for each lesion of each report."""

import pandas as pd

from nodule_pl.cohort.review.reviewed_reports import (
    filled_flags,
    labels_from_review,
    reviewed_lesions,
)
from nodule_pl.text.labeller import FOUND, Lesion

PLACE = ["side", "lobe", "segment"]
SIZES = ["size_mm", "solid_size_mm", "previous_size_mm"]
MEASURED = [*SIZES, "series_number", "image_number"]
WHOLE_NUMBERS = ["lesion", "segment", "series_number", "image_number", "several"]


def lesion_table(
    reports: pd.DataFrame, lesions: list[list[Lesion]], labels: list[str]
) -> pd.DataFrame:
    """A person's labels have no evidence, and a lesion with any has no explanation.

    Those in the table of reports are its main lesion's.
    """
    rows, reviews = [], reviewed_lesions(reports)
    given = reports[labels].to_numpy(float).tolist()
    for row, report_id, text, values, read in zip(
        reports.index, reports["report_id"], reports["text"], given, lesions, strict=True
    ):
        found = [lesion for lesion in read if lesion.status == FOUND]
        own = [filled_flags(labels, values), *[{}] * len(found)]
        if row in reviews:
            own = labels_from_review([lesion.key for lesion in found], reviews[row])
        for lesion, theirs in zip(found, own, strict=False):
            evidence = lesion.evidence_in(text)
            rows.append(
                [
                    report_id,
                    lesion.number,
                    *(getattr(lesion.place, name) for name in PLACE),
                    *(getattr(lesion.measured, name) for name in MEASURED),
                    lesion.change or None,
                    int(lesion.several),
                    *map(theirs.get, labels, lesion.labels),
                    None if theirs else lesion.confidence,
                    lesion.sentences_in(text),
                    "" if theirs else lesion.explanation,
                    *["" if label in theirs else evidence.get(label, "") for label in labels],
                ]
            )
    columns = ["report_id", "lesion", *PLACE, *MEASURED, "change", "several", *labels]
    columns += ["label_confidence", "sentences", "explanation"]
    table = pd.DataFrame(rows, columns=[*columns, *(f"{label}_evidence" for label in labels)])
    types = dict.fromkeys([*WHOLE_NUMBERS, *labels], "Int64") | dict.fromkeys(SIZES, "float")
    return table.astype(types)
