"""A labeller from outside the package, in each task that reads reports."""

import sys

import pandas as pd
import pytest

import nodule_pl
from nodule_pl.app.review_state import ReviewState
from nodule_pl.labels.lung import LUNG_NODULE, REPORT_LABELS
from nodule_pl.text.external.labeller import ExternalLabeller, ExternalModel
from nodule_pl.text.labeller import FOUND, Lesion
from tests.helpers import (
    QUIET,
    UNNEEDED,
    editing,
    imported_by,
    metrics_of,
    only_run,
    refusal,
    run_here,
    runs_in,
    wandb_file,
)

CODE = """
class Codes:
    '''Reads such a report as "A/9 B/4": a solid nodule of 9 mm, and one of glass of 4 mm.'''

    def __init__(self, labels, language, prompt="", a="solid", b="ground_glass"):
        assert a in labels and language == "ja"
        self.names = {"A": a, "B": b}

    def read(self, texts):
        return [[self.lesion(*code.split("/")) for code in text.split() if "/" in code]
                for text in texts]

    def lesion(self, letter, size_mm):
        return {"labels": [self.names[letter]], "size_mm": size_mm or None}


class Mute:
    pass
"""
PROMPT = "PromptThatQuotesAReport"
MINE = ["labeller._target_=hospital_codes.Codes"]


@pytest.fixture(autouse=True)
def code(tmp_path, monkeypatch):
    (file := tmp_path / "hospital_codes.py").write_text(CODE)
    (tmp_path / "conf" / "labeller").mkdir(parents=True)
    (tmp_path / "conf" / "labeller" / "codes.yaml").write_text(
        f"_target_: hospital_codes.Codes\nprompt: {PROMPT}"
    )
    (tmp_path / "reports.csv").write_text("report_id,text\n1,A/9 B/4\n2,normal\n3,\n")
    monkeypatch.syspath_prepend(tmp_path)
    monkeypatch.chdir(tmp_path)
    yield file
    sys.modules.pop("hospital_codes", None)


@pytest.fixture
def coded(own_cohort, quick):
    """Arguments for a cohort whose reports only that labeller can read: A for solid, or else B."""
    with editing(own_cohort / "reports.csv") as reports:
        letters = reports["solid"].map({"1": "A/"}).fillna("B/")
        reports["text"] = letters + " " + reports["report_id"]
    return [*quick, f"data.root={own_cohort}", "output_dir=runs"]


def read(returned, texts=("A nodule.",)):
    class Fixed:
        def read(self, _):
            return returned

    model = ExternalModel({"_target_": "mine.Fixed"}, LUNG_NODULE, "en")
    return ExternalLabeller(model, Fixed()).read(texts)


def test_it_labels_a_table_from_the_command_line_and_from_python():
    files = ["input=reports.csv", "output=out.csv"]
    run_here("--config-dir", "conf", "task=label", "labeller=codes", "labeller.b=lobulated", *files)
    labels, lesions = pd.read_csv("out.csv"), pd.read_csv("out.lesions.csv")
    assert labels["label_status"].tolist() == ["nodule found", "no nodule", "empty"]
    assert labels[REPORT_LABELS].sum(axis=1).tolist() == labels["solid"].tolist() == [1, 0, 0]
    columns = ["lesion", "size_mm", "solid", "lobulated"]
    assert lesions[columns].to_numpy().tolist() == [[1, 9, 1, 0], [2, 4, 0, 1]]
    returned = nodule_pl.label_lesions("reports.csv", labeller="codes", config_dir="conf")
    assert returned["ground_glass"].tolist() == [0, 1]


def test_it_needs_no_torch(tmp_path):
    code = f"import sys; sys.path.append({str(tmp_path)!r}); import nodule_pl; "
    assert not imported_by("-c", code + f"nodule_pl.label_reports(['A/9'], *{MINE})") & UNNEEDED


def test_every_key_reaches_the_lesion():
    stated = {"labels": {"solid"}, "uncertain": ["spiculated"], "side": "left", "lobe": "upper"}
    stated |= {"segment": 3, "size_mm": 12, "previous_size_mm": 8, "image_number": 40}
    stated |= {"change": "larger", "confidence": 0.8, "explanation": "why", "solid_size_mm": None}
    unchanged = {"labels": [], "change": "stable", "confidence": 0.1, "side": ""}
    ((first, second),) = read(iter([[stated, unchanged]]))
    assert str(first.key) == "#1 left upper S3 12 mm image 40 solid"
    assert (first.change, first.measured.previous_size_mm) == ("larger", 8)
    assert (first.confidence, first.explanation, first.unsettled) == (0.8, "why", {"spiculated"})
    assert (second.number, second.confidence) == (2, 0.5)
    assert second.unsettled == {*LUNG_NODULE.present_only}


def test_whole_lesions_are_taken_as_they_are_and_numbered():
    lesion = Lesion(FOUND, [1] + [0] * 15, [0.9] * 16, {}, [(0, 9)], known_nodules="stable")
    ((first, second),) = read([[lesion, lesion]])
    assert (first, second.number) == (lesion, 2)


@pytest.mark.parametrize(
    ("returned", "message"),
    [
        (None, "returned a NoneType. Return a list"),
        ([[], []], "returned 2 answers for 1 report"),
        ([{"labels": ["solid"]}], "gave a dict. Give a list of its lesions"),
        ([["solid"]], "gave a str as a lesion"),
        (
            [[{"labels": ["spiky"]}]],
            "begins 'A nodule.', mine.Fixed gave the unknown label 'spiky'",
        ),
        ([[{"labels": "solid"}]], "gave labels='solid'. Give a list of names"),
        ([[{"labels": {"solid": 0}}]], "Give a list of names"),
        ([[{"label": ["solid"]}]], "the unknown key 'label'"),
        ([[{"side": "left"}]], "no key 'labels'"),
        ([[{"labels": [], "side": "L"}]], "side='L'. Input should be 'left' or 'right'"),
        ([[{"labels": [], "confidence": 90}]], "confidence=90"),
        ([[Lesion(FOUND, [1], [1.0], {}, [])]], "It needs 16 labels"),
        ([[{"labels": ["ground_glass", "solid"]}]], "solid and ground_glass, which contradict"),
        ([[{"labels": ["cavity_present", "cavity_absent"]}]], "at most one of cavity_present, "),
        ([[{"labels": ["solid"], "uncertain": ["solid"]}]], "solid in both labels and uncertain"),
        ([[Lesion(FOUND, [1] * 16, [1.0] * 16, {}, [])]], "which contradict each other"),
    ],
)
def test_a_wrong_answer_is_named(returned, message):
    with pytest.raises(nodule_pl.InputError, match=message):
        read(returned)


@pytest.mark.parametrize(
    ("settings", "message"),
    [
        (["labeller=codes"], "Add --config-dir"),
        (["labeller._target_=nowhere.Reader"], "cannot be imported"),
        (["labeller._target_=hospital_codes.Mute"], "Give it a method read"),
        (["labeller.prompt=x"], "give it a _target_"),
        ([*MINE, "labeller.promt=x"], "promt"),
        ([*MINE, "text_model=svm"], "text_model would have no effect"),
        ([*MINE, "model=RUN"], "would have no effect"),
    ],
)
def test_a_wrong_setting_is_named(capsys, settings, message):
    assert message in refusal(capsys, "task=label", "input=reports.csv", "output=o.csv", *settings)


def test_an_image_model_trains_from_it_and_the_run_reads_with_it(coded, code, own_cohort, capsys):
    arguments = ["--config-dir", "conf", *coded, "labeller=codes"]
    run_here(*arguments, "wandb.mode=offline")
    run = only_run("runs")
    trained = pd.read_csv(run / "training_labels.csv", index_col="nodule_id")["solid"]
    nodules = pd.read_csv(own_cohort / "nodules.csv", index_col="nodule_id").loc[trained.index]
    texts = pd.read_csv(own_cohort / "reports.csv", index_col="report_id")["text"]
    assert trained.tolist() == nodules["report_id"].map(texts).str.startswith("A").tolist()
    assert metrics_of(run)["learned_classes"] == ["solid", "ground_glass"]
    logged = wandb_file(run).read_bytes()
    assert b"hospital_codes.Codes" in logged
    assert PROMPT.encode() not in logged

    sys.modules.pop("hospital_codes")
    again = ["task=label", f"model={run}", "input=reports.csv", "output=out.csv"]
    assert "set trust_code=true" in refusal(capsys, *again)
    assert "hospital_codes" not in sys.modules
    run_here(*again, "trust_code=true")
    assert pd.read_csv("out.csv")["solid"].tolist() == [1, 0, 0]
    assert "has changed" not in capsys.readouterr().out

    run_here(*arguments)
    assert "already finished" in capsys.readouterr().out
    run_here(*arguments, "labeller.prompt=AnotherQuote")
    across = ["compare.across=labeller.prompt", "compare.examples=0", "compare.resamples=100"]
    run_here("task=compare", "output_dir=runs", *across, "wandb.mode=disabled")
    methods = pd.read_csv("runs/report_files/table_main.csv").iloc[:, 0]
    assert methods.str.fullmatch(r"labeller\.prompt=[0-9a-f]{8}").tolist() == [True, True]

    code.write_text(CODE + "# Edited.\n")
    run_here(*arguments)
    assert len(runs_in("runs")) == 3
    run_here(*again, "trust_code=true")
    assert "has changed since the run" in capsys.readouterr().out


def test_it_is_scored_beside_the_rules(coded, own_cohort):
    arguments = ["task=train_text", f"data.root={own_cohort}", "output_dir=runs", *QUIET]
    run_here(*arguments, *MINE, f"labeller.prompt={PROMPT}", "wandb.mode=offline")
    run = only_run("runs")
    assert metrics_of(run)["f1"]["solid"] == 1
    assert PROMPT.encode() not in wandb_file(run).read_bytes()
    assert nodule_pl.label_reports(["A/9"], model=run, trust_code=True)["solid"].item() == 1
    run_here(*arguments, *MINE, "labeller.a=lobulated")
    run_here(*arguments, "text_model=rules")
    run_here("task=compare", "output_dir=runs", *QUIET)
    solid = pd.read_csv("runs/report_files/table_text_f1.csv", index_col="label").loc["solid"]
    assert (solid["rules"], sorted(solid.filter(like="Codes-"))) == ("0.000", ["0.000", "1.000"])


def test_it_reads_a_label_set_of_the_users_own(tmp_path):
    (tmp_path / "liver.yaml").write_text("classes: {cystic: {in_reports: true}}")
    settings = [*MINE, "labeller.a=cystic_present", "labeller.b=cystic_absent"]
    labels = nodule_pl.label_reports(["A/9", "B/9"], *settings, label_set="liver.yaml")
    assert labels[["cystic_present", "cystic_absent"]].to_numpy().tolist() == [[1, 0], [0, 1]]


def test_review_shows_its_lesions(tmp_path, monkeypatch):
    shown = []
    monkeypatch.setattr("nodule_pl.tasks.review.serve_in_background", lambda *_: 0)
    monkeypatch.setattr(
        ReviewState, "rank_forever", lambda review: shown.extend(review.reader.lesions("A/9 B/4"))
    )
    run_here("task=review", f"data.root={tmp_path}", *MINE)
    assert [str(lesion.key) for lesion in shown] == ["#1 9 mm solid", "#2 4 mm ground_glass"]
