"""The MONAI pipelines from a report to the network's input."""

from typing import Any

import numpy as np
import torch
from monai.transforms import Compose, Randomizable, Transform
from sentencepiece import SentencePieceProcessor
from torch.utils.data import default_collate

from nodule_pl.text.sentences import split_sentences
from nodule_pl.text.vocabulary import PADDING_ID, UNKNOWN_ID
from nodule_pl.training.datamodule import Batch, Example, Pipeline


class SplitSentences(Transform):
    def __call__(self, data: dict[str, Any]) -> Example:
        return {"sentences": split_sentences(data["text"])}


class Tokenise(Transform):
    """An empty report becomes one unknown piece, so that attention has something to rest on."""

    def __init__(self, tokeniser: SentencePieceProcessor) -> None:
        self.tokeniser = tokeniser

    def __call__(self, data: Example) -> Example:
        sentences = [self.tokeniser.encode(each) for each in data["sentences"]]
        return {"tokens": [pieces for pieces in sentences if pieces] or [[UNKNOWN_ID]]}


class RandHideTokens(Randomizable, Transform):
    """Replace pieces with the unknown one, so that unfamiliar words do not upset the network."""

    def __init__(self, probability: float) -> None:
        self.probability = probability

    def __call__(self, batch: Batch) -> Batch:
        tokens = batch["tokens"]
        hidden = torch.from_numpy(self.R.random_sample(tokens.shape) < self.probability)
        hidden = hidden.to(tokens.device) & (tokens != PADDING_ID)
        return {**batch, "tokens": tokens.masked_fill(hidden, UNKNOWN_ID)}


def collate_reports(examples: list[Example]) -> Batch:
    """`tokens` is (sentences, pieces) for all reports together; `sentence_counts` divides it."""
    sentences = [sentence for example in examples for sentence in example["tokens"]]
    tokens = np.full((len(sentences), max(map(len, sentences))), PADDING_ID)
    for row, sentence in zip(tokens, sentences, strict=True):
        row[: len(sentence)] = sentence
    counted = [{**example, "tokens": len(example["tokens"])} for example in examples]
    batch = default_collate(counted)
    return {**batch, "sentence_counts": batch["tokens"], "tokens": torch.from_numpy(tokens)}


def text_pipeline(tokeniser: SentencePieceProcessor, *, token_dropout: float = 0) -> Pipeline:
    return Pipeline(
        load=Compose([SplitSentences(), Tokenise(tokeniser)]),
        training=Compose([RandHideTokens(token_dropout)]),
        evaluation=Compose(),
        collate=collate_reports,
    )
