"""`task=predict`: score a table of nodules, or whole scans, with one or several trained runs."""

from pathlib import Path

from nodule_pl.config.config import Config
from nodule_pl.console import say
from nodule_pl.errors import InputError
from nodule_pl.image.ensemble import Ensemble
from nodule_pl.pages.score_tables import print_labelled
from nodule_pl.scans.catalogue import holds_scans
from nodule_pl.workflows.cohorts import check_columns
from nodule_pl.workflows.export import folder_for
from nodule_pl.workflows.leakage import rows_for_figures
from nodule_pl.workflows.predict import CALLS, SCANS, predict_scans, predict_table, write_prediction
from nodule_pl.workflows.prediction import Prediction


def run(config: Config) -> None:
    source, output = config.needs("input", "nodules.csv"), config.output_file("scores.csv")
    if source.resolve() in (output.with_suffix(suffix).resolve() for suffix in (CALLS, SCANS)):
        raise InputError(f"A table beside {output} would overwrite the input. Name another file.")
    if config.export and (folder := folder_for(output)).is_file():
        raise InputError(f"The exports need the folder {folder}, which is a file. Move it away.")
    model_files = config.model_files("model.pt")
    model = Ensemble.load(model_files, trust_code=config.trust_code)
    config = config.with_label_set(model.label_set)
    if holds_scans(source):
        found = predict_scans(config, model, source)
    else:
        check_columns(config, "nodules")
        found = predict_table(config, model, source)
        _print_figures(config, model_files, found)
    write_prediction(config, found, output)
    if found.failures:
        raise InputError("\n".join(found.failures))


def _print_figures(config: Config, model_files: list[Path], found: Prediction) -> None:
    """For the labelled rows of patients that no model learned from."""
    assert found.rows is not None
    scored = found.rows.loc[[nodule.name for nodule in found.scored]]
    rows, notes = rows_for_figures(config, model_files, scored)
    if len(rows):
        print_labelled(found.scores.loc[rows.index], found.calls.loc[rows.index], rows)
    for note in notes:
        say(note)
