"""The 16 report labels from an English report, through the attribute detector."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from pathlib import Path

from nodule_pl.labels.lung import CLASS_EVIDENCE, INTERNAL, OPACITIES, REPORT_LABELS
from nodule_pl.text.en.bookmarking import Marked, about_main_nodule
from nodule_pl.text.en.cues import FOLLOWING, NEGATION, NEGATION_END, in_scope
from nodule_pl.text.en.detector import Detector
from nodule_pl.text.en.sentences import Mention, Sentence
from nodule_pl.text.labeller import (
    EMPTY,
    FOUND,
    MODEL_FILE,
    NO_NODULE,
    OTHER_LANGUAGE,
    LesionLabels,
)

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


@dataclass(frozen=True)
class EnglishLabeller:
    """It finds only a report's main lesion, and does not place it."""

    detector: Detector

    @property
    def labels(self) -> list[str]:
        return REPORT_LABELS

    def read(self, texts: Sequence[str], *, main_only: bool = False) -> list[list[LesionLabels]]:
        return [[main] for main in label_english(texts, self.detector)]

    def save(self, folder: Path) -> None:
        self.detector.save(folder / MODEL_FILE)


def label_english(texts: Iterable[str], detector: Detector) -> list[LesionLabels]:
    """Relevant attributes become labels. An uncertain one leaves its class unsettled."""
    statuses, reports = [], []
    for text in texts:
        english = ENGLISH.search(text) and not JAPANESE.search(text)
        reports.append(about_main_nodule(text) if english else [])
        if english:
            statuses.append(FOUND if reports[-1] else NO_NODULE)
        else:
            statuses.append(OTHER_LANGUAGE if text.strip() else EMPTY)
    asked = [
        (number, marked, *_affirmed(marked.text))
        for number, report in enumerate(reports)
        for marked in report
        if TERM.search(marked.text)
    ]
    findings: list[list[Finding]] = [[] for _ in reports]
    for (number, marked, _, denials), detections in zip(
        asked, detector.detect([sentence for _, _, sentence, _ in asked]), strict=True
    ):
        findings[number] += [
            Finding(
                detection.mention.term,
                denied,
                str(detection.mention.relation),
                detection.confidence,
                marked.span,
            )
            for detection, denied in zip(detections, denials, strict=True)
        ]
    return list(map(_labels, statuses, reports, findings))


def _affirmed(text: str) -> tuple[Sentence, list[bool]]:
    """The sentence with its denials taken out, and which of its mentions they covered.

    The detector calls a denied finding irrelevant, but we need to know whose it would have been.
    """
    lower = text.lower()
    denials = [
        in_scope(lower[: term.start()], NEGATION, NEGATION_END)
        or bool(re.match(FOLLOWING["denied"], lower[term.end() :]))
        or (term.lastgroup in INTERNAL and term[0].lower().startswith(("non", "un")))
        for term in TERM.finditer(text)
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
    mentions = tuple(Mention(*term.span(), str(term.lastgroup)) for term in TERM.finditer(text))
    return Sentence(text, mentions), denials


def _labels(status: str, report: list[Marked], findings: list[Finding]) -> LesionLabels:
    stated: dict[str, Finding] = {}
    doubts: dict[str, float] = {}
    unsettled: set[str] = set()
    for finding in findings:
        name = "part_solid" if finding.term == "solid_part" else finding.term
        affirmed = f"{name}_present" if name in INTERNAL else name
        label = DENIAL_MEANS.get(finding.term) if finding.denied else affirmed
        if label and finding.relation == "relevant":
            stated.setdefault(label, finding)
        elif label:
            doubts[label] = min(finding.confidence, 0.75 if finding.relation == "uncertain" else 1)
            if finding.relation == "uncertain":
                unsettled.update(
                    name for name, (yes, no) in CLASS_EVIDENCE.items() if label in [yes, *no]
                )
    if "part_solid" in stated or {"solid", "ground_glass"} <= {*stated}:
        reason = stated.get("part_solid") or stated["solid"]
        stated = {label: finding for label, finding in stated.items() if label not in OPACITIES} | {
            "part_solid": reason
        }
    # A doubt about a class must not leave it a negative.
    for name in unsettled:
        for label in CLASS_EVIDENCE[name][1]:
            stated.pop(label, None)
    confidences = doubts | {label: finding.confidence for label, finding in stated.items()}
    return LesionLabels(
        status,
        [int(label in stated) for label in REPORT_LABELS],
        [
            round(max(confidences.get(label, CONFIDENCE_IN_SILENCE), 0.5), 3)
            for label in REPORT_LABELS
        ],
        {label: finding.span for label, finding in stated.items()},
        [marked.span for marked in report],
        frozenset(unsettled),
    )
