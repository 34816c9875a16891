"""From several people's ratings of the images to one set of classes, and how well they agree."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import combinations

import numpy as np
import pandas as pd

from nodule_pl.cohort.review.decisions import Rating
from nodule_pl.cohort.review.nodule_rows import NoduleRows
from nodule_pl.labels.label_set import LabelSet

VALUES = {"present": 1, "absent": 0}


@dataclass(frozen=True)
class Agreement:
    """Over every pair of raters who were both sure of a nodule. `kappa` needs both answers."""

    pairs: int
    share: float
    kappa: float | None


@dataclass(frozen=True)
class Ratings:
    """The ratings in force `by_row`, oldest first. `lapsed` are of nodules that moved or went."""

    by_row: dict[int, list[Rating]]
    lapsed: list[str]

    @classmethod
    def among(cls, decided: list[Rating], rows: NoduleRows) -> "Ratings":
        by_row: dict[int, list[Rating]] = {}
        for rating in decided:
            if (number := rows.unmoved(rating)) is not None:
                by_row.setdefault(number, []).append(rating)
        fitting = {rating.nodule_id for ratings in by_row.values() for rating in ratings}
        return cls(by_row, sorted({rating.nodule_id for rating in decided} - fitting))

    @property
    def raters(self) -> set[str]:
        return {rating.by.casefold() for ratings in self.by_row.values() for rating in ratings}

    @property
    def first_splits(self) -> dict[int, str]:
        """The split that each row was in when it was first rated."""
        return {number: ratings[0].split for number, ratings in self.by_row.items()}

    def applied_to(self, nodules: pd.DataFrame, label_set: LabelSet) -> pd.DataFrame:
        """The majority of those who were sure. With none, the table's cell stays as it is."""
        nodules = nodules.copy()
        for number, ratings in self.by_row.items():
            decided = dict(_majorities(ratings, nodules.loc[number, label_set.class_names]))
            for name, value in decided.items():
                nodules.at[number, name] = value
            for group in label_set.exclusive:
                stated = [name for name in group if nodules.at[number, name] == 1]
                if len(stated) > 1 and decided.keys() & stated:
                    nodules.loc[number, stated] = np.nan  # They contradict each other.
        return nodules

    def agreement(self, classes: list[str]) -> dict[str, Agreement]:
        """For the classes that two people have rated on the same nodule."""
        shared = [ratings for ratings in self.by_row.values() if len(ratings) > 1]
        pairs = {
            name: [pair for ratings in shared for pair in combinations(_votes(ratings, name), 2)]
            for name in classes
        }
        return {name: _agreement(np.array(found)) for name, found in pairs.items() if found}


def _votes(ratings: list[Rating], name: str) -> list[int]:
    latest = {each.by.casefold(): each.classes[name] for each in ratings if name in each.classes}
    return [VALUES[answer] for answer in latest.values() if answer in VALUES]


def _majorities(ratings: list[Rating], in_table: pd.Series) -> Iterator[tuple[str, float]]:
    for name, cell in in_table.items():
        votes = _votes(ratings, name)
        edited_since = pd.notna(cell) and cell not in [each.in_table.get(name) for each in ratings]
        if 2 * sum(votes) != len(votes) and not edited_since:
            yield name, float(2 * sum(votes) > len(votes))


def _agreement(pairs: np.ndarray) -> Agreement:
    # Imported only now, since it takes a second and most cohorts have no ratings.
    from statsmodels.stats.inter_rater import aggregate_raters, fleiss_kappa

    counts, answers = aggregate_raters(pairs)
    kappa = float(fleiss_kappa(counts)) if len(answers) > 1 else None
    return Agreement(len(pairs), float(np.mean(pairs[:, 0] == pairs[:, 1])), kappa)
