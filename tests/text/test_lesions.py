"""The tables here are model-written and model-labelled, and the rules were tuned on them."""

from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

from experiments.lesion_words import is_wholly_right, parse, words_of
from nodule_pl.labels.lung import PRESENT_ONLY_CLASSES, REPORT_LABELS
from tests.text.reader import lesions_of, rules, stated

HERE = Path(__file__).parent
PLACES = {
    "right upper": ("right upper lobe", "右上葉"),
    "right middle": ("middle lobe", "中葉"),
    "right lower": ("RLL", "右S9"),
    "left upper": ("lingula", "左舌区"),
    "left lower": ("left lower lobe", "左下葉"),
}


def each_row_of(name):
    rows = pd.read_csv(HERE / name).astype(object).replace(np.nan, None).to_dict("records")
    return pytest.mark.parametrize(
        "row", rows, ids=[f"{row['kind']}-{row['report_id']}" for row in rows]
    )


@each_row_of("main_lesions.csv")
def test_the_main_lesion_and_the_number_of_lesions(row):
    main, *_ = lesions = lesions_of(row["text"], row["language"])
    assert len(words_of(lesions)) == row["lesions"]
    assert stated(main) == {label for label in REPORT_LABELS if row[label]}
    assert (main.place.side, main.place.lobe, main.size_mm) == (
        row["side"],
        row["lobe"],
        row["size_mm"],
    )


@each_row_of("lesions.csv")
def test_every_lesion_with_all_that_is_said_of_it(row):
    read = words_of(lesions_of(row["text"], row["language"]))
    assert sorted(map(sorted, read)) == sorted(map(sorted, parse(row["lesions"])))


@pytest.mark.parametrize("language", ["ja", "en"])
def test_reports_of_many_kinds_are_wholly_right(language):
    table = pd.read_csv(HERE / f"lesions_{language}.csv")
    read = rules(language).read(table["text"].tolist())
    assert np.mean([*map(is_wholly_right, read, table["lesions"])]) > 0.92


@given(
    st.lists(
        st.tuples(st.sampled_from([*PLACES]), st.integers(3, 29)),
        min_size=2,
        max_size=4,
        unique_by=(lambda pair: pair[0], lambda pair: pair[1]),
    ),
    st.sampled_from(
        [
            "Solid nodules in the {places} measure {sizes}, respectively.",
            "Solid nodules of {numbers} mm lie in the {places}, respectively.",
            "There are solid nodules in the {pairs}.",
            "{places}に、それぞれ{sizes}の充実性結節を認めます。",
            "{pairs}に充実性結節があります。",
        ]
    ),
)
def test_each_member_of_a_list_keeps_its_own_place_and_size(members, form):
    def listed(items):
        return f"{', '.join(items[:-1])} and {items[-1]}" if form.isascii() else "、".join(items)

    places = [PLACES[place][not form.isascii()] for place, _ in members]
    sizes = [f"{size} mm" for _, size in members]
    text = form.format(
        places=listed(places),
        sizes=listed(sizes),
        numbers=listed([str(size) for _, size in members]),
        pairs=listed([f"{place} ({size})" for place, size in zip(places, sizes, strict=True)]),
    )
    assert is_wholly_right(
        lesions_of(text), "; ".join(f"{place} {size}mm solid" for place, size in members)
    )


@given(
    st.permutations(["Lobe", "Size (mm)", "Prior (mm)", "Type", "Image"]),
    st.sampled_from([" | ", "\t", "   ", ";"]),
)
def test_a_table_is_read_whatever_its_columns_order_and_separator(columns, separator):
    table = pd.DataFrame(
        {
            "Lobe": ["RUL", "LLL"],
            "Size (mm)": [12, 5],
            "Prior (mm)": [9, 7],
            "Type": ["solid", "ground glass"],
            "Image": [44, 131],
        }
    )[columns].astype(str)
    text = "Lung nodules:\n" + "\n".join(map(separator.join, [columns, *table.to_numpy()]))
    expected = (
        "right upper 12mm was9 larger solid #44; left lower 5mm was7 smaller ground_glass #131"
    )
    assert is_wholly_right(lesions_of(text), expected)


@pytest.mark.parametrize(
    ("addendum", "expected"),
    [
        ('"Solid" should read "ground-glass".', "right upper 20mm lobulated ground_glass"),
        ("The nodule is not lobulated.", "right upper 20mm solid"),
        ("It measures 12 mm, not 20 mm.", "right upper 12mm lobulated solid"),
        (
            "On the outside CT from 2019 it was 12 mm.",
            "right upper 20mm was12 larger lobulated solid",
        ),
        ("The effusion is on the left, not the right.", "right upper 20mm lobulated solid"),
        ("There is no nodule in the left lung.", "right upper 20mm lobulated solid"),
        ("There is also a 4 mm RUL nodule.", "right upper 20mm lobulated solid; right upper 4mm"),
        ("The nodule is in fact a vessel.", "none"),
    ],
)
@pytest.mark.parametrize(
    "layout", ["{report}\nADDENDUM: {addendum}", "ADDENDUM: {addendum}\n\n{report}"]
)
def test_an_addendum_changes_only_what_it_speaks_of(addendum, expected, layout):
    report = "FINDINGS: A 20 mm solid lobulated right upper lobe nodule. Small right effusion."
    assert words_of(lesions_of(layout.format(report=report, addendum=addendum))) == parse(expected)


@pytest.mark.parametrize(
    ("text", "known_nodules"),
    [
        ("既知の肺結節はいずれも著変ありません。", "stable"),
        ("左下葉に31mmの腫瘤。その他の結節は著変なし。", "stable"),
        ("All known pulmonary nodules are unchanged.", "stable"),
        ("New 9 mm RUL nodule. The other nodules are stable.", "stable"),
        ("The RUL nodule is unchanged.", ""),
        ("All known pulmonary nodules have grown.", ""),
        ("右上葉の結節は著変なし。", ""),
    ],
)
def test_what_is_said_of_all_known_nodules_is_kept(text, known_nodules):
    assert [lesion.known_nodules for lesion in lesions_of(text)] == [known_nodules]


@pytest.mark.parametrize(
    ("text", "is_silence_a_denial"),
    [
        ("The 8 mm RUL nodule is unchanged.", False),
        ("右上葉のGGNは前回と著変なし。", False),
        ("An 8 mm RUL nodule.", True),
        ("A new 8 mm RUL nodule.", True),
        ("The smooth 8 mm RUL nodule is unchanged.", True),
    ],
)
def test_a_report_that_only_compares_denies_nothing(text, is_silence_a_denial):
    (lesion,) = lesions_of(text)
    assert lesion.unsettled == (set() if is_silence_a_denial else {*PRESENT_ONLY_CLASSES})


def test_the_explanation_names_the_rule_and_the_words_behind_each_label():
    (lesion,) = lesions_of("A spiky RUL nodule without calcium. Possible cavitation.")
    assert lesion.explanation.split("; ") == [
        'spiculated ← spiculated "spiky"',
        'calcification_absent ← calcification "calcium", denied by denial "without"',
        'also cavity "cavitation", left open by doubt "possible"',
    ]


@pytest.mark.parametrize(
    ("text", "change"),
    [
        (
            "Most of the nodules are stable, but the 9 mm LLL nodule has increased in size.",
            "larger",
        ),
        ("The nodules are stable, but the 9 mm LLL nodule is larger.", "larger"),
        ("既知の結節の多くは不変ですが、左下葉の9mmの結節は増大しています。", "larger"),
        ("The 9 mm RUL nodule is not stable.", ""),
        ("右上葉の9mmの結節は不変ではなく、増大しています。", "larger"),
        ("右上葉の結節は9mm（前回 6mm）。", "larger"),
        ("9 mm RUL nodule with stable emphysema.", ""),
        ("The previously stable 9 mm RUL nodule has grown.", "larger"),
        ("右上葉結節 ■すりガラス □部分充実 径9mm □空洞", ""),
    ],
)
def test_stability_is_not_claimed_where_it_is_denied_or_anothers(text, change):
    main = lesions_of(text)[0]
    assert (main.size_mm, main.change) == (9, change)


@pytest.mark.parametrize(
    "text", ["両肺の多発結節は一部増大、一部不変です。", "既知の結節は不変とは言えません。"]
)
def test_nodules_that_are_only_partly_stable_are_not_all_stable(text):
    (lesion,) = lesions_of(text)
    assert "stable" not in (lesion.change, lesion.known_nodules)


@pytest.mark.parametrize(
    ("report", "note"),
    [
        ("A 12 mm RUL nodule.", "ADDENDUM: Discussed with the ward at 10:45 on 4/12."),
        ("右上葉に12mmの結節。", "追記：主治医に電話連絡済み。"),
    ],
)
def test_an_addendum_that_says_nothing_of_a_lesion_raises_no_doubt(report, note):
    assert lesions_of(f"{report}\n{note}") == lesions_of(report)
