"""The tables here are model-written and model-labelled, and the rules were tuned on them."""

from pathlib import Path

import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st
from sklearn.metrics import f1_score

from nodule_pl.labels.lung import OPACITIES, REPORT_LABELS
from nodule_pl.places import Place
from nodule_pl.text.labeller import FOUND
from nodule_pl.text.labelling import LungLabeller
from nodule_pl.text.languages import grammar_of
from nodule_pl.text.model import TextModel
from nodule_pl.text.reading.markup import plain_text
from nodule_pl.text.reading.measurements import Measurements
from tests.helpers import SHARED_DATA, needs_shared_data
from tests.text.reader import lesions_of, rules, stated

HERE = Path(__file__).parent
HARD = pd.read_csv(HERE / "hard_reports.csv").to_dict("records")


def main_lesions(table, language):
    return [main for main, *_ in rules(language).read(table["text"].tolist())]


def share_placed(table, lesions):
    truth = table[["side", "lobe", "size_mm"]]
    rows = [(lesion.place.side, lesion.place.lobe, lesion.size_mm) for lesion in lesions]
    right = (pd.DataFrame(rows, truth.index, truth.columns) == truth) | truth.isna()
    return right.all(axis=1)[truth.notna().any(axis=1)].mean()


@pytest.mark.parametrize("row", HARD, ids=[f"{row['kind']}-{row['report_id']}" for row in HARD])
def test_a_hard_report_gets_its_labels(row):
    main = lesions_of(row["text"], row["language"])[0]
    assert stated(main) == {label for label in REPORT_LABELS if row[label]}


@pytest.mark.parametrize("language", ["ja", "en"])
def test_reports_in_many_styles_are_labelled_and_placed(language):
    table = pd.read_csv(HERE / f"reports_{language}.csv")
    lesions = main_lesions(table, language)
    assert f1_score(table[REPORT_LABELS], [one.labels for one in lesions], average="micro") > 0.975
    assert f1_score(table["mentions_nodule"], [one.status == FOUND for one in lesions]) > 0.985
    assert share_placed(table, lesions) > 0.97


@needs_shared_data
def test_real_english_reports_are_labelled_and_placed():
    table = pd.read_csv(SHARED_DATA / "reports_en/labelled.csv")
    labels = [lesion.labels for lesion in main_lesions(table, "en")]
    assert f1_score(table[REPORT_LABELS], labels, average="micro") >= 0.93
    clear = table[table["ambiguous"] == 0]
    assert share_placed(clear, main_lesions(clear, "en")) >= 0.95
    table = pd.read_csv(SHARED_DATA / "reports_en/ct_rate.csv")
    found = [lesion.status == FOUND for lesion in main_lesions(table, "en")]
    assert f1_score(table["mentions_nodule"], found) >= 0.94


@pytest.mark.parametrize(
    ("words", "measured"),
    [
        ("3.1 x 2.6 cm", Measurements(31)),
        ("16 mm, previously 11 mm", Measurements(16, previous_size_mm=11)),
        ("now 8 mm (previously 12 mm on image 40)", Measurements(8, previous_size_mm=12)),
        ("which has shrunk from 12 mm to 8 mm", Measurements(8, previous_size_mm=12)),
        ("18 mm, with a 7 mm solid component", Measurements(18, 7)),
        ("with a solid component of 7 mm, and 18 mm overall", Measurements(18, 7)),
        ("1,4 x 1,2 cm", Measurements(14)),
        ("6 mm, 2 cm from the pleura", Measurements(6)),
        ("(Se2 Im90)", Measurements(None, None, 2, 90)),
        ("9 mm (series 4, image 112)", Measurements(9, None, 4, 112)),
        ("on image 112 of series 4", Measurements(None, None, 4, 112)),
        ("9 mm (4:112)", Measurements(9, None, 4, 112)),
        ("9 mm (4/112), new since 3/14", Measurements(9, None, 4, 112)),
        ("9 mm, new since 3/14", Measurements(9)),
        ("9 mm (#49)", Measurements(9, None, None, 49)),
        ("３７×２５ｍｍ (Se2 Im90)", Measurements(37, None, 2, 90)),
        ("11mm（前回8mm、#49）", Measurements(11, None, None, 49, 8)),
        ("前回(Se3 Im265)と比べ不変(今回Se3 Im249)", Measurements(None, None, 3, 249)),
        ("as on the prior (image 265), now image 249", Measurements(None, None, None, 249)),
        ("8mmから1.1cmに増大", Measurements(11, previous_size_mm=8)),
        ("全体径20mm、充実部7mm（スライス62）", Measurements(20, 7, None, 62)),
    ],
)
def test_sizes_and_images_as_radiologists_write_them(words, measured):
    text = f"A right upper lobe nodule, {words}." if words.isascii() else f"右上葉に結節、{words}。"
    assert lesions_of(text)[0].measured == measured


@pytest.mark.parametrize(
    "text",
    [
        "A 4 mm calcified nodule lies in the lingula. In the superior segment of the right lower "
        "lobe is a 2.1 cm spiculated nodule. Thyroid nodule, 30 mm.\nIMPRESSION: RLL nodule.",
        "Nodules:\n- 4 mm, lingula, calcified\n- 21 mm, RLL superior segment, spiculated",
        "舌区に4mmの石灰化結節。右S6に2.1cmの結節があり、スピキュラを伴う。甲状腺に30mmの結節。",
    ],
)
def test_each_lesion_has_its_own_place_size_and_labels(text):
    assert [(one.place, one.size_mm, stated(one)) for one in lesions_of(text)] == [
        (Place("right", "lower", 6), 21, {"spiculated"}),
        (Place("left", "upper"), 4, {"calcification_present"}),
    ]


def test_a_side_that_is_not_stated_is_not_borrowed():
    text = "Scarring in the right upper lobe. Small left effusion. A 5 mm nodule is seen."
    assert lesions_of(text)[0].place == Place()


def test_evidence_is_found_through_markup():
    text = "<p>No effusion.</p><p>A <b>solid</b> RUL nodule,&nbsp;9 mm.</p><p>Aorta: calcified.</p>"
    (lesion,) = lesions_of(text)
    assert text[slice(*lesion.evidence["solid"])] == "A <b>solid</b> RUL nodule,&nbsp;9 mm."


@pytest.mark.parametrize(
    ("plain", "doubtful"),
    [
        ("A 9 mm RUL nodule with smooth margins.", "A 9 mm RUL nodule with hedgehog margins."),
        ("The lungs are clear.", "A 9 mm spiculated blob lies in the right upper lobe, like scar."),
        ("右上葉に9mmの結節。", "右上葉に9mmの雲丹型の結節。"),
        ("A 9 mm solid RUL nodule.", "A 9 mm solid RUL nodule. An 8 mm calcified LLL nodule."),
    ],
)
def test_unknown_words_and_findings_passed_over_lower_the_confidence(plain, doubtful):
    sure, unsure = (lesions_of(text)[0] for text in (plain, doubtful))
    assert sure.confidence > unsure.confidence
    assert not sure.describe_doubts()
    assert unsure.describe_doubts()


PIECES = [
    "<br>",
    "<b>",
    "&lt;",
    "_x000D_",
    "\\.br\\",
    "[x] ",
    "[ ] ",
    "□",
    "■",
    "|",
    "\n",
    ": ",
    "(",
]


@given(st.lists(st.sampled_from([*PIECES, "solid ", "nodule ", "結節", "12 mm"])))
def test_plain_text_knows_where_each_character_came_from(pieces):
    plain = plain_text(written := "".join(pieces))
    assert len(plain.origins) == len(plain.text) + 1
    assert list(plain.origins) == sorted(plain.origins)
    assert plain.origins[-1] == len(written)


@given(
    st.lists(
        st.tuples(st.sampled_from(HARD), st.integers(0, 40), st.sampled_from(PIECES)), max_size=3
    ),
    st.sampled_from(["ja", "en"]),
)
def test_any_text_gets_consistent_labels_with_evidence_inside_it(parts, language):
    text = "".join(row["text"][cut:] + joint for row, cut, joint in parts)
    for lesion in lesions_of(text, language):
        assert len(stated(lesion) & {*OPACITIES}) <= 1
        assert lesion.evidence.keys() == stated(lesion)
        assert all(0 <= start < end <= len(text) for start, end in lesion.evidence.values())
        assert 0.5 <= lesion.confidence <= 1


@pytest.mark.parametrize(
    "filler", ["nodule and ", "no ", "calcified, ", "(", "1 x ", "[ ] ", "a | "]
)
def test_a_run_on_sentence_is_read_to_its_end(filler):
    text = f"RUL mass. {filler * 1500}.\n\nThe right upper lobe mass is cavitary."
    assert "cavity_present" in stated(lesions_of(text)[0])


@pytest.mark.parametrize(
    ("text", "labels"),
    [
        ("10 mm LLL nodule. There are calcifications along the coronary arteries.", set()),
        ("10 mm LLL nodule. It is calcified, and lies along the aorta.", {"calcification_present"}),
        ("Notes:\n30 mm cavitary LLL mass.\n\nFindings:\nA 12 mm solid RUL nodule.", {"solid"}),
    ],
)
def test_other_findings_are_not_the_main_lesions(text, labels):
    assert stated(lesions_of(text)[0]) == labels


def test_plain_words_of_a_lexicon_may_be_spelt_as_in_reports():
    for language, word, text in [
        ("ja", "Ca沈着", "結節にCa沈着あり。"),
        ("en", "Chalk-like", "A chalk-like nodule."),
    ]:
        model = TextModel("rules", grammar_of(language, {"calcification": [word]}))
        assert stated(LungLabeller(model).read([text])[0][0]) == {"calcification_present"}


def test_a_resected_lesion_is_gone_unless_some_of_it_remains():
    (only,) = lesions_of("右上葉の30mmの腫瘤は切除後。左下葉に6mmの結節。")
    assert only.size_mm == 6
    assert lesions_of("右上葉の結節は切除後も残存しています。")[0].place.side == "right"
