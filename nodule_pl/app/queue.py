"""What the three queues have in common."""

import unicodedata
from typing import Annotated, Any, Protocol

from pydantic import AfterValidator, BaseModel, Field

from nodule_pl.cohort.review.decisions import Decision
from nodule_pl.cohort.review.nodule_rows import subject_of
from nodule_pl.errors import InputError
from nodule_pl.storage import digest
from nodule_pl.tables.problems import Row

Json = dict[str, Any]
# Several rows may share the scan that comes next.
ROWS_AHEAD = 10


def _tidied(name: str) -> str:
    if not (name := " ".join(unicodedata.normalize("NFKC", name).split())):
        raise ValueError("a name is needed")
    return name


class Visit(BaseModel):
    """Who is asking, what they have `skipped` for now, and any item that they want to `see`.

    `spot_check` asks for automatic placements before unplaced lesions.
    """

    by: Annotated[str, Field(max_length=60), AfterValidator(_tidied)]
    skipped: set[str] = set()
    see: str | None = None
    spot_check: bool = False


class Reply(BaseModel):
    """To an item. `version` stands for all that the item showed of the tables."""

    id: str
    version: str


class ChangedError(InputError):
    def __init__(self, name: str) -> None:
        super().__init__(f"{name} has changed in its table, so this was not saved. Look again.")


class Queue(Protocol):
    kind: type[Decision]

    def progress(self, by: str) -> tuple[int, int]:
        """How many items are done, and how many there are."""

    def show(self, visit: Visit) -> Json:
        """The next `item`, which is `None` at the end, and whatever goes beside it."""

    def decision(self, by: str, reply: Json) -> Decision:
        """Checked against the tables as they are now."""


def first_to_show(waiting: list[Row], visit: Visit) -> list[Row]:
    """The nodule to show now, and the few that follow it."""
    wanted = [row for row in waiting if row["nodule_id"] == visit.see]
    others = [row for row in waiting if row["nodule_id"] not in visit.skipped]
    return [*wanted, *others[:ROWS_AHEAD]]


def version_of(nodule: Row) -> str:
    return digest(subject_of(nodule))
