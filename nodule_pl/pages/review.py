"""The page on which a person checks the least certain labels."""

from pathlib import Path

from nodule_pl.pages.html import write_page
from nodule_pl.supervision.label_export import Doubtful, Summary
from nodule_pl.text.evidence import pieces

# A label that is not stated is shown too, if the model is less sure of that than this.
DOUBTFUL_BELOW = 0.85


def write_review(path: Path, summary: Summary, table_name: str) -> None:
    cards = [
        {
            "doubt": doubt,
            "pieces": pieces(doubt.text, [doubt.result]),
            "labels": _labels(doubt, summary.labels),
        }
        for doubt in summary.doubts
    ]
    write_page(path, "review.html.jinja", summary=summary, cards=cards, table_name=table_name)


def _labels(doubt: Doubtful, names: list[str]) -> list[tuple[str, int, float]]:
    rows = zip(names, doubt.result.labels, doubt.result.confidences, strict=True)
    shown = [row for row in rows if row[1] or row[2] < DOUBTFUL_BELOW]
    return sorted(shown, key=lambda row: row[2])
