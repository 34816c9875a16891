"""Score the reader on labelled reports, beside a keyword search.

python -m experiments.reading LANGUAGE TABLE.csv [TABLE.csv ...] [SETTING=VALUE ...]

A table is scored on those of these columns that it has: the 16 labels, `mentions_nodule`, and the
main lesion's `side`, `lobe` and `size_mm`, unless `ambiguous` is 1. A table with a `lesions` column
is scored on every lesion, and each of its `part`s separately.
"""

import re
import sys
from math import ceil
from pathlib import Path

import numpy as np
import pandas as pd
from sklearn.metrics import f1_score

from experiments.common import config_for
from experiments.lesion_words import is_wholly_right, with_main_labels
from nodule_pl.console import console, print_table
from nodule_pl.labels.lung import INTERNAL, REPORT_LABELS
from nodule_pl.text.labeller import FOUND, Lesion
from nodule_pl.workflows.labellers import labeller_for

LESION = re.compile("nodul|mass|tumou?r|結節|腫瘤|腫瘍")
KEYWORDS = {
    "ill_defined": "ill.defined|indistinct|不明瞭|不鮮明",
    "well_defined": "well.(?:defined|circumscribed)|(?<!不)明瞭",
    "irregular": "irregular|不整",
    "smooth": "smooth|平滑",
    "spiculated": "spicul|スピキュラ|棘",
    "lobulated": "lobulat|分葉|notch|ノッチ",
    "solid": "(?<![- ]part.)(?<!semi)(?<!sub)(?<!non)(?<!-)solid|(?<!部分)充実[性型]",
    "part_solid": "part.solid|semi.?solid|部分充実",
    "ground_glass": "ground.glass|すりガラス|ggn",
    "air_bronchogram": "bronchogram|気管支透亮",
    "cavity": "cavit|空洞",
    "calcification": "calcif|石灰化",
    "pleural_indentation": "pleural (?:indentation|retraction|tag)|胸膜[陥嵌]",
}
DENIAL_BEFORE = re.compile(r"\b(?:no|not|without)\b(?:\W+\w+){0,4}\W*$|non.?$")
DENIAL_AFTER = re.compile(r"[^、]{0,12}?(?:な[いしく]|ません|ず)|[^,]*\bnot\b")


def by_keywords(text: str, language: str) -> tuple[bool, list[int]]:
    """With simple negation. In English, only in sentences that name a lesion."""

    def is_denied(word: re.Match[str]) -> bool:
        sentence = word.string
        return bool(
            DENIAL_BEFORE.search(sentence, 0, word.start())
            or DENIAL_AFTER.match(sentence, word.end())
        )

    found, stated = False, set()
    for sentence in re.split(r"\.\s|[。\n]", text.lower()):
        lesion = LESION.search(sentence)
        found |= bool(lesion and not is_denied(lesion))
        for name, pattern in KEYWORDS.items() if lesion or language == "ja" else ():
            if word := re.search(pattern, sentence):
                if name in INTERNAL:
                    stated.add(f"{name}_absent" if is_denied(word) else f"{name}_present")
                elif not is_denied(word):
                    stated.add(name)
    return found, [int(label in stated) for label in REPORT_LABELS]


def score(table: pd.DataFrame, lesions: list[list[Lesion]], language: str) -> dict[str, str]:
    results = [main for main, *_ in lesions]
    keyword_found, keyword_labels = zip(
        *(by_keywords(text, language) for text in table["text"]), strict=True
    )
    row, wrong = {"reports": str(len(table))}, np.zeros(len(table), bool)
    if REPORT_LABELS[0] in table:
        truth, labels = table[REPORT_LABELS], np.array([result.labels for result in results])
        ours, theirs = (
            f1_score(truth, one, average="micro") for one in (labels, [*keyword_labels])
        )
        wrong |= (truth != labels).any(axis=1)
        row |= {
            "micro-F1 (keywords)": f"{ours:.3f} ({theirs:.3f})",
            "all 16 right": f"{1 - wrong.mean():.0%}",
        }
    if "mentions_nodule" in table:
        truth, found = table["mentions_nodule"], [result.status == FOUND for result in results]
        wrong |= truth != found
        row["found F1 (keywords)"] = (
            f"{f1_score(truth, found):.3f} ({f1_score(truth, keyword_found):.3f})"
        )
    if "side" in table:
        row["side, lobe and size"] = _placed(table, results)
    if "lesions" in table:
        row["wholly right"] = f"{np.mean([*map(is_wholly_right, lesions, table['lesions'])]):.0%}"
    doubtful = np.argsort([result.confidence for result in results], kind="stable")[
        : ceil(len(table) / 5)
    ]
    row["errors in the least certain fifth"] = (
        f"{np.asarray(wrong)[doubtful].sum()} of {wrong.sum()}"
    )
    return row


def _placed(table: pd.DataFrame, results: list[Lesion]) -> str:
    """Of the reports that state any of the three, those in which all that are stated are right."""
    truth = table[["side", "lobe", "size_mm"]]
    read = pd.DataFrame(
        [(one.place.side, one.place.lobe, one.size_mm) for one in results],
        table.index,
        truth.columns,
    )
    counts = truth.notna().any(axis=1) & (table.get("ambiguous", 0) != 1)
    right = ((read == truth) | truth.isna()).all(axis=1)[counts]
    return f"{right.mean():.1%} of {len(right)}"


def main(language: str, *arguments: str) -> None:
    settings = [argument for argument in arguments if "=" in argument]
    labeller = labeller_for(config_for("task=label", f"data.language={language}", *settings))
    scores = {}
    for path in (Path(argument) for argument in arguments if argument not in settings):
        table = pd.read_csv(path)
        parts = (
            with_main_labels(table).groupby("part") if "lesions" in table else [(path.stem, table)]
        )
        for name, part in parts:
            scores[name] = score(part, labeller.read(part["text"].tolist()), language)
    print_table(
        "The main lesion of each report", pd.DataFrame(scores).fillna("").reset_index(names="")
    )


if __name__ == "__main__":
    console.quiet = False
    main(*sys.argv[1:])
