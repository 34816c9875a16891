"""A draft of a paper's methods, which says only what the runs record."""

import pandas as pd

from nodule_pl.analysis.comparison import Comparison
from nodule_pl.analysis.estimates import called_classes
from nodule_pl.analysis.flow import used_rows
from nodule_pl.cohort.splits import RESERVED
from nodule_pl.components import TARGET
from nodule_pl.console import counted
from nodule_pl.runs.results import EVALUATION, Run, Study
from nodule_pl.runs.settings import BUILT_IN

LABELS = {
    "proposed": "labels that were read automatically from the radiology reports",
    "supervised": "image labels",
    "self_training": "image labels, and a supervised model's labels for the other nodules",
    "manual": "the reports' own labels, and automatic ones where they had none",
    "combined": "image labels, together with labels read automatically from the reports",
    "filled": "labels read automatically from the reports, with their gaps filled by a first model",
}
READING_REPORTS = ["proposed", "manual", "combined", "filled"]
REFERENCES = {
    "image labels": "the cohort's image labels [say who made them, and what they could see]",
    "report labels": "the labels of the test patients' reports, since they had no image labels",
}
INTERVALS = (
    "We measured the area under the ROC curve (AUC) for each class, and its unweighted mean. All "
    "95% confidence intervals treat the patient as the unit of sampling. Those of an AUC are score "
    "intervals with DeLong's variance, summed by patient, and "
    "were combined for the mean by the correlations between classes. Those of a proportion are "
    "Wilson's, on the effective sample size."
)


def methods_text(comparison: Comparison) -> list[str]:
    """Paragraphs. Square brackets ask for what only the authors know."""
    study, run = comparison.study, comparison.study.runs[0]
    model = _evaluated_model(run) if study.kind == EVALUATION else _training(study)
    paragraphs = [_data(run, comparison.cohort_rows), model, _statistics(comparison)]
    return [" ".join(filter(None, sentences)) for sentences in paragraphs]


def _data(run: Run, rows: pd.DataFrame) -> list[str]:
    metrics, used = run.metrics, used_rows(rows)
    train, val, scored = (
        _sized(used[chosen])
        for chosen in (used["split"] == "train", used["split"] == "val", used["scored"])
    )
    if metrics["synthetic"]:
        sentences = ["The cohort was synthetic."]
    else:
        sentences = ["[Give the sites, the dates, who was eligible, and the ethics approval.]"]
    if metrics["generated_reports"]:
        sentences.append(f"Of the reports, {metrics['generated_reports']:,} were synthetic.")
    if folds := metrics.get("folds"):
        sentences.append(
            f"We cross-validated by patient in {folds} folds, on {scored}. Within each fold, a "
            "fifth of the other such patients formed the validation set."
        )
        if (used["split"] == "train").any():
            sentences.append(f"A further {train} served only for training.")
        if len(reserved := rows[rows["shown"] & (rows["split"] == RESERVED)]):
            sentences.append(f"A test set of {_sized(reserved)} took no part.")
    elif (used["split"] == "train").any():
        sentences.append(
            f"The cohort was divided by patient into a training set ({train}), a validation set "
            f"({val}) and a test set ({scored})."
        )
    else:
        sentences.append(f"The test set had {scored}.")
    if unseen := (~rows["shown"]).sum():
        sentences.append(
            f"We excluded {counted(unseen, 'listed nodule')} that an automatic check did not find "
            "at the stated position and size."
        )
    sentences.append(f"The reference standard was {REFERENCES[metrics['scored_against']]}.")
    if run.doubtful_nodules:
        sentences.append(
            f"We left out the labels of {counted(run.doubtful_nodules, 'test nodule')} that were "
            f"read with a confidence below {run.setting('labels.min_truth_confidence'):g}."
        )
    if run.disputed is not None:
        sentences.append("We used only the test labels on which all of the runs agreed.")
    return sentences


def _training(study: Study) -> list[str]:
    runs = [its_runs[0] for its_runs in study.by_method.values()]
    recipes = {run.method: _recipe(run) for run in runs}
    if len({*recipes.values()}) == 1:
        sentences = [f"We trained {recipes[runs[0].method]}."]
    else:
        sentences = [f"For {method}, we trained {recipe}." for method, recipe in recipes.items()]
    for run in runs:
        name, seeds = run.metrics["experiment"], len(study.by_method[run.method])
        labels = LABELS[name] if name in BUILT_IN else "[describe its labels]"
        sentences.append(f"The method {run.method} ({counted(seeds, 'seed')}) used {labels}.")
        if name in READING_REPORTS and run.setting("labels.weigh_by_confidence"):
            sentences.append("It weighted each automatic label by the labeller's confidence.")
    if any(run.val_mean_auc is not None for run in runs):
        sentences.append("We kept the epoch with the best mean AUC on the validation set.")
    if any(called_classes(its_runs) for its_runs in study.by_method.values()):
        sentences.append(
            "Where that set had enough image labels, scores were calibrated on it by Platt "
            "scaling, and thresholds were chosen on it to maximise Youden's index."
        )
    return sentences


def _recipe(run: Run) -> str:
    network = run.setting("network") or {}
    name = network.get(TARGET, network.get("kind", "")).rpartition(".")[2]
    shape = " × ".join(map(str, run.setting("patch.shape")))
    start = ", starting from a trained model," if run.metrics.get("started_from") else ""
    epochs = run.setting("trainer.max_epochs")
    length = f" for up to {counted(epochs, 'epoch')}" if epochs and epochs > 0 else ""
    return (
        f"a 3D neural network ({name}){start} on patches of {shape} voxels{length}, with batches "
        f"of {run.setting('optimiser.batch_size')} and a learning rate of "
        f"{run.setting('optimiser.learning_rate')}"
    )


def _evaluated_model(run: Run) -> list[str]:
    models = run.metrics["models"]
    digests = ", ".join(model["sha256"][:12] for model in models)
    what = f"the mean score of {len(models)} trained models" if models[1:] else "a trained model"
    return [
        f"We evaluated {what} (SHA-256 {digests}) [say how and on whom it was trained].",
        "Its weights, calibration and thresholds were fixed beforehand.",
        *run.metrics["checked"],
        *run.metrics["not_checked"],
    ]


def _statistics(comparison: Comparison) -> list[str]:
    study, sentences = comparison.study, [INTERVALS]
    if study.runs[0].metrics.get("folds"):
        sentences.append("The scores of all folds were pooled before any figure was computed.")
    if any(len(runs) > 1 for runs in study.by_method.values()):
        sentences.append("Figures are means over seeds.")
    if len(comparison.tests) or len(comparison.baseline_tests):
        sentences.append(
            "Differences in AUC have percentile intervals from "
            f"{comparison.settings.resamples:,} paired resamples of the patients."
        )
    if comparison.tests["p_value"].notna().any():
        sentences.append(
            "They were tested by Student's t-test over seeds, with Holm's adjustment, and for "
            f"equivalence within ±{comparison.settings.margin:g} by two one-sided tests."
        )
    versions = study.runs[0].provenance["versions"]
    return [
        *sentences,
        f"We used nodule_pl {versions['nodule_pl']} and PyTorch {versions['torch']}.",
    ]


def _sized(rows: pd.DataFrame) -> str:
    return f"{counted(len(rows), 'nodule')} of {counted(rows['patient_id'].nunique(), 'patient')}"
