"""Setting runs with different settings side by side, as if each were a method."""

from dataclasses import replace

import pandas as pd

from nodule_pl.errors import InputError
from nodule_pl.runs.results import Run, Study
from nodule_pl.runs.settings import BUILT_IN

# Where a run's `config.yaml` holds what can change its result.
SETTINGS = (
    "image.",
    "labels.",
    "text",
    "attribute",
    "trainer.",
    "baselines.",
    "callbacks",
    "model",
    "label_set",
    "labeller",
    "start",
)
# Choosing a network also chooses its patch.
BRINGS_WITH_IT = {
    "network": ("image.network", "image.patch"),
    "labeller": ("labeller", "text_model"),
    "recipe": SETTINGS,
}


def side_by_side(chosen: Study, studies: list[Study], across: list[str]) -> tuple[Study, list[str]]:
    """`chosen`, with the arms that other studies of its data add, and a caution for each of those.

    An arm is an experiment of the user's own or, with `across`, a value of those settings.
    """
    first, cautions = chosen.runs[0], []

    def distance(study: Study) -> int:
        return -1 if study is chosen else len(_differences(study.runs[0], first, across))

    alike = [study for study in studies if study.data == chosen.data and study.kind == "image"]
    alike.sort(key=distance)
    # Each experiment of the user's own is a study by itself. It joins the nearest built-in ones.
    base = next((study for study in alike if {*study.by_method} & {*BUILT_IN}), chosen)
    alike, first = [base, *(study for study in alike if study is not base)], base.runs[0]
    several = len({run.method for study in alike for run in study.runs}) > 1
    for name in across:
        if all(study.runs[0].setting(name) is None for study in alike):
            raise InputError(f"compare.across names {name}, which none of the runs has set.")
    arms: dict[str, list[Run]] = {}
    for study in alike:
        own: dict[str, list[Run]] = {}
        for run in study.runs:
            if across or study is base or run.method not in BUILT_IN:
                labelled = _as_arm(run, across, with_method=several)
                own.setdefault(labelled.method, []).append(labelled)
        for arm in [arm for arm in own if arm not in arms]:
            arms[arm] = own[arm]
            if others := _differences(study.runs[0], first, across):
                cautions.append(f"{arm} also differs from the first runs in {', '.join(others)}.")
    return Study([run for runs in arms.values() for run in runs]), cautions


def _as_arm(run: Run, across: list[str], *, with_method: bool) -> Run:
    if not across:
        return run
    values = [f"{name}={run.choice(name)}" for name in across]
    return replace(run, arm=" ".join([run.method, *values] if with_method else values))


def _differences(run: Run, other: Run, across: list[str]) -> list[str]:
    ours, theirs = (pd.json_normalize(each.config).to_dict("records")[0] for each in (run, other))
    expected = [
        place for name in across for place in BRINGS_WITH_IT.get(name, (name, f"image.{name}"))
    ]
    differing = [
        name
        for name in sorted({*ours, *theirs})
        if name.startswith(SETTINGS) and not name.startswith(tuple(expected))
        if ours.get(name) != theirs.get(name)
    ]
    return list(dict.fromkeys(".".join(name.split(".")[:2]) for name in differing))
