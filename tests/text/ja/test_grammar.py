import pytest
from hypothesis import given
from hypothesis import strategies as st

from nodule_pl.text.languages import grammar_of
from nodule_pl.text.reading.grammar import Cue, Stance
from tests.text.reader import lesions_of

JAPANESE = grammar_of("ja")
PIECES = (
    "右上葉 対側下葉 結節 浸潤影 肺癌 肝 空洞 ( ) : / 1. 0 二 センチ なし あり 前回 2023年 以下は"
)


@pytest.mark.parametrize(
    ("clause", "stance", "cue"),
    [
        ("空洞を伴う", Stance.AFFIRMED, None),
        ("空洞や石灰化は認めない", Stance.DENIED, Cue("denied", "認めない")),
        ("空洞の有無は評価困難", Stance.OPEN, Cue("open_question", "有無")),
        ("非空洞性の結節", Stance.DENIED, Cue("negating_prefix", "非")),
    ],
)
def test_a_term_says_which_words_decided_it(clause, stance, cue):
    (term,) = JAPANESE.terms("cavity", clause, "")
    assert (term.words, term.stance, term.cue) == ("空洞", stance, cue)


@pytest.mark.parametrize(
    ("text", "size_mm"),
    [
        ("1.9mmの右上葉結節\n2.肺気腫", 9),
        ("1.9mmの右上葉結節\n肺気腫", 1.9),
        ("右上葉に二十三ミリの結節", 23),
        ("右上葉に1と1/4cmの結節", 12.5),
        ("右上葉に2センチ半の結節", 25),
    ],
)
def test_a_size_is_told_from_a_lists_number_and_may_be_a_fraction(text, size_mm):
    (lesion,) = lesions_of(text, language="ja")
    assert lesion.size_mm == size_mm


@given(st.lists(st.lists(st.sampled_from(PIECES.split()), min_size=1).map("".join), min_size=1))
def test_rewriting_sentences_in_their_context_keeps_their_number(sentences):
    assert len(JAPANESE.undate(sentences)) == len(sentences)
