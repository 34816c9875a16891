"""What a synthetic nodule is like, and how little of that its report says."""

from dataclasses import dataclass
from random import Random

from nodule_pl.labels.lung import CLASS_EVIDENCE, OPACITIES

MIN_DIAMETER_MM, MAX_DIAMETER_MM = 10, 26
OPACITY_SHARES = (0.5, 0.22, 0.28)
PREVALENCE = {
    "well_defined": 0.65,
    "irregular": 0.4,
    "spiculated": 0.2,
    "lobulated": 0.2,
    "air_bronchogram": 0.25,
    "cavity": 0.2,
    "calcification": 0.2,
    "pleural_indentation": 0.3,
}
# The share of reports that state each label, from the test column of Momoki et al., Table II.
# That table's last row is a misprint, so pleural indentation's share is our own.
STATED_SHARE = {
    "ill_defined": 0.031,
    "well_defined": 0.088,
    "irregular": 0.048,
    "smooth": 0.024,
    "spiculated": 0.087,
    "lobulated": 0.083,
    "solid": 0.297,
    "part_solid": 0.089,
    "ground_glass": 0.203,
    "air_bronchogram_present": 0.110,
    "air_bronchogram_absent": 0.030,
    "cavity_present": 0.080,
    "cavity_absent": 0.133,
    "calcification_present": 0.065,
    "calcification_absent": 0.184,
    "pleural_indentation": 0.150,
}
LOBES = {
    "右": {"上葉": ["S1", "S2", "S3"], "中葉": ["S4", "S5"], "下葉": ["S6", "S8", "S9", "S10"]},
    "左": {"上葉": ["S1+2", "S3"], "舌区": ["S4", "S5"], "下葉": ["S6", "S8", "S9", "S10"]},
}


@dataclass(frozen=True)
class Place:
    side: str
    lobe: str
    segment: str


@dataclass(frozen=True)
class Nodule:
    """`classes` are the image classes that hold. They are drawn independently of the size."""

    classes: frozenset[str]
    diameter_mm: float
    place: Place


def draw_nodule(random: Random) -> Nodule:
    classes = {name for name, share in PREVALENCE.items() if random.random() < share}
    classes.update(random.choices(OPACITIES, OPACITY_SHARES))
    diameter_mm = round(random.uniform(MIN_DIAMETER_MM, MAX_DIAMETER_MM), 1)
    return Nodule(frozenset(classes), diameter_mm, draw_place(random, random.choice("右左")))


def draw_place(random: Random, side: str) -> Place:
    lobe = random.choice(list(LOBES[side]))
    return Place(side, lobe, random.choice(LOBES[side][lobe]))


def draw_stated_labels(nodule: Nodule, random: Random, *, at_least: float = 0) -> set[str]:
    """The true labels that the report mentions, each with a chance of `at_least` or more."""
    prevalence = PREVALENCE | dict(zip(OPACITIES, OPACITY_SHARES, strict=True))
    stated = set()
    for name, (affirmation, denials) in CLASS_EVIDENCE.items():
        if name in nodule.classes:
            label, share_true = affirmation, prevalence[name]
        elif len(denials) == 1:
            label, share_true = denials[0], 1 - prevalence[name]
        else:
            continue
        if random.random() < max(STATED_SHARE[label] / share_true, at_least):
            stated.add(label)
    return stated
