"""Reading many reports by rule on several cores."""

from collections.abc import Generator, Iterable, Sequence
from contextlib import closing
from dataclasses import dataclass
from itertools import chain, islice, tee
from pathlib import Path

from nodule_pl.parallel import default_threads, map_in_processes
from nodule_pl.text.labeller import Labeller, LesionLabels

# Reading this much takes about as long as starting a process.
CHARACTERS_PER_WORKER = 400_000
# Small enough that the workers finish together, and stop promptly.
BATCH_REPORTS = 100


@dataclass(frozen=True)
class ParallelLabeller:
    """Gives what `labeller` gives. A network stays in this process, where it has its threads."""

    labeller: Labeller
    threads: int | None = None

    @property
    def labels(self) -> list[str]:
        return self.labeller.labels

    @property
    def is_rules_alone(self) -> bool:
        return self.labeller.is_rules_alone

    def save(self, folder: Path) -> None:
        self.labeller.save(folder)

    def read(self, texts: Sequence[str]) -> list[list[LesionLabels]]:
        return [*chain(*self.read_chunks([texts], len(texts)))]

    def read_chunks(
        self, chunks: Iterable[Sequence[str]], count: int
    ) -> Generator[list[list[LesionLabels]], None, None]:
        """`read` on each chunk of `count` reports in all. The workers run a little ahead."""
        chunks, ahead = tee(chunks)
        first = next(ahead, [])
        if (workers := self._workers(first, count)) < 2:
            del ahead  # It would hold on to every chunk.
            yield from map(self.labeller.read, chunks)
            return
        batches = (
            chunk[start : start + BATCH_REPORTS]
            for chunk in chain([first], ahead)
            for start in range(0, len(chunk), BATCH_REPORTS)
        )
        with closing(map_in_processes(self.labeller.read, batches, workers)) as read:
            reports = chain.from_iterable(read)
            yield from ([*islice(reports, len(chunk))] for chunk in chunks)

    def _workers(self, sample: Sequence[str], count: int) -> int:
        characters = count * sum(map(len, sample)) // max(len(sample), 1)
        worthwhile = characters // CHARACTERS_PER_WORKER
        if worthwhile < 2 or not self.is_rules_alone:
            return 1
        return min(worthwhile, self.threads or default_threads())
