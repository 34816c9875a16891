"""The 16 report labels, the 11 image classes, and the one mapping between them."""

from dataclasses import dataclass

import pandas as pd

REPORT_LABELS = [
    "ill_defined",
    "well_defined",
    "irregular",
    "smooth",
    "spiculated",
    "lobulated",
    "solid",
    "part_solid",
    "ground_glass",
    "air_bronchogram_present",
    "air_bronchogram_absent",
    "cavity_present",
    "cavity_absent",
    "calcification_present",
    "calcification_absent",
    "pleural_indentation",
]

# Image class -> (the label that affirms it, the labels that deny it).
CLASS_EVIDENCE: dict[str, tuple[str, list[str]]] = {
    "well_defined": ("well_defined", ["ill_defined"]),
    "irregular": ("irregular", ["smooth"]),
    "spiculated": ("spiculated", []),
    "lobulated": ("lobulated", []),
    "solid": ("solid", ["part_solid", "ground_glass"]),
    "part_solid": ("part_solid", ["solid", "ground_glass"]),
    "ground_glass": ("ground_glass", ["solid", "part_solid"]),
    "air_bronchogram": ("air_bronchogram_present", ["air_bronchogram_absent"]),
    "cavity": ("cavity_present", ["cavity_absent"]),
    "calcification": ("calcification_present", ["calcification_absent"]),
    "pleural_indentation": ("pleural_indentation", []),
}
IMAGE_CLASSES = list(CLASS_EVIDENCE)
OPACITIES = ["solid", "part_solid", "ground_glass"]
# Reports state or deny these, with a `_present` and an `_absent` label each.
INTERNAL = ["air_bronchogram", "cavity", "calcification"]
# A report states at most one label of each of these lists.
EXCLUSIVE_LABELS = [OPACITIES, *([f"{name}_present", f"{name}_absent"] for name in INTERNAL)]
# No label denies these, so reports alone give them no negative example.
PRESENT_ONLY_CLASSES = [name for name, (_, denials) in CLASS_EVIDENCE.items() if not denials]

FOUND, NO_NODULE, EMPTY, OTHER_LANGUAGE = "nodule found", "no nodule", "empty", "other language"
Span = tuple[int, int]


@dataclass(frozen=True)
class ReportLabels:
    """One report's result. `confidences` are in each label as written, whether 1 or 0.

    `unsettled` are the image classes that it raises and leaves open.
    """

    status: str
    labels: list[int]
    confidences: list[float]
    evidence: dict[str, Span]
    about_nodule: list[Span]
    unsettled: frozenset[str] = frozenset()

    @property
    def confidence(self) -> float:
        return min(self.confidences)


def to_image_classes(report_labels: pd.DataFrame) -> pd.DataFrame:
    """Map rows of 16 labels to 11 classes: 1, 0, or NaN where unstated or stated both ways."""
    stated = report_labels[REPORT_LABELS] == 1
    classes = {}
    for name, (affirmation, denials) in CLASS_EVIDENCE.items():
        affirmed, denied = stated[affirmation], stated[denials].any(axis=1)
        classes[name] = affirmed.astype(float).where(affirmed != denied)
    # Two opacities contradict each other, so they do not rule out the third either.
    table = pd.DataFrame(classes, index=report_labels.index)
    table.loc[stated[OPACITIES].sum(axis=1) > 1, OPACITIES] = float("nan")
    return table


def to_class_confidences(label_scores: pd.DataFrame, classes: pd.DataFrame) -> pd.DataFrame:
    """For each known class, the score of the report label that decided it."""
    confidences = {}
    for name, (affirmation, denials) in CLASS_EVIDENCE.items():
        against = label_scores[denials].max(axis=1) if denials else 1 - label_scores[affirmation]
        confidences[name] = label_scores[affirmation].where(classes[name] == 1, against)
    return pd.DataFrame(confidences).where(classes.notna())
