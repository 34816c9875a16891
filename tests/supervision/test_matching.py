import pytest

from nodule_pl.locating.matching import Wanted, match_lesions
from nodule_pl.places import Place, find_place, find_size_mm
from nodule_pl.text.ja.normalise import normalise
from nodule_pl.text.languages import grammar_of
from nodule_pl.text.reading.report import read_report
from nodule_pl.text.reading.statements import read_statements

JAPANESE = grammar_of("ja")
TWO_LOBES = "右上葉に20mmの充実性結節があります。左下葉には8mmのすりガラス結節があります。"
ONE_LOBE = "右上葉に20mmの充実性結節と8mmのすりガラス結節を認めます。"
TWINS = "右上葉に10mmの充実性結節があります。右上葉には別に10mmのすりガラス結節もあります。"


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
    wanted = [Wanted(find_place(normalise(place)), size) for place, size in nodules]
    matched = match_lesions(wanted, read_report(text, JAPANESE).lesions)
    assert [
        each and "".join(read_statements(each, JAPANESE).stated) for each in matched
    ] == expected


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


def test_a_located_nodule_keeps_its_lesion_unless_the_place_disagrees():
    lesions, place = read_report(TWINS, JAPANESE).lesions, Place("right", "upper")
    assert match_lesions([Wanted(place, 10, 2), Wanted(place, 10, 1)], lesions) == lesions[::-1]
    assert match_lesions([Wanted(Place("left"), 10, 2)], lesions) == [None]
