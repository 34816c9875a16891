"""Setting aside the image runs that have no test AUC, so that the others can be compared."""

from collections import Counter

import pandas as pd

from nodule_pl.console import counted
from nodule_pl.runs.results import Run, Study
from nodule_pl.training.metrics import can_be_scored


def without_unscored(studies: list[Study]) -> tuple[list[Study], list[str]]:
    """The studies with the runs that can be compared, and sentences on the other runs."""
    kept, sentences = [], []
    for study in studies:
        scored, reasons = [], Counter[str]()
        for run in study.runs:
            if study.kind != "image" or _is_scored(run, study):
                scored.append(run)
            else:
                reasons[_reason(run)] += 1
        if scored:
            kept.append(Study(scored))
        sentences += [
            f"Left out {counted(count, 'run')} in {study.folder} with no test AUC: {reason}"
            for reason, count in reasons.items()
        ]
    return kept, sentences


def _is_scored(run: Run, study: Study) -> bool:
    if run.aucs.notna().any():
        return True
    # A fold that is too small to score still counts once it is pooled.
    truth = pd.concat(
        fold.truth
        for fold in study.runs
        if (fold.method, fold.fraction, fold.seed) == (run.method, run.fraction, run.seed)
    )
    return can_be_scored(truth[run.metrics["learned_classes"]])


def _reason(run: Run) -> str:
    if not run.doubtful_nodules:
        return "no learned class has both a positive and a negative test label. Add test nodules."
    return (
        f"labels.min_truth_confidence={run.setting('labels.min_truth_confidence'):g} left out the "
        f"labels of {counted(run.doubtful_nodules, 'test nodule')}, and too few remain. "
        "Lower it, or check those reports in task=review, and train again."
    )
