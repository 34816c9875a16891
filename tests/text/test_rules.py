"""`rule_cases.csv` is model-written and model-labelled. In it, \\n stands for a line break."""

import csv
from pathlib import Path

import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st
from sklearn.metrics import f1_score

from nodule_pl.errors import InputError
from nodule_pl.labels.lung import OPACITIES, REPORT_LABELS
from nodule_pl.sources.synthetic.training_text import held_out_reports
from nodule_pl.text.labelling import label_reports
from nodule_pl.text.languages import grammar_of
from nodule_pl.text.model import TextModel
from nodule_pl.text.reading.lexicon import read_entries
from tests.helpers import REPOSITORY, SHARED_DATA, needs_shared_data

RULES = TextModel("rules", grammar_of("ja"))
with (Path(__file__).parent / "ja/rule_cases.csv").open(encoding="utf-8") as cases:
    CASES = list(csv.reader(cases, delimiter="|"))[1:]


def read(text, model=RULES):
    return label_reports(pd.Series([text]), model)[0]


def stated(text, model=RULES):
    return {
        label for label, value in zip(REPORT_LABELS, read(text, model).labels, strict=True) if value
    }


@pytest.mark.parametrize(("text", "labels"), CASES, ids=range(2, len(CASES) + 2))
def test_what_a_report_states_of_its_main_lesion(text, labels):
    assert stated(text.replace("\\n", "\n")) == set(labels.split())


def test_evidence_is_the_sentence_as_it_was_written():
    text = "胸水なし。\n右Ｓ３に 2 ㎝の結節あり．内部に石\n灰化は認めません。大動脈に石灰化。"
    assert {label: text[slice(*span)] for label, span in read(text).evidence.items()} == {
        "calcification_absent": "内部に石\n灰化は認めません。"
    }


def test_a_hedge_or_an_open_question_lowers_the_confidence():
    endings = ["を伴う", "を伴うと思われる", "の有無は不明"]
    plain, hedged, unsettled = (read(f"右上葉に結節。空洞{each}。").confidence for each in endings)
    assert plain > hedged > unsettled


@given(
    st.lists(st.sampled_from([text for text, _ in CASES]), max_size=3),
    st.text("、。()はな前回 \n", max_size=3),
)
def test_any_text_gets_consistent_labels_with_evidence_inside_it(texts, joint):
    text = joint.join(each[3:] for each in texts)
    labels = stated(text)
    assert len(labels & {*OPACITIES}) <= 1
    assert read(text).evidence.keys() == labels
    assert all(0 <= start < end <= len(text) for start, end in read(text).evidence.values())


def test_an_edited_lexicon_replaces_only_its_own_entries(tmp_path):
    (tmp_path / "mine.yaml").write_text("spiculated: ['ギザギザ像']", encoding="utf-8")
    mine = TextModel("rules", grammar_of("ja", read_entries(tmp_path / "mine.yaml")))
    text = "右上葉に充実性結節があり、ギザギザ像を伴う。"
    assert (stated(text), stated(text, mine)) == ({"solid"}, {"solid", "spiculated"})


@pytest.mark.parametrize(
    ("contents", "message"),
    [
        ("spicula: [a]", "no entry called spicula"),
        ("cavity: ['(']", "cavity is not a valid pattern|is not a valid pattern"),
        ("cavity: a", "must be a list"),
        ("cavity: ['a{cavity}']", "not a valid pattern"),
        ("[", "mine.yaml"),
    ],
)
def test_a_faulty_lexicon_is_refused(tmp_path, contents, message):
    (tmp_path / "mine.yaml").write_text(contents)
    with pytest.raises(InputError, match=message):
        read_entries(tmp_path / "mine.yaml")


def score(table, average):
    labels = [each.labels for each in label_reports(table["text"], RULES)]
    return f1_score(table[REPORT_LABELS], labels, average=average)


def test_the_rules_and_the_report_writer_agree():
    assert score(held_out_reports(400), "micro") > 0.97


@needs_shared_data
@pytest.mark.parametrize(
    ("file", "average", "floor"),
    [
        ("reports_ja/real", "micro", 0.92),
        ("reports_ja/hard", "macro", 0.94),
        ("lidc/reports", "micro", 0.97),
    ],
)
def test_the_rules_hold_up_on_other_peoples_text(file, average, floor):
    assert score(pd.read_csv(SHARED_DATA / f"{file}.csv"), average) >= floor


@pytest.mark.parametrize("filler", ["結節と", "石灰化", "両肺"])
def test_a_run_on_sentence_is_read_to_its_end(filler):
    assert "cavity_present" in stated(f"右上葉に腫瘤。{filler * 2000}。右上葉の腫瘤に空洞あり。")


@pytest.mark.parametrize(
    ("language", "texts"),
    [
        ("ja", ["結節に透亮域あり。", "結節に空洞あり。"]),
        ("en", ["A nodule with a hole.", "A cavitary nodule."]),
    ],
)
def test_an_entry_that_names_itself_keeps_the_built_in_words(tmp_path, language, texts):
    (tmp_path / "mine.yaml").write_text(
        "cavity: ['{cavity}', '透亮域', 'holes?']", encoding="utf-8"
    )
    mine = TextModel("rules", grammar_of(language, read_entries(tmp_path / "mine.yaml")))
    assert [stated(text, mine) for text in texts] == [{"cavity_present"}] * 2


@pytest.mark.parametrize("language", ["ja", "en"])
def test_a_whole_copy_of_the_built_in_lexicon_is_a_valid_one(language):
    entries = read_entries(REPOSITORY / f"nodule_pl/text/{language}/lexicon_{language}.yaml")
    assert grammar_of(language, entries).lexicon.entries == grammar_of(language).lexicon.entries
