"""The three queues of one cohort, and the steps that a person takes in any of them."""

import time
from contextlib import suppress
from typing import NoReturn

from nodule_pl.app.folder import Folder
from nodule_pl.app.image_queue import ImageQueue
from nodule_pl.app.position_queue import PositionQueue
from nodule_pl.app.queue import Json, Queue, Visit
from nodule_pl.app.reading import Reader
from nodule_pl.app.report_queue import ReportQueue
from nodule_pl.app.scan_cache import ScanCache
from nodule_pl.cohort.review.decisions import AboutNodule, Decision, Rating, ReportReview, Undoing
from nodule_pl.errors import InputError

# Ranking would slow the page, so it waits until the page has been quiet for this long.
QUIET_SECONDS = 0.3


class ReviewState:
    def __init__(self, folder: Folder, sample: int) -> None:
        self.folder, self.reader, self.scans = folder, Reader(), ScanCache()
        self.reports = ReportQueue(folder, self.reader, sample)
        self.images = ImageQueue(folder, self.scans)
        self.queues: dict[str, Queue] = {
            "reports": self.reports,
            "positions": PositionQueue(folder, self.reader, self.scans),
            "images": self.images,
        }
        self.last_request = 0.0

    def show(self, name: str, visit: Visit) -> Json:
        """`undo` is the id of this person's latest decision in this queue."""
        queue = self.queues[name]
        theirs = self.folder.decisions_by(visit.by, queue.kind)
        return queue.show(visit) | {"undo": theirs[-1].id if theirs else None}

    def decide(self, name: str, by: str, reply: Json) -> None:
        self.folder.log.add(self.queues[name].decision(by, reply))

    def undo(self, name: str, visit: Visit, decision_id: str) -> Json:
        """Show its item again, with the answers as a `draft`. Another tab may have been first."""
        theirs = self.folder.decisions_by(visit.by, self.queues[name].kind)
        undone = next((decision for decision in theirs if decision.id == decision_id), None)
        if undone is None:
            return self.show(name, visit)
        self.folder.log.add(Undoing(by=visit.by, undoes=undone.id))
        subject, draft = _answered(undone)
        state = self.show(name, visit.model_copy(update={"see": subject}))
        is_shown = state["item"] and state["item"]["id"] == subject
        return state | {"draft": draft if is_shown else None}

    def rank_forever(self) -> NoReturn:
        while True:
            has_worked = False
            if time.monotonic() > self.last_request + QUIET_SECONDS:
                with suppress(InputError, OSError):  # The page says what is wrong with a table.
                    has_worked = self.reports.read_on()
            if not has_worked:
                time.sleep(QUIET_SECONDS)


def _answered(decision: Decision) -> tuple[str, object]:
    if isinstance(decision, ReportReview):
        return decision.report_id, [lesion.labels for lesion in decision.lesions]
    assert isinstance(decision, AboutNodule)
    return decision.nodule_id, decision.classes if isinstance(decision, Rating) else None
