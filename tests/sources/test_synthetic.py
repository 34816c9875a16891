from random import Random

import numpy as np
import pytest

from nodule_pl.cohort.loading import load_cohort
from nodule_pl.labels.lung import LUNG_NODULE, REPORT_LABELS
from nodule_pl.sources.synthetic.cohort import write_cohort
from nodule_pl.sources.synthetic.findings import Nodule, Place, draw_nodule, draw_stated_labels
from nodule_pl.sources.synthetic.phantom import render_phantom
from nodule_pl.sources.synthetic.phrasebook import load_phrases
from nodule_pl.sources.synthetic.settings import SyntheticSettings
from nodule_pl.sources.synthetic.training_text import builtin_reports, held_out_reports


def test_the_seed_decides_the_cohort(tmp_path):
    fingerprints = []
    for number, seed in enumerate([0, 0, 1]):
        write_cohort(tmp_path / str(number), SyntheticSettings(nodules=20, seed=seed))
        fingerprints.append(load_cohort(tmp_path / str(number), tmp_path).fingerprint)
    assert fingerprints[0] == fingerprints[1] != fingerprints[2]


def test_reports_are_as_selective_as_the_papers():
    random = Random(0)
    stated = [draw_stated_labels(draw_nodule(random), random) for _ in range(3144)]
    table_two = {"solid": 933, "well_defined": 278, "cavity_absent": 419, "spiculated": 272}
    for label, count in table_two.items():
        assert sum(label in each for each in stated) == pytest.approx(count, rel=0.15)


def test_the_built_in_text_covers_every_label_and_never_contradicts_itself():
    reports = builtin_reports(500)
    assert reports[REPORT_LABELS].sum().min() > 20
    assert (LUNG_NODULE.to_classes(reports) == 1).sum().min() > 20
    assert not (reports["cavity_present"] & reports["cavity_absent"]).any()
    assert not reports["text"].str.contains(r"[{}|\[\]]").any()


def test_held_out_phrasings_appear_in_test_reports_and_never_in_training_text():
    training, test = (
        "".join(reports["text"]) for reports in (builtin_reports(2000), held_out_reports(300))
    )
    held_out = load_phrases("phrases_ja_held_out")
    for phrase in held_out["present"] + held_out["absent"]:
        assert phrase.split("|")[0] in test
        assert phrase.split("|")[0] not in training


def body_hu(*classes):
    """The voxels within 7 mm of the centre of a 20 mm nodule."""
    nodule = Nodule(frozenset({"well_defined", *classes}), 20, Place("右", "上葉", "S1"))
    hu, placing = render_phantom(nodule, np.zeros(3), np.random.default_rng(0))
    places = np.moveaxis(np.indices(hu.shape)[::-1], 0, -1) @ placing[:, :3].T + placing[:, 3]
    return hu[np.linalg.norm(places, axis=-1) < 7]


@pytest.mark.parametrize(
    ("classes", "low", "high"),
    [
        (["solid"], 0, 0),
        (["ground_glass"], -550, -550),
        (["part_solid"], -550, 0),
        (["solid", "cavity"], -1000, 0),
        (["solid", "air_bronchogram"], -900, 0),
        (["solid", "calcification"], 0, 750),
    ],
)
def test_a_phantom_has_the_densities_of_its_classes(classes, low, high):
    assert np.percentile(body_hu(*classes), [0.5, 99.5]) == pytest.approx([low, high], abs=220)
