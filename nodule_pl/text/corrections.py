"""Learning words from the reports that a user corrected.

A phrase that the wrongly read reports share is tried in each list of the lexicon where it could
belong, and kept where it mends them. The rules then read it in any sentence, denied or not.
"""

from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import dataclass

import pandas as pd

from nodule_pl.labels.lung import INTERNAL, REPORT_LABELS
from nodule_pl.text.reading.grammar import Grammar
from nodule_pl.text.reading.report import read_report
from nodule_pl.text.reading.statements import read_statements

# A word is kept if it mends this many patients' reports, and spoils few for each that it mends.
MIN_MENDED, MAX_SPOILED_SHARE = 3, 0.1
# A phrase of none but familiar words may be in the reports by chance, so it must mend more.
MIN_MENDED_IF_FAMILIAR = 10
MAX_WORDS, LONGEST_PHRASE, PHRASES_TRIED = 40, 4, 6
# Where a phrase may belong, if its reports were given a label that they do not state.
TAKING_AWAY = ["denial", "denial_after", "other_structure", "other_lung"]
# Other rules go by `glass`, such as the one that haze near a nodule is not its own.
ENTRIES_OF = {"ground_glass": ["glass", "ground_glass"], "part_solid": ["part_solid", "dense_part"]}


@dataclass(frozen=True)
class LearnedWord:
    entry: str
    pattern: str
    words: str


@dataclass(frozen=True)
class Example:
    patient: str
    text: str
    labels: frozenset[str]


@dataclass(frozen=True)
class Phrase:
    pattern: str
    words: str
    is_unknown: bool
    familiar_ends: int

    @property
    def needed(self) -> int:
        """How many patients' reports it must mend."""
        return MIN_MENDED if self.is_unknown else MIN_MENDED_IF_FAMILIAR


def learn_words(own: pd.DataFrame, builtin: pd.DataFrame, grammar: Grammar) -> list[LearnedWord]:
    """`builtin` reports teach nothing, but they keep a common word from being taken for a term."""
    examples, learned, hopeless = _examples(own), list[LearnedWord](), set[tuple[str, str]]()
    every = [*examples, *_examples(builtin)]
    folded = [grammar.normalise(example.text).replace("\n", " ") for example in every]
    wrong = examples
    while len(learned) < MAX_WORDS:
        faults = {example: found for example in wrong if (found := _faults(example, grammar))}
        wrong, best, best_gain = [*faults], None, 0
        for phrase, entry in _proposals(faults, grammar):
            if (phrase.pattern, entry) in hopeless:
                continue
            uses = grammar.lexicon.compile(phrase.pattern).search
            affected = [example for example, text in zip(every, folded, strict=True) if uses(text)]
            gain = _gain(phrase, affected, grammar, _taught(grammar, entry, phrase.pattern))
            if not gain:
                hopeless.add((phrase.pattern, entry))
            elif gain > best_gain:
                best, best_gain = LearnedWord(entry, phrase.pattern, phrase.words), gain
        if best is None:
            break
        learned.append(best)
        grammar = _taught(grammar, best.entry, best.pattern)
    return learned


def with_words(grammar: Grammar, words: list[LearnedWord]) -> Grammar:
    for word in words:
        grammar = _taught(grammar, word.entry, word.pattern)
    return grammar


def _examples(reports: pd.DataFrame) -> list[Example]:
    return [
        Example(
            row["patient_id"] or str(name),
            row["text"],
            frozenset(label for label in REPORT_LABELS if row[label] == 1),
        )
        for name, row in reports.to_dict("index").items()
    ]


def _taught(grammar: Grammar, entry: str, pattern: str) -> Grammar:
    return type(grammar)(grammar.lexicon.with_word(entry, pattern))


def _faults(example: Example, grammar: Grammar) -> frozenset[str]:
    """The labels that the rules get wrong."""
    lesions = read_report(example.text, grammar).lesions
    return example.labels ^ {*(read_statements(lesions[0], grammar).stated if lesions else ())}


def _gain(phrase: Phrase, affected: list[Example], before: Grammar, after: Grammar) -> int:
    """The number of labels that the word mends, or 0 if it should not be kept."""
    mended, spoiled, gain = set(), 0, 0
    for example in affected:
        change = len(_faults(example, before)) - len(_faults(example, after))
        gain, spoiled = gain + change, spoiled + (change < 0)
        if change > 0:
            mended.add(example.patient)
        if spoiled > MAX_SPOILED_SHARE * len(affected):
            return 0
    is_enough = len(mended) >= phrase.needed
    return gain if is_enough and spoiled <= MAX_SPOILED_SHARE * len(mended) else 0


def _proposals(
    faults: dict[Example, frozenset[str]], grammar: Grammar
) -> Iterator[tuple[Phrase, str]]:
    """For each entry that could mend some reports, the phrases that most of them share."""
    counts: dict[str, Counter[str]] = defaultdict(Counter)
    phrases: dict[str, Phrase] = {}
    for example, labels in faults.items():
        report = read_report(example.text, grammar)
        sentences = report.sentences
        if report.lesions:
            near = {number + step for number in report.lesions[0].paragraph() for step in (0, 1)}
            sentences = [sentence for number, sentence in enumerate(sentences) if number in near]
        found = {each.pattern: each for text in sentences for each in _phrases(text, grammar)}
        phrases |= found
        entries = dict.fromkeys(
            entry
            for label in sorted(labels)
            for entry in _entries_for(label, label in example.labels)
        )
        for entry in entries if report.lesions else ["lesion"]:
            if entry in grammar.lexicon.entries:
                counts[entry].update(found.keys())
    for entry, shared in counts.items():
        likely = [pattern for pattern, count in shared.items() if count >= phrases[pattern].needed]
        likely.sort(
            key=lambda pattern: (
                not phrases[pattern].is_unknown,
                -shared[pattern],
                phrases[pattern].familiar_ends,
                -len(pattern),
            )
        )
        yield from ((phrases[pattern], entry) for pattern in likely[:PHRASES_TRIED])


def _entries_for(label: str, is_stated: bool) -> list[str]:
    if not is_stated:
        return TAKING_AWAY
    finding = label.rpartition("_")[0]
    return [finding] if finding in INTERNAL else ENTRIES_OF.get(label, [label])


def _phrases(sentence: str, grammar: Grammar) -> Iterator[Phrase]:
    """Runs of words, but for single familiar ones."""
    known = grammar.lexicon["known_phrase"]
    for stretch in known.sub("、", sentence).split("、"):
        words = grammar.words(stretch)
        places = [at for at, word in enumerate(words) if word.isalpha()]
        for count, first in enumerate(places):
            for last in places[count : count + LONGEST_PHRASE]:
                run = words[first : last + 1]
                pattern, written = "".join(map(grammar.any_form, run)), "".join(run)
                if not all(grammar.is_content(word) or word == " " for word in run):
                    break
                is_unknown = any(map(grammar.is_unknown, run))
                if is_unknown or last > first:
                    familiar_ends = sum(not grammar.is_unknown(end) for end in (run[0], run[-1]))
                    yield Phrase(pattern, written, is_unknown, familiar_ends)
