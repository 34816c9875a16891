"""Fit the weight of each sign of doubt to the rules' errors on reports that they were not tuned on.

python -m experiments.doubts

`label_confidence` should be the probability that all 16 labels of a lesion are right. The held-out
reports have too few errors to fit it alone, so `first_readings.csv` adds the signs and outcomes of
other reports, as they were read before the rules were tuned on them. The figures that are printed
come from ten-fold cross-validation over the held-out reports.
"""

from pathlib import Path

import numpy as np
import pandas as pd
import yaml
from numpy.typing import NDArray
from scipy.optimize import minimize
from sklearn.metrics import roc_auc_score
from sklearn.model_selection import KFold

from experiments.lesion_words import with_main_labels
from nodule_pl.console import console, print_table
from nodule_pl.labels.lung import REPORT_LABELS
from nodule_pl.text.labeller import STATED_FROM
from nodule_pl.text.labelling import label_reports
from nodule_pl.text.languages import GRAMMARS, grammar_of
from nodule_pl.text.model import TextModel
from nodule_pl.text.reading.signs import WEIGHTS_FILE, Sign

Array = NDArray[np.float64]
FOLDER = Path(__file__).parent / "reports"
SIGNS = [sign.name.lower() for sign in Sign]
# Most signs are rare, so each weight is drawn towards a common one.
PRIOR, PRIOR_STRENGTH, BOUNDS = 0.2, 8, (0.01, 0.9)
BANDS = [0.5, 0.75, 0.9, 0.97, 1.01]


def readings(folder: Path) -> pd.DataFrame:
    """For each held-out report, the signs that it raised, and whether its labels were all right."""
    rows = []
    for language in GRAMMARS:
        table = with_main_labels(pd.read_csv(folder / f"held_out_{language}.csv"))
        lesions = label_reports(table["text"], TextModel("rules", grammar_of(language)))
        for lesion, truth in zip(lesions, table[REPORT_LABELS].to_numpy().tolist(), strict=True):
            signs = " ".join(Sign(doubt.sign).name.lower() for doubt in lesion.doubts)
            rows.append([language, lesion.labels == truth, min(lesion.confidences), signs])
    return pd.DataFrame(rows, columns=["language", "right", "sure", "signs"])


def counted(reports: pd.DataFrame) -> pd.DataFrame:
    raised = reports["signs"].fillna("").str.split()
    return reports.assign(**{sign: [signs.count(sign) for signs in raised] for sign in SIGNS})


def confidence(weights: Array, reports: pd.DataFrame) -> Array:
    kept = np.exp(reports[SIGNS].to_numpy() @ np.log1p(-weights))
    return np.asarray(STATED_FROM + (reports["sure"].to_numpy() - STATED_FROM) * kept)


def fit(reports: pd.DataFrame) -> Array:
    def loss(weights: Array) -> float:
        # Some errors show no sign, and must not be blamed on the signs that are most common.
        right = confidence(weights, reports).clip(max=0.97)
        surprise = -np.log(np.where(reports["right"], right, 1 - right))
        return float(surprise.sum() + PRIOR_STRENGTH * np.square(weights - PRIOR).sum())

    return np.asarray(minimize(loss, np.full(len(SIGNS), PRIOR), bounds=[BOUNDS] * len(SIGNS)).x)


def summary(reports: pd.DataFrame) -> dict[str, str]:
    wrong = ~reports.sort_values("confidence", kind="stable")["right"]
    found = wrong.iloc[: len(wrong) // 5].sum()
    bands = reports.groupby(pd.cut(reports["confidence"], BANDS, right=False), observed=True)
    return {
        "errors in the least certain fifth": f"{found} of {wrong.sum()}",
        "AUC": f"{roc_auc_score(reports['right'], reports['confidence']):.2f}",
    } | {
        f"right, from {band.left:g}": f"{it['right'].mean():.0%} of {len(it)}" for band, it in bands
    }


def main() -> None:
    reports = counted(readings(FOLDER)).assign(confidence=0.0)
    earlier = counted(pd.read_csv(FOLDER / "first_readings.csv"))
    for training, test in KFold(10, shuffle=True, random_state=0).split(reports):
        weights = fit(pd.concat([earlier, reports.loc[training]]))
        reports.loc[test, "confidence"] = confidence(weights, reports.loc[test])
    parts = dict(iter(reports.groupby("language"))) | {"both": reports}
    table = pd.DataFrame({name: summary(part) for name, part in parts.items()})
    print_table("Cross-validated confidence", table.reset_index(names=""))
    fitted = fit(pd.concat([earlier, reports])).round(2).tolist()
    Path(str(WEIGHTS_FILE)).write_text(
        yaml.safe_dump(dict(zip(SIGNS, fitted, strict=True))), "utf-8"
    )


if __name__ == "__main__":
    console.quiet = False
    main()
