import math

import pytest
import torch
from torch import nn

from nodule_pl.text.classifiers.cnn import TextCnn
from nodule_pl.text.classifiers.han import Encoder, Han, SelectiveAttention
from nodule_pl.text.classifiers.pipeline import RandInsertUnknown, collate_reports
from nodule_pl.text.classifiers.vocabulary import train_tokeniser, train_vectors
from nodule_pl.text.settings import VocabularySettings
from tests.helpers import config_for


@pytest.fixture(autouse=True)
def seeded():
    torch.manual_seed(0)


def test_attention_is_a_softmax_over_real_steps_with_a_query_per_label():
    attention = SelectiveAttention(inputs=1, units=1, labels=2)
    attention.keys = nn.Identity()
    attention.queries.data = torch.tensor([[math.log(3)], [-math.log(3)]])
    states = torch.tensor([0.0, 1.0, 50.0]).view(1, 1, 3, 1)
    weights = attention(states, lengths=torch.tensor([2]))
    torch.testing.assert_close(weights[0], torch.tensor([[0.25, 0.75, 0], [0.75, 0.25, 0]]))


def test_the_encoder_matches_torchs_bidirectional_gru_without_padding():
    encoder, reference = Encoder(3, 4), nn.GRU(3, 4, batch_first=True, bidirectional=True)
    backwards = {f"{name}_reverse": value for name, value in encoder.backwards.state_dict().items()}
    reference.load_state_dict(encoder.forwards.state_dict() | backwards)
    steps = torch.randn(1, 7, 3)
    torch.testing.assert_close(encoder(steps, torch.tensor([5]))[:, :5], reference(steps[:, :5])[0])


def build(name):
    settings, vectors = getattr(config_for("recipe=paper").text, name), torch.randn(20, 6)
    if name == "cnn":
        return TextCnn(vectors, 3, settings)
    return Han(vectors, 3, settings, selective=name == "han_sa")


@pytest.mark.parametrize("name", ["cnn", "han", "han_sa"])
def test_a_report_scores_the_same_whatever_pads_it(name):
    network = build(name)

    def logits(*reports):
        batch = collate_reports([{"tokens": report} for report in reports])
        return network(batch["tokens"], batch["sentence_counts"])

    short, long = [[2, 3], [4]], [[5, 6, 7, 8, 9], [10], [11, 12], [13]]
    torch.testing.assert_close(logits(short, long), torch.cat([logits(short), logits(long)]))


def test_only_selective_attention_gives_each_label_its_own_sentence_vector():
    sentence = torch.tensor([[2, 3, 4, 5]]), torch.tensor([4])
    assert torch.pdist(build("han_sa").read_sentences(*sentence)[0]).min() > 1e-3
    assert len(build("han").read_sentences(*sentence)[0]) == 1


def test_inserting_unknown_pieces_keeps_the_known_ones_in_order():
    tokens = torch.tensor([[2, 3, 4, 5], [6, 7, 0, 0]])
    noisy = RandInsertUnknown(1).set_random_state(0)({"tokens": tokens})["tokens"]
    assert [row[row > 1].tolist() for row in noisy] == [[2, 3, 4, 5], [6, 7]]
    assert (noisy == 1).sum() >= 6


def test_a_small_corpus_gets_a_smaller_vocabulary_and_vectors_to_match():
    sentences = ["結節を認める", "石灰化を認めない", "空洞を伴う結節"] * 5
    settings = VocabularySettings(
        max_size=32000, max_piece_length=16, dimensions=8, skip_gram_epochs=1
    )
    tokeniser = train_tokeniser(sentences, settings)
    assert len(tokeniser) < 100
    assert train_vectors(sentences, tokeniser, settings, seed=0).shape == (len(tokeniser), 8)
