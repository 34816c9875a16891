"""Partial labels, each with the weight that the loss gives it."""

from dataclasses import dataclass
from typing import Self

import pandas as pd


@dataclass(frozen=True)
class Targets:
    """`values` holds 1, 0 or NaN (unknown). `weights` has the same shape, and 0 where unknown."""

    values: pd.DataFrame
    weights: pd.DataFrame

    @classmethod
    def certain(cls, values: pd.DataFrame) -> Self:
        return cls(values, values.notna().astype(float))

    @property
    def known_classes(self) -> list[str]:
        return list(self.values.dropna(axis="columns", how="all"))

    def restricted_to(self, classes: list[str]) -> "Targets":
        """Forget the other classes, and then the rows with nothing left to learn from."""
        values = self.values[classes].dropna(how="all").reindex(columns=self.values.columns)
        return Targets(values, self.weights.loc[values.index].where(values.notna(), 0.0))

    def overruled_by(self, other: "Targets") -> "Targets":
        """The labels of both. Where both know one, `other` wins."""
        values = other.values.combine_first(self.values)
        weights = other.weights.where(other.values.notna()).combine_first(self.weights)
        return Targets(values[self.values.columns], weights[self.values.columns].fillna(0.0))
