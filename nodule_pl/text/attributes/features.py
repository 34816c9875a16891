"""The network's inputs for one mention and its bookmark."""

from typing import Any

import numpy as np
import torch
from numpy.typing import NDArray
from torch.nn.utils.rnn import pad_sequence

from nodule_pl.text.attributes.cues import cues
from nodule_pl.text.attributes.parsing import Parsed
from nodule_pl.text.attributes.sentences import BOOKMARK, OTHER_BOOKMARK, Sentence
from nodule_pl.text.attributes.vectors import Array, WordVectors
from nodule_pl.text.attributes.vocabulary import CATEGORIES, Vocabulary
from nodule_pl.training.batches import Batch, Example, Pipeline

MAX_WORDS = 128
TAGS = [
    "ADJ",
    "ADP",
    "ADV",
    "AUX",
    "CCONJ",
    "DET",
    "NOUN",
    "NUM",
    "PART",
    "PRON",
    "PROPN",
    "PUNCT",
    "SCONJ",
    "SYM",
    "VERB",
]
CHUNKS = ["B", "I", "O"]
ENTITIES = [*CATEGORIES, BOOKMARK, OTHER_BOOKMARK]
DISTANCE_THRESHOLDS = np.array([1, 2, 3, 4, 5, 7, 11, 21, 31])
DISTANCE_BITS = 1 + len(DISTANCE_THRESHOLDS)
# A word's features apart from its vector.
OTHER_FEATURES = len(TAGS) + len(CHUNKS) + len(ENTITIES) + 2 * DISTANCE_BITS


def distance_code(distances: NDArray[Any]) -> NDArray[np.bool_]:
    """A sign bit, and then nine that switch on as the distance reaches each threshold."""
    return np.column_stack([distances < 0, np.abs(distances)[:, None] >= DISTANCE_THRESHOLDS])


def window(length: int, mention: range, bookmark: int) -> NDArray[np.intp]:
    """The at most `MAX_WORDS` places nearest to the mention or the bookmark, in order."""
    places = np.arange(length)
    nearness = np.minimum(np.abs(_offsets(places, mention)), np.abs(places - bookmark))
    return np.sort(np.argsort(nearness, kind="stable")[:MAX_WORDS])


def instances(
    sentence: Sentence, parsed: Parsed, vocabulary: Vocabulary, vectors: WordVectors
) -> list[dict[str, Any]]:
    """A table's row for each mention, paired with the nearest `BOOKMARK`."""
    if not (mentions := sentence.mentions):
        return []
    entities: list[str | None] = [word if word in ENTITIES[-2:] else None for word in parsed.words]
    for named in (*mentions, *vocabulary.find(parsed)):
        for at in parsed.words_in(named.start, named.end):
            entities[at] = vocabulary.category(named.term) or entities[at] or "attribute"
    embedded = vectors.of(parsed.words)
    marks = [
        _one_hot(parsed.tags, TAGS),
        _one_hot(parsed.chunks, CHUNKS),
        _one_hot(entities, ENTITIES),
    ]
    shared = {
        "words": np.hstack([embedded, *marks], dtype=np.float32),
        "sentence": embedded.mean(axis=0),
    }
    bookmarks = [at for at, word in enumerate(parsed.words) if word == BOOKMARK]
    rows = []
    for mention in mentions:
        span = parsed.words_in(mention.start, mention.end)
        bookmark = min(bookmarks, key=lambda at: abs(at - span[-1]))
        own = [
            *cues(sentence.text, mention.start, mention.end, parsed.spans[bookmark][0]),
            *(entities[span[-1]] == name for name in CATEGORIES),
        ]
        path = parsed.path(span[-1], bookmark)
        places = {"mention": span, "bookmark": bookmark, "path": path}
        rows.append({**shared, **places, "cues": np.array(own, np.float32)})
    return rows


def add_distances(data: dict[str, Any]) -> Example:
    """Give each word its two distances, in the sentence and along the dependency path."""
    words, mention, bookmark, path = (data[key] for key in ("words", "mention", "bookmark", "path"))
    kept = window(len(words), mention, bookmark)
    steps = window(len(path), range(1), len(path) - 1)
    return {
        "words": _with_distances(words[kept], _offsets(kept, mention), kept - bookmark),
        "path": _with_distances(words[path][steps], steps, steps - len(path) + 1),
        "sentence": data["sentence"],
        "cues": data["cues"],
    }


def collate_instances(examples: list[Example]) -> Batch:
    batch = {}
    for key in examples[0]:
        values = [torch.as_tensor(example[key]) for example in examples]
        if key in ("words", "path"):
            batch[f"{key}_lengths"] = torch.tensor([len(value) for value in values])
        batch[key] = (
            pad_sequence(values, batch_first=True) if values[0].dim() == 2 else torch.stack(values)
        )
    return batch


PIPELINE = Pipeline(load=add_distances, collate=collate_instances)


def _offsets(places: NDArray[Any], span: range) -> NDArray[Any]:
    return np.asarray(places - places.clip(span[0], span[-1]))


def _with_distances(words: Array, to_mention: NDArray[Any], to_bookmark: NDArray[Any]) -> Array:
    return np.hstack(
        [words, distance_code(to_mention), distance_code(to_bookmark)], dtype=np.float32
    )


def _one_hot(values: list[Any], names: list[str]) -> NDArray[np.bool_]:
    return np.array([[value == name for name in names] for value in values])
