"""One look for every figure, and a font that has Japanese."""

from collections.abc import Iterator
from contextlib import contextmanager
from math import ceil
from pathlib import Path

import matplotlib
from matplotlib import font_manager
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from nodule_pl.pages.html import data_url, japanese_font
from nodule_pl.runs.results import METHOD_TITLES, TEXT_TITLES, TITLES
from nodule_pl.storage import atomic

# The width of a two-column journal page, in inches.
PAGE_WIDTH = 7.2
# Okabe and Ito's palette, which stays distinct for colour-blind readers.
PALETTE = ["#0072B2", "#E69F00", "#CC79A7", "#56B4E9", "#009E73", "#D55E00"]
COLOURS = dict(zip(METHOD_TITLES, PALETTE, strict=True)) | dict(
    zip(TEXT_TITLES, ["#999999", *PALETTE[1:5], PALETTE[0]], strict=True)
)
MARKERS = dict(zip(METHOD_TITLES, "osD^vP", strict=True))


@contextmanager
def paper_style() -> Iterator[None]:
    font_manager.fontManager.addfont(japanese_font())
    with matplotlib.rc_context(
        {
            "font.family": ["DejaVu Sans", "IPAexGothic"],
            "font.size": 7.5,
            "axes.titlesize": 8,
            "axes.spines.top": False,
            "axes.spines.right": False,
            "axes.axisbelow": True,
            "grid.color": "#e6e6e6",
            "lines.linewidth": 1.2,
            "lines.markersize": 3.5,
            "legend.frameon": False,
            "text.parse_math": False,  # A user's group may have dollar signs in its name.
            "pdf.fonttype": 42,  # Journals refuse Type 3 fonts.
        }
    ):
        yield


def panels(count: int, *, columns: int, height: float) -> tuple[Figure, list[Axes]]:
    rows = ceil(count / columns)
    figure = Figure(figsize=(PAGE_WIDTH, rows * height + 0.3), layout="constrained")
    return figure, [figure.add_subplot(rows, columns, place + 1) for place in range(count)]


def add_legend(figure: Figure) -> None:
    """One entry for each method that any panel shows."""
    drawn = {
        label: handle
        for axes in figure.axes
        for handle, label in zip(*axes.get_legend_handles_labels(), strict=True)
    }
    methods = [method for method in TITLES if method in drawn]
    titles = [TITLES[method] for method in methods]
    figure.legend(
        [drawn[method] for method in methods], titles, loc="outside upper center", ncols=6
    )


def save_figure(figure: Figure, stem: Path) -> str:
    """Write a PDF and a PNG, and return the PNG as a data URL."""
    for kind in ("pdf", "png"):
        with atomic(stem.with_suffix(f".{kind}")) as draft:
            figure.savefig(draft, format=kind, dpi=300)
    return data_url("image/png", stem.with_suffix(".png").read_bytes())
