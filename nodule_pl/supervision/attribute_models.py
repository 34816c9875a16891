"""Training each attribute detector once, and finding it again.

Training is imported where it is used, so that the shipped detector starts without it.
"""

from dataclasses import dataclass, replace
from itertools import cycle
from pathlib import Path
from typing import Any

from nodule_pl import REVISION
from nodule_pl.errors import InputError
from nodule_pl.sources.synthetic.english import builtin_sentences
from nodule_pl.storage import digest, file_digest
from nodule_pl.supervision.model_cache import cached_model
from nodule_pl.text.attributes.detector import Detector
from nodule_pl.text.attributes.parsing import Parser, parser_digest
from nodule_pl.text.attributes.sentences import Sentence, read_sentences
from nodule_pl.text.attributes.settings import AttributeSettings
from nodule_pl.text.attributes.shipped import ShippedDetector
from nodule_pl.text.attributes.vocabulary import Vocabulary, read_terms

BUILTIN_HELD_OUT = 300
# As in the paper, where the file gives no splits.
SPLIT_OF_FIFTH = ["train", "val", "train", "test", "train"]
MAX_REPEATS = 4


@dataclass(frozen=True)
class AttributeSource:
    """All that a detector is made from. With no `sentences` file, that is the built-in ones."""

    name: str
    settings: AttributeSettings
    sentences: Path | None
    seed: int

    def detector(self, cache_dir: Path) -> Detector:
        """The shipped one if training would only make that again, and otherwise `model`'s."""
        if (shipped := ShippedDetector.load()).recipe != self.recipe_digest():
            return self.model(cache_dir)[0]
        detector = Detector.restore(shipped.contents, Parser(self.settings.parser))
        return replace(detector, name=self.name)

    def model(self, cache_dir: Path) -> tuple[Detector, Path | None]:
        """The detector, and the file with its history. A system with rules shares its network."""
        parser, terms = Parser(self.settings.parser), read_terms(self.settings.vocabulary)
        untrained = Detector(self.name.removesuffix("_rules"), parser, Vocabulary(terms))
        if self.name == "rules":
            return untrained, None
        from nodule_pl.text.attributes.training import train_detector

        key = digest(self.data_fingerprint(), self.settings_fingerprint())
        folder = cache_dir / "attribute_models" / f"{untrained.name}-{key[:12]}-seed{self.seed}"

        def train() -> tuple[Detector, Any]:
            splits = self.splits()
            taught, val = self._with_builtin(splits["train"]), splits["val"]
            return train_detector(untrained, taught, val, self.settings, folder, seed=self.seed)

        file, history = cached_model(folder, train, f"the attribute detector of seed {self.seed}")
        return replace(Detector.load(file, parser), name=self.name), history

    def splits(self) -> dict[str, list[Sentence]]:
        if self.sentences is None:
            count = self.settings.builtin_sentences
            held_out = builtin_sentences(2 * BUILTIN_HELD_OUT, first=count)
            return {"train": builtin_sentences(count), "val": held_out[::2], "test": held_out[1::2]}
        return _read_splits(self.sentences)

    def data_fingerprint(self) -> str:
        return _file_digest(self.sentences)

    def settings_fingerprint(self) -> str:
        settings = self.settings
        terms, vectors = read_terms(settings.vocabulary), _file_digest(settings.vectors)
        parser = parser_digest(settings.parser)
        return digest(REVISION, settings.model_dump(), terms, vectors, parser)

    def recipe_digest(self) -> str:
        """Of all that the user can give which changes the network."""
        settings = self.settings
        # Built-in sentences are added only to the user's own, whose file is named here.
        used = settings.model_dump(exclude={"added_builtin_sentences"})
        files = [file and _file_digest(file) for file in (self.sentences, settings.vectors)]
        reading = read_terms(settings.vocabulary), parser_digest(settings.parser)
        return digest(self.name.removesuffix("_rules"), self.seed, used, files, reading)

    def describe(self) -> str:
        if self.name == "rules":
            return "The rules learn from no text."
        if self.sentences is None:
            return "The attribute detector learned from the built-in synthetic sentences."
        added = self.settings.added_builtin_sentences
        return f"It learned from the file's train split and {added:,} synthetic sentences."

    def _with_builtin(self, own: list[Sentence]) -> list[Sentence]:
        """The user's sentences are repeated, so that the added ones do not outnumber them."""
        if self.sentences is None:
            return own
        added = builtin_sentences(self.settings.added_builtin_sentences)
        return own * min(max(len(added) // len(own), 1), MAX_REPEATS) + added


def _read_splits(path: Path) -> dict[str, list[Sentence]]:
    """The file's own splits, or else ones that keep each `source`, or each text, together."""
    from nodule_pl.cohort.splits import SPLITS, in_stable_order

    sentences = list(read_sentences(path, labelled=True))
    names = [str(sentence.record.get("split", "")).lower() for sentence in sentences]
    if not any(names):
        groups = [
            str(sentence.record.get("source") or sentence.text.replace("OTHER_", ""))
            for sentence in sentences
        ]
        split_of = dict(zip(in_stable_order(groups), cycle(SPLIT_OF_FIFTH)))
        names = [split_of[group] for group in groups]
    splits: dict[str, list[Sentence]] = {name: [] for name in SPLITS}
    for sentence, name in zip(sentences, names, strict=True):
        if name not in splits:
            sentence_id = sentence.record["sentence_id"]
            raise InputError(f'{path}: give {sentence_id} a "split": train, val or test.')
        splits[name].append(sentence)
    for name, members in splits.items():
        if not any(sentence.mentions for sentence in members):
            raise InputError(f"{path} has no mention in its {name} split. Add sentences.")
    return splits


def _file_digest(path: Path | None) -> str:
    if path is None:
        return digest(REVISION)
    if not path.expanduser().is_file():
        raise InputError(f"There is no file at {path}. Check the path.")
    return file_digest(path.expanduser())
