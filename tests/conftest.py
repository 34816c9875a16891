import os
import shutil

import pytest
from hypothesis import settings

from nodule_pl.errors import InputError
from nodule_pl.sources.synthetic.cohort import write_cohort
from nodule_pl.sources.synthetic.settings import SyntheticSettings
from nodule_pl.text.en.parsing import Parser
from tests.helpers import QUICK, config_for, only_run, run_here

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
