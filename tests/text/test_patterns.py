import re
from pathlib import Path

import pandas as pd
import pytest

from nodule_pl.patterns import compile_guarded, guard_of
from nodule_pl.text.languages import grammar_of
from nodule_pl.text.reading import lexicon
from nodule_pl.text.reading.report import split_report

TEXT = "ab Ab b]c-d 12 結節 ^x\\y\nab aab"


def spans(pattern, text):
    return [found.span() for found in pattern.finditer(text)]


@pytest.mark.parametrize(
    "source",
    [
        "a?b|c*d",
        "a|",
        "^.b|結節",
        "(?m:^a)|x",
        "(?i:a)b",
        "[^a]b",
        r"[^\d\s]|1",
        r"[]^\\-]",
        r"\W|\d",
        "(?=a)|(?<=b) ",
        "(?=a?)b|(?!a).c",
        r"(a)?\1b|$",
        "(?>a+)b|c++",
        "(?!)",
    ],
)
def test_a_guard_changes_no_match(source):
    assert spans(compile_guarded(source), TEXT) == spans(re.compile(source), TEXT)


def test_a_guard_lets_through_only_what_can_come_first():
    guard = re.compile(guard_of("(?:小|大)?結節|(?<!a)[1-3]cm"))
    assert [letter for letter in "小大結節a124c" if guard.match(letter)] == [*"小大結12"]


@pytest.mark.parametrize("language", ["ja", "en"])
def test_every_entry_of_a_lexicon_matches_as_it_does_unguarded(language, monkeypatch):
    grammar = grammar_of(language)
    texts = pd.read_csv(Path(__file__).with_name(f"reports_{language}.csv"))["text"][::4]
    sentences = [one for text in texts for one in split_report(text, grammar).sentences]
    guarded = {name: grammar.lexicon[name] for name in grammar.lexicon.entries}
    monkeypatch.setattr(lexicon, "guard_of", lambda _: "")
    plain = lexicon.Lexicon(language)
    for name, pattern in guarded.items():
        for sentence in sentences:
            assert spans(pattern, sentence) == spans(plain[name], sentence), name
