"""Running the real commands on a device and on the CPU, and comparing what they write."""

from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

import numpy as np
import pandas as pd

from experiments.commands.measuring import CommandError, measure, nodule_pl
from experiments.commands.synthetic import write_hospital, write_pacs
from experiments.gpu_check.finding import Finding
from experiments.gpu_check.interruption import WHOLE_EPOCHS, Crash
from nodule_pl.detection.nodule import CENTRE_COLUMNS
from nodule_pl.runs.folder import RunFolder
from nodule_pl.runs.results import Run

# A GPU draws other noise and dropout, so its run differs from the CPU's as another seed's does.
AUC_TOLERANCE, LOSS_TOLERANCE = 0.03, 0.1
# With the same weights, only the order and the rounding of sums differ.
SCORE_TOLERANCE, PLACE_TOLERANCE_MM = 0.01, 1
NODULES = {"compact": 1200, "paper": 20}
RECIPES = {
    "compact": ["experiment=manual", "baselines.trees=10"],
    "paper": [
        *["recipe=paper", "experiment=supervised", "labels.min_per_value=1"],
        *["image.optimiser.batch_size=4", "trainer.max_steps=2"],
    ],
}
STUDIES = 4


@dataclass(frozen=True)
class Trial:
    """`device` is `cuda` or, in a rehearsal, `cpu`. The side `reference` is always the CPU."""

    device: str
    scratch: Path

    def write_inputs(self):
        for recipe, nodules in NODULES.items():
            write_hospital(self.scratch / recipe, nodules, reports=nodules)
        write_pacs(self.scratch / "export", STUDIES)

    def training(self):
        ours, reference = self._train("device", "compact"), self._train("reference", "compact")
        used, precision = ours.provenance["device"], ours.provenance["precision"]
        yield Finding(
            "train: device", f"{used}, {precision}", self.device, used.startswith(self.device)
        )
        yield _auc_gap("train", ours, reference)

    def resuming(self):
        crash = f"+callbacks.crash._target_={Crash.__module__}.{Crash.__name__}"
        with suppress(CommandError):
            self._train("resumed", "compact", crash)
        ours, reference = (
            self._train("resumed", "compact", crash),
            self._run("reference", "compact"),
        )
        log = (self.scratch / "resumed-compact" / "log.txt").read_text(encoding="utf-8")
        went_on = f"Resuming after epoch {WHOLE_EPOCHS}." in log
        went_on &= ours.history.index.equals(reference.history.index)
        yield Finding(
            "resume: goes on from its checkpoint, to the last epoch",
            "yes" if went_on else "no",
            "yes",
            went_on,
        )
        yield _auc_gap("resume", ours, reference)

    def training_table_one(self):
        ours, reference = (
            self._train(side, "paper").history["train/loss"].iloc[0]
            for side in ("device", "reference")
        )
        what = "train Table I at full size: relative difference in the first loss"
        yield Finding.at_most(what, abs(ours / reference - 1), LOSS_TOLERANCE)

    def predicting(self):
        """With the models that the device trained, so that they are also seen to load on a CPU."""
        for recipe in RECIPES:
            run = self._run("device", recipe)
            files = [f"model={run.path}", f"input={self.scratch / 'paper/nodules.csv'}"]
            ours, reference = (
                pd.read_csv(folder / "scores.csv")[run.metrics["learned_classes"]]
                for folder in self._on_both("predict", recipe, *files, "output=scores.csv")
            )
            gap = np.abs(ours - reference).to_numpy().max()
            what = f"predict, recipe={recipe}: largest difference in a score"
            yield Finding.at_most(what, gap, SCORE_TOLERANCE)

    def locating(self):
        export = self.scratch / "export"
        files = [f"input={export / 'dicom'}", f"reports={export / 'ris.xlsx'}", "output=cohort"]
        ours, reference = (
            pd.read_csv(folder / "cohort/nodules.csv", index_col=["report_id", "lesion"])
            for folder in self._on_both("import_pacs", "example", *files)
        )
        same = len(ours) > 0 and ours.index.equals(reference.index)
        yield Finding("locate: lesions placed", f"{len(ours)}", f"the same {len(reference)}", same)
        measures = [*CENTRE_COLUMNS, "diameter_mm"]
        gap_mm = (ours[measures] - reference[measures]).abs().max(axis=None)
        what = "locate: largest difference in a centre or diameter, in mm"
        yield Finding.at_most(what, gap_mm, PLACE_TOLERANCE_MM)

    def _train(self, side, recipe, *settings):
        precision = "32-true" if side == "reference" else "auto"
        data = [f"data.root={self.scratch / recipe}", f"cache_dir={self.scratch / 'cache'}"]
        options = [*RECIPES[recipe], *data, f"trainer.precision={precision}", *settings]
        self._command(side, recipe, *options)
        return self._run(side, recipe)

    def _run(self, side, recipe):
        for metrics in (self.scratch / f"{side}-{recipe}").rglob("metrics.json"):
            return Run.open(RunFolder(metrics.parent))
        raise CommandError(f"It needs the run of recipe={recipe}, which did not finish.")

    def _on_both(self, task, name, *settings):
        """Each side has its own cache, or the second would be given the first one's candidates."""
        return [
            self._command(side, f"{task}-{name}", f"task={task}", *settings)
            for side in ("device", "reference")
        ]

    def _command(self, side, name, *settings):
        folder = self.scratch / f"{side}-{name}"
        accelerator = f"trainer.accelerator={'cpu' if side == 'reference' else self.device}"
        measure(nodule_pl(*settings, accelerator, "wandb.mode=disabled"), folder)
        return folder


def _auc_gap(step, ours, reference):
    gap = abs(ours.mean_auc - reference.mean_auc)
    what = f"{step}: difference from the CPU's mean AUC of {reference.mean_auc:.3f}"
    return Finding.at_most(what, gap, AUC_TOLERANCE)
