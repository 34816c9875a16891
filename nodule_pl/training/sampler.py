"""Draws that follow from a place in the run, so that a resumed run draws what it would have."""

from collections.abc import Iterator
from math import ceil

import numpy as np
from torch.utils.data import Sampler


def derive_seed(*place: int) -> int:
    return int(np.random.SeedSequence(place).generate_state(1)[0])


class EpochSampler(Sampler[int]):
    """`draws` rows an epoch, cycling through shuffles of all `rows`, shared out between ranks.

    An epoch's length is set apart from the number of rows, so that methods with different
    numbers of labelled nodules take the same number of steps.
    """

    def __init__(self, rows: int, draws: int, *, seed: int, rank: int = 0, ranks: int = 1) -> None:
        self.rows, self.draws, self.seed, self.rank, self.ranks = rows, draws, seed, rank, ranks
        self.epoch = 0

    def set_epoch(self, epoch: int) -> None:
        self.epoch = epoch

    def __len__(self) -> int:
        return self.draws // self.ranks

    def __iter__(self) -> Iterator[int]:
        random = np.random.default_rng([self.seed, self.epoch])
        shuffles = [random.permutation(self.rows) for _ in range(ceil(self.draws / self.rows))]
        yield from np.concatenate(shuffles)[self.rank : self.draws : self.ranks].tolist()
