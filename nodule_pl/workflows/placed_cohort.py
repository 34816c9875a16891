"""Writing the cohort that an import or `task=locate` has brought up to date, and saying so."""

from collections import Counter

from nodule_pl.cohort.division import SPLITS_FILE
from nodule_pl.cohort.identity import patient_key
from nodule_pl.cohort.loading import splits_to_record
from nodule_pl.config.config import Config
from nodule_pl.console import counted, print_table, say
from nodule_pl.errors import InputError
from nodule_pl.locating.placing import Placement
from nodule_pl.outputs import Files
from nodule_pl.pages.placements import write_placements
from nodule_pl.sources.imported.cohort import ImportedCohort
from nodule_pl.sources.imported.growth import Growth
from nodule_pl.sources.imported.rows import share_placed
from nodule_pl.sources.imported.tables import StoredTable

PAGE = ".review.html"
REASONS_SHOWN = 5


def write_placed(
    config: Config, files: Files, cohort: ImportedCohort, growth: Growth, new: list[Placement]
) -> list[str]:
    """`new` are the placements that this command made. Returns the lines that name the files."""
    rows, page = [*growth.nodules.values()], cohort.nodules.path.with_suffix(PAGE)
    if cohort.nodules.path.stem.lower() == "nodules":
        patients = [row["patient_id"] for row in [*rows, *growth.unplaced.values()] if row["image"]]
        splits = splits_to_record(cohort.root, config.label_set, patients)
        StoredTable.at(cohort.root / SPLITS_FILE).write(files, splits.to_dict("records"), [*splits])
        if any(row.get("split") for row in rows):  # The table must name every row's, or none.
            split_of = dict(
                zip(splits["patient_id"].map(patient_key), splits["split"], strict=True)
            )
            for row in rows:
                row["split"] = row.get("split") or split_of[patient_key(row["patient_id"])]
    cohort.write(files, growth)
    if new or not page.exists():
        shares = share_placed(rows, [*growth.unplaced.values()])
        write_placements(files.draft(page), new, shares, config.cache_dir, config.review.reports)
    return [
        f"Nodules: {cohort.nodules.path}",
        f"Not placed, with reasons and candidates: {cohort.unplaced.path}",
        f"Least certain first: {files.path(page)}",
    ]


def describe_placed(growth: Growth, placements: list[Placement], files: list[str]) -> None:
    unplaced = [*growth.unplaced.values()]
    if len(shares := share_placed([*growth.nodules.values()], unplaced)):
        print_table("Reported lesions that were placed", shares)
    else:
        say("No report describes a nodule. Check data.language and the column of text.")
    reasons = Counter(row["reason"].partition(": ")[0] for row in unplaced)
    for reason, count in reasons.most_common(REASONS_SHOWN):
        say(f"{counted(count, 'lesion')} not placed: {reason}.")
    if spoilt := [*dict.fromkeys(filter(None, (each.search.skipped for each in placements)))]:
        say(f"Searched another series for {counted(len(spoilt), 'damaged one')}. {spoilt[0]}")
    say("\n".join(files))


def refuse_if_nothing_was_searched(placements: list[Placement]) -> None:
    """One bad scan is no failure, but every scan being bad is."""
    if placements and all(placement.is_unsearched for placement in placements):
        first = placements[0]
        raise InputError(f"No scan could be searched. For {first.name}, {first.reason}")
