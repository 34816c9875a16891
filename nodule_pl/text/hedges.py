"""Finding reports that raise a finding without settling it."""

import re

import pandas as pd

from nodule_pl.text.sentences import split_sentences

TERMS = {
    "spiculated": re.compile(r"スピキュ|スピクラ|spicul|棘|毛羽|けば|ケバ"),
    "lobulated": re.compile(r"分葉|notch|ノッチ|lobulat"),
    "pleural_indentation": re.compile(
        r"胸膜.{0,3}(?:[陥嵌][入凹]|引き?[込こつ])|indentation|pleural ?tag"
    ),
}
DENIAL = re.compile(r"なし|無し|ない|ません|せず|めず|れず|わず|なく|\(-\)|陰性")
HEDGE = re.compile(
    r"有無|困難|難し|不明(?!瞭)|疑|可能性|かも|か否か|かどうか|否定|断定|判[定断]|評価|様|よう|\?|±|"
    r"はっきり|判然"
)


def unsettled_findings(texts: pd.Series) -> pd.DataFrame:
    """For each present-only class, whether a report mentions it other than to deny it plainly.

    Such a report is not silent on the finding, whatever label it gets.
    """
    rows = []
    for text in texts:
        sentences = split_sentences(text)
        rows.append([any(_unsettled(term, each) for each in sentences) for term in TERMS.values()])
    return pd.DataFrame(rows, index=texts.index, columns=list(TERMS), dtype=bool)


def _unsettled(term: re.Pattern[str], sentence: str) -> bool:
    rests = (sentence[mention.end() :] for mention in term.finditer(sentence))
    return any(HEDGE.search(rest) or not DENIAL.search(rest) for rest in rests)
