"""The code of the tutorial, the how-to pages and the notebook runs as it is written.

Training commands are only made smaller.
"""

import json
import re
import shlex
import sys
from unittest.mock import Mock

import pandas as pd
import pytest

import nodule_pl
from tests.helpers import QUICK_TEXT, QUIET, REPOSITORY, editing, metrics_of, run_here, runs_in

pytestmark = pytest.mark.slow

BLOCK = re.compile(
    r"(?:`(?P<file>[^`\n]+)`:\n\n)?```(?P<language>\w+)\n(?P<code>.*?)```", re.DOTALL
)
SMALLER = [*QUICK_TEXT, "trainer.max_epochs=1", "labels.min_per_value=2", "baselines.trees=5"]


@pytest.fixture
def follow(tmp_path, monkeypatch, own_cohort, cache_dir):
    """Follows a page in an empty folder, which holds only the cohort `COHORT`."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.syspath_prepend(tmp_path)
    own_cohort.rename("COHORT")

    def command(line):
        words = shlex.split(line)[3:]
        if "model=RUN" in words:
            latest = max(runs_in("outputs"), key=lambda run: (run / "metrics.json").stat().st_mtime)
            words[words.index("model=RUN")] = f"model={latest}"
        task = next((word for word in words if word.startswith("task=")), "task=train")
        added = {"task=train": SMALLER, "task=check": SMALLER, "task=label": QUICK_TEXT}.get(
            task, []
        )
        if task == "task=label" and "model=RUN" in line:
            added = []
        if added == SMALLER and "data.root" not in line:
            added = [*added, "data.synthetic.nodules=100"]
        run_here(*words, *added, *QUIET, f"cache_dir={cache_dir}")

    def run(page, section=""):
        text = (REPOSITORY / "docs" / page).read_text(encoding="utf-8")
        for block in BLOCK.finditer(text[text.index(f"# {section}") :]):
            if block["file"]:
                (tmp_path / block["file"]).parent.mkdir(parents=True, exist_ok=True)
                (tmp_path / block["file"]).write_text(block["code"], encoding="utf-8")
            elif block["language"] == "python":
                exec(block["code"], {})
            elif block["language"] == "sh":
                for line in block["code"].replace("\\\n", "").splitlines():
                    command(line)

    yield run
    for module in ("my_net", "my_source", "my_detector", "my_labeller", "my_model"):
        sys.modules.pop(module, None)


def test_the_tutorial(follow):
    follow("tutorial.md")
    labels = pd.read_csv("labels.csv").iloc[:, 2:18]
    assert [list(row.index[row == 1]) for _, row in labels.iterrows()] == [
        ["solid", "calcification_absent", "pleural_indentation"],
        ["ill_defined", "ground_glass"],
    ]
    assert pd.read_csv("outputs/report_files/table_main.csv")["seeds"].tolist() == [3, 3]


def test_networks_losses_and_fine_tuning(follow, tmp_path):
    follow("how-to/network.md")
    assert pd.read_csv("scores.csv")["solid"].between(0, 1).all()
    (logged,) = tmp_path.glob("outputs/*/*/*/csv/*/metrics.csv")
    assert {"train/loss", "val/mean_auc", "test/mean_auc"} <= {*pd.read_csv(logged)}
    assert sum(bool(metrics_of(run)["started_from"]) for run in runs_in("outputs")) == 1


def test_labellers(follow, monkeypatch):
    follow("how-to/labeller.md")
    assert pd.read_csv("again.csv").equals(pd.read_csv("labels.csv"))
    assert len(pd.read_csv("solid.csv")) == len(pd.read_csv("labels.csv"))
    f1 = pd.read_csv("outputs/report_files/table_text_f1.csv", index_col="label").loc["micro"]
    assert 0 < float(f1.filter(like="Keywords").item()) < float(f1["rules"])
    reply = [{"generated_text": '[{"side": "left", "lobe": null, "labels": ["solid"]}]'}]
    transformers = Mock(pipeline=Mock(return_value=lambda chats, **_: [reply] * len(chats)))
    monkeypatch.setitem(sys.modules, "transformers", transformers)
    lesions = nodule_pl.label_lesions("結節", labeller="language_model", config_dir="my_conf")
    assert lesions[["side", "solid"]].to_numpy().tolist() == [["left", 1]]


def test_classes(follow, liver_cohort, tmp_path):
    with editing(tmp_path / "COHORT" / "nodules.csv") as nodules:
        nodules["malignant"] = nodules["irregular"]
    (tmp_path / "LIVER").symlink_to(liver_cohort)
    follow("how-to/classes.md")
    lung, liver = (
        metrics_of(next(tmp_path.glob(f"outputs/*/*/{name}-*")))
        for name in ("combined", "proposed")
    )
    assert "malignant" in lung["learned_classes"]
    assert list(liver["auc"]) == ["cystic", "solid_mass", "washout"]
    assert "necrosis_present" in pd.read_csv("labels.csv")


def test_methods_and_baselines(follow):
    follow("how-to/method.md")
    table = pd.read_csv("outputs/report_files/table_baselines.csv")
    assert {*table["labels"]} == {"(i) proposed", "reports overrule images", "one keyword"}
    assert table["bayes"].between(0, 1).all()


def test_a_search_ranks_by_validation_and_shows_no_test_score(follow, capsys):
    follow("how-to/search.md")
    search = capsys.readouterr().out.partition("Run that without the sweeper")[0]
    ranked = [float(auc) for auc in re.findall(r"^ +(\d\.\d{3}) +\S+=", search, re.MULTILINE)]
    on_val = [metrics_of(run)["val_mean_auc"] for run in runs_in("outputs")]
    assert ranked == pytest.approx(sorted(on_val, reverse=True), abs=0.0006)
    assert (len(ranked), "test nodules" in search, "trees" in search) == (5, False, False)
    tests = pd.read_csv("networks/t_tests.csv")
    assert {*tests["method_a"], *tests["method_b"]} == {"network=polar", "network=cartesian"}
    assert tests["p_value"].notna().any()


def test_the_api_page(follow, capsys):
    follow("api.md")
    assert "(ii) supervised" in capsys.readouterr().out


def test_the_notebook(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    names = {}
    for cell in json.loads((REPOSITORY / "examples" / "quickstart.ipynb").read_bytes())["cells"]:
        if cell["cell_type"] == "code":
            exec("".join(cell["source"]), names)
    assert names["runs"]["proposed"].aucs["solid"] > 0.7


def test_the_pacs_page(follow, tmp_path):
    run_here("task=example_export", "output=EXAMPLE", "example.studies=3")
    (tmp_path / "EXPORT").symlink_to(tmp_path / "EXAMPLE" / "dicom")
    (tmp_path / "EXAMPLE" / "ris.xlsx").rename("RIS.xlsx")
    follow("pacs.md", section="Your own detector")
    found, truth = (pd.read_csv(name) for name in ("MINE/nodules.csv", "EXAMPLE/truth.csv"))
    assert len(found)
    assert all((truth["z_lps"] - z).abs().min() < 3 for z in found["z_lps"])
