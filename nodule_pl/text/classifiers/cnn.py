"""The paper's convolutional baseline."""

import torch
from torch import Tensor, nn
from torch.nn.functional import pad
from torch.nn.utils.rnn import pad_sequence

from nodule_pl.text.classifiers.vocabulary import PADDING_ID, embedding_for
from nodule_pl.text.settings import NetworkSettings

KERNEL = 3


class TextCnn(nn.Module):
    """One unpadded convolution over the paragraph, ReLU and max pooling. It returns logits."""

    def __init__(self, vectors: Tensor, labels: int, settings: NetworkSettings) -> None:
        super().__init__()
        self.embedding = embedding_for(vectors, settings)
        self.dropout = nn.Dropout(settings.dropout)
        self.convolution = nn.Conv1d(vectors.shape[1], settings.units, KERNEL)
        self.output = nn.Linear(settings.units, labels)

    def forward(self, tokens: Tensor, sentence_counts: Tensor) -> Tensor:
        reports = [
            pieces[pieces != PADDING_ID] for pieces in tokens.split(sentence_counts.tolist())
        ]
        joined = pad(pad_sequence(reports, batch_first=True), (0, KERNEL - 1))
        features = self.convolution(self.dropout(self.embedding(joined)).mT).relu()
        # A report shorter than the kernel keeps its first window.
        windows = torch.tensor([max(1, len(report) - KERNEL + 1) for report in reports])
        real = torch.arange(features.shape[-1]) < windows.view(-1, 1, 1)
        return self.output(self.dropout((features * real.to(features.device)).amax(dim=-1)))
