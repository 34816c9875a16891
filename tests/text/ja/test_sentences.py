import pytest
from hypothesis import given
from hypothesis import strategies as st

from nodule_pl.text.ja.normalise import normalise
from nodule_pl.text.languages import grammar_of
from nodule_pl.text.reading.spans import sentence_spans

JAPANESE = grammar_of("ja")
CLEAN = "長径1.5cmのすりガラス結節にspiculaを伴う。石灰化は認めません。"


def split_sentences(text):
    return [sentence for line in JAPANESE.split_lines(text) for sentence in line]


SENTENCES = ["長径1.5cmのすりガラス結節にspiculaを伴う", "石灰化は認めません"]


@pytest.mark.parametrize(
    "text",
    [
        CLEAN,
        CLEAN.replace("長", "⻑").replace("石", "⽯"),
        CLEAN.replace("1.5cm", "１．５㎝").replace("spicula", "ＳＰＩＣＵＬＡ"),
        CLEAN.replace("ガラス", "ｶﾞﾗｽ"),
        CLEAN.replace("cm", " cm ").replace("石灰", "　石 灰\u200b"),
        CLEAN.replace("。", "．"),
        CLEAN.replace("。", "\r\n"),
    ],
)
def test_other_spellings_give_the_same_sentences(text):
    assert split_sentences(text) == SENTENCES


@pytest.mark.parametrize("cut", range(2, len(CLEAN)))
def test_a_line_may_wrap_anywhere(cut):
    assert split_sentences(f"{CLEAN[:cut]}\n{CLEAN[cut:]}") == SENTENCES


@pytest.mark.parametrize(
    "lines",
    [
        ["右上葉に結節", "境界明瞭", "石灰化なし", "空洞(-)", "胸膜陥入あり"],
        ["左下葉に腫瘤を認める", "冠動脈に石灰化", "なお胸水はない"],
    ],
)
def test_a_line_break_alone_can_end_a_sentence(lines):
    assert split_sentences("\n".join(lines)) == lines


@given(st.text("結節石灰化ｶﾞーaＢ1.。、 　\n(-)"))
def test_splitting_loses_no_word(text):
    def letters(words):
        return [character for character in "".join(words) if character.isalnum()]

    sentences = split_sentences(text)
    assert letters(sentences) == letters(normalise(text))
    assert all(sentence and not {"\n", "。"} & set(sentence) for sentence in sentences)


@given(
    st.lists(
        st.text("結節ｶﾞ㎝ＡＢ1 　(+)⻑", min_size=1).map(lambda word: f"影{word}影"), min_size=1
    )
)
def test_a_sentence_is_found_again_in_the_text_as_written(written):
    text = "。\n".join(written) + "。"
    spans = sentence_spans(text, split_sentences(text))
    assert [text[start:end] for start, end in spans] == [f"{each}。" for each in written]
