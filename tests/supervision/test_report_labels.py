import pytest

from nodule_pl.cohort.loading import load_cohort
from nodule_pl.labels.lung import REPORT_LABELS
from nodule_pl.supervision.report_labels import ReportReader
from nodule_pl.workflows.jobs import job_for
from tests.helpers import (
    ball,
    config_for,
    editing,
    keep_rows,
    write_ball_series,
    write_image,
    write_nodules,
)

TEXTS = [
    *["結節にスピキュラあり。"] * 5,
    "分葉状の結節。",
    "結節あり。スピキュラの有無は不明。",
    "結節あり。辺縁の毛羽立ちは否定できません。",
    "",
    "異常なし。",
    "結節あり。",
    "結節あり。スピキュラは認めない。",
]


def reader_for(root, *overrides):
    config = config_for(*overrides, "text_model=rules")
    cohort = load_cohort(root, root.parent)
    return ReportReader(job_for(config, cohort))


@pytest.fixture
def targets(own_cohort):
    keep_rows(own_cohort / "nodules.csv", f"index < {len(TEXTS)}")
    with editing(own_cohort / "reports.csv") as reports:
        reports.loc[: len(TEXTS) - 1, "text"] = TEXTS

    def with_settings(*overrides):
        reader = reader_for(own_cohort, *overrides)
        return reader.by_model(reader.job.cohort.nodules).targets(reader.job.settings.labels)

    return with_settings


def test_silence_is_a_weak_negative_but_a_hedge_or_a_report_with_no_nodule_is_not(targets):
    found = targets("labels.silence_weight=0.25", "labels.weigh_by_confidence=false")
    assert found.values["spiculated"].fillna(-1).tolist() == [1] * 5 + [0, -1, -1, -1, -1, 0, 0]
    assert found.weights["spiculated"].tolist() == [1] * 5 + [0.25, 0, 0, 0, 0, 0.25, 0.25]


def test_silence_means_nothing_for_a_finding_that_is_rarely_stated(targets):
    assert targets().values["lobulated"].dropna().tolist() == [1]


def test_silence_means_nothing_under_the_papers_recipe(targets):
    assert not (targets("recipe=paper").values == 0).any(axis=None)


@pytest.mark.parametrize("method", ["by_model", "by_hand"])
def test_nodules_of_one_report_each_get_their_own_findings_or_none(own_cohort, method):
    keep_rows(own_cohort / "nodules.csv", "index < 3")
    with editing(own_cohort / "nodules.csv") as nodules:
        nodules[["patient_id", "report_id"]] = nodules.loc[
            0, ["patient_id", "report_id"]
        ].to_numpy()
        nodules["location"], nodules["diameter_mm"] = (
            ["左下葉", "右上葉", "右下葉"],
            ["9", "21", "9"],
        )
        nodules[["x_lps", "y_lps", "z_lps"]], nodules["image"] = "20", ["9.nii", "21.nii", "9.nii"]
    for size in (9, 21):
        write_image(own_cohort / f"{size}.nii", ball((41, 41, 41), diameter=size))
    with editing(own_cohort / "reports.csv") as reports:
        reports.loc[0, "text"] = "右上葉に2cmの結節があり、空洞を伴う。左S8には9mmの石灰化結節。"
        reports.loc[0, REPORT_LABELS] = [
            str(int(each == "cavity_present")) for each in REPORT_LABELS
        ]
    reader = reader_for(own_cohort)
    reading = getattr(reader, method)(reader.job.cohort.nodules)
    stated = [list(row.index[row == 1]) for _, row in reading.labels.iterrows()]
    assert stated == [["calcification_present"], ["cavity_present"], []]
    assert reading.notes()[0].startswith("The text model left 1 nodule unlabelled: the report")


@pytest.mark.parametrize(("side", "match"), [("左", "main lesion"), ("右", "unclear")])
def test_a_report_about_the_other_lung_gives_no_labels(tmp_path, side, match):
    write_ball_series(tmp_path / "ct", x=70)
    write_nodules(tmp_path, {"image": "ct", "x_lps": 70, "report_id": "r"})
    text = f"report_id,text\nr,{side}上葉に10mmの充実性結節。\n"
    (tmp_path / "reports.csv").write_text(text, encoding="utf-8")
    reader = reader_for(tmp_path)
    assert reader.by_model(reader.job.cohort.nodules).reports["match"].item() == match


def test_a_column_that_only_one_of_two_joined_cohorts_has_changes_no_match(tmp_path):
    def cohort(name, seed, **cells):
        row = {"image": "a.nii", "x_lps": 20, "y_lps": 20, "z_lps": 10, "patient_id": name}
        root = write_nodules(tmp_path / name, row | {"report_id": "r", "split": "train", **cells})
        write_image(root / "a.nii", ball(seed=seed))
        text = "右上葉に25mmの充実性結節を認めます。左下葉に10mmのすりガラス結節を認めます。"
        (root / "reports.csv").write_text(f"report_id,text\nr,{text}\n", encoding="utf-8")
        return load_cohort(root, tmp_path / "cache")

    def matches(cohort):
        reader = ReportReader(job_for(config_for("text_model=rules"), cohort))
        return reader.by_model(cohort.nodules).reports["match"].tolist()

    own = cohort("own", 0, lesion=1, lesion_key="", seen_by_a_person=1)
    extra = cohort("extra", 1, lesion=1)
    assert matches(own) + matches(extra) == ["main lesion", "unclear"]
    assert matches(own.with_extra(extra)) == ["main lesion", "unclear"]
