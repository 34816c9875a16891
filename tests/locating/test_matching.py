import pytest
from hypothesis import given
from hypothesis import strategies as st

from nodule_pl.cohort.review.reviewed_reports import labels_from_review
from nodule_pl.lesion_key import LesionKey, follow
from nodule_pl.locating.matching import match_lesions
from nodule_pl.places import Place, find_place, find_size_mm
from nodule_pl.text.ja.normalise import normalise
from nodule_pl.text.labelling import LungLabeller
from nodule_pl.text.languages import grammar_of
from nodule_pl.text.model import TextModel
from nodule_pl.text.reading.report import read_report
from nodule_pl.text.reading.statements import read_statements

JAPANESE = grammar_of("ja")
TWO_LOBES = "右上葉に20mmの充実性結節があります。左下葉には8mmのすりガラス結節があります。"
ONE_LOBE = "右上葉に20mmの充実性結節と8mmのすりガラス結節を認めます。"
TWINS = "右上葉に10mmの充実性結節があります。右上葉には別に10mmのすりガラス結節もあります。"


def read(text):
    return LungLabeller(TextModel("rules", JAPANESE)).read([text])[0]


def findings(rows, text):
    return [each and "".join(each.findings) for each in match_lesions(rows, read(text))]


@pytest.mark.parametrize(
    ("text", "nodules", "expected"),
    [
        (TWO_LOBES, [("左下葉", 8), ("右上葉", 20)], ["ground_glass", "solid"]),
        (TWO_LOBES, [("LLL", 9), ("right upper lobe", 18)], ["ground_glass", "solid"]),
        (TWO_LOBES, [("", 8), ("", 20)], ["ground_glass", "solid"]),
        (TWO_LOBES, [("右S2", 20), ("右下葉", 8)], ["solid", None]),
        (TWO_LOBES, [("", 19), ("", 21)], [None, None]),
        (ONE_LOBE, [("右上葉", 8), ("右上葉", 21)], ["ground_glass", "solid"]),
        (TWINS, [("右上葉", 10), ("右上葉", 10)], [None, None]),
        ("充実性結節を認めます。", [("右上葉", 10), ("左下葉", 10)], [None, None]),
        ("両肺に充実性結節が多発。", [("右上葉", 10), ("左下葉", 10)], [None, None]),
        (TWO_LOBES, [("", 18)], ["solid"]),
        (TWO_LOBES, [("", 8)], ["ground_glass"]),
        (TWO_LOBES, [("左", 8)], ["ground_glass"]),
        ("右上葉に充実性結節。", [("左下葉", 10)], [None]),
        ("右上葉に30mmの充実性結節。", [("", 15)], ["solid"]),
    ],
)
def test_a_nodule_gets_its_own_lesion_or_none(text, nodules, expected):
    rows = [{"location": place, "diameter_mm": size} for place, size in nodules]
    assert findings(rows, text) == expected


def test_later_sentences_follow_the_lesion_that_they_name():
    text = f"{TWO_LOBES}境界は明瞭です。右上葉の結節は空洞を伴います。石灰化はありません。"
    found = [
        set(read_statements(each, JAPANESE).stated) for each in read_report(text, JAPANESE).lesions
    ]
    assert found == [
        {"solid", "cavity_present", "calcification_absent"},
        {"ground_glass", "well_defined"},
    ]


@pytest.mark.parametrize(
    ("text", "place"),
    [
        ("右肺Ｓ１０", Place("right", "lower", 10)),
        ("左S4", Place("left", "upper", 4)),
        ("中葉", Place("right", "middle")),
        ("舌区", Place("left", "upper")),
        ("Rt. S1", Place("right", "upper", 1)),
        ("左上葉から下葉", Place("left")),
    ],
)
def test_places(text, place):
    assert find_place(normalise(text)) == place


@pytest.mark.parametrize(
    ("text", "size_mm"),
    [("約１．５㎝", 15), ("12×18 mm", 18), ("全体20mm、充実部7mm", 20), ("S3", None)],
)
def test_sizes(text, size_mm):
    assert find_size_mm(normalise(text)) == size_mm


NEAR = "右上葉に18mmの充実性結節と12mmのすりガラス結節を認めます。"
RUL = {"location": "右上葉"}
GLASS = {"lesion": "1", "lesion_key": "#1 right upper 10 mm ground_glass", "diameter_mm": 10}


@pytest.mark.parametrize(
    ("text", "rows", "expected"),
    [
        (TWINS, [RUL | {"lesion": n, "diameter_mm": 10} for n in "21"], ["ground_glass", "solid"]),
        (TWINS, [{"lesion": "2", "seen_side": "left", "diameter_mm": 10}], [None]),
        # A number alone is checked against the size.
        (ONE_LOBE, [RUL | {"lesion": "1", "diameter_mm": 8}], ["ground_glass"]),
        (TWO_LOBES, [{"lesion": "1", "seen_side": "left", "diameter_mm": 8}], [None]),
        ("右上葉に20mmの充実性結節。", [{"lesion": "1", "diameter_mm": 8}], ["solid"]),
        (
            "右上葉に20mmの充実性結節。",
            [RUL | {"lesion": "1", "diameter_mm": 8, "position_confidence": "0.9"}],
            [None],
        ),
        (NEAR, [RUL | {"lesion": "2", "diameter_mm": 17}], [None]),
        (
            NEAR,
            [RUL | {"lesion": "2", "diameter_mm": 17}, RUL | {"lesion": "1", "diameter_mm": 18}],
            ["ground_glass", "solid"],
        ),
        # A key outranks the number, unless the user has changed that.
        (TWINS, [GLASS], ["ground_glass"]),
        ("右上葉に10mmの充実性結節。", [GLASS], [None]),
        (TWINS, [GLASS | {"lesion_key": "#2 right upper 10 mm ground_glass"}], ["solid"]),
    ],
)
def test_a_link_follows_its_lesion_or_gives_none(text, rows, expected):
    assert findings(rows, text) == expected


def test_reviewed_labels_stay_with_their_lesion_under_another_labeller():
    solid, glass, other = (lesion.key for lesion in [*read(ONE_LOBE), *read("左下葉に結節。")])
    reviewed = [(str(solid), {"spiculated": 1}), (str(glass), {"smooth": 1})]
    assert labels_from_review([glass, solid], reviewed) == [{"smooth": 1}, {"spiculated": 1}]
    assert labels_from_review([glass], reviewed) == [{"smooth": 1}]
    assert labels_from_review([glass, solid], reviewed[:1]) == [{}, {"spiculated": 1}]
    assert labels_from_review([glass, other], reviewed[:1]) == [{}, {}]


KEYS = st.builds(
    LesionKey,
    st.builds(
        Place,
        st.sampled_from([None, "left", "right"]),
        st.sampled_from([None, "upper", "lower"]),
        st.sampled_from([None, 1, 10]),
    ),
    st.sampled_from([None, 8, 12.5]),
    st.sampled_from([None, 3, 140]),
    st.frozensets(st.sampled_from(["solid", "spiculated", "cavity_absent"])),
    st.sampled_from([None, 1, 12]),
)


@given(st.lists(KEYS, max_size=5, unique=True), st.randoms())
def test_keys_are_read_back_and_followed_through_any_order(keys, random):
    written = [LesionKey.parse(str(key).replace(" ", "\xa0 ")) for key in keys]
    assert [*map(vars, written)] == [*map(vars, keys)]
    shuffled = random.sample(keys, len(keys))
    assert [shuffled[at] for at in follow(written, shuffled)] == keys


def test_two_sizes_on_two_images_of_one_series_are_two_lesions():
    text = "右上葉に16mmの充実性結節 (Se2 Im8)。右上葉に17mmのすりガラス結節 (Se2 Im13)。"
    assert {lesion.key.opacity for lesion in read(text)} == {"solid", "ground_glass"}
