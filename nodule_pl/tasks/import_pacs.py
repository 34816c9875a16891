"""`task=import_pacs`: turn a PACS export and a RIS sheet into a cohort."""

from pathlib import Path

from nodule_pl.cohort.cohort import SYNTHETIC_MARK
from nodule_pl.cohort.mapping import check_headings, check_names
from nodule_pl.config.config import Config
from nodule_pl.console import counted, say
from nodule_pl.errors import InputError
from nodule_pl.locating.placing import Placement
from nodule_pl.sources.pacs.sheet import read_sheet
from nodule_pl.storage import exclusive, write_record, write_text
from nodule_pl.tables.reading import find_table
from nodule_pl.tables.writing import write_table
from nodule_pl.training.hardware import prepare_process
from nodule_pl.workflows.import_pacs import Import, import_pacs
from nodule_pl.workflows.locate import (
    is_a_shard,
    locator_for,
    refuse_if_nothing_was_searched,
    write_results,
)

LEFT_OUT = "left_out.csv"


def run(config: Config) -> None:
    export, sheet = config.needs("input", "EXPORT").resolve(), config.needs("reports", "RIS.xlsx")
    root = config.needs("output", "COHORT")
    if not export.is_dir():
        raise InputError(f"{export} is not a folder. Unpack the export, and name its folder.")
    if root.is_file() or root.resolve() == export:
        raise InputError(f"output={root} is a file, or the export itself. Name a new folder.")
    check_names(config.data)
    check_headings(config.data.columns, [("RIS sheet", sheet, config.data)])
    reports = read_sheet(sheet, config.data)
    tables = [find_table(root, stem) for stem in ("nodules", "reports")]
    config.outputs.refuse_if_taken(*filter(None, tables))
    prepare_process(config.threads)
    with locator_for(config) as locator:
        found = import_pacs(export, reports, locator, dicom_ids=config.data.dicom_ids)
    if is_a_shard(config):
        return
    with exclusive(root):
        for name, table in (("reports.csv", reports), (LEFT_OUT, found.left_out)):
            with config.outputs.writing(root / name) as output:
                write_table(output.draft, table)
        _write_file_lists(root, found)
        if (export / SYNTHETIC_MARK).exists():
            write_record(root / SYNTHETIC_MARK, {})
        write_results(
            config, root / "nodules.csv", found.placements, lambda one: _image(one, found)
        )
    kinds = found.left_out["what"].value_counts()
    no_nodule, no_report = kinds.get("report", 0), kinds.get("study", 0)
    say(
        f"Of {counted(len(reports), 'report')}, {no_nodule:,} gave no nodule. Of the export's "
        f"{found.studies:,} CT studies, {no_report:,} had no report. Reasons: {root / LEFT_OUT}"
    )
    refuse_if_nothing_was_searched(found.placements)
    say(f"Cohort: {root}")


def _image(placement: Placement, found: Import) -> str:
    return found.images[placement.series].as_posix() if placement.series else ""


def _write_file_lists(root: Path, found: Import) -> None:
    for name, files in found.lists.items():
        write_text(root / name, "".join(f"{file}\n" for file in files))
