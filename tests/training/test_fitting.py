from collections import Counter
from pathlib import Path

import pandas as pd
import pytest
import torch
from torch import nn

from nodule_pl.errors import InputError
from nodule_pl.training.batches import Pipeline
from nodule_pl.training.datamodule import CohortDataModule
from nodule_pl.training.fitting import CHECKPOINT, fit
from nodule_pl.training.model_file import load_plain
from nodule_pl.training.module import MultiLabelClassifier
from nodule_pl.training.sampler import EpochSampler
from nodule_pl.training.settings import OptimiserSettings
from nodule_pl.training.targets import Targets

TABLE = pd.DataFrame({"patient_id": list("abcdefgh"), "x": [-4.0, 3, -2, 1, -1, 2, -3, 4]})
TRUTH = (TABLE[["x"]] > 0).astype(float)


class Toy(MultiLabelClassifier):
    """Its second epoch is its best."""

    monitor, maximise = "val/score", True
    stop_at_step, gain, curve = None, 1.0, None

    def forward(self, batch):
        if self.global_step == self.stop_at_step:
            raise ConnectionAbortedError
        return self.network(batch["x"]) * self.gain

    def validation_metrics(self, scores, truth):
        epoch = self.current_epoch
        return {"val/score": self.curve[epoch] if self.curve else -abs(epoch - 1)}


def toy_data(val_rows=slice(6, 8)):
    pipeline = Pipeline(load=lambda row: {"x": torch.tensor([row["x"]])})
    train, val = Targets.certain(TRUTH[:6]), Targets.certain(TRUTH[val_rows])
    return CohortDataModule(TABLE, train, val, pipeline, batch_size=2, seed=0)


def train(
    folder, *, epochs=4, schedule="one_cycle", data=None, patience=None, floor=None, **attributes
):
    torch.manual_seed(0)
    network = nn.Sequential(nn.Linear(1, 8), nn.Dropout(), nn.Linear(8, 1))
    optimiser = OptimiserSettings(learning_rate=0.1, batch_size=2, schedule=schedule)
    toy = Toy(network, ["x"], optimiser, seed=0)
    vars(toy).update(attributes)
    options = {"max_epochs": epochs, "min_epochs": floor, "accelerator": "cpu"}
    fitted = fit(toy, data or toy_data(), options, folder, description="Toy", patience=patience)
    return fitted, network.state_dict()


@pytest.mark.parametrize("step", [4, 7, 11])
def test_an_interrupted_fit_ends_as_an_undisturbed_one_does(tmp_path, step):
    expected, expected_weights = train(tmp_path / "undisturbed")
    with pytest.raises(ConnectionAbortedError):
        train(tmp_path / "interrupted", stop_at_step=step)
    assert load_plain(tmp_path / "interrupted" / CHECKPOINT)["epoch"] == step // 3 - 1
    resumed, weights = train(tmp_path / "interrupted")
    assert resumed.history.equals(expected.history)
    torch.testing.assert_close(weights, expected_weights, rtol=0, atol=0)


def test_a_fit_that_had_ended_is_not_trained_further(tmp_path):
    assert train(tmp_path)[0].history.equals(train(tmp_path)[0].history)


def test_the_best_epoch_is_kept(tmp_path):
    fitted, weights = train(tmp_path / "long", schedule="constant")
    assert fitted.best_epoch == 2
    torch.testing.assert_close(weights, train(tmp_path / "short", epochs=2, schedule="constant")[1])


@pytest.mark.parametrize(("floor", "best", "last"), [(None, 1, 3), (4, 1, 4), (5, 6, 8)])
def test_patience_ends_a_stalled_fit_for_good_but_not_before_the_fewest_epochs(
    tmp_path, floor, best, last
):
    curve = [5, 1, 1, 1, 6, 7, 1, 1, 9, 9]
    for _attempt in range(2):
        fitted, _ = train(
            tmp_path, epochs=10, schedule="constant", patience=2, floor=floor, curve=curve
        )
        assert (fitted.best_epoch, len(fitted.history)) == (best, last)


def test_without_validation_the_last_epoch_is_kept(tmp_path):
    assert train(tmp_path, data=toy_data(slice(0, 0)))[0].best_epoch == 4


def test_a_non_finite_loss_stops_training(tmp_path):
    with pytest.raises(InputError, match="loss became nan in epoch 1"):
        train(tmp_path, gain=float("nan"))


def test_splits_that_share_a_patient_are_refused():
    with pytest.raises(ValueError, match="1 patients are in both"):
        toy_data(slice(5, 8))


def test_an_epoch_draws_evenly_and_ranks_do_not_overlap():
    assert set(Counter(EpochSampler(rows=5, draws=12, seed=0)).values()) == {2, 3}
    halves = [list(EpochSampler(8, 8, seed=0, rank=rank, ranks=2)) for rank in (0, 1)]
    assert sorted(halves[0] + halves[1]) == list(range(8))


def test_loading_a_model_never_runs_pickled_code(tmp_path):
    class Trap:
        def __reduce__(self):
            return Path.touch, (tmp_path / "sprung",)

    torch.save({"format_version": 1, "weights": Trap()}, tmp_path / "model.pt")
    with pytest.raises(InputError, match="not written by nodule_pl"):
        load_plain(tmp_path / "model.pt")
    assert not (tmp_path / "sprung").exists()


def test_a_fast_dev_run_takes_one_step_and_still_leaves_a_model(tmp_path):
    toy = Toy(nn.Linear(1, 1), ["x"], OptimiserSettings(learning_rate=0.1, batch_size=2), seed=0)
    options = {"fast_dev_run": True, "enable_progress_bar": False, "accelerator": "cpu"}
    assert fit(toy, toy_data(), options, tmp_path, description="Toy").best_epoch == 1
    assert load_plain(tmp_path / CHECKPOINT)["global_step"] == 1
