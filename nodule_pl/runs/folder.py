"""The files that a run leaves."""

import platform
from dataclasses import dataclass
from importlib.metadata import version
from pathlib import Path
from typing import TYPE_CHECKING, Any

import pandas as pd
import yaml

from nodule_pl import __version__
from nodule_pl.cohort.cohort import Cohort
from nodule_pl.cohort.facts import facts_of
from nodule_pl.cohort.origins import origins_of
from nodule_pl.storage import write_record, write_text
from nodule_pl.tables.writing import write_table

if TYPE_CHECKING:
    from nodule_pl.training.hardware import Hardware

LIBRARIES = [
    *["torch", "pytorch-lightning", "monai", "sentencepiece", "gensim"],
    *["scikit-learn", "SimpleITK", "nibabel", "numpy"],
]


def study_folder(output_dir: Path, data: tuple[str, str], settings: tuple[str, str]) -> Path:
    """Each pair is a name and a fingerprint. Data that has only been renamed keeps its folder."""
    name, fingerprint = data[0], data[1][:8]
    earlier = sorted(filter(Path.is_dir, output_dir.glob(f"*-{fingerprint}")))
    folder = earlier[0] if earlier else output_dir / f"{name}-{fingerprint}"
    return folder / f"{settings[0]}-{settings[1][:8]}"


class _File:
    def __init__(self, name: str) -> None:
        self.name = name

    def __get__(self, folder: "RunFolder", _: type) -> Path:
        return folder.path / self.name


@dataclass(frozen=True)
class RunFolder:
    path: Path

    config = _File("config.yaml")
    provenance = _File("provenance.json")
    model = _File("model.pt")
    text_model = _File("text_model.pt")
    pseudo_labels = _File("pseudo_labels.csv")
    training_labels = _File("training_labels.csv")
    history = _File("history.csv")
    test_nodules = _File("test_nodules.csv")
    cohort_rows = _File("cohort_rows.csv")
    origins = _File("origins.json")
    left_out = _File("left_out.csv")
    predictions = _File("predictions.csv")
    baselines = _File("baselines.csv")
    metrics = _File("metrics.json")  # Written last: a run that has it is finished.

    def describe(
        self,
        config: dict[str, Any],
        cohort: Path | None,
        data_fingerprint: str,
        settings_fingerprint: str,
        hardware: "Hardware",
    ) -> None:
        """Record how the run is made."""
        import torch  # Only now, so that finished runs are read without it.

        write_text(self.config, yaml.safe_dump(config, allow_unicode=True, sort_keys=False))
        ours = {"nodule_pl": __version__, "python": platform.python_version()}
        provenance = {
            "cohort": str(cohort.resolve()) if cohort else None,
            "data_fingerprint": data_fingerprint,
            "settings_fingerprint": settings_fingerprint,
            "versions": ours | {name: version(name) for name in LIBRARIES},
            "device": hardware.name,
            "precision": hardware.precision,
            "threads": torch.get_num_threads(),
        }
        write_record(self.provenance, provenance)

    def describe_cohort(self, cohort: Cohort, truth: pd.DataFrame) -> None:
        """Record the test nodules with their `truth`, and all that a report says of the rest."""
        tested = cohort.split("test").assign(**dict(truth.items()))
        internal = ["table_path", "table_row", *tested.filter(regex="^seen_")]
        write_table(self.test_nodules, tested.drop(columns=internal).reset_index())
        rows = cohort.rows
        described = rows[["patient_id", "split", "report_id", "diameter_mm", "slice_spacing_mm"]]
        described = described.assign(
            scan=pd.factorize(rows["image_digest"])[0],
            shown=rows.index.isin(cohort.nodules.index).astype(int),
            extra=(~rows.index.isin(cohort.parts[0].rows.index)).astype(int),
        )
        write_table(self.cohort_rows, described.join(facts_of(rows)).reset_index())
        write_record(self.origins, origins_of(cohort))
        if len(left_out := cohort.left_out):
            reasons = left_out[["split"]].assign(status=left_out["seen_status"])
            write_table(self.left_out, reasons.reset_index())
