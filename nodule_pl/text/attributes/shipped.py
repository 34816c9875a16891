"""The default detector, which comes with the package so that nobody waits for its training.

Most of a detector is its n-gram vectors, and training leaves over half of those as they were
drawn. The file holds only the others, and loses nothing by it.
"""

from dataclasses import dataclass
from pathlib import Path
from typing import Any, Self

import numpy as np
import torch

from nodule_pl.text.attributes.vectors import Array, drawn_ngrams
from nodule_pl.training.model_file import load_plain, save_plain

SHIPPED_FILE = Path(__file__).with_name("detector.pt")


@dataclass(frozen=True)
class ShippedDetector:
    """A detector's `contents`, with digests of the `recipe` and the `text` that made it."""

    contents: dict[str, Any]
    recipe: str
    text: str

    def save(self, seed: int) -> None:
        ngrams = self.contents["vectors"]["ngrams"].numpy()
        drawn = drawn_ngrams(ngrams.shape[1], seed)
        centre = _centre(drawn, ngrams)
        is_learned = (drawn - centre != ngrams).any(axis=1)
        packed = {"centre": centre, "is_learned": is_learned, "learned": ngrams[is_learned]}
        tensors = {name: torch.tensor(values) for name, values in packed.items()}
        contents = _with_ngrams(self.contents, tensors)
        save_plain(SHIPPED_FILE, {**vars(self), "contents": contents, "seed": seed})

    @classmethod
    def load(cls) -> Self:
        saved = load_plain(SHIPPED_FILE)
        packed = saved["contents"]["vectors"]["ngrams"]
        drawn = torch.tensor(drawn_ngrams(len(packed["centre"]), saved["seed"]))
        ngrams = drawn - packed["centre"]
        ngrams[packed["is_learned"]] = packed["learned"]
        return cls(_with_ngrams(saved["contents"], ngrams), saved["recipe"], saved["text"])


def _centre(drawn: Array, ngrams: Array) -> Array:
    """What training took off every row, as the untouched majority shows it."""
    shifts = drawn.astype(float) - ngrams
    is_untouched = np.isclose(shifts, np.median(shifts, axis=0), atol=1e-6).all(axis=1)
    # The smaller a value, the less it was rounded.
    weights = np.spacing(np.abs(ngrams[is_untouched])).astype(float) ** -2
    return np.asarray(np.average(shifts[is_untouched], axis=0, weights=weights), np.float32)


def _with_ngrams(contents: dict[str, Any], ngrams: object) -> dict[str, Any]:
    return contents | {"vectors": contents["vectors"] | {"ngrams": ngrams}}
