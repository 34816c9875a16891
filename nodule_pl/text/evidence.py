"""A report cut into stretches, to show what was read where."""

from dataclasses import dataclass
from itertools import pairwise

from nodule_pl.text.labeller import Lesion


@dataclass(frozen=True)
class Piece:
    """For each lesion, whether the stretch is `about` it, and the `labels` that rest on it."""

    text: str
    about: list[bool]
    labels: list[list[str]]


def pieces(text: str, lesions: list[Lesion]) -> list[Piece]:
    ends = (at for lesion in lesions for span in lesion.about_nodule for at in span)
    return [
        Piece(
            text[slice(*span)],
            [span in lesion.about_nodule for lesion in lesions],
            [[label for label, at in lesion.evidence.items() if at == span] for lesion in lesions],
        )
        for span in pairwise(sorted({0, len(text), *ends}))
    ]
