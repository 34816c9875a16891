import numpy as np
import pandas as pd
import pytest
import SimpleITK as sitk

from nodule_pl.cohort.loading import load_cohort
from nodule_pl.errors import InputError
from nodule_pl.labels.lung import IMAGE_CLASSES
from tests.helpers import (
    SHARED_DATA,
    ball,
    editing,
    keep_rows,
    metrics_of,
    needs_shared_data,
    only_run,
    predictions,
    refusal,
    run_here,
    write_image,
    write_nodules,
)


def predicting(model, folder):
    files = [f"input={folder / 'nodules.csv'}", f"output={folder / 'scores.csv'}"]
    return ["task=predict", f"model={model}", *files]


def test_a_row_with_no_nodule_gets_no_scores_and_a_reason(finished_run, tmp_path, capsys):
    hu = np.concatenate([ball(diameter=14), *(ball(diameter=0, seed=n) for n in range(3))], axis=2)
    hu[..., 82:123] += 900
    hu[..., 123:] -= 150
    image = sitk.GetImageFromArray(hu)
    image.SetOrigin((-41, -20, -10))
    sitk.WriteImage(image, tmp_path / "a.nii")
    places = [(-21, 14), (21, 14), (62, 14), (103, 14), (-21, 1.4)]
    write_nodules(tmp_path, *({"image": "a.nii", "x_lps": x, "diameter_mm": d} for x, d in places))
    assert "row 3: no nodule" in refusal(capsys, *predicting(finished_run, tmp_path))
    scores = pd.read_csv(tmp_path / "scores.csv")
    assert scores[IMAGE_CLASSES].notna().any(axis=1).tolist() == [True] + [False] * 4
    assert scores["status"].str.removeprefix("no nodule of this size is seen here: ").tolist() == [
        "ok",
        "lung; are RAS and LPS swapped?",
        "tissue",
        "air",
        "tissue; is the diameter in centimetres?",
    ]
    assert pd.read_csv(tmp_path / "scores.calls.csv")[IMAGE_CLASSES][1:].isna().all(axis=None)


def test_a_table_in_which_nothing_can_be_scored_still_gets_its_statuses(
    finished_run, tmp_path, capsys
):
    refusal(capsys, *predicting(finished_run, write_nodules(tmp_path, {"image": "gone.nii"})))
    assert "does not exist" in pd.read_csv(tmp_path / "scores.csv")["status"].item()


def test_sizes_and_slices_far_from_training_are_scored_and_marked(finished_run, tmp_path):
    write_image(tmp_path / "small.nii", ball(diameter=5))
    write_image(tmp_path / "fine.nii", ball(diameter=16))
    thick = sitk.GetImageFromArray(ball(diameter=16)[::5])
    thick.SetSpacing((1, 1, 5))
    sitk.WriteImage(thick, tmp_path / "thick.nii")
    sizes, place = {"small": 5, "fine": 16, "thick": 16}, {"x_lps": 20, "y_lps": 20, "z_lps": 10}
    write_nodules(
        tmp_path, *(place | {"image": f"{name}.nii", "diameter_mm": d} for name, d in sizes.items())
    )
    run_here(*predicting(finished_run, tmp_path))
    scores = pd.read_csv(tmp_path / "scores.csv")
    assert scores["solid"].notna().all()
    small, fine, thick = scores["status"]
    assert small.startswith("far from training: the model learned from diameters of 10")
    assert (fine, thick.partition("from slice ")[2]) == ("ok", "spacings of 1 to 2.5 mm")


def test_training_counts_and_leaves_out_rows_with_no_nodule(quick, own_cohort, tmp_path, capsys):
    empty = ["synthetic-00013", "synthetic-00019"]
    for name in empty:
        file = own_cohort / "images" / f"{name}.nii"
        sitk.WriteImage(sitk.ReadImage(file) * 0 - 900, file)
    run_here(*quick, "experiment=supervised", f"data.root={own_cohort}", f"output_dir={tmp_path}")
    run = only_run(tmp_path)
    used = [*pd.read_csv(run / "training_labels.csv")["nodule_id"], *predictions(run).index]
    assert (len(used), {*used} & {*empty}) == (28, set())
    assert pd.read_csv(run / "left_out.csv")["nodule_id"].tolist() == empty
    assert metrics_of(run)["left_out_nodules"] == 2
    assert "(1 train, 1 test)" in capsys.readouterr().out


def in_centimetres(root):
    with editing(root / "nodules.csv") as nodules:
        nodules["diameter_mm"] = (nodules["diameter_mm"].astype(float) / 10).round(2).astype(str)
    return root


def test_a_table_in_centimetres_is_refused(finished_run, own_cohort, tmp_path, capsys):
    keep_rows(in_centimetres(own_cohort) / "nodules.csv", "split == 'test'")
    with pytest.raises(InputError, match="seem to be centimetres"):
        load_cohort(own_cohort, tmp_path)
    assert "seem to be centimetres" in refusal(capsys, *predicting(finished_run, own_cohort))
    assert pd.read_csv(own_cohort / "scores.csv")[IMAGE_CLASSES].isna().all(axis=None)


@pytest.mark.parametrize(
    ("text", "message"),
    [("右上葉に3.6 cmの腫瘤。", "reports give ten times"), ("腫瘤。", "6 of the 6 rows show no")],
)
def test_masses_in_centimetres_are_refused_by_their_reports_or_images(tmp_path, text, message):
    write_image(tmp_path / "a.nii", ball((61, 61, 61), diameter=36))
    row = {"image": "a.nii", "x_lps": 30, "y_lps": 30, "z_lps": 30, "diameter_mm": 3.6}
    write_nodules(tmp_path, *[row | {"patient_id": "p", "report_id": "r"}] * 6)
    (tmp_path / "reports.csv").write_text(f"report_id,text\nr,{text}\n", encoding="utf-8")
    with pytest.raises(InputError, match=message):
        load_cohort(tmp_path, tmp_path)


@needs_shared_data
@pytest.mark.parametrize("name", ["lidc", "cubes"])
@pytest.mark.slow
def test_at_most_one_real_nodule_in_a_hundred_is_left_out(tmp_path, name):
    cohort = load_cohort(SHARED_DATA / name, tmp_path)
    assert len(cohort.left_out) <= 0.01 * len(cohort.rows)


@needs_shared_data
def test_random_places_in_a_chest_that_the_network_never_saw_get_no_scores(
    finished_run, tmp_path, capsys
):
    from experiments.presence_examples import TISSUES, Chest, nodules_of

    lesions = nodules_of(SHARED_DATA / "scans").query("patient_id == 'LUNG1-003'")
    chest, random, rows = Chest(lesions), np.random.default_rng(5), []
    for tissue in TISSUES * 50:
        x, y, z = chest.draw(tissue, size := random.uniform(5, 25), random)
        rows.append({"x_lps": x, "y_lps": y, "z_lps": z, "diameter_mm": size})
    write_nodules(tmp_path, *(row | {"image": lesions["image"].item()} for row in rows))
    refusal(capsys, *predicting(finished_run, tmp_path), "review.nodules=0")
    assert pd.read_csv(tmp_path / "scores.csv")["solid"].isna().mean() >= 0.95


def test_a_nodule_that_is_half_outside_its_scan_is_marked(finished_run, tmp_path):
    write_image(tmp_path / "a.nii", ball(diameter=16)[:11])
    row = {"image": "a.nii", "x_lps": 20, "y_lps": 20, "z_lps": 10, "diameter_mm": 16}
    run_here(*predicting(finished_run, write_nodules(tmp_path, row)))
    assert pd.read_csv(tmp_path / "scores.csv")["status"].item().startswith("cut off")
