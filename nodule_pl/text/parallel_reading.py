"""Reading many reports by rule on several cores."""

from collections import deque
from collections.abc import Callable, Generator, Iterable, Iterator, Sequence
from contextlib import closing
from dataclasses import dataclass
from itertools import chain, islice
from pathlib import Path
from typing import TypeVar

from nodule_pl.parallel import default_threads, map_in_processes
from nodule_pl.text.collecting import collecting_seldom
from nodule_pl.text.labeller import Labeller, Lesion

Chunk = TypeVar("Chunk")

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

    def read(self, texts: Sequence[str]) -> list[list[Lesion]]:
        with collecting_seldom():
            ((_, lesions),) = self.read_chunks([texts], list, len(texts))
        return lesions

    def read_chunks(
        self, chunks: Iterable[Chunk], texts_of: Callable[[Chunk], list[str]], count: int
    ) -> Generator[tuple[Chunk, list[list[Lesion]]], None, None]:
        """Each chunk with its lesions. The chunks hold `count` reports in all."""
        first = next(rest := iter(chunks))
        chunks = chain([first], rest)
        if (workers := self._workers(texts_of(first), count)) < 2:
            yield from ((chunk, self.labeller.read(texts_of(chunk))) for chunk in chunks)
            return
        # The workers run ahead, so that they are busy while the caller writes a chunk.
        begun = deque[tuple[Chunk, int]]()

        def batches() -> Iterator[list[str]]:
            for chunk in chunks:
                texts = texts_of(chunk)
                begun.append((chunk, len(texts)))
                for start in range(0, len(texts), BATCH_REPORTS):
                    yield texts[start : start + BATCH_REPORTS]

        with closing(map_in_processes(self.labeller.read, batches(), workers)) as read:
            reports = chain.from_iterable(read)
            for opening in reports:
                chunk, size = begun.popleft()
                yield chunk, [opening, *islice(reports, size - 1)]

    def _workers(self, sample: Sequence[str], count: int) -> int:
        characters = count * sum(map(len, sample)) // max(len(sample), 1)
        worthwhile = characters // CHARACTERS_PER_WORKER
        if worthwhile < 2 or not self.is_rules_alone:
            return 1
        return min(worthwhile, self.threads or default_threads())
