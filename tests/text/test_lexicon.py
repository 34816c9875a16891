import re

import pytest
import yaml
from hypothesis import given
from hypothesis import strategies as st

from nodule_pl.errors import InputError
from nodule_pl.text.languages import grammar_of
from nodule_pl.text.reading.lexicon import REFERENCE, read_entries
from nodule_pl.text.reading.released import without_released
from nodule_pl.text.reading.terms import PATTERN_SIGN, pattern_of
from tests.helpers import REPOSITORY
from tests.text.reader import lesions_of, stated

TEXT = REPOSITORY / "nodule_pl/text"
LANGUAGES = pytest.mark.parametrize("language", ["ja", "en"])


def read(path):
    return yaml.load(path.read_bytes(), yaml.BaseLoader)


@LANGUAGES
def test_the_public_lists_hold_plain_words_as_the_rules_see_them(language):
    spell = grammar_of(language).normalise
    terms = [
        term
        for terms in read(TEXT / f"{language}/lexicon_{language}.yaml").values()
        for term in terms
    ]
    assert len(terms) > 500
    assert [term for term in terms if PATTERN_SIGN.search(term) or spell(term) != term] == []


@LANGUAGES
def test_the_grammar_is_in_small_pieces(language):
    files = [*(TEXT / language / "patterns").iterdir(), TEXT / "reading/patterns.yaml"]
    patterns = [
        pattern for file in files for patterns in read(file).values() for pattern in patterns
    ]
    assert [pattern for pattern in patterns if len(pattern) > 120] == []


@LANGUAGES
def test_the_code_and_the_lexicon_name_the_same_entries(language):
    lexicon = grammar_of(language).lexicon
    files = [*TEXT.glob("*.py"), *TEXT.glob("reading/*.py"), *TEXT.glob(f"{language}/*.py")]
    code = "".join(file.read_text("utf-8") for file in files)
    asked = {*re.findall(r'(?:lexicon\[|finds\(|\.words\()\s*"([^"]+)"', code)}
    referred = {*REFERENCE.findall("".join(map("".join, lexicon.entries.values())))}
    assert (asked | referred) - {*lexicon.entries} == set()
    unused = {*lexicon.entries} - referred - {*re.findall(r'"(\w+)"', code)}
    assert unused == set()


def test_an_entry_that_the_code_misspells_is_an_error():
    with pytest.raises(KeyError, match="cavty"):
        grammar_of("en").lexicon["cavty"]


@pytest.mark.parametrize("contents", ["cavty: [hole]", "cavity: ['{cavty}', hole]"])
def test_an_entry_that_a_user_misspells_is_refused_with_the_nearest_name(tmp_path, contents):
    (tmp_path / "mine.yaml").write_text(contents)
    with pytest.raises(InputError, match=r"mine.yaml.*no entry called cavty.*did you mean cavity"):
        read_entries(tmp_path / "mine.yaml")


@given(
    st.lists(st.text("ab結.", min_size=1, max_size=4), min_size=1), st.text("ab結.", max_size=12)
)
def test_a_trie_matches_as_its_terms_do_with_the_longest_first(terms, text):
    listed = "|".join(map(re.escape, sorted(terms, key=len, reverse=True)))
    assert re.findall(pattern_of(terms), text) == re.findall(listed, text)


@pytest.mark.parametrize(
    ("words", "labels"),
    [
        ("with a hollow", {"cavity_present"}),
        ("with no Hollows", {"cavity_absent"}),
        ("that is burrowed", {"cavity_present"}),
        ("with a hollowness", set()),
        ("with cavitation", {"cavity_present"}),
    ],
)
def test_a_users_terms_take_plurals_and_stems(tmp_path, words, labels):
    (tmp_path / "mine.yaml").write_text("cavity_terms: ['{cavity_terms}', Hollow, burrow*]")
    (lesion,) = lesions_of(f"A RUL nodule {words}.", changes=read_entries(tmp_path / "mine.yaml"))
    assert stated(lesion) == labels


def test_a_term_that_yaml_would_take_for_false_stays_a_word(tmp_path):
    (tmp_path / "mine.yaml").write_text("no_answer: [no, off]")
    (lesion,) = lesions_of("RUL nodule.\nCavity: off", changes=read_entries(tmp_path / "mine.yaml"))
    assert stated(lesion) == {"cavity_absent"}


def test_a_copy_of_an_earlier_lexicon_keeps_the_users_words_and_gains_todays():
    released = ["空洞|cavit[a-z]*|キャビ[テタ]|空胴"]
    assert without_released({"cavity": released}, {}) == {}
    assert without_released({"cavity": [*released, "透亮域"]}, {}) == {
        "cavity": ["{cavity}", "透亮域"]
    }
    assert without_released({"cavity": ["空洞"], "solid": []}, {}) == {
        "cavity": ["空洞"],
        "solid": [],
    }
    (lesion,) = lesions_of("右上葉の結節に透亮域あり。", changes={"cavity": [*released, "透亮域"]})
    assert stated(lesion) == {"cavity_present"}


@pytest.mark.parametrize(
    "terms", ["'{cavity_terms}',\u3000透亮域（内部）", "含気腔、透亮域(内部)", "Ca2+, 透亮域(内部)"]
)
def test_terms_are_read_as_a_japanese_keyboard_types_them(tmp_path, terms):
    (tmp_path / "mine.yaml").write_text(f"cavity_terms: [{terms}]", "utf-8")
    changes = read_entries(tmp_path / "mine.yaml")
    (lesion,) = lesions_of("右上葉の結節に透亮域（内部）あり。", changes=changes)
    assert stated(lesion) == {"cavity_present"}


def test_an_entry_that_is_given_twice_is_refused(tmp_path):
    (tmp_path / "mine.yaml").write_text("cavity_terms: [hole]\ncavity_terms: [hollow]")
    with pytest.raises(InputError, match="cavity_terms is given twice"):
        read_entries(tmp_path / "mine.yaml")
