"""Reports to check: the least certain first, with a random one every so often."""

from dataclasses import asdict

import pandas as pd

from nodule_pl.app.folder import Folder, Latest, Tables
from nodule_pl.app.queue import ChangedError, Json, Reply, Visit
from nodule_pl.app.reading import Ranking, Reader
from nodule_pl.cohort.review.decisions import Decision, Flags, LesionReview, ReportReview
from nodule_pl.cohort.review.reviewed_reports import labels_from_review, text_digest
from nodule_pl.errors import InputError
from nodule_pl.storage import digest
from nodule_pl.text.evidence import pieces
from nodule_pl.text.labeller import Lesion
from nodule_pl.training.intervals import proportion

SAMPLED_EVERY = 4
# The first item is the least certain of at least this many.
READ_FIRST = 100
RECENT = 20


class Labels(Reply):
    lesions: list[Flags]


class ReportQueue:
    kind: type[Decision] = ReportReview

    def __init__(self, folder: Folder, reader: Reader, sample: int) -> None:
        self._folder, self._reader, self._sample = folder, reader, sample
        self._ranking = Latest[Ranking]()

    def progress(self, by: str) -> tuple[int, int]:
        tables = self._folder.tables()
        return len(self._done(tables)), len(tables.reports) if tables.labels else 0

    def read_on(self) -> bool:
        """Rank a few more reports, if any are left."""
        tables = self._folder.tables()
        if not (tables.labels and (ranking := self._ranked(tables)).unread):
            return False
        ranking.read_on(self._reader)
        return True

    def show(self, visit: Visit) -> Json:
        tables = self._folder.tables()
        ranking, done = self._ranked(tables), self._done(tables)
        row = tables.report_rows.ids.find(visit.see) if visit.see else None
        if row is None and tables.labels:
            row = self._next_row(tables, done, visit)
        recent = [review for review in done.values() if not review.sampled]
        recent = sorted(recent, key=lambda review: review.line)[-RECENT:]
        right = sum(review.was_read_rightly for review in recent)
        return {
            "item": None if row is None else self._item(tables, row),
            "unread": ranking.unread,
            "sample": _accuracy(tables, done) | {"size": len(ranking.sample)},
            "recent": {"count": len(recent), "right": right},
        }

    def decision(self, by: str, reply: Json) -> Decision:
        given, tables = Labels.model_validate(reply), self._folder.tables()
        rows = tables.report_rows
        row = rows.ids.find(given.id)
        if row is None or given.version != _version(tables, row):
            raise ChangedError(given.id)
        lesions = self._reader.lesions(rows.texts[row])
        if [{*flags} for flags in given.lesions] != [{*tables.labels}] * len(lesions):
            raise InputError("Give every label of every lesion.")
        return ReportReview(
            by=by,
            report_id=given.id,
            text_digest=text_digest(rows.texts[row]),
            in_table=rows.in_table(row),
            sampled=row in self._ranked(tables).sample,
            lesions=[
                LesionReview(described=str(read.key), labels=flags, suggested=self._flags(read))
                for read, flags in zip(lesions, given.lesions, strict=True)
            ],
        )

    def _ranked(self, tables: Tables) -> Ranking:
        paired = tables.nodules["report_id"]
        return self._ranking.of(tables, lambda: Ranking(tables.reports, paired, self._sample))

    def _in_force(self, tables: Tables) -> dict[int, ReportReview]:
        return tables.report_rows.in_force(self._folder.log.standing(ReportReview))

    def _done(self, tables: Tables) -> dict[int, ReportReview]:
        """A report comes back if the label set has gained a label."""
        reviews, labels = self._in_force(tables).items(), {*tables.labels}
        return {row: review for row, review in reviews if labels <= review.lesions[0].labels.keys()}

    def _next_row(self, tables: Tables, done: dict[int, ReportReview], visit: Visit) -> int | None:
        ranking, skipped = self._ranked(tables), map(tables.report_rows.ids.find, visit.skipped)
        passed = {*done, *(row for row in skipped if row is not None)}
        sampled = next((row for row in ranking.sample if row not in passed), None)
        if sampled is not None and len(passed) % SAMPLED_EVERY == SAMPLED_EVERY - 1:
            return sampled
        while ranking.unread and (
            ranking.read < READ_FIRST or ranking.least_certain(passed) is None
        ):
            ranking.read_on(self._reader)
        doubtful = ranking.least_certain(passed)
        return sampled if doubtful is None else doubtful

    def _flags(self, lesion: Lesion) -> Json:
        return dict(zip(self._reader.labeller.result().labels, lesion.labels, strict=True))

    def _item(self, tables: Tables, row: int) -> Json:
        text, in_table = tables.report_rows.texts[row], tables.report_rows.in_table(row)
        lesions, earlier = self._reader.lesions(text), self._in_force(tables).get(row)
        reviewed = [(lesion.key, lesion.labels) for lesion in earlier.lesions] if earlier else []
        starts = labels_from_review([lesion.key for lesion in lesions], reviewed)
        starts[0] = in_table | starts[0]
        return {
            "id": tables.reports["report_id"].iloc[row],
            "version": _version(tables, row),
            "sampled": row in self._ranked(tables).sample,
            "labelled_in_table": bool(in_table),
            "status": lesions[0].status,
            "pieces": [*map(asdict, pieces(text, lesions))],
            "lesions": [
                {
                    "side": lesion.place.side,
                    "lobe": lesion.place.lobe,
                    "size_mm": lesion.size_mm,
                    "confidence": lesion.confidence,
                    "doubts": [*map(asdict, lesion.doubts)],
                    "suggested": self._flags(lesion),
                    "labels": {name: (self._flags(lesion) | start)[name] for name in tables.labels},
                }
                for lesion, start in zip(lesions, starts, strict=True)
            ],
        }


def _version(tables: Tables, row: int) -> str:
    return digest(tables.report_rows.texts[row], tables.report_rows.in_table(row))


def _accuracy(tables: Tables, done: dict[int, ReportReview]) -> Json:
    """The share of the sample in which no label was changed, with a 95% interval by patient."""
    sampled = {row: review.was_read_rightly for row, review in done.items() if review.sampled}
    if not sampled:
        return {"count": 0}
    reports = tables.reports.iloc[[*sampled]].set_axis([*sampled])
    patients = reports["patient_id"].mask(reports["patient_id"] == "", reports["report_id"])
    return {"count": len(sampled), **proportion(pd.Series(sampled), patients)._asdict()}
