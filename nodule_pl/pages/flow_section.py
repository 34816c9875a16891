"""The flow from reports to test nodules, as a diagram and as a table."""

from textwrap import wrap

import pandas as pd
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.patches import Rectangle

from nodule_pl.analysis.flow import Step
from nodule_pl.pages.style import PAGE_WIDTH

# In inches. A box's place is its left edge and its width.
MAIN, ASIDE = (0.25, 2.6), (3.2, 3.75)
LINE, PADDING, GAP = 0.15, 0.08, 0.14
CHARACTERS_PER_INCH = 15
INK = "#333"


def flow_table(steps: list[Step]) -> pd.DataFrame:
    rows = []
    for step in steps:
        rows.append((step.title, f"{step.count:,}", step.detail))
        rows += [(step.aside, f"{count:,}", reason) for reason, count in step.reasons.items()]
    return pd.DataFrame(rows, columns=["step", "number", "detail"])


def flow_diagram(steps: list[Step]) -> Figure:
    """Steps run down the left. What leaves or joins between two of them stands on the right."""
    figure = Figure()
    axes = figure.add_axes((0, 0, 1, 1))
    top, spine = GAP, MAIN[0] + MAIN[1] / 2
    for step in steps:
        lines = [("", line) for line in _wrapped(step.detail, MAIN)]
        top = bottom = _box(axes, MAIN, top, f"{step.title}: {step.count:,}", lines, "#e8f1f8")
        if step.reasons:
            lines = [
                ("" if place else f"{count:,}", line)
                for reason, count in step.reasons.items()
                for place, line in enumerate(_wrapped(reason, ASIDE))
            ]
            heading = f"{step.aside}: {sum(step.reasons.values()):,}"
            top = _box(axes, ASIDE, bottom + GAP / 2, heading, lines, "#f6f6f6")
            ends = [(x, (bottom + GAP / 2 + top) / 2) for x in (spine, ASIDE[0])]
            _arrow(axes, *(ends[::-1] if step.joins else ends))
        if step is not steps[-1]:
            top = max(top + GAP / 2, bottom + 2 * GAP)
            _arrow(axes, (spine, bottom), (spine, top))
    figure.set_size_inches(PAGE_WIDTH, top + GAP)
    axes.set(xlim=(0, PAGE_WIDTH), ylim=(top + GAP, 0))
    axes.set_axis_off()
    return figure


def _wrapped(text: str, place: tuple[float, float]) -> list[str]:
    return wrap(text, int(CHARACTERS_PER_INCH * place[1]))


def _box(
    axes: Axes,
    place: tuple[float, float],
    top: float,
    heading: str,
    lines: list[tuple[str, str]],
    colour: str,
) -> float:
    """Each line has a count, which may be empty, and words. Returns the box's lower edge."""
    (left, width), height = place, (len(lines) + 1) * LINE + 2 * PADDING
    axes.add_patch(Rectangle((left, top), width, height, fc=colour, ec=INK, linewidth=0.7))
    x, y = left + PADDING, top + PADDING + LINE / 2
    axes.text(x, y, heading, va="center", weight="bold", family="DejaVu Sans")  # IPAex has no bold.
    indent = 0.075 * max((len(count) for count, _ in lines), default=0)
    for number, (count, words) in enumerate(lines, 1):
        axes.text(x + indent, y + number * LINE, count, va="center", ha="right")
        axes.text(x + indent + (PADDING if indent else 0), y + number * LINE, words, va="center")
    return top + height


def _arrow(axes: Axes, start: tuple[float, float], end: tuple[float, float]) -> None:
    style = {"arrowstyle": "-|>", "color": INK, "linewidth": 0.7, "shrinkA": 0, "shrinkB": 0}
    axes.annotate("", end, start, arrowprops=style)
