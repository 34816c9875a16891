"""Users' own networks, label sources, baselines and label sets, from outside the package."""

import sys

import pandas as pd
import pytest
import torch

import nodule_pl
from nodule_pl.image.model import ImageModel
from tests.helpers import (
    QUIET,
    editing,
    metrics_of,
    only_run,
    predictions,
    refusal,
    run_here,
    runs_in,
    wandb_file,
)

pytestmark = pytest.mark.slow

MINE = """
import pandas as pd
from sklearn.naive_bayes import GaussianNB
from torch import cat, nn


class Net(nn.Module):
    def __init__(self, in_channels, out_channels):
        super().__init__()
        self.line = nn.Linear(in_channels + 1, out_channels)

    def forward(self, image, diameter_mm):
        return self.line(cat([image.mean(dim=(2, 3, 4)), diameter_mm[:, None] / 20], dim=1))


class OneOutput(Net):
    def __init__(self, in_channels):
        super().__init__(in_channels, 1)


class Large:
    needs = "nodules"

    def targets(self, cohort):
        return pd.DataFrame({"solid": (cohort.nodules["diameter_mm"] > 18).astype(int)})


class Peeking:
    def targets(self, cohort):
        return cohort.job.cohort.split("test")[["solid"]]


class Bayes(GaussianNB):
    pass
"""
CONFIGS = {
    "network/net": "_target_: mine.Net",
    "network/one_output": "_target_: mine.OneOutput",
    "network/lost": "_target_: nowhere.Net",
    "network/flat": "{_target_: torch.nn.Linear, in_features: 7, out_features: 11}",
    "experiment/large": "{title: by size, sources: [{_target_: mine.Large}]}",
    "experiment/peeking": "sources: [{_target_: mine.Peeking}]",
    "experiment/sharper": "# @package _global_\nimage: {beta: 1}",
    "experiment/extended": "# @package _global_\n"
    "defaults: [supervised, override /network: cartesian]",
    "baseline/svm": "{_target_: sklearn.pipeline.make_pipeline, _args_: "
    "[{_target_: sklearn.preprocessing.StandardScaler}, "
    "{_target_: sklearn.linear_model.SGDClassifier}]}",
    "augmentation/crop": "{_target_: monai.transforms.CenterSpatialCrop, roi_size: [2, 8, 8]}",
    "baseline/bayes": "_target_: mine.Bayes",
    "loss/summed": "{_target_: torch.nn.BCEWithLogitsLoss, reduction: sum}",
    "callbacks/stop": "{_target_: pytorch_lightning.callbacks.EarlyStopping, monitor: val/loss, "
    "stopping_threshold: 1000}",
    "augmentation/flips": "{_target_: monai.transforms.RandFlipd, keys: image, prob: 0.5}",
}


@pytest.fixture
def mine(quick, tmp_path, monkeypatch):
    """The arguments of a quick run that can see the files above."""
    (tmp_path / "mine.py").write_text(MINE)
    for name, text in CONFIGS.items():
        (file := tmp_path / "conf" / f"{name}.yaml").parent.mkdir(parents=True, exist_ok=True)
        file.write_text(text)
    monkeypatch.syspath_prepend(tmp_path)
    monkeypatch.chdir(tmp_path)
    yield ["--config-dir", "conf", *quick, "text_model=rules"]
    sys.modules.pop("mine", None)


def test_a_network_a_label_source_and_a_baseline_reach_the_report(mine, tmp_path):
    run_here("-m", *mine, "experiment=supervised,large", "network=net", "baseline=bayes")
    run_here(*mine, "experiment=supervised")
    run_here("task=compare", "compare.across=network", "compare.examples=0", *QUIET)
    table = pd.read_csv("outputs/report_files/table_baselines.csv", index_col="labels")
    assert (table["bayes"] != "–").to_dict() == {
        "supervised network=polar": False,
        "supervised network=net": True,
        "large network=net": True,
    }
    labels = pd.read_csv(next(tmp_path.rglob("large-seed0")) / "training_labels.csv")
    assert (len(labels), labels.notna().all()[["solid", "cavity"]].tolist()) == (80, [True, False])


def test_an_overlay_trains_under_its_own_name_and_its_difference_is_named(mine, capsys):
    run_here("-m", *mine, "experiment=proposed,sharper")
    run_here("task=compare", "compare.examples=0", *QUIET)
    methods = pd.read_csv("outputs/report_files/table_main.csv")["method"]
    assert methods.tolist() == ["(i) proposed", "sharper"]
    assert "sharper also differs from the first runs in image.beta" in capsys.readouterr().out


def test_a_foreign_network_is_imported_only_with_consent(mine, cohort_root, tmp_path, capsys):
    run_here(*mine, "network=net")
    del sys.modules["mine"]
    run = only_run(tmp_path / "outputs")
    scoring = ["task=predict", f"model={run}", f"input={cohort_root}/nodules.csv", "output=s.csv"]
    assert "trust_code=true" in refusal(capsys, *scoring)
    assert "trust_code=true" in refusal(capsys, *mine[:2], f"model={run}")
    assert "mine" not in sys.modules
    run_here(*scoring, "trust_code=true")
    scores = pd.read_csv("s.csv", index_col="nodule_id").loc[predictions(run).index, "solid"]
    assert scores.tolist() == pytest.approx(predictions(run)["solid"].tolist(), abs=1e-6)


@pytest.mark.parametrize(
    "change",
    [
        {"_target_": "os.mkdir", "path": "sprung"},
        {"_target_": "monai.networks.nets.resnet.Path"},
        {"_target_": "monai.transforms.SaveImage", "output_dir": "sprung"},
        {"dropout": {"_target_": "os.mkdir", "path": "sprung"}},
        {"_args_": [{"_target_": "os.mkdir", "path": "sprung"}]},
    ],
)
def test_a_model_file_cannot_smuggle_code_in(finished_run, tmp_path, monkeypatch, change):
    monkeypatch.chdir(tmp_path)
    saved = torch.load(finished_run / "model.pt")
    saved["settings"]["network"] |= change
    torch.save(saved, "model.pt")
    with pytest.raises(Exception, match="trust_code=true"):
        ImageModel.load(tmp_path / "model.pt")
    assert not (tmp_path / "sprung").exists()


def test_editing_a_network_starts_a_new_run(mine, tmp_path):
    for comment in ("", "", "# edited"):
        (tmp_path / "mine.py").write_text(MINE + comment)
        run_here(*mine, "network=net", "trainer.max_epochs=1")
    assert len(runs_in("outputs")) == 2


def test_monais_network_and_transforms_load_without_consent(mine, cohort_root):
    normalise = "+image.transforms={_target_:monai.transforms.NormalizeIntensity}"
    run_here(
        *mine, "network=densenet", "augmentation=flips", normalise, "image.patch.shape=[16,16,16]"
    )
    run = only_run("outputs")
    table = f"input={cohort_root}/nodules.csv"
    run_here("task=predict", f"model={run}", table, "output=s.csv", "review.nodules=1")
    scores = pd.read_csv("s.csv", index_col="nodule_id").loc[predictions(run).index, "solid"]
    assert scores.tolist() == pytest.approx(predictions(run)["solid"].tolist(), abs=1e-5)


def test_a_callback_sees_what_is_logged_and_tensorboard_gets_it(mine):
    run_here(*mine, "callbacks=stop", "logger=tensorboard", "trainer.max_epochs=5")
    run = only_run("outputs")
    assert len(pd.read_csv(run / "history.csv")) == 1
    assert any(b"val/mean_auc" in file.read_bytes() for file in run.glob("tensorboard/*/events.*"))


@pytest.mark.parametrize(
    ("argument", "message"),
    [
        ("network=lost", "nowhere.Net cannot be imported"),
        ("network=one_output", "returns (2, 1) for 2 patches and 11 classes"),
        ("network=flat", "fails on a batch of shape (2, 3, 4, 16, 16)"),
        ("network.dropout=2", "dropout: Input should be less than or equal to 1"),
        ("augmentation=crop", "does not keep a patch's shape"),
        ("loss=summed", "unknown labels would count"),
        ("experiment=peeking", "rows that are not train nodules"),
        ("label_set=nowhere.yaml", "There is no label set at nowhere.yaml"),
    ],
)
def test_a_part_that_does_not_fit_gets_a_short_message(mine, capsys, argument, message):
    assert message in refusal(capsys, *mine, argument)
    assert not runs_in(".")


def test_fine_tuning_keeps_the_weights_of_known_classes(finished_run, own_cohort, tmp_path):
    (tmp_path / "set.yaml").write_text("{organ: lung, classes: {malignant: {}, calcification: {}}}")
    (own_cohort / "reports.csv").unlink()
    with editing(own_cohort / "nodules.csv") as nodules:
        nodules["malignant"], nodules["report_id"] = nodules["irregular"], ""
    start = torch.load(finished_run / "model.pt")
    start["learned_classes"].append("calcification")
    torch.save(start, tmp_path / "start.pt")
    run_here(
        *[f"model={tmp_path / 'start.pt'}", f"label_set={tmp_path / 'set.yaml'}", *QUIET],
        *["experiment=supervised", "image.optimiser.learning_rate=1e-12", "labels.min_per_value=2"],
        *["trainer.max_epochs=1", f"data.root={own_cohort}", f"output_dir={tmp_path / 'runs'}"],
    )
    run = only_run(tmp_path / "runs")
    old, new = start["weights"], torch.load(run / "model.pt")["weights"]
    assert list(predictions(run)) == ["malignant", "calcification"]
    for name in ("head.hidden.0.weight", "convolutions.0.conv.weight"):
        torch.testing.assert_close(new[name], old[name])
    torch.testing.assert_close(new["head.hidden.2.weight"][1], old["head.hidden.2.weight"][9])
    assert not torch.allclose(new["head.hidden.2.weight"][0], old["head.hidden.2.weight"][0])
    assert len(metrics_of(run)["started_from"]) == 64


def test_a_label_set_with_no_lung_class_is_learned_from_reports(liver_cohort, tmp_path):
    (labels := tmp_path / "liver.yaml").write_text(
        "classes: {cystic: {words: [嚢胞]}, solid_mass: {words: [充実性]},\n"
        "  washout: {in_reports: true}}\n"
        "exclusive: [[cystic, solid_mass]]",
        encoding="utf-8",
    )
    settings = [
        f"label_set={labels}",
        f"data.root={liver_cohort}",
        f"output_dir={tmp_path}",
        *QUIET,
    ]
    run_here(
        *settings, "image.windows_hu=[[-100,200]]", "trainer.max_epochs=15", "baselines.trees=5"
    )
    run = only_run(tmp_path)
    assert min(metrics_of(run)["auc"].values()) > 0.9
    trained_on = pd.read_csv(run / "training_labels.csv", index_col="nodule_id").sort_index()
    assert trained_on["washout"].tolist() == [number // 2 % 2 for number in range(60)]

    run_here(
        "task=predict",
        f"model={run}",
        f"input={liver_cohort}/nodules.csv",
        f"output={tmp_path}/s.csv",
    )
    after = ["x_lps", "y_lps", "z_lps", "diameter_mm", "status"]
    assert list(pd.read_csv(tmp_path / "s.csv")) == ["nodule_id", *metrics_of(run)["auc"], *after]
    run_here(
        "task=label",
        f"model={run}",
        f"input={liver_cohort}/reports.csv",
        f"output={tmp_path}/l.csv",
    )
    read = pd.read_csv(tmp_path / "l.csv")
    assert read["cystic_present"][:4].tolist() == [0, 1, 0, 1]
    assert read.loc[read["reviewed"] == 1, "cystic_present"].isna().all()
    run_here("task=compare", f"output_dir={tmp_path}", *QUIET)
    assert list(pd.read_csv(tmp_path / "report_files" / "table_main.csv"))[-1] == "3 classes"
    run_here("task=check", *settings)


def test_an_agents_trial_logs_its_objective_and_no_test_score(quick, tmp_path, monkeypatch, capsys):
    monkeypatch.setenv("WANDB_SWEEP_ID", "sweep123")
    for _ in range(2):
        run_here(*quick, "experiment=supervised", "wandb.mode=offline", f"output_dir={tmp_path}")
    for folder in (only_run(tmp_path), only_run(tmp_path) / "again"):
        logged = wandb_file(folder).read_bytes()
        assert (b"val/best_mean_auc" in logged, b"test/" in logged) == (True, False)
    assert "test nodules" not in capsys.readouterr().out


def test_an_overlay_may_extend_a_built_in_experiment(mine, finished_run, capsys):
    run = nodule_pl.train(None, *mine[2:], experiment="extended", config_dir="conf")
    assert (run.title, run.choice("network"), run.metrics["training_nodules"]) == (
        "extended",
        "cartesian",
        15,
    )
    overlay = [*mine[:2], "experiment=extended", f"model={finished_run}"]
    assert "With model=, network would have no effect" in refusal(capsys, *overlay)


def test_a_pipeline_with_no_probabilities_is_a_seeded_baseline(mine):
    run_here("-m", *mine, "experiment=supervised", "baseline=svm", "trainer.max_epochs=1,2")
    one, other = ((run / "baselines.csv").read_text() for run in runs_in("outputs"))
    assert one == other
    assert "svm," in one
