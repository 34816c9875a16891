import pytest

from tests.helpers import METHODS, run_command


@pytest.fixture(scope="session")
def sweep(quick, tmp_path_factory):
    """Five methods by two seeds, with self-training asked for before the run that it needs."""
    output_dir = tmp_path_factory.mktemp("sweep") / "結果 (1)"
    methods = ",".join(sorted(METHODS))
    arguments = [f"experiment={methods}", "seed=range(2)", f"output_dir={output_dir}"]
    run_command("-m", *quick, *arguments, "wandb.mode=offline")
    return output_dir
