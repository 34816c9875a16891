import os
import shutil

import numpy as np
import pandas as pd
import pytest
from hypothesis import settings

from nodule_pl.errors import InputError
from nodule_pl.sources.synthetic.cohort import write_cohort
from nodule_pl.sources.synthetic.settings import SyntheticSettings
from nodule_pl.text.attributes.parsing import Parser
from tests.helpers import QUICK, config_for, only_run, run_here, write_image, write_nodules

settings.register_profile("seeded", derandomize=True, deadline=None, max_examples=60, database=None)
settings.load_profile("seeded")


@pytest.fixture(scope="session")
def cohort_root(tmp_path_factory):
    """A small synthetic cohort, under a path that Hydra's parser would refuse. Read only."""
    root = tmp_path_factory.mktemp("data") / "肺 (1)"
    write_cohort(root, SyntheticSettings(nodules=100))
    return root


@pytest.fixture
def own_cohort(cohort_root, tmp_path):
    """A copy that a test may change."""
    return shutil.copytree(cohort_root, tmp_path / "cohort")


@pytest.fixture(scope="session")
def parser():
    try:
        return Parser(config_for().attributes.parser)
    except InputError as error:
        if os.environ.get("CI"):
            raise
        pytest.skip(f"{error} NODULE_PL_PARSER may name that folder too.")


@pytest.fixture(scope="session")
def cache_dir(tmp_path_factory):
    return tmp_path_factory.mktemp("cache")


@pytest.fixture(scope="session")
def quick(cohort_root, cache_dir):
    """Arguments for a run of a few seconds."""
    return [*QUICK, f"data.root={cohort_root}", f"cache_dir={cache_dir}"]


@pytest.fixture(scope="session")
def finished_run(quick, tmp_path_factory):
    output_dir = tmp_path_factory.mktemp("finished")
    run_here(*quick, f"output_dir={output_dir}", "wandb.mode=offline")
    return only_run(output_dir)


@pytest.fixture(scope="session")
def liver_cohort(tmp_path_factory):
    """Dark cysts and bright masses, some with a rim. No word list has the rim's phrase."""
    root, random = tmp_path_factory.mktemp("liver"), np.random.default_rng(0)
    radius, nodules, reports = np.linalg.norm(np.indices((21, 21, 21)) - 10, axis=0), [], []
    for number in range(160):
        cystic, rim, split = (
            number % 2,
            number // 2 % 2,
            ["train", "val", "test"][max(0, number // 20 - 2) % 3],
        )
        text = f"肝S{number % 8 + 1}に{'嚢胞' if cystic else '充実性の腫瘤'}があります。"
        text += "後期相で抜けが目立ちます。" if rim else "後期相でも濃染が続きます。"
        reports.append({"report_id": number, "patient_id": f"p{number}", "text": text})
        if number >= 100:
            reports[-1] |= {"washout_present": rim, "washout_absent": 1 - rim}
            continue
        hu = np.where(radius < 5, 0 if cystic else 170, np.where(radius < 7, 100 - 90 * rim, 100))
        write_image(root / f"{number}.nii", (hu + random.normal(0, 8, hu.shape)).astype(np.int16))
        row = {"image": f"{number}.nii", "x_lps": 10, "y_lps": 10, "z_lps": 10, "split": split}
        truth = {"cystic": cystic, "solid_mass": 1 - cystic, "washout": rim}
        nodules.append(row | ({"report_id": str(number)} if split == "train" else truth))
    pd.DataFrame(reports).to_csv(root / "reports.csv", index=False)
    return write_nodules(root, *nodules)
