"""The default detector, which comes with the package so that nobody waits for its training.

Most of a detector is its n-gram vectors, and training leaves over half of those as they were
drawn. The file holds only the others, and loses nothing by it. experiments/detector.py writes it.
"""

from dataclasses import dataclass
from pathlib import Path
from typing import Any, Self

import torch

from nodule_pl.text.attributes.vectors import drawn_ngrams
from nodule_pl.training.model_file import load_plain

SHIPPED_FILE = Path(__file__).with_name("detector.pt")


@dataclass(frozen=True)
class ShippedDetector:
    """A detector's `contents`, with digests of the `recipe` and the `text` that made it."""

    contents: dict[str, Any]
    recipe: str
    text: str

    @classmethod
    def load(cls) -> Self:
        saved = load_plain(SHIPPED_FILE)
        packed = saved["contents"]["vectors"]["ngrams"]
        drawn = torch.tensor(drawn_ngrams(len(packed["centre"]), saved["seed"]))
        ngrams = drawn - packed["centre"]
        ngrams[packed["is_learned"]] = packed["learned"]
        saved["contents"]["vectors"]["ngrams"] = ngrams
        return cls(saved["contents"], saved["recipe"], saved["text"])
