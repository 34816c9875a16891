"""The MONAI pipelines from a paragraph to the network's input."""

import numpy as np
import torch
from monai.transforms import Compose, Randomizable, Transform
from sentencepiece import SentencePieceProcessor
from torch.utils.data import default_collate

from nodule_pl.text.classifiers.vocabulary import PADDING_ID, UNKNOWN_ID
from nodule_pl.training.batches import Batch, Example, Pipeline

ROW = 128


class Tokenise(Transform):
    """Long sentences are wrapped, not cut. An empty paragraph becomes one unknown piece."""

    def __init__(self, tokeniser: SentencePieceProcessor) -> None:
        self.tokeniser = tokeniser

    def __call__(self, data: Example) -> Example:
        sentences = [self.tokeniser.encode(sentence) for sentence in data["sentences"]]
        rows = [
            sentence[at : at + ROW] for sentence in sentences for at in range(0, len(sentence), ROW)
        ]
        return {"tokens": rows or [[UNKNOWN_ID]]}


class RandInsertUnknown(Randomizable, Transform):
    """Put unknown pieces before some pieces, so that unfamiliar words come to mean nothing."""

    def __init__(self, probability: float) -> None:
        self.probability = probability

    def __call__(self, batch: Batch) -> Batch:
        tokens = batch["tokens"]
        chosen = self.R.random_sample(tokens.shape) < self.probability
        inserted = tokens.new_tensor(chosen * self.R.randint(1, 4, tokens.shape))
        widths = (1 + inserted) * (tokens != PADDING_ID)
        lengths = widths.sum(dim=1, keepdim=True)
        real = torch.arange(int(lengths.max()), device=tokens.device) < lengths
        spread = torch.where(real, UNKNOWN_ID, PADDING_ID)
        rows, columns = widths.nonzero(as_tuple=True)
        spread[rows, widths.cumsum(dim=1)[rows, columns] - 1] = tokens[rows, columns]
        return {**batch, "tokens": spread}


def collate_reports(examples: list[Example]) -> Batch:
    """`tokens` is (sentences, pieces) for all reports together; `sentence_counts` divides it."""
    sentences = [sentence for example in examples for sentence in example["tokens"]]
    tokens = np.full((len(sentences), max(map(len, sentences))), PADDING_ID)
    for row, sentence in zip(tokens, sentences, strict=True):
        row[: len(sentence)] = sentence
    counted = [{**example, "tokens": len(example["tokens"])} for example in examples]
    batch = default_collate(counted)
    return {**batch, "sentence_counts": batch["tokens"], "tokens": torch.from_numpy(tokens)}


def text_pipeline(tokeniser: SentencePieceProcessor, *, token_noise: float = 0) -> Pipeline:
    return Pipeline(
        load=Compose([Tokenise(tokeniser)]),
        training=Compose([RandInsertUnknown(token_noise)]),
        collate=collate_reports,
    )
