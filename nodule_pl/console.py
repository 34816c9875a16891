"""Messages and progress bars. They are silent until the command line, or a caller, asks."""

from collections.abc import Iterable, Iterator
from contextlib import AbstractContextManager, contextmanager, nullcontext
from typing import TypeVar

import pandas as pd
from rich import box
from rich.console import Console, JustifyMethod
from rich.progress import (
    BarColumn,
    MofNCompleteColumn,
    Progress,
    TextColumn,
    TimeElapsedColumn,
    TimeRemainingColumn,
)
from rich.table import Table

Item = TypeVar("Item")

# Markup is off because paths and ids may hold brackets.
console = Console(markup=False, highlight=False, emoji=False, quiet=True)
if not console.is_terminal:
    console.width = 130  # A log has room for whole tables.


def say(message: str) -> None:
    console.print(message, soft_wrap=True)


@contextmanager
def showing(shown: bool = True) -> Iterator[None]:
    before, console.quiet = console.quiet, not shown
    try:
        yield
    finally:
        console.quiet = before


def status(message: str) -> AbstractContextManager[object]:
    return nullcontext() if console.quiet else console.status(message)


def counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'' if count == 1 else 's'}"


def print_table(title: str, cells: pd.DataFrame) -> None:
    """The first column names the rows, and the others hold figures."""
    table = Table(title=title, title_justify="left", box=box.SIMPLE_HEAD, min_width=len(title))
    for place, heading in enumerate(cells):
        justify: JustifyMethod = "right" if place else "left"
        table.add_column(heading, justify=justify, overflow="fold", no_wrap=not place)
    for row in cells.fillna("").itertuples(index=False):
        table.add_row(*row)
    console.print()
    console.print(table)


def progress_bar() -> Progress:
    return Progress(
        TextColumn("{task.description:<26}", markup=False),
        BarColumn(bar_width=16),
        MofNCompleteColumn(),
        TimeElapsedColumn(),
        TimeRemainingColumn(compact=True),
        console=console,
        disable=console.quiet,
        refresh_per_second=2,
    )


def track(items: Iterable[Item], description: str, total: int) -> Iterator[Item]:
    """Yield `items` under a progress bar. No work, no bar."""
    if total:
        with progress_bar() as bar:
            yield from bar.track(items, total=total, description=description)
