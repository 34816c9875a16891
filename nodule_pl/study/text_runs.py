"""Training and testing one text model, as a run of its own."""

import shutil
from pathlib import Path
from typing import Any

import pandas as pd

from nodule_pl import __version__
from nodule_pl.cohort.reports import is_labelled
from nodule_pl.console import say
from nodule_pl.labels import REPORT_LABELS
from nodule_pl.sources.synthetic.training_text import held_out_reports
from nodule_pl.storage import digest, exclusive, read_record, write_record
from nodule_pl.study.text_models import TextSource
from nodule_pl.text.labelling import label_reports
from nodule_pl.training.metrics import f1_summary
from nodule_pl.training.run_folder import RunFolder
from nodule_pl.training.settings import WandbSettings
from nodule_pl.training.tracking import tracked_run

HELD_OUT_REPORTS = 1000


def run_text(
    source: TextSource, output_dir: Path, cache_dir: Path, wandb: WandbSettings
) -> tuple[RunFolder, dict[str, Any]]:
    """Finish the run unless it is finished already. Returns its folder and its `metrics.json`."""
    cohort = source.cohort
    data_fingerprint = cohort.fingerprint if cohort else digest(__version__)
    settings_fingerprint = digest(__version__, source.settings.model_dump())
    origin = f"{cohort.name if cohort else 'builtin'}-{data_fingerprint[:8]}"
    study = f"{origin}/text-{settings_fingerprint[:8]}"
    folder = RunFolder(output_dir / study / f"{source.name}-seed{source.seed}")
    with exclusive(folder.path):
        if folder.metrics.exists():
            say(f"{folder.path.name} is already finished. Delete its folder to make it again.")
            return folder, read_record(folder.metrics)

        model, history = source.model(cache_dir)
        test, synthetic = _test_reports(source)
        labels = [each.labels for each in label_reports(test["text"], model)]
        metrics = {
            "experiment": source.name,
            "seed": source.seed,
            **f1_summary(pd.DataFrame(labels, test.index, REPORT_LABELS), test[REPORT_LABELS]),
            "synthetic": synthetic,
            "notes": [source.describe()],
        }
        config = {
            "text_model": source.name,
            "seed": source.seed,
            "text": source.settings.model_dump(),
        }
        folder.describe(
            config, cohort.root if cohort else None, data_fingerprint, settings_fingerprint
        )
        model.save(folder.text_model)
        with tracked_run(
            wandb, folder.path, group=study, job_type=source.name, config=config
        ) as logger:
            if history:
                shutil.copyfile(history, folder.history)
                for epoch in pd.read_csv(history).to_dict("records"):
                    logger.log_metrics(epoch, step=epoch["epoch"])
            f1 = {f"test/f1/{label}": value for label, value in metrics["f1"].items()}
            means = {f"test/{name}": metrics[name] for name in ("macro_f1", "micro_f1")}
            logger.experiment.summary.update(f1 | means)
        write_record(folder.metrics, metrics)
    return folder, metrics


def _test_reports(source: TextSource) -> tuple[pd.DataFrame, bool]:
    """The paper's dataset 3 or, failing that, synthetic reports in unseen phrasings."""
    if cohort := source.cohort:
        paired = cohort.reports[cohort.reports.index.isin(cohort.split("train")["report_id"])]
        if is_labelled(paired).any():
            return paired[is_labelled(paired)], cohort.synthetic
    return held_out_reports(HELD_OUT_REPORTS), True
