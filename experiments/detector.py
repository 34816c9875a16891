"""Train the default attribute detector on the built-in sentences, and put it in the package.

python -m experiments.detector
"""

from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np
import torch

from experiments.common import config_for
from nodule_pl.console import say, showing
from nodule_pl.storage import digest
from nodule_pl.supervision.attribute_models import AttributeSource
from nodule_pl.text.attributes.shipped import SHIPPED_FILE, ShippedDetector
from nodule_pl.text.attributes.vectors import Array, drawn_ngrams
from nodule_pl.training.hardware import prepare_process
from nodule_pl.training.model_file import save_plain

# The weights depend on it.
THREADS = 2


def default_source() -> AttributeSource:
    config = config_for("task=attributes")
    return AttributeSource(config.attribute_model, config.attributes, None, config.seed)


def text_digest(source: AttributeSource) -> str:
    """Of the sentences that it learns from, with their relations."""
    splits = source.splits()
    sentences = splits["train"] + splits["val"]
    return digest([(sentence.text, [*map(vars, sentence.mentions)]) for sentence in sentences])


def save_packed(shipped: ShippedDetector, path: Path, seed: int) -> None:
    """With only the n-gram vectors that training changed."""
    vectors = shipped.contents["vectors"]
    ngrams = vectors["ngrams"].numpy()
    drawn = drawn_ngrams(ngrams.shape[1], seed)
    centre = _centre(drawn, ngrams)
    is_learned = (drawn - centre != ngrams).any(axis=1)
    packed = {"centre": centre, "is_learned": is_learned, "learned": ngrams[is_learned]}
    tensors = {name: torch.tensor(values) for name, values in packed.items()}
    contents = shipped.contents | {"vectors": vectors | {"ngrams": tensors}}
    save_plain(path, {**vars(shipped), "contents": contents, "seed": seed})


def _centre(drawn: Array, ngrams: Array) -> Array:
    """What training took off every row, as the untouched majority shows it."""
    shifts = drawn.astype(float) - ngrams
    is_untouched = np.isclose(shifts, np.median(shifts, axis=0), atol=1e-6).all(axis=1)
    # The smaller a value, the less it was rounded.
    weights = np.spacing(np.abs(ngrams[is_untouched])).astype(float) ** -2
    return np.asarray(np.average(shifts[is_untouched], axis=0, weights=weights), np.float32)


def main() -> None:
    prepare_process(THREADS)
    source = default_source()
    with showing(), TemporaryDirectory() as cache_dir:
        detector, _ = source.model(Path(cache_dir))
        shipped = ShippedDetector(detector.contents(), source.recipe_digest(), text_digest(source))
        save_packed(shipped, SHIPPED_FILE, source.seed)
        say(f"{SHIPPED_FILE}: {SHIPPED_FILE.stat().st_size:,} bytes")


if __name__ == "__main__":
    main()
