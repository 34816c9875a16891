"""A patch from a synthetic 300-slice DICOM series: ours, against MONAI resampling the whole scan.

python -m experiments.dicom_speed

Each attempt has a process of its own, timed after its imports. Ours includes checking the cohort
and fingerprinting the series.
"""

import resource
import time
from concurrent.futures import ProcessPoolExecutor
from multiprocessing import get_context
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

import numpy as np
from monai import transforms

from experiments.common import config_for
from experiments.dicom_writer import write_series
from nodule_pl.cohort.loading import load_cohort
from nodule_pl.image.patch_cache import with_patches

ROUNDS = 3


def write(root: Path) -> None:
    hu = np.random.default_rng(0).integers(-1000, 100, (300, 512, 512), dtype=np.int16)
    write_series(root / "ct", hu, [(0, 0, z) for z in range(300)], spacing=(0.7, 0.7))
    for file in list((root / "ct").iterdir()):
        file.rename(f"{file}.dcm")
    (root / "nodules.csv").write_text(
        "nodule_id,patient_id,image,x_lps,y_lps,z_lps,diameter_mm\nn,p,ct,100,150,150,20\n"
    )


def attempt(root: Path, who: str) -> tuple[float, float]:
    patch, start = config_for("recipe=paper").image.patch, time.perf_counter()
    if who == "ours":
        with TemporaryDirectory() as cache:
            with_patches(load_cohort(root, Path(cache)).nodules, patch, Path(cache))
    else:
        volume = transforms.LoadImage("PydicomReader", ensure_channel_first=True)(root / "ct")
        transforms.SpatialCrop((100, 150, 150), (40, 40, 40))(transforms.Spacing(1.0)(volume))
    return time.perf_counter() - start, resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 2**20


def main() -> None:
    with (
        TemporaryDirectory() as scratch,
        ProcessPoolExecutor(1, get_context("spawn"), max_tasks_per_child=1) as pool,
    ):
        pool.submit(write, root := Path(scratch)).result()
        rounds = [
            {who: pool.submit(attempt, root, who).result() for who in ("monai", "ours")}
            for _ in range(ROUNDS)
        ]
    for who in ("monai", "ours"):
        seconds, gibibytes = zip(*(each[who] for each in rounds), strict=True)
        print(f"{who}: {median(seconds):.2f} s, peak {max(gibibytes):.2f} GiB")
    print(f"median ratio {median(each['monai'][0] / each['ours'][0] for each in rounds):.1f}")


if __name__ == "__main__":
    main()
