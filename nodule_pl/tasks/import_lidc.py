"""`task=import_lidc`: turn the LIDC-IDRI download into a cohort."""

from nodule_pl.config.config import Config
from nodule_pl.console import counted, say
from nodule_pl.sources.lidc.cohort import SKIPPED, import_lidc

MAX_SKIPS_SHOWN = 10


def run(config: Config) -> None:
    download, root = config.needs("input", "DOWNLOAD"), config.needs("output", "COHORT")
    nodules, skipped = import_lidc(download, root, config.lidc)
    patients = nodules["patient_id"].nunique()
    readers = ", ".join(
        f"{count:,} with {n}" for n, count in sorted(nodules["readers"].value_counts().items())
    )
    say(
        f"Imported {counted(len(nodules), 'nodule')} of {counted(patients, 'patient')}. "
        f"By number of readers: {readers}."
    )
    if generated := (nodules["report_id"] != "").sum():
        say(f"{generated:,} of them have a generated report in place of their image labels.")
    for what, why in skipped[:MAX_SKIPS_SHOWN].itertuples(index=False):
        say(f"Skipped {what}: {why}")
    if len(skipped) > MAX_SKIPS_SHOWN:
        say(f"All {len(skipped):,} skips are in {root / SKIPPED}.")
    say(f"Cohort: {root}")
