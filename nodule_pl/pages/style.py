"""One look for every figure, and a font that has Japanese."""

from collections.abc import Collection
from contextlib import AbstractContextManager
from itertools import cycle
from math import ceil
from pathlib import Path
from typing import Any

import matplotlib
from matplotlib import font_manager
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from nodule_pl.pages.html import data_url, japanese_font
from nodule_pl.runs.results import TEXT_TITLES
from nodule_pl.runs.settings import BUILT_IN
from nodule_pl.storage import atomic

# Keyword arguments of matplotlib's drawing methods.
Style = dict[str, Any]

# The width of a two-column journal page, in inches.
PAGE_WIDTH = 7.2
LEGEND_CHARACTERS = 125
# Okabe and Ito's palette, which stays distinct for colour-blind readers.
PALETTE = ["#0072B2", "#E69F00", "#CC79A7", "#56B4E9", "#009E73", "#D55E00"]
FURTHER_COLOURS = ["#000000", "#8C564B", "#999999", "#BCBD22"]
KNOWN_COLOURS = dict(zip(BUILT_IN, PALETTE, strict=True)) | dict(
    zip(TEXT_TITLES, ["#999999", *PALETTE[1:5], PALETTE[0]], strict=True)
)
MARKERS = "osD^vPX*<>"
PAPER_STYLE: dict[Any, Any] = {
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


def styles_of(methods: Collection[str]) -> dict[str, Style]:
    """Each method's `color` and `label`. Ours keep their colours, and others take what is left."""
    taken = {KNOWN_COLOURS.get(method) for method in methods}
    free = cycle(colour for colour in [*PALETTE, *FURTHER_COLOURS] if colour not in taken)
    colours = {method: KNOWN_COLOURS.get(method) or next(free) for method in methods}
    return {method: {"color": colour, "label": method} for method, colour in colours.items()}


def markers_of(methods: Collection[str]) -> dict[str, str]:
    return dict(zip(methods, cycle(MARKERS)))


def paper_style() -> AbstractContextManager[None]:
    font_manager.fontManager.addfont(japanese_font())
    return matplotlib.rc_context(PAPER_STYLE)


def panels(count: int, *, columns: int, height: float) -> tuple[Figure, list[Axes]]:
    rows = ceil(count / columns)
    figure = Figure(figsize=(PAGE_WIDTH, rows * height + 0.3), layout="constrained")
    return figure, [figure.add_subplot(rows, columns, place + 1) for place in range(count)]


def add_legend(figure: Figure, titles: dict[str, str]) -> None:
    """One entry for each method that any panel shows."""
    drawn = {
        label: handle
        for axes in figure.axes
        for handle, label in zip(*axes.get_legend_handles_labels(), strict=True)
    }
    shown = {method: title for method, title in titles.items() if method in drawn}
    columns = min(6, max(1, LEGEND_CHARACTERS // (max(map(len, shown.values()), default=0) + 3)))
    handles = [drawn[method] for method in shown]
    figure.legend(handles, shown.values(), loc="outside upper center", ncols=columns)


def save_figure(figure: Figure, stem: Path) -> str:
    """Write a PDF and a PNG, and return the PNG as a data URL."""
    for kind in ("png", "pdf"):
        with atomic(stem.with_suffix(f".{kind}")) as draft:
            figure.savefig(draft, format=kind, dpi=300)
        figure.set_layout_engine("none")  # Laying out is slower than drawing, and once will do.
    return data_url("image/png", stem.with_suffix(".png").read_bytes())
