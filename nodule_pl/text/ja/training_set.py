"""From labelled reports to the paragraphs that a classifier trains and validates on."""

from math import ceil

import pandas as pd

from nodule_pl.cohort.splits import in_stable_order
from nodule_pl.console import track
from nodule_pl.errors import InputError
from nodule_pl.text.ja.reading.lesions import find_lesions
from nodule_pl.text.ja.reading.lexicon import Lexicon
from nodule_pl.text.ja.sentences import split_sentences
from nodule_pl.text.ja.settings import TextSettings

MAX_REPEATS = 30
# With fewer patients of the user's own, each correction is worth more in training.
MIN_OWN_PATIENTS_TO_VALIDATE = 50


def training_set(
    own: pd.DataFrame, builtin: pd.DataFrame, settings: TextSettings
) -> tuple[pd.DataFrame, pd.DataFrame]:
    """`train` and `val`, split by patient, with a `sentences` column.

    The user's own reports are repeated up to `own_share` of `train`, so that a few corrections
    are not drowned by the built-in text.
    """
    lexicon, share = Lexicon(settings.lexicon), settings.validation_share
    own, builtin = (_with_paragraphs(reports, lexicon) for reports in (own, builtin))
    validates = builtin.empty or own["patient_id"].nunique() >= MIN_OWN_PATIENTS_TO_VALIDATE
    own_train, own_val = split_off(own, share * validates)
    builtin_train, builtin_val = split_off(builtin, share)
    wanted = len(builtin_train) * settings.own_share / (1 - settings.own_share)
    repeats = min(max(round(wanted / max(len(own_train), 1)), 1), MAX_REPEATS)
    train = pd.concat([builtin_train, *[own_train] * repeats], ignore_index=True)
    if train.empty:
        raise InputError(
            f"There are {len(own)} labelled reports that no nodule points to, too few to train "
            "on. Label more reports, or raise text.builtin_reports."
        )
    return train, pd.concat([builtin_val, own_val], ignore_index=True)


def _with_paragraphs(reports: pd.DataFrame, lexicon: Lexicon) -> pd.DataFrame:
    paragraphs = []
    for text in track(reports["text"], "Finding the nodules", len(reports)):
        sentences = split_sentences(text)
        lesions = find_lesions(sentences, lexicon)
        paragraphs.append(list(lesions[0].paragraph().values()) if lesions else sentences)
    return reports.assign(sentences=pd.Series(paragraphs, reports.index, object))


def split_off(reports: pd.DataFrame, share: float) -> tuple[pd.DataFrame, pd.DataFrame]:
    patients = in_stable_order(reports["patient_id"])
    held_out = reports["patient_id"].isin(patients[: ceil(share * len(patients))])
    return reports[~held_out], reports[held_out]
