"""`task=example_export`: write a synthetic PACS export and RIS workbook to try `import_pacs` on."""

from nodule_pl.config.config import Config
from nodule_pl.console import say
from nodule_pl.errors import InputError
from nodule_pl.sources.synthetic.export import NEXT_MONTH, write_export
from nodule_pl.storage import atomic


def run(config: Config) -> None:
    root = config.needs("output", "EXAMPLE")
    if root.exists():
        raise InputError(f"output={root} exists already. Name a new folder.")
    with atomic(root) as draft:
        write_export(draft, config.example.studies, config.data.language)
    say(
        f"{config.example.studies} synthetic studies: {root / 'dicom'}\n"
        f"Their reports: {root / 'ris.xlsx'}\n"
        f"The next month's, to add to the same cohort: {root / NEXT_MONTH}"
    )
