import math

import numpy as np
import pytest
import torch
from hypothesis import given
from hypothesis import strategies as st
from torch.nn.functional import conv1d, elu, layer_norm

from nodule_pl.text.attributes.features import distance_code, window
from nodule_pl.text.attributes.networks import MultiHeadConvolution
from nodule_pl.text.attributes.parsing import Parsed
from nodule_pl.text.attributes.rules import relation_by_rule
from nodule_pl.text.attributes.sentences import Mention
from nodule_pl.text.attributes.vectors import load_vectors
from nodule_pl.text.attributes.vocabulary import Vocabulary, read_terms

IRRELEVANT = """no evidence of|no evidence of developing|no evidence of abdominal|not|poorly
previously seen|without|without evidence of|adjacent to|arising from|above|anterior to|abutting
beneath|close to|encasing|left of|left of this|near|posterior to|right of|other|adjacent to the"""
UNCERTAIN = "or|and / or|and/or|/|likely|possibly|dome of|portion of|tail of"


def test_attention_follows_equations_one_to_three_and_ignores_padding():
    torch.manual_seed(0)
    layer, words = MultiHeadConvolution(inputs=6, heads=2, head_width=4), torch.randn(5, 6)
    heads = []
    for weight, bias in zip(
        layer.convolution.weight.split(4), layer.convolution.bias.split(4), strict=True
    ):
        local = elu(conv1d(words.T, weight, bias, padding=1)).T
        heads.append((local @ local.T / math.sqrt(4)).softmax(dim=1) @ local)
    expected = layer_norm(torch.cat(heads, dim=1), [8]).mean(dim=0)
    padded = torch.cat([words, torch.zeros(3, 6)])[None]
    torch.testing.assert_close(layer(padded, torch.arange(8)[None] < 5)[0], expected)


@pytest.mark.parametrize(
    ("distance", "bits"),
    [
        (0, "0000000000"),
        (1, "0100000000"),
        (-3, "1111000000"),
        (10, "0111111000"),
        (-99, "1111111111"),
    ],
)
def test_the_distance_code(distance, bits):
    assert "".join(str(int(bit)) for bit in distance_code(np.array([distance]))[0]) == bits


def test_the_shortest_dependency_path():
    # 0 <- 1 <- 2 (the root) -> 3 -> 4, and 1 -> 5.
    tree = Parsed([], [], [], [], [], heads=[1, 2, 2, 2, 3, 1])
    assert [tree.path(0, 4), tree.path(0, 5), tree.path(2, 4)] == [
        [0, 1, 2, 3, 4],
        [0, 1, 5],
        [2, 3, 4],
    ]


@given(st.integers(4, 900), st.data())
def test_a_long_sentence_keeps_its_mention_and_its_bookmark(length, data):
    start, bookmark = data.draw(st.integers(0, length - 3)), data.draw(st.integers(0, length - 1))
    kept = window(length, range(start, start + 3), bookmark).tolist()
    assert len(kept) == min(length, 128)
    assert {start, start + 1, start + 2, bookmark} <= {*kept}


@pytest.mark.parametrize(
    ("before", "relation"),
    [
        *((words, "irrelevant") for words in IRRELEVANT.replace("\n", "|").split("|")),
        *((words, "uncertain") for words in UNCERTAIN.split("|")),
        *((words, None) for words in ["with", "tumor", "another", "near a small"]),
    ],
)
def test_each_pattern_of_table_two(before, relation):
    text = f"BOOKMARK {before} cyst"
    assert relation_by_rule(text, Mention(len(text) - 4, len(text), "cyst")) == relation


def test_mentions_are_the_longest_matches_by_lemma(parser):
    text = (
        "Ground glass opacities in the right lower lobe(OTHER_BMK), and enlarged lymph "
        "nodes BOOKMARK."
    )
    (parsed,) = parser.parse([text])
    found = [
        (text[each.start : each.end], each.term) for each in Vocabulary(read_terms()).find(parsed)
    ]
    assert found == [
        ("Ground glass", "ground-glass"),
        ("opacities", "opacity"),
        ("right lower lobe", "right lower lobe"),
        ("enlarged", "enlarged"),
        ("lymph nodes", "lymph node"),
    ]
    assert "OTHER_BOOKMARK" in parsed.words
    assert parsed.tags[parsed.words.index("BOOKMARK")] == "NOUN"
    assert len(read_terms()) >= 171


def test_the_users_vectors_are_loaded(tmp_path):
    (tmp_path / "mine.vec").write_text("2 2\ncyst 3 4\nmass 0 2\n")
    found = load_vectors(tmp_path / "mine.vec").of(["cyst", "unseen"])
    np.testing.assert_allclose(found, [[0.6, 0.8], [0, 0]], rtol=1e-6)
