"""`task=import_pacs`: turn a PACS export and a RIS sheet into a cohort, or add them to one."""

from nodule_pl.cohort.mapping import check_headings, check_names
from nodule_pl.config.config import Config
from nodule_pl.errors import InputError
from nodule_pl.workflows.import_pacs import import_pacs


def run(config: Config) -> None:
    export, sheet = config.needs("input", "EXPORT").resolve(), config.needs("reports", "RIS.xlsx")
    root = config.needs("output", "COHORT")
    if not export.is_dir():
        raise InputError(f"{export} is not a folder. Unpack the export, and name its folder.")
    if root.is_file() or root.resolve() == export:
        raise InputError(f"output={root} is a file, or the export itself. Name a new folder.")
    check_names(config.data)
    check_headings(config.data.columns, [("RIS sheet", sheet, config.data)])
    import_pacs(config, export, sheet, root)
