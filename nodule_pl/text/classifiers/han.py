"""The hierarchical attention network, plain (HAN) or with selective attention (HAN+SA)."""

import torch
from torch import Tensor, nn

from nodule_pl.text.classifiers.vocabulary import PADDING_ID, embedding_for
from nodule_pl.text.settings import NetworkSettings


class Encoder(nn.Module):
    """A bidirectional GRU whose backward pass starts at the last real step, not in the padding.

    It is two plain GRUs, because packed sequences train several times slower on a CPU.
    """

    def __init__(self, inputs: int, units: int) -> None:
        super().__init__()
        self.forwards = nn.GRU(inputs, units, batch_first=True)
        self.backwards = nn.GRU(inputs, units, batch_first=True)

    def forward(self, steps: Tensor, lengths: Tensor) -> Tensor:
        place = torch.arange(steps.shape[1], device=steps.device)
        mirror = (lengths[:, None] - 1 - place).remainder(len(place))[..., None]
        backwards = self.backwards(steps.gather(1, mirror.expand_as(steps)))[0]
        backwards = backwards.gather(1, mirror.expand_as(backwards))
        return torch.cat([self.forwards(steps)[0], backwards], dim=-1)


class SelectiveAttention(nn.Module):
    """Equation 7 as a softmax: `α[c, i] = softmax_i(q_c · tanh(W h_i + b))` over real steps."""

    def __init__(self, inputs: int, units: int, labels: int) -> None:
        super().__init__()
        self.keys = nn.Sequential(nn.Linear(inputs, units), nn.Tanh())
        self.queries = nn.Parameter(torch.randn(labels, units) / units**0.5)

    def forward(self, states: Tensor, lengths: Tensor) -> Tensor:
        """(batch, labels, steps) from states of (batch, labels or 1, steps, features)."""
        scores = torch.einsum("bcsu,cu->bcs", self.keys(states), self.queries)
        padding = torch.arange(states.shape[2], device=states.device) >= lengths.view(-1, 1, 1)
        return scores.masked_fill(padding, -torch.inf).softmax(dim=-1)


class Han(nn.Module):
    """Attends to words, and then to sentences (equations 6 to 9). It returns logits.

    If `selective`, each label has its own queries and so its own sentence vectors, which all pass
    through one shared sentence GRU. Otherwise the labels share one query at each level.
    """

    def __init__(
        self, vectors: Tensor, labels: int, settings: NetworkSettings, *, selective: bool
    ) -> None:
        super().__init__()
        width, queries = 2 * settings.units, labels if selective else 1
        self.embedding = embedding_for(vectors, settings)
        self.dropout = nn.Dropout(settings.dropout)
        self.word_encoder = Encoder(vectors.shape[1], settings.units)
        self.word_attention = SelectiveAttention(width, settings.attention_units, queries)
        self.sentence_encoder = Encoder(width, settings.units)
        self.sentence_attention = SelectiveAttention(width, settings.attention_units, queries)
        self.weight = nn.Parameter(torch.randn(labels, width) / width**0.5)
        self.bias = nn.Parameter(torch.full((labels,), -2.0))  # Most labels are rare.

    def forward(self, tokens: Tensor, sentence_counts: Tensor) -> Tensor:
        """`tokens` holds the sentences of all reports, one a row, padded at the end."""
        lengths = (tokens != PADDING_ID).sum(dim=1)
        # Short and long sentences go separately, so that little work is spent on padding.
        order = lengths.argsort(stable=True)
        groups = order.tensor_split([len(order) * 3 // 4])
        vectors = [self.read_sentences(tokens[rows], lengths[rows]) for rows in groups if len(rows)]
        by_report = torch.cat(vectors).index_select(0, order.argsort())
        return self.read_reports(by_report, sentence_counts)

    def read_sentences(self, tokens: Tensor, lengths: Tensor) -> Tensor:
        """(sentences, labels, features): each label's own vector for each sentence."""
        embedded = self.dropout(self.embedding(tokens[:, : int(lengths.max())]))
        words = self.word_encoder(embedded, lengths)
        return self.word_attention(words[:, None], lengths) @ words

    def read_reports(self, vectors: Tensor, counts: Tensor) -> Tensor:
        place = torch.arange(int(counts.max()), device=counts.device)
        rows = ((counts.cumsum(0) - counts)[:, None] + place).clamp(max=len(vectors) - 1)
        sentences = vectors.index_select(0, rows.flatten()).unflatten(0, rows.shape).transpose(1, 2)
        reports, labels = sentences.shape[:2]
        sentences = self.sentence_encoder(sentences.flatten(0, 1), counts.repeat_interleave(labels))
        sentences = sentences.unflatten(0, (reports, labels))
        weights = self.sentence_attention(sentences, counts)
        documents = (weights[:, :, None] @ sentences).squeeze(2)
        return (self.dropout(documents) * self.weight).sum(dim=-1) + self.bias
