"""A row for each lesion of each report."""

from math import isnan

import pandas as pd

from nodule_pl.text.labeller import FOUND, Lesion

PLACE = ["side", "lobe", "segment"]
MEASURED = ["size_mm", "solid_size_mm", "series_number", "image_number"]
WHOLE_NUMBERS = ["lesion", "segment", "series_number", "image_number", "several"]


def lesion_table(
    reports: pd.DataFrame, lesions: list[list[Lesion]], labels: list[str]
) -> pd.DataFrame:
    """Where a person labelled the report, its main lesion has their labels, with no evidence."""
    rows = []
    given = reports[labels].to_numpy(float).tolist()
    for report_id, text, values, found in zip(
        reports["report_id"], reports["text"], given, lesions, strict=True
    ):
        own = {
            label: value for label, value in zip(labels, values, strict=True) if not isnan(value)
        }
        for number, lesion in enumerate((one for one in found if one.status == FOUND), 1):
            theirs, evidence = own if number == 1 else {}, lesion.evidence_in(text)
            rows.append(
                [
                    report_id,
                    number,
                    *(getattr(lesion.place, name) for name in PLACE),
                    *(getattr(lesion.measured, name) for name in MEASURED),
                    int(lesion.several),
                    *map(theirs.get, labels, lesion.labels),
                    None if theirs else lesion.confidence,
                    lesion.sentences_in(text),
                    *["" if label in theirs else evidence.get(label, "") for label in labels],
                ]
            )
    columns = ["report_id", "lesion", *PLACE, *MEASURED, "several", *labels, "label_confidence"]
    table = pd.DataFrame(
        rows, columns=[*columns, "sentences", *(f"{label}_evidence" for label in labels)]
    )
    types = dict.fromkeys([*WHOLE_NUMBERS, *labels], "Int64") | dict.fromkeys(MEASURED[:2], "float")
    return table.astype(types)
