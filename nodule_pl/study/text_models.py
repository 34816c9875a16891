"""Training each seed's text model once, and finding it again."""

from pathlib import Path

import pandas as pd

from nodule_pl import __version__
from nodule_pl.cohort.cohort import Cohort
from nodule_pl.cohort.fingerprint import table_digest
from nodule_pl.cohort.tables import write_table
from nodule_pl.console import say
from nodule_pl.sources.synthetic.training_text import builtin_reports
from nodule_pl.storage import digest, exclusive
from nodule_pl.text.model import TextModel
from nodule_pl.text.settings import TextSettings
from nodule_pl.text.train import train_text_model
from nodule_pl.training.fitting import CHECKPOINT

TEXT_MODEL_FILE = "text_model.pt"


def text_model_for(
    cohort: Cohort, settings: TextSettings, cache_dir: Path, *, seed: int
) -> TextModel:
    """Keyed on the text that it learns from, so that a change to the images does not retrain it."""
    builtin = builtin_reports(settings.builtin_reports).set_index("report_id")
    labelled = _joined(cohort.labelled_training_reports(), builtin)
    corpus = _joined(cohort.trainable_reports(), builtin)["text"]
    key = digest(__version__, settings.model_dump(), table_digest(labelled), corpus.tolist())
    folder = cache_dir / "text_models" / f"{key[:12]}-seed{seed}"
    with exclusive(folder):
        if (folder / TEXT_MODEL_FILE).exists():
            say(f"Reusing the text model of seed {seed}.")
        else:
            model, fitted = train_text_model(labelled, corpus, settings, folder, seed=seed)
            write_table(folder / "history.csv", fitted.history)
            model.save(folder / TEXT_MODEL_FILE)
            (folder / CHECKPOINT).unlink()
    return TextModel.load(folder / TEXT_MODEL_FILE)


def describe_training_text(cohort: Cohort, settings: TextSettings) -> str:
    own = len(cohort.labelled_training_reports())
    if not own:
        return (
            "The cohort has no labelled reports of its own for training, so the text model "
            "learned from the built-in synthetic text."
        )
    added = " and the built-in synthetic text" if settings.builtin_reports else ""
    return f"The text model learned from the cohort's {own:,} labelled reports{added}."


def _joined(own: pd.DataFrame, builtin: pd.DataFrame) -> pd.DataFrame:
    """The synthetic cohort already carries some of the built-in reports."""
    return pd.concat([own, builtin[~builtin.index.isin(own.index)]], ignore_index=True)
