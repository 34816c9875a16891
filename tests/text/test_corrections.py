import pandas as pd
import pytest

from nodule_pl.labels.lung import REPORT_LABELS
from nodule_pl.sources.synthetic.training_text import builtin_reports
from nodule_pl.text.corrections import learn_words, with_words
from nodule_pl.text.labelling import label_reports
from nodule_pl.text.languages import grammar_of
from nodule_pl.text.model import TextModel


def taught(language, corrections):
    rows = [
        {"patient_id": str(number), "text": text}
        | {name: int(name in labels.split()) for name in REPORT_LABELS}
        for number, (text, labels) in enumerate(corrections)
    ]
    grammar = grammar_of(language)
    words = learn_words(pd.DataFrame(rows), builtin_reports(300, language), grammar)
    return with_words(grammar, words), words


def read(text, grammar):
    (lesion,) = label_reports([text], TextModel("rules", grammar))
    return " ".join(name for name, value in zip(REPORT_LABELS, lesion.labels, strict=True) if value)


@pytest.mark.parametrize(
    ("language", "corrected", "labels", "others"),
    [
        (
            "en",
            "A {} mm solid nodule in the RUL displays a sea-urchin outline.",
            "solid spiculated",
            {
                "Sea urchin mass, LLL.": "spiculated",
                "LLL nodule. Its edge is not sea urchin like.": "",
                "The LLL nodule displays a smooth outline.": "smooth",
            },
        ),
        (
            "en",
            "There is a {} mm nodule in the lingula with chalky flecks.",
            "calcification_present",
            {"RUL mass without chalky flecks.": "calcification_absent"},
        ),
        (
            "en",
            "A lobulated excrescence lies in the right lung (image {}).",
            "lobulated",
            {"Spiculated excrescences in the LLL.": "spiculated"},
        ),
        (
            "en",
            "A {} mm nodule in the RUL, sans cavitation.",
            "cavity_absent",
            {"Solid LLL mass sans calcification.": "solid calcification_absent"},
        ),
        (
            "ja",
            "右上葉に{}mmの充実性結節を認め、雲丹様の外観を呈します。",
            "solid spiculated",
            {
                "左下葉の腫瘤は雲丹状です。": "spiculated",
                "左下葉に結節。雲丹様の変化は認めません。": "",
                "左下葉の結節は分葉状の外観です。": "lobulated",
            },
        ),
        (
            "ja",
            "左下葉に{}mmの結節があり、内部に透亮域を伴う。",
            "cavity_present",
            {"中葉に腫瘤。透亮域はありません。": "cavity_absent"},
        ),
        (
            "ja",
            "中葉に{}mmの結節を認めます。辺縁はでこぼこしています。",
            "lobulated",
            {"右上葉にでこぼこした腫瘤あり。": "lobulated"},
        ),
    ],
)
def test_twenty_corrections_teach_a_word_for_other_sentences(language, corrected, labels, others):
    grammar, learned = taught(language, [(corrected.format(size), labels) for size in range(5, 25)])
    assert len(learned) == 1
    assert {text: read(text, grammar) for text in others} == others


def test_corrections_that_share_no_new_word_teach_nothing():
    words = [
        "alpha",
        "beta",
        "gamma",
        "delta",
        "epsilon",
        "zeta",
        "theta",
        "iota",
        "kappa",
        "omega",
    ]
    texts = [f"A nodule with {word} margins is observed in the right upper lobe." for word in words]
    assert taught("en", [(text, "spiculated") for text in texts * 2])[1] == []


def test_a_word_that_other_labelled_reports_contradict_is_not_learned():
    text = "A {} mm nodule in the RUL looks peculiar."
    reports = [(text.format(size), "spiculated" if size % 2 else "") for size in range(5, 25)]
    assert taught("en", reports)[1] == []
