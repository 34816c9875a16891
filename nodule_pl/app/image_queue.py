"""Nodules to rate. An item holds the images' place and nothing else: no report, label or score."""

from dataclasses import asdict, dataclass

from nodule_pl.app.folder import Folder, Latest
from nodule_pl.app.queue import ChangedError, Json, Reply, Visit, first_to_show, version_of
from nodule_pl.app.scan_cache import ScanCache
from nodule_pl.cohort.division import divide_patients
from nodule_pl.cohort.positions import locate
from nodule_pl.cohort.review.decisions import Answer, Decision, Rating
from nodule_pl.cohort.review.nodule_rows import NoduleRows, subject_of
from nodule_pl.cohort.review.ratings import Ratings
from nodule_pl.cohort.review.reviewed import Reviewed
from nodule_pl.cohort.review.reviewed_reports import filled_flags
from nodule_pl.errors import InputError
from nodule_pl.storage import digest
from nodule_pl.tables.problems import Row


class Answers(Reply):
    classes: dict[str, Answer]


@dataclass(frozen=True)
class Nodules:
    """`in_order` has `val` and `test` first, shuffled in the same way for every rater."""

    rows: NoduleRows
    in_order: list[Row]


class ImageQueue:
    kind: type[Decision] = Rating

    def __init__(self, folder: Folder, scans: ScanCache) -> None:
        self._folder, self._scans, self._classes = folder, scans, folder.label_set.class_names
        self._nodules = Latest[Nodules]()

    def progress(self, by: str) -> tuple[int, int]:
        tables = self._folder.tables()
        total = len(tables.nodules) + self._folder.placings(tables).gain
        if not (theirs := self._folder.decisions_by(by, Rating)):
            return 0, total
        # Listing a large cohort again after each placement would slow that queue.
        nodules = self._nodules.last or self._listed()
        return min(len(self._done(Ratings.among(theirs, nodules.rows), by)), total), total

    def show(self, visit: Visit) -> Json:
        nodules = self._listed()
        done = self._done(self._ratings(nodules.rows), visit.by)
        waiting = [row for row in nodules.in_order if row["index"] not in done]
        rows = first_to_show(waiting, visit)
        item = self._item(rows[0]) if rows else None
        self._scans.open_ahead(rows[1:])
        held_out = sum(row["split"] != "train" for row in nodules.in_order)
        left = sum(row["split"] != "train" for row in waiting)
        return {"item": item, "held_out": [held_out - left, held_out]}

    def agreement(self) -> Json:
        ratings = self._ratings(self._listed().rows)
        by_class = ratings.agreement(self._classes).items()
        return {
            "raters": len(ratings.raters),
            "classes": [{"name": name, **asdict(found)} for name, found in by_class],
        }

    def decision(self, by: str, reply: Json) -> Decision:
        given = Answers.model_validate(reply)
        row = next((row for row in self._listed().in_order if row["nodule_id"] == given.id), None)
        if row is None or given.version != version_of(row):
            raise ChangedError(given.id)
        if {*given.classes} != {*self._classes}:
            raise InputError("Give an answer for every class.")
        in_table = filled_flags(self._classes, [row[name] for name in self._classes])
        return Rating(
            by=by, **subject_of(row), split=row["split"], in_table=in_table, classes=given.classes
        )

    def _ratings(self, rows: NoduleRows) -> Ratings:
        return Ratings.among(self._folder.log.standing(Rating), rows)

    def _done(self, ratings: Ratings, by: str) -> set[int]:
        """A nodule comes back if the label set has gained a class."""
        return {
            number
            for number, found in ratings.by_row.items()
            if any(each.is_by(by) and each.classes.keys() >= {*self._classes} for each in found)
        }

    def _listed(self) -> Nodules:
        tables = self._folder.tables()

        def ordered() -> Nodules:
            nodules = self._folder.placed(tables, tables.nodules)
            rows = NoduleRows(nodules)
            rated_in = self._ratings(rows).first_splits
            reviewed = Reviewed(
                self._folder.root, tables.nodules, nodules, tables.reports, rated_in, []
            )
            splits = divide_patients(reviewed, self._folder.label_set)["split"]
            listed = [
                row | {"index": number, "split": splits[number] or "train"}
                for number, row in rows.by_number.items()
            ]
            listed.sort(key=lambda row: (row["split"] == "train", digest(row["nodule_id"])))
            return Nodules(rows, listed)

        return self._nodules.of(self._folder.placings(tables), ordered)

    def _item(self, row: Row) -> Json:
        item = {"id": row["nodule_id"], "version": version_of(row), "split": row["split"]}
        try:
            scan = self._scans.describe(row)
            nodule = locate(row, self._scans[scan["key"]].scan)
        except (InputError, OSError) as error:
            return item | {"scan": None, "fault": str(error)}
        centre = nodule.centre_lps_mm.tolist()
        return item | {"scan": scan, "centre": centre, "diameter_mm": nodule.diameter_mm}
