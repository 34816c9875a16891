"""The signs that the rules may have misread a report, and how much each of them counts."""

from enum import Enum
from importlib.resources import files

import yaml

from nodule_pl.text.labeller import Doubt

# The share of the confidence that each sign takes away. `make doubts` fits them to misreadings.
WEIGHTS_FILE = files("nodule_pl.text.reading") / "sign_weights.yaml"
WEIGHTS: dict[str, float] = yaml.safe_load(WEIGHTS_FILE.read_bytes())


class Sign(Enum):
    """The values are what the user is told."""

    LESION_SKIPPED = "a lesion was skipped"
    ORGAN_OR_LUNG = "it is unclear whether a lesion lies in the lung"
    MEASUREMENT_SKIPPED = "something measured was skipped"
    ORPHAN = "a description has no lesion"
    TERM_SKIPPED = "a term in its sentences was skipped"
    NEXT_SKIPPED = "a term after it was skipped"
    UNREAD = "a description of it gave no label"
    RIVAL = "another lesion may be the main one"
    SHARED = "a label may be another lesion's"
    NO_SIZE = "it has no size"
    NO_PLACE = "it has no place"
    NO_NOUN = "it is not called a nodule or mass"
    MAY_BE_GONE = "it may be denied, or gone"
    TWO_SIZES = "it may be two lesions"
    CONTRADICTION = "its statements disagree"
    NEAR_A_DENIAL = "a label stands near a denial or a doubt"
    OPACITY = "its opacity is pieced together"
    GROUP = "its labels may be only some nodules'"
    DETACHED = "a label may be something else's"
    NEIGHBOUR = "a label stands near another structure"
    AMENDED = "an addendum amended it"
    LAYOUT = "it is laid out in an unusual way"
    BARE_TERM = "a term stands alone"
    UNKNOWN_BESIDE = "a label stands beside an unknown word"
    UNKNOWN = "unknown words"

    def doubt(self, words: str = "") -> Doubt:
        return Doubt(self.value, WEIGHTS[self.name.lower()], words)
