"""One look for every figure, and a font that has Japanese."""

import base64
import io
from collections.abc import Iterator
from contextlib import contextmanager
from importlib.metadata import distribution
from math import ceil
from pathlib import Path

import matplotlib
from fontTools import subset
from matplotlib import font_manager
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from nodule_pl.storage import atomic
from nodule_pl.study.results import METHOD_TITLES

# The width of a two-column journal page, in inches.
PAGE_WIDTH = 7.2
# Okabe and Ito's palette, which stays distinct for colour-blind readers.
COLOURS = dict(
    zip(METHOD_TITLES, ["#0072B2", "#E69F00", "#CC79A7", "#56B4E9", "#009E73"], strict=True)
)
MARKERS = dict(zip(METHOD_TITLES, "osD^v", strict=True))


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


def japanese_font() -> Path:
    """Found without importing the package, which would change the user's matplotlib settings."""
    files = distribution("matplotlib-fontja")
    return Path(str(files.locate_file("matplotlib_fontja/fonts/ipaexg.ttf")))


def font_for(text: str) -> str:
    """A data URL of just the glyphs that `text` needs, for machines with no Japanese font."""
    options = subset.Options(flavor="woff")
    font, subsetter = subset.load_font(japanese_font(), options), subset.Subsetter(options)
    subsetter.populate(text=text)
    subsetter.subset(font)
    subset.save_font(font, woff := io.BytesIO(), options)
    return data_url("font/woff", woff.getvalue())


def data_url(media_type: str, data: bytes) -> str:
    return f"data:{media_type};base64,{base64.b64encode(data).decode()}"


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
    methods = [method for method in METHOD_TITLES if method in drawn]
    titles = [METHOD_TITLES[method] for method in methods]
    figure.legend(
        [drawn[method] for method in methods], titles, loc="outside upper center", ncols=5
    )


def save_figure(figure: Figure, stem: Path) -> str:
    """Write a PDF and a PNG, and return the PNG as a data URL."""
    for kind in ("pdf", "png"):
        with atomic(stem.with_suffix(f".{kind}")) as draft:
            figure.savefig(draft, format=kind, dpi=300)
    return data_url("image/png", stem.with_suffix(".png").read_bytes())
