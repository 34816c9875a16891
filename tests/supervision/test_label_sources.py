import pandas as pd

from nodule_pl.cohort.loading import load_cohort
from nodule_pl.cohort.splits import fraction_of_patients
from nodule_pl.labels.lung import LUNG_NODULE
from nodule_pl.training.targets import Targets


def test_the_later_source_wins_only_where_it_knows():
    reports = pd.DataFrame({"a": [0, 0], "b": [1, None]}, ["n1", "n2"], dtype=float)
    radiologist = pd.DataFrame({"a": [1, 1], "b": [None, 0]}, ["n1", "n3"], dtype=float)
    both = Targets(reports, reports.notna() * 0.5).overruled_by(Targets.certain(radiologist))
    assert both.values.fillna(-1).to_numpy().tolist() == [[1, 1], [0, -1], [1, 0]]
    assert both.weights.to_numpy().tolist() == [[1, 0.5], [0.5, 0], [1, 1]]


def test_fractions_are_nested_and_take_from_both_kinds_of_patient(cohort_root, cache_dir):
    train = load_cohort(cohort_root, cache_dir).split("train")
    fifth, half = (fraction_of_patients(train, share, LUNG_NODULE, seed=0) for share in (0.2, 0.5))
    assert (fifth["report_id"] == "").value_counts().to_dict() == {False: 13, True: 3}
    assert fifth.index.isin(half.index).all()
    assert not fifth.index.equals(fraction_of_patients(train, 0.2, LUNG_NODULE, seed=1).index)
