import pandas as pd
import pytest

from nodule_pl.labels.lung import LUNG_NODULE, REPORT_LABELS


def row(values):
    return pd.DataFrame([{label: values.get(label, 0) for label in REPORT_LABELS}])


@pytest.mark.parametrize(
    ("stated", "known"),
    [
        ([], {}),
        (["well_defined", "smooth"], {"well_defined": 1, "irregular": 0}),
        (["ill_defined", "irregular"], {"well_defined": 0, "irregular": 1}),
        (["ill_defined", "well_defined"], {}),
        (["part_solid"], {"solid": 0, "part_solid": 1, "ground_glass": 0}),
        (["solid", "ground_glass"], {}),
        (["cavity_present", "calcification_absent"], {"cavity": 1, "calcification": 0}),
        (["air_bronchogram_present", "air_bronchogram_absent"], {}),
        (["spiculated", "pleural_indentation"], {"spiculated": 1, "pleural_indentation": 1}),
    ],
)
def test_report_labels_give_partial_image_classes(stated, known):
    assert LUNG_NODULE.to_classes(row(dict.fromkeys(stated, 1))).iloc[0].dropna().to_dict() == known


def test_a_class_takes_the_confidence_of_the_label_that_decided_it():
    scores = row({"ground_glass": 0.9, "solid": 0.2, "cavity_absent": 0.7})
    confidences = LUNG_NODULE.to_confidences(
        scores, LUNG_NODULE.to_classes((scores > 0.5).astype(int))
    )
    expected = {"solid": 0.9, "part_solid": 0.9, "ground_glass": 0.9, "cavity": 0.7}
    assert confidences.iloc[0].dropna().to_dict() == expected
