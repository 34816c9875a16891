import json
import subprocess
import sys
from contextlib import contextmanager
from pathlib import Path
from unittest.mock import patch

import numpy as np
import pandas as pd
import pytest
import SimpleITK as sitk
from wandb.proto.wandb_internal_pb2 import Record

from experiments.common import config_for as config_for
from experiments.dicom_writer import write_series
from nodule_pl.cli.main import main
from nodule_pl.scans.volumes import open_scan, read_volumes

REPOSITORY = Path(__file__).parents[1]
SHARED_DATA = REPOSITORY.parent / "shared" / "data"
needs_shared_data = pytest.mark.skipif(not SHARED_DATA.exists(), reason=f"no {SHARED_DATA}")
(STORED_MODEL,) = REPOSITORY.glob("tests/stored/format_3/*/*/proposed-seed0")

METHODS = ["proposed", "supervised", "self_training", "manual", "combined"]
QUICK_TEXT = ["text.builtin_reports=200", "text.han_sa.epochs=1"]
QUIET = ["wandb.mode=disabled", "threads=1"]
QUICK = [
    *QUICK_TEXT,
    "image.patch.shape=[4,16,16]",
    "image.optimiser.batch_size=16",
    "labels.min_per_value=3",
    "baselines.trees=5",
    "trainer.max_epochs=2",
    "trainer.accelerator=cpu",
    *QUIET,
]
# By labelling with no trained model.
UNNEEDED = {
    *("torch", "pytorch_lightning", "monai", "spacy", "gensim", "sklearn", "scipy", "matplotlib"),
    *("wandb", "SimpleITK", "pydicom", "nibabel", "openpyxl", "joblib"),
}


class CommandFailedError(Exception):
    pass


def command(*arguments):
    return [sys.executable, "-m", "nodule_pl", *map(str, arguments)]


def run_command(*arguments, status=0):
    """The real command, in a process of its own."""
    done = subprocess.run(
        command(*arguments), cwd=REPOSITORY, capture_output=True, encoding="utf-8", timeout=300
    )
    assert done.returncode == status, done.stdout + done.stderr
    return done


def imported_by(*arguments):
    done = subprocess.run(
        [sys.executable, "-X", "importtime", *arguments],
        cwd=REPOSITORY,
        capture_output=True,
        encoding="utf-8",
        check=True,
    )
    return {line.rpartition("|")[2].strip().partition(".")[0] for line in done.stderr.splitlines()}


def run_here(*arguments):
    """The real command in this process, which saves importing torch again."""
    with patch.object(sys, "argv", ["nodule_pl", *map(str, arguments)]):
        try:
            main()
        except SystemExit as stop:
            if stop.code:
                raise CommandFailedError(stop.code) from None


def refusal(capsys, *arguments):
    """The message of a command that must fail cleanly."""
    with pytest.raises(CommandFailedError) as failure:
        run_here(*arguments)
    message = capsys.readouterr().err + str(failure.value)
    assert "Traceback" not in message
    return message


def whole_volume(path, series=""):
    scan = open_scan(path, series)
    return read_volumes(scan, [range(scan.geometry.size[2])])[0]


def runs_in(output_dir):
    return sorted(path.parent for path in Path(output_dir).rglob("metrics.json"))


def only_run(output_dir):
    (run,) = runs_in(output_dir)
    return run


def metrics_of(run):
    return json.loads((run / "metrics.json").read_text(encoding="utf-8"))


@contextmanager
def editing(path):
    """A table as text cells, written back afterwards. Its index 0 is the file's row 2."""
    table = pd.read_csv(path, dtype=str, keep_default_na=False)
    yield table
    table.to_csv(path, index=False)


def keep_rows(path, query):
    pd.read_csv(path, dtype=str, keep_default_na=False).query(query).to_csv(path, index=False)


def drop_columns(path, columns):
    with editing(path) as table:
        for column in columns:
            del table[column]


def predictions(run):
    return pd.read_csv(run / "predictions.csv", index_col="nodule_id")


def wandb_file(run):
    (file,) = run.glob("wandb/offline-run-*/*.wandb")
    return file


def wandb_records(path):
    """The records of an offline run, whose file is a LevelDB log with a 7-byte preface."""
    data, at, pending = path.read_bytes(), 7, b""
    while at + 7 <= len(data):
        if (room := 2**15 - at % 2**15) < 7:
            at += room
            continue
        length, kind = int.from_bytes(data[at + 4 : at + 6], "little"), data[at + 6]
        pending += data[at + 7 : at + 7 + length]
        at += 7 + length
        if kind in (1, 4):  # A whole record, or its last piece.
            yield Record.FromString(pending)
            pending = b""


def ball(shape=(21, 41, 41), *, diameter=10, seed=0):
    """HU of a solid nodule in the middle of noisy lung, in voxels of 1 mm."""
    offsets = np.indices(shape) - (np.reshape(shape, (3, 1, 1, 1)) - 1) / 2
    hu = np.where(np.linalg.norm(offsets, axis=0) < diameter / 2, 30, -850)
    return (hu + np.random.default_rng(seed).normal(0, 25, shape)).round().astype(np.int16)


def write_image(path, hu):
    sitk.WriteImage(sitk.GetImageFromArray(hu), path)


def write_ball_series(folder, *, x=0, seed=0, **tags):
    """`ball` as DICOM, with its centre at (x, 0, 0)."""
    return write_series(folder, ball(seed=seed), [(x - 20, -20, z - 10) for z in range(21)], **tags)


def write_nodules(folder, *rows):
    """Each row is a 10 mm nodule at the origin, of a patient of its own, unless it says more."""
    usual = {"x_lps": 0, "y_lps": 0, "z_lps": 0, "diameter_mm": 10}
    table = [{"nodule_id": n, "patient_id": f"p{n}", **usual, **row} for n, row in enumerate(rows)]
    folder.mkdir(exist_ok=True)
    pd.DataFrame(table).to_csv(folder / "nodules.csv", index=False)
    return folder
