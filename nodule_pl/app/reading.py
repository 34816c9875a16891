"""The labeller, shared between the page's requests and the ranking that goes on behind them."""

from collections.abc import Sequence
from concurrent.futures import Future
from threading import Lock

import numpy as np
import pandas as pd
from pandas.util import hash_pandas_object

from nodule_pl.cohort.reports import is_labelled
from nodule_pl.text.labeller import EMPTY, Labeller, Lesion

# So few that a request never waits long for the labeller.
REPORTS_AT_ONCE = 8
# The sample takes at most this share of the reports.
MAX_SAMPLED = 0.25
# Added to a confidence, to put a report behind all others.
LAST = 1.0


class Reader:
    """The page opens before `labeller` is set, and whoever needs it waits."""

    def __init__(self) -> None:
        self.labeller: Future[Labeller] = Future()
        self._lock = Lock()
        self._confidences: dict[str, float] = {}

    def lesions(self, text: str) -> list[Lesion]:
        return self._read([text])[0]

    def confidences(self, texts: Sequence[str]) -> list[float]:
        """Of each report's least certain lesion. They outlast an edit of the table."""
        new = [text for text in dict.fromkeys(texts) if text not in self._confidences]
        for text, lesions in zip(new, self._read(new), strict=True):
            lowest = min(lesion.confidence for lesion in lesions)
            self._confidences[text] = lowest + LAST * (lesions[0].status == EMPTY)
        return [self._confidences[text] for text in texts]

    def _read(self, texts: list[str]) -> list[list[Lesion]]:
        labeller = self.labeller.result()
        with self._lock:
            return labeller.read(texts)


class Ranking:
    """A table's rows, from 0: a random `sample`, and the others by confidence as they are read.

    The sample is drawn by id, so it is the same whatever the order of the rows.
    """

    def __init__(self, reports: pd.DataFrame, paired: pd.Series, sample: int) -> None:
        shuffled = np.argsort(hash_pandas_object(reports["report_id"], index=False).to_numpy())
        size = min(sample, int(np.ceil(MAX_SAMPLED * len(reports))))
        self.sample: list[int] = shuffled[:size].tolist()
        others, is_paired = shuffled[size:], reports["report_id"].isin(paired).to_numpy()
        # The reports that train the image model are read first.
        self._unread = others[np.argsort(~is_paired[others], kind="stable")]
        self._texts = reports["text"].tolist()
        self._penalties = LAST * is_labelled(reports).to_numpy()
        self._ranks, self._lock = np.full(len(reports), np.inf), Lock()

    @property
    def unread(self) -> int:
        return len(self._unread)

    @property
    def read(self) -> int:
        return len(self._texts) - len(self.sample) - self.unread

    def read_on(self, reader: Reader) -> None:
        with self._lock:
            rows = self._unread[:REPORTS_AT_ONCE]
            confidences = reader.confidences([self._texts[row] for row in rows])
            self._ranks[rows] = self._penalties[rows] + confidences
            self._unread = self._unread[REPORTS_AT_ONCE:]

    def least_certain(self, without: set[int]) -> int | None:
        ranks = self._ranks.copy()
        ranks[[*without]] = np.inf
        return int(ranks.argmin()) if np.isfinite(ranks).any() else None
