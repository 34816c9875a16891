"""From LIDC's ratings to seven of the image classes, and to a generated report."""

from random import Random
from statistics import mean

from nodule_pl.labels.lung import CLASS_EVIDENCE, REPORT_LABELS
from nodule_pl.sources.synthetic.findings import Nodule, draw_place, draw_stated_labels
from nodule_pl.sources.synthetic.report_writer import write_report

NOT_CALCIFIED = 6


def classes_from(readers: list[dict[str, int]]) -> dict[str, int]:
    """The consensus of the readers' ratings. A class that none of them rated is left out."""
    rated = {name for ratings in readers for name in ratings}
    values = {name: [ratings[name] for ratings in readers if name in ratings] for name in rated}
    classes = {}
    for name, rating, least in [
        ("well_defined", "margin", 3.5),
        ("spiculated", "spiculation", 2.5),
        ("lobulated", "lobulation", 2.5),
    ]:
        if rating in values:
            classes[name] = mean(values[rating]) >= least
    if texture := values.get("texture"):
        # In whole numbers, since a mean of exactly 7/3 or 11/3 is part-solid.
        glass, solid = 3 * sum(texture) < 7 * len(texture), 3 * sum(texture) > 11 * len(texture)
        classes |= {"solid": solid, "part_solid": not (glass or solid), "ground_glass": glass}
    if calcium := values.get("calcification"):
        classes["calcification"] = 2 * calcium.count(NOT_CALCIFIED) <= len(calcium)
    return {name: int(value) for name, value in classes.items()}


def generated_report(
    readers: list[dict[str, int]], diameter_mm: float, random: Random
) -> dict[str, object]:
    """Text and labels that state some of one reader's ratings. Its lobe is made up."""
    classes = classes_from([random.choice(readers)])
    nodule = Nodule(
        frozenset(name for name in classes if classes[name]),
        diameter_mm,
        draw_place(random, random.choice("右左")),
    )
    rated = {
        label for name in classes for label in [CLASS_EVIDENCE[name][0], *CLASS_EVIDENCE[name][1]]
    }
    stated = draw_stated_labels(nodule, random) & rated
    text = write_report(nodule, stated, random, held_out=True)
    return {
        "text": text,
        **{label: int(label in stated) for label in REPORT_LABELS},
        "generated": 1,
    }
