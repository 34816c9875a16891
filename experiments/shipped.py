"""Train the shipped model, and print the cross-validated figures of its model card.

python -m experiments.shipped DATA

DATA holds the cohorts `lidc` and `cubes`. Their `test` patients are never read.
"""

import sys
from dataclasses import replace
from pathlib import Path

import pandas as pd

import nodule_pl
from experiments.development import DEFAULTS
from nodule_pl.cohort.overlap import KnownPatients
from nodule_pl.cohort.splits import in_stable_order
from nodule_pl.components import TARGET
from nodule_pl.config.config import SHIPPED_FOLDER
from nodule_pl.console import showing
from nodule_pl.image.calibration import calibrate, calls
from nodule_pl.image.model import ImageModel
from nodule_pl.image.networks.building import OURS, build_network
from nodule_pl.image.training_range import TrainingRange
from nodule_pl.labels.lung import IMAGE_CLASSES
from nodule_pl.pages.score_tables import print_aucs
from nodule_pl.runs.learned_from import LearnedFrom, write_learned_from
from nodule_pl.training.metrics import auc_summary, call_rates

MEMBERS, MIN_PER_VALUE = 10, 5
SAME_NODULE = ["patient_id", "diameter_mm"]
NOTE = (
    "The shipped model learned from LIDC-IDRI, and has not been tested at your hospital. "
    "It gives no malignancy score. docs/model-card.md has its accuracy and limits."
)


def development_rows(root: Path) -> pd.DataFrame:
    rows = pd.read_csv(root / "nodules.csv").query("split != 'test'")
    return rows.assign(image=[str((root / image).resolve()) for image in rows["image"]])


def training_cohort(data: Path) -> nodule_pl.Cohort:
    """Many a nodule is in both. `lidc` has its own pixels and calcium, and `cubes` its ratings."""
    crops, cubes = development_rows(data / "lidc"), development_rows(data / "cubes")
    rated = [name for name in IMAGE_CLASSES if name in cubes]
    ratings = cubes.drop_duplicates(SAME_NODULE, keep=False)[[*SAME_NODULE, *rated]]
    single = crops.drop_duplicates(SAME_NODULE, keep=False)[SAME_NODULE]
    crops = crops.fillna(single.join(ratings.set_index(SAME_NODULE), on=SAME_NODULE))
    nodules = pd.concat([crops, cubes.filter(crops.columns)]).assign(split="train")
    reports = pd.read_csv(data / "lidc" / "reports.csv")
    return nodule_pl.load_cohort(nodules, *DEFAULTS, reports=reports, verbose=True)


def train_member(cohort: nodule_pl.Cohort, number: int) -> nodule_pl.Run:
    """Each leaves out other patients, whose scores then calibrate the whole."""
    patients = cohort.rows["patient_id"]
    is_out = patients.isin(in_stable_order(patients)[number::MEMBERS])
    rows = cohort.rows.assign(split=is_out.map({True: "test", False: "train"}))
    settings = [*DEFAULTS, "experiment=combined", f"seed={number}"]
    return nodule_pl.train(replace(cohort, rows=rows), *settings, verbose=True)


def committee(members: list[ImageModel]) -> ImageModel:
    first = members[0]
    arguments = {name: value for name, value in first.settings.network.items() if name != TARGET}
    described = {TARGET: OURS["committee"], "size": len(members), "member": arguments}
    settings = first.settings.model_copy(update={"network": described})
    network = build_network(settings, first.label_set.class_names)
    for seat, member in zip(network.members, members, strict=True):
        seat.load_state_dict(member.network.state_dict())
    return replace(first, settings=settings, network=network)


def main(data: Path) -> None:
    cohort = training_cohort(data)
    runs = [train_member(cohort, number) for number in range(MEMBERS)]
    # Each nodule counts once, by its crop, whose densities are not clipped.
    truth = pd.concat(run.truth for run in runs).filter(regex="^lidc", axis=0).dropna(how="all")
    scores = pd.concat(run.scores for run in runs).loc[truth.index]
    model = replace(
        committee([ImageModel.load(run.folder.model) for run in runs]),
        calibration=calibrate(scores, truth, MIN_PER_VALUE),
        training_range=TrainingRange.of(cohort.nodules),
        notes=(NOTE,),
    )
    model.save(file := SHIPPED_FOLDER / "model.pt")
    patients = cohort.rows["patient_id"]
    write_learned_from(file, LearnedFrom(patients=(KnownPatients.with_ids("LIDC-IDRI", patients),)))

    scores = scores.assign(
        **{name: line.apply(scores[name]) for name, line in model.calibration.items()}
    )
    trees = pd.concat(run.baselines["trees"].scores for run in runs).loc[truth.index]
    summary = auc_summary(scores, truth, patients)
    summary["baselines"] = {"trees": auc_summary(trees, truth, patients)}
    with showing():
        print_aucs(
            f"{len(truth):,} nodules, each scored by the one member that had not met it",
            summary,
            call_rates(calls(scores, model.thresholds), truth, patients),
        )
    print(model.thresholds, model.training_range, f"{patients.nunique()} patients", sep="\n")


if __name__ == "__main__":
    main(Path(sys.argv[1]))
