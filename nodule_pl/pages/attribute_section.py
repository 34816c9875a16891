"""Table III of Peng et al., from attribute runs."""

from itertools import combinations

import pandas as pd

from nodule_pl.analysis.findings import format_p
from nodule_pl.analysis.statistics import holm, student_p
from nodule_pl.pages.tables import mean_and_sd
from nodule_pl.runs.results import TITLES, Study


def attribute_tables(study: Study) -> dict[str, pd.DataFrame]:
    scores = {
        name: pd.json_normalize([run.metrics["scores"] for run in runs], sep=" ")
        for name, runs in study.by_method.items()
    }
    counts = study.runs[0].metrics["mentions"]
    columns = {"mentions": {f"{relation} P": str(count) for relation, count in counts.items()}}
    for name, seeds in scores.items():
        spread = seeds.round(9).std().where(seeds.nunique() > 1)
        cells = {row: mean_and_sd(mean, spread[row]) for row, mean in seeds.mean().items()}
        by_rule = study.by_method[name][0].metrics["decided_by_rule"]
        cells |= {"decided by a rule": str(by_rule), "seeds": str(len(seeds))}
        columns[TITLES[name]] = cells
    table = pd.DataFrame(columns).loc[[*cells]].fillna("")
    return {"attributes": table.reset_index(names="score"), "attribute_tests": _tests(scores)}


def _tests(scores: dict[str, pd.DataFrame]) -> pd.DataFrame:
    macro = {name: seeds["macro F"] for name, seeds in scores.items()}
    pairs = [(a, b, student_p(macro[a], macro[b])) for a, b in combinations(macro, 2)]
    pairs = [pair for pair in pairs if pd.notna(pair[2])]
    adjusted = holm([p for *_, p in pairs])
    rows = [
        (a, b, f"{macro[a].mean() - macro[b].mean():+.3f}", format_p(p), format_p(p_holm))
        for (a, b, p), p_holm in zip(pairs, adjusted, strict=True)
    ]
    return pd.DataFrame(rows, columns=["A", "B", "macro F, A - B", "Student p", "Holm p"])
