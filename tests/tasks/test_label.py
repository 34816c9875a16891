from dataclasses import replace
from unittest.mock import patch

import pandas as pd
import pytest
from openpyxl import load_workbook

from nodule_pl import label_lesions, label_reports
from nodule_pl.cohort.reports import is_labelled, read_reports
from nodule_pl.errors import InputError
from nodule_pl.labels.lung import REPORT_LABELS
from nodule_pl.tables.format import AS_FOUND
from nodule_pl.tables.problems import Problems
from nodule_pl.tables.reading import read_table
from nodule_pl.text.labelling import LungLabeller
from tests.helpers import (
    QUICK_TEXT,
    QUIET,
    drop_columns,
    editing,
    metrics_of,
    only_run,
    refusal,
    run_here,
    runs_in,
)

REPORTS = {
    "007": "右上葉に充実性結節があります。\n<b>空洞</b>の有無は不明です。",
    "sure": "=左下葉にすりガラス結節。",
    "empty": "",
    "normal": "肺野に結節は認めません。冠動脈に石灰化あり。",
    "english": "A solid spiculated nodule with a cavity in the right upper lobe.",
    "long": "右上葉に結節。"
    + "前回と比べて大きさに変化はありません。" * 1000
    + "内部に石灰化を伴います。",
}


@pytest.fixture
def table(tmp_path):
    rows = {"Report ID": REPORTS.keys(), "text": REPORTS.values(), "Study Date": "2026/01/02"}
    pd.DataFrame(rows).to_csv(tmp_path / "所見 (1).csv", index=False, encoding="cp932")
    return tmp_path / "所見 (1).csv"


@pytest.fixture
def label(cache_dir, tmp_path):
    def run(table, *arguments):
        output = tmp_path / "labels.csv"
        run_here(
            "task=label",
            *QUIET,
            *([] if any(each.startswith("model=") for each in arguments) else QUICK_TEXT),
            f"input={table}",
            f"output={output}",
            f"cache_dir={cache_dir}",
            *arguments,
        )
        return pd.read_csv(output, dtype={"report_id": str}, index_col="report_id")

    return run


def stated(row):
    return [name for name in REPORT_LABELS if row[name] == 1]


def test_an_export_gets_labels_with_confidence_and_evidence(table, label, capsys):
    labels = label(table)
    assert {name: stated(row) for name, row in labels.iterrows()} == {
        "007": ["solid"],
        "sure": ["ground_glass"],
        "empty": [],
        "normal": [],
        "english": [],
        "long": ["calcification_present"],
    }
    assert labels.loc["007", "solid_evidence"] == "右上葉に充実性結節があります。"
    assert labels["solid_confidence"].between(0.5, 1).all()
    assert (labels["reviewed"] == 0).all()
    assert (labels["Study Date"] == "2026/01/02").all()
    assert labels.loc["sure", "text"].startswith("'=")
    assert "nodule found 3, no nodule 1, empty 1, other language 1" in capsys.readouterr().out


def test_the_page_shows_the_least_certain_first_and_keeps_text_as_text(table, label, tmp_path):
    label(table, "text_model=rules", "review.reports=2")
    page = (tmp_path / "labels.review.html").read_text(encoding="utf-8")
    assert page.count("<article>") == 2
    assert page.index("<b>row 2</b> · 007") < page.index("<b>row 3</b> · sure")
    assert '<mark title="solid">右上葉に充実性結節があります。</mark>' in page
    assert "空洞&lt;/b&gt;" in page


def test_only_reviewed_rows_count_and_they_stay_as_they_are(table, label, tmp_path):
    label(table, "text_model=rules")
    corrected = (tmp_path / "labels.csv").rename(tmp_path / "reports.csv")
    with editing(corrected) as rows:
        rows.loc[[0, 1], "lobulated"] = "1"
        rows.loc[0, "reviewed"] = "1"
    reports = read_reports(corrected, Problems())
    assert is_labelled(reports).tolist() == [True] + [False] * 5
    assert reports["text"].tolist() == list(REPORTS.values())
    again = label(corrected, "text_model=rules")
    assert [stated(again.loc[name]) for name in ("007", "sure")] == [
        ["lobulated", "solid"],
        ["ground_glass"],
    ]
    assert again["reviewed"].tolist() == [1, 0, 0, 0, 0, 0]
    assert list(again) == list(pd.read_csv(corrected, index_col="report_id"))


def test_a_reviewed_correction_reaches_the_next_training_run(label, tmp_path):
    """The rules do not know this made-up word for a lobulated outline."""
    texts = [
        f"{place}に{size}mmの結節。雲丹型を呈する。"
        for place in ("右上葉", "左下葉")
        for size in range(10, 14)
    ]
    pd.DataFrame({"report_id": range(8), "text": texts}).to_csv(
        tmp_path / "export.csv", index=False
    )
    assert label(tmp_path / "export.csv")["lobulated"].sum() == 0
    (tmp_path / "mine").mkdir()
    with editing((tmp_path / "labels.csv").rename(tmp_path / "mine" / "reports.csv")) as rows:
        rows.loc[:5, ["lobulated", "reviewed"]] = "1"
    labels = label(tmp_path / "export.csv", f"data.root={tmp_path / 'mine'}")
    assert [stated(row) for _, row in labels[6:].iterrows()] == [["lobulated"]] * 2
    assert labels["lobulated_evidence"].iloc[-1] == "雲丹型を呈する。"

    taught = [tmp_path / "export.csv", f"data.root={tmp_path / 'mine'}"]
    with patch("nodule_pl.supervision.text_models.learn_words") as learn_words:
        pd.testing.assert_frame_equal(label(*taught, "seed=1"), labels)
    learn_words.assert_not_called()
    with editing(tmp_path / "mine" / "reports.csv") as rows:
        rows["lobulated"] = "0"
    assert label(*taught)["lobulated"].sum() == 0


def test_an_image_runs_text_model_labels_reports(finished_run, table, label):
    assert stated(label(table, f"model={finished_run}").loc["sure"]) == ["ground_glass"]


@pytest.mark.parametrize(
    ("last_row", "message"),
    [
        ("0,重複", "rows 2, 2502: report_id is a duplicate"),
        ("x," + "影" * 20_001, "row 2502: the text is longer"),
    ],
    ids=["duplicate", "long"],
)
def test_a_fault_late_in_the_table_stops_everything_before_training(
    tmp_path, capsys, last_row, message
):
    rows = ["report_id,text", *(f"{number},結節" for number in range(2500)), last_row]
    (tmp_path / "in.csv").write_text("\n".join(rows), encoding="utf-8")
    arguments = [
        f"input={tmp_path / 'in.csv'}",
        f"output={tmp_path / 'out.csv'}",
        f"output_dir={tmp_path}",
    ]
    assert message in refusal(capsys, "task=label", *arguments)
    assert [file.name for file in tmp_path.iterdir()] == ["in.csv"]


@pytest.fixture(scope="module")
def text_runs(tmp_path_factory):
    output_dir = tmp_path_factory.mktemp("text")
    small = [
        "text.builtin_reports=1000",
        "text.svm.c_values=[0.001,100]",
        "text.svm.gamma_values=[0.01,10]",
    ]
    short = [
        f"text.{name}.{change}"
        for name in ("cnn", "han", "han_sa")
        for change in ("epochs=3", "optimiser.batch_size=24")
    ]
    models = "text_model=rules,svm,cnn,han,han_sa,hybrid"
    run_here(
        "-m",
        "task=train_text",
        models,
        *small,
        *short,
        "wandb.mode=disabled",
        f"output_dir={output_dir}",
    )
    return output_dir


@pytest.mark.slow
def test_every_text_model_learns_and_labels_from_its_folder(text_runs, table, label):
    runs = {metrics_of(run)["experiment"]: run for run in runs_in(text_runs)}
    assert len(runs) == 6
    for name, run in runs.items():
        assert metrics_of(run)["f1"]["ground_glass"] > 0.4, name
        labels = label(table, f"model={run}")
        assert not labels.loc[["empty", "normal", "english"], REPORT_LABELS].any(axis=None)
        assert labels["ground_glass_evidence"].notna().equals(labels["ground_glass"] == 1)
    assert len(list(text_runs.glob("cache/text_models/han_sa-*"))) == 1


@pytest.mark.slow
def test_compare_gives_table_four_for_text_runs(text_runs):
    run_here("task=compare", f"output_dir={text_runs}", "wandb.mode=disabled")
    table = pd.read_csv(text_runs / "report_files" / "table_text_f1.csv", index_col="label")
    svm = metrics_of(next(text_runs.glob("*/*/svm-seed0")))
    assert table.loc["macro", "SVM"] == pytest.approx(svm["macro_f1"], abs=0.0005)
    assert (text_runs / "report.html").read_text(encoding="utf-8").count("<img") == 2


def test_the_svm_can_drive_the_proposed_method(quick, tmp_path):
    grid = ["text.svm.c_values=[100]", "text.svm.gamma_values=[0.01]", "text.builtin_reports=600"]
    run_here(*quick, *grid, "text_model=svm", f"output_dir={tmp_path}")
    assert "solid" in metrics_of(only_run(tmp_path))["learned_classes"]


def test_labelling_again_never_loses_corrections_that_it_was_given(table, label, tmp_path, capsys):
    label(table, "text_model=rules")
    with editing(corrected := (tmp_path / "labels.csv").rename(tmp_path / "mine.csv")) as rows:
        rows.loc[0, ["lobulated", "reviewed"]] = "1"
    label(corrected, "text_model=rules")
    assert "a person's labels for 1 report" in refusal(
        capsys, "task=label", f"input={table}", f"output={tmp_path / 'labels.csv'}"
    )


def test_a_models_labels_never_pass_for_a_persons(table, label, tmp_path):
    label(table, "text_model=rules")
    with editing(output := tmp_path / "labels.csv") as rows:
        rows["reviewed"] = ["1"] + [""] * 5
    assert is_labelled(read_reports(output, Problems())).tolist() == [True] + [False] * 5
    drop_columns(output, ["reviewed"])
    with pytest.raises(InputError, match="a model's labels, but no column reviewed"):
        read_reports(output, Problems())
    rows[["report_id", "text", *REPORT_LABELS]].to_csv(output, index=False)
    assert is_labelled(read_reports(output, Problems())).all()


TWO_LESIONS = "=右S6に21mmの結節 (Se2 Im90)、スピキュラあり。舌区に4mmの石灰化結節。"


def test_every_lesion_gets_a_row(label, tmp_path):
    texts = {"a": TWO_LESIONS, "b": "異常なし。", "c": "両肺に小結節が多発。"}
    pd.Series(texts, name="text").rename_axis("report_id").to_csv(tmp_path / "in.csv")
    label(tmp_path / "in.csv")
    lesions = pd.read_csv(tmp_path / "labels.lesions.csv", dtype=str, keep_default_na=False)
    columns = ["report_id", "lesion", "side", "lobe", "segment", "size_mm", "series_number"]
    assert lesions[[*columns, "image_number", "several", "spiculated"]].to_numpy().tolist() == [
        ["a", "1", "right", "lower", "6", "21", "2", "90", "0", "1"],
        ["a", "2", "left", "upper", "", "4", "", "", "0", "0"],
        ["c", "1", "", "", "", "", "", "", "1", "0"],
    ]
    assert lesions["calcification_present_evidence"].tolist() == ["", "舌区に4mmの石灰化結節。", ""]


def test_change_and_explanation_reach_the_tables_and_the_page(label, tmp_path, monkeypatch):
    read = LungLabeller.read

    def with_change(lesion):
        measured = replace(lesion.measured, previous_size_mm=11.5)
        told = {"change": "larger", "known_nodules": "stable", "explanation": "=solid: <充実>"}
        return replace(lesion, measured=measured, **told)

    monkeypatch.setattr(
        LungLabeller, "read", lambda *given: [[*map(with_change, found)] for found in read(*given)]
    )
    texts = {"a": "右上葉に16mmの充実性結節。", "b": "左下葉に16mmの充実性結節。"}
    pd.Series(texts, name="text").rename_axis("report_id").to_csv(tmp_path / "in.csv")
    label(tmp_path / "in.csv")
    with editing(mine := (tmp_path / "labels.csv").rename(tmp_path / "mine.csv")) as rows:
        rows.loc[1, "reviewed"] = "1"

    assert label(mine)["known_nodules"].tolist() == ["stable", "stable"]
    assert label_reports(mine)["known_nodules"].tolist() == ["stable", "stable"]
    columns = ["change", "previous_size_mm", "explanation"]
    written = pd.read_csv(tmp_path / "labels.lesions.csv", keep_default_na=False)[columns]
    assert written.to_numpy().tolist() == [
        ["larger", 11.5, "'=solid: <充実>"],
        ["larger", 11.5, ""],
    ]
    returned = label_lesions(mine)[columns].to_numpy().tolist()
    assert returned == [["larger", 11.5, "=solid: <充実>"], ["larger", 11.5, ""]]
    page = (tmp_path / "labels.review.html").read_text(encoding="utf-8")
    assert page.count("=solid: &lt;充実&gt;") == 1


def test_a_reviewed_row_keeps_its_known_nodules(label, tmp_path):
    texts = ["既知の肺結節はいずれも著変なし。"] * 3 + ["右上葉に16mmの充実性結節。"]
    pd.Series(texts, name="text").rename_axis("report_id").to_csv(tmp_path / "in.csv")
    label(tmp_path / "in.csv")
    with editing(mine := (tmp_path / "labels.csv").rename(tmp_path / "mine.csv")) as rows:
        rows["known_nodules"] = ["", "", "larger", "stable"]
        rows["reviewed"] = ["0", "1", "1", "1"]
    for again in (label(mine), label_reports(mine), label_reports(pd.read_csv(mine))):
        assert again["known_nodules"].fillna("").tolist() == ["stable", "", "larger", "stable"]
    without = pd.read_csv(mine).drop(columns="known_nodules")
    assert label_reports(without)["known_nodules"].tolist() == ["stable"] * 3 + [""]


def test_a_workbook_holds_what_the_csv_holds_and_its_text_stays_text(table, label, tmp_path):
    label(table)
    run_here("task=label", f"input={table}", f"output={tmp_path / 'book.xlsx'}")
    book, csv = (
        read_table(tmp_path / name, ["text"], AS_FOUND) for name in ("book.xlsx", "labels.csv")
    )
    assert book.equals(csv)
    cell = load_workbook(tmp_path / "book.xlsx").active["B3"]
    assert (cell.value, cell.data_type) == (REPORTS["sure"], "s")


def test_several_columns_are_the_sections_of_one_report(label, tmp_path, capsys):
    row = {
        "report_id": "1",
        "診断": "右上葉の結節は分葉状で、肺癌疑い",
        "検査目的": "左下葉のすりガラス結節の精査",
        "所見": "右上葉に12mmの充実性結節。",
    }
    pd.DataFrame([row]).to_csv(tmp_path / "in.csv", index=False)
    labels = label(tmp_path / "in.csv", "data.columns.text=[検査目的,所見,診断]")
    assert stated(labels.iloc[0]) == ["lobulated", "solid"]
    assert len(pd.read_csv(tmp_path / "labels.lesions.csv")) == 1
    files = [f"input={tmp_path / 'in.csv'}", f"output={tmp_path / 'other.csv'}"]
    assert "no heading 診察" in refusal(
        capsys, "task=label", *files, "data.columns.text=[所見,診察]"
    )


def test_a_network_overrules_the_rules_only_where_it_has_beaten_them(label, tmp_path):
    """This hospital takes "not evident" for no statement, which no word can teach."""
    rows = [
        {"report_id": number, "patient_id": number, "text": text, **dict.fromkeys(REPORT_LABELS, 0)}
        for number, text in enumerate(
            f"右上葉に{size}mmの結節。空洞は明らかでない。" for size in range(5, 65)
        )
    ]
    (tmp_path / "mine").mkdir()
    pd.DataFrame(rows).to_csv(tmp_path / "mine" / "reports.csv", index=False)
    texts = ["右上葉に70mmの結節。空洞は明らかでない。", "左下葉に分葉状の結節。"]
    pd.DataFrame({"report_id": ["a", "b"], "text": texts}).to_csv(tmp_path / "in.csv", index=False)
    longer = ["text.han_sa.epochs=8", "text.han_sa.optimiser.batch_size=16"]
    labels = label(tmp_path / "in.csv", f"data.root={tmp_path / 'mine'}", *longer)
    assert [stated(row) for _, row in labels.iterrows()] == [[], ["lobulated"]]
