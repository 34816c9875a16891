"""The 16 report labels from an English report, through the attribute detector."""

import re
from collections.abc import Iterable
from dataclasses import dataclass

from nodule_pl.labels import (
    CLASS_EVIDENCE,
    EMPTY,
    FOUND,
    INTERNAL,
    NO_NODULE,
    OPACITIES,
    OTHER_LANGUAGE,
    REPORT_LABELS,
    ReportLabels,
)
from nodule_pl.text.en.bookmarking import Marked, about_main_nodule
from nodule_pl.text.en.cues import FOLLOWING, NEGATION, NEGATION_END, in_scope
from nodule_pl.text.en.detector import Detector
from nodule_pl.text.en.sentences import Mention, Sentence

# The bridge's own terms, whatever vocabulary is loaded. At one place, the earlier entry wins.
TERMS = {
    "solid_part": r"solid (?:component|portion|part|core)s?",
    "part_solid": (
        r"(?:part(?:ly|ially)?|semi)[- ]?solid|mixed (?:ground[- ]glass|attenuation|"
        r"density)"
    ),
    "ground_glass": r"ground[- ]?glass|non-?solid|gg[no]",
    "solid": r"(?<!sub-)solid",
    "ill_defined": (
        r"(?:ill|poorly)[- ](?:defined|marginated|circumscribed)|indistinct|blurred|"
        r"hazy margins?"
    ),
    "well_defined": (
        r"(?:well|sharply)[- ](?:defined|marginated|demarcated|circumscribed)|"
        r"circumscribed|sharp(?= (?:margin|border))"
    ),
    "smooth": r"smooth(?:ly)?",
    "irregular": r"irregular(?:ly|ity)?",
    "spiculated": r"spicul\w+",
    "lobulated": r"(?:multi|micro)?lobul(?:at\w+|ar)|notch\w*",
    "air_bronchogram": r"(?:air[- ])?bronchograms?",
    "cavity": r"(?:non-?)?cavit\w+",
    "calcification": r"(?:non-?|un)?calci(?:f\w+|um)",
    "pleural_indentation": (
        r"(?:pleural|fissural) (?:indentation|retraction|tag|tail|tethering|puckering)s?|"
        r"(?:retract|tether|indent)\w* (?:of )?the (?:adjacent |overlying )?(?:pleura|"
        r"fissure)"
    ),
}
TERM = re.compile(
    "|".join(rf"\b(?P<{name}>{pattern})\b" for name, pattern in TERMS.items()), re.IGNORECASE
)
DENIAL_MEANS = {"well_defined": "ill_defined"} | {name: f"{name}_absent" for name in INTERNAL}
ENGLISH = re.compile(r"\b(?:the|an?|is|are|in|of|with|no|and|nodule|mass)\b", re.IGNORECASE)
JAPANESE = re.compile("[ぁ-んァ-ヶ]")
CONFIDENCE_IN_SILENCE = 0.99


@dataclass(frozen=True)
class Finding:
    term: str
    denied: bool
    relation: str
    confidence: float
    span: tuple[int, int]


def label_english(texts: Iterable[str], detector: Detector) -> list[ReportLabels]:
    """Relevant attributes become labels. An uncertain one leaves its class unsettled."""
    statuses, reports = [], []
    for text in texts:
        english = ENGLISH.search(text) and not JAPANESE.search(text)
        reports.append(about_main_nodule(text) if english else [])
        statuses.append(
            FOUND
            if reports[-1]
            else NO_NODULE
            if english
            else OTHER_LANGUAGE
            if text.strip()
            else EMPTY
        )
    asked = [
        (number, each, *_affirmed(each.text))
        for number, report in enumerate(reports)
        for each in report
        if TERM.search(each.text)
    ]
    findings: list[list[Finding]] = [[] for _ in reports]
    for (number, marked, _, denials), detections in zip(
        asked, detector.detect([each[2] for each in asked]), strict=True
    ):
        findings[number] += [
            Finding(
                each.mention.term, denied, str(each.mention.relation), each.confidence, marked.span
            )
            for each, denied in zip(detections, denials, strict=True)
        ]
    return [_labels(*each) for each in zip(statuses, reports, findings, strict=True)]


def _affirmed(text: str) -> tuple[Sentence, list[bool]]:
    """The sentence with its denials taken out, and which of its mentions they covered.

    The detector calls a denied finding irrelevant, but we need to know whose it would have been.
    """
    lower = text.lower()
    denials = [
        in_scope(lower[: each.start()], NEGATION, NEGATION_END)
        or bool(re.match(FOLLOWING["denied"], lower[each.end() :]))
        or (each.lastgroup in INTERNAL and each[0].lower().startswith(("non", "un")))
        for each in TERM.finditer(text)
    ]
    if any(denials):
        text = re.sub(r"\bwithout\b", "with", text, flags=re.IGNORECASE)
        text = re.sub(
            rf"{NEGATION}(?: (?:definite |evidence of |signs? of ))? ?",
            "",
            text,
            flags=re.IGNORECASE,
        )
        text = re.sub(r"\babsent\b", "present", re.sub(r"\bor\b", "and", text))
    mentions = tuple(Mention(*each.span(), str(each.lastgroup)) for each in TERM.finditer(text))
    return Sentence(text, mentions), denials


def _labels(status: str, report: list[Marked], findings: list[Finding]) -> ReportLabels:
    stated: dict[str, Finding] = {}
    doubts: dict[str, float] = {}
    unsettled: set[str] = set()
    for each in findings:
        name = "part_solid" if each.term == "solid_part" else each.term
        affirmed = f"{name}_present" if name in INTERNAL else name
        label = DENIAL_MEANS.get(each.term) if each.denied else affirmed
        if label and each.relation == "relevant":
            stated.setdefault(label, each)
        elif label:
            doubts[label] = min(each.confidence, 0.75 if each.relation == "uncertain" else 1)
            if each.relation == "uncertain":
                unsettled.update(
                    name for name, (yes, no) in CLASS_EVIDENCE.items() if label in [yes, *no]
                )
    if "part_solid" in stated or {"solid", "ground_glass"} <= {*stated}:
        reason = stated.get("part_solid") or stated["solid"]
        stated = {label: each for label, each in stated.items() if label not in OPACITIES} | {
            "part_solid": reason
        }
    # A doubt about a class must not leave it a negative.
    for name in unsettled:
        for label in CLASS_EVIDENCE[name][1]:
            stated.pop(label, None)
    confidences = doubts | {label: each.confidence for label, each in stated.items()}
    return ReportLabels(
        status,
        [int(label in stated) for label in REPORT_LABELS],
        [
            round(max(confidences.get(label, CONFIDENCE_IN_SILENCE), 0.5), 3)
            for label in REPORT_LABELS
        ],
        {label: each.span for label, each in stated.items()},
        [each.span for each in report],
        frozenset(unsettled),
    )
