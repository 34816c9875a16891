import pytest

from nodule_pl.text.en.numbering import with_spaced_numbers
from nodule_pl.text.en.numbers import with_decimals
from nodule_pl.text.en.skimming import skimmed
from nodule_pl.text.en.typos import without_typos
from nodule_pl.text.languages import grammar_of
from nodule_pl.text.reading.grammar import Cue, Stance

ENGLISH = grammar_of("en")


@pytest.mark.parametrize(
    ("written", "read"),
    [
        ("1 1/2 cm", "1.5 cm"),
        ("1¼ × ¾ cm", "1.25 × 0.75 cm"),
        ("twenty-two millimeters", "22 millimeters"),
        ("two point five by one cm", "2.5 by 1 cm"),
        ("three and a half centimetres", "3.5 centimetres"),
        ("half a centimeter", "0.5 centimeter"),
        ("1 inch", "25.4 mm"),
        ("one of 3/4 mm, seen on 1/2", "one of 3/4 mm, seen on 1/2"),
    ],
)
def test_a_size_becomes_a_decimal(written, read):
    assert with_decimals(ENGLISH.normalise(written)) == read


@pytest.mark.parametrize(
    ("written", "read"),
    [
        ("1.Emphysema.\n2.15 mm nodule.", "1. Emphysema.\n2. 15 mm nodule."),
        ("1.5 cm nodule.\n2.1 cm nodule.", None),
        ("1. Emphysema.\n2.5 cm mass.", None),
        ("1. 2.5 cm mass.\n2. Emphysema.", None),
    ],
)
def test_a_lists_number_is_told_from_a_decimal(written, read):
    assert with_spaced_numbers(written) == (read or written)


def test_a_report_without_punctuation_is_cut_where_its_subject_changes():
    assert ENGLISH.split_lines("no effusion lingular nodule 9 mm no cavity aorta calcified") == [
        ["no effusion", "lingular nodule 9 mm", "no cavity", "aorta calcified"]
    ]


def test_a_slip_is_mended_and_another_word_is_not():
    assert without_typos("rigth nodlue might be sold", ENGLISH.lexicon) == (
        "right nodule might be sold"
    )


def test_skimming_keeps_what_leads_up_to_a_lesion_and_what_follows_it():
    sentences = [
        "the heart is normal",
        "the trachea is patent",
        "the aorta is calcified",
        "the thyroid is enlarged",
        "there is a 9 mm nodule",
        "it is solid",
    ]
    assert skimmed(sentences, ENGLISH.lexicon) == [sentences[0], "", *sentences[2:]]


@pytest.mark.parametrize(
    ("clause", "stance", "cue"),
    [
        ("with cavitation", Stance.AFFIRMED, None),
        ("without fat or cavitation", Stance.DENIED, Cue("denial", "without")),
        ("cavitation is not seen", Stance.DENIED, Cue("denial_after", "not seen")),
        ("possible cavitation", Stance.OPEN, Cue("doubt", "possible")),
    ],
)
def test_a_term_comes_with_the_words_that_decided_it(clause, stance, cue):
    (term,) = ENGLISH.terms("cavity", clause, "")
    assert (term.words, term.stance, term.cue) == ("cavitation", stance, cue)
