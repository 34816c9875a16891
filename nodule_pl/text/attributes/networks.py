"""The paper's CNN and multi-head CNN."""

import torch
from torch import Tensor, nn
from torch.nn.functional import elu, scaled_dot_product_attention

from nodule_pl.text.attributes.cues import CUE_COUNT
from nodule_pl.text.attributes.features import OTHER_FEATURES
from nodule_pl.text.attributes.sentences import RELATIONS
from nodule_pl.text.attributes.settings import RelationNetworkSettings
from nodule_pl.text.attributes.vocabulary import CATEGORIES
from nodule_pl.training.batches import Batch


class MultiHeadConvolution(nn.Module):
    """Equations 1 to 3, then layer normalisation and average pooling over the real words.

    `E_i = ELU(Conv1D(E)_i)` and `head_i = softmax(E_i E_iᵀ / √d_i) E_i`. Every head's convolution
    sees the whole input, so that each knows both the word and its distances.
    """

    def __init__(self, inputs: int, heads: int, head_width: int) -> None:
        super().__init__()
        self.heads = heads
        self.convolution = nn.Conv1d(inputs, heads * head_width, 3, padding=1)
        self.norm = nn.LayerNorm(heads * head_width)

    def forward(self, words: Tensor, real: Tensor) -> Tensor:
        local = elu(self.convolution(words.mT).mT).unflatten(2, (self.heads, -1)).transpose(1, 2)
        attended = scaled_dot_product_attention(local, local, local, real[:, None, None])
        joined = self.norm(attended.transpose(1, 2).flatten(2))
        return (joined * real[..., None]).sum(dim=1) / real.sum(dim=1, keepdim=True)


class PlainConvolution(nn.Module):
    """The baseline: a window of three words, ReLU and max pooling."""

    def __init__(self, inputs: int, heads: int, head_width: int) -> None:
        super().__init__()
        self.convolution = nn.Conv1d(inputs, heads * head_width, 3, padding=1)

    def forward(self, words: Tensor, real: Tensor) -> Tensor:
        return (self.convolution(words.mT).relu() * real[:, None]).amax(dim=-1)


class RelationNetwork(nn.Module):
    """The sentence, the dependency path and the sentence embedding, through three dense layers."""

    def __init__(
        self, dimensions: int, settings: RelationNetworkSettings, *, multi_head: bool
    ) -> None:
        super().__init__()
        self.settings, self.multi_head = settings, multi_head
        encoder = MultiHeadConvolution if multi_head else PlainConvolution
        sizes = dimensions + OTHER_FEATURES, settings.heads, settings.head_width
        self.encoders = nn.ModuleDict({"words": encoder(*sizes), "path": encoder(*sizes)})
        self.dropout = nn.Dropout(settings.dropout)
        inputs = 2 * settings.heads * settings.head_width + dimensions
        inputs += settings.cues * (CUE_COUNT + len(CATEGORIES))
        hidden = settings.hidden_units
        self.dense = nn.Sequential(
            _dense(inputs, hidden),
            nn.ReLU(),
            nn.Dropout(settings.dropout),
            _dense(hidden, hidden),
            nn.ReLU(),
            _dense(hidden, len(RELATIONS)),
        )

    def forward(self, batch: Batch) -> Tensor:
        """Log-probabilities of the three relations."""
        pooled = [batch["sentence"]]
        for key, encoder in self.encoders.items():
            lengths = batch[f"{key}_lengths"]
            real = torch.arange(batch[key].shape[1], device=lengths.device) < lengths[:, None]
            pooled.append(encoder(batch[key], real))
        features = [self.dropout(torch.cat(pooled, dim=1))]
        if self.settings.cues:
            features.append(batch["cues"])
        return self.dense(torch.cat(features, dim=1)).log_softmax(dim=-1)


def _dense(inputs: int, outputs: int) -> nn.Linear:
    layer = nn.Linear(inputs, outputs)
    nn.init.xavier_normal_(layer.weight)
    nn.init.constant_(layer.bias, 0.01)
    return layer
