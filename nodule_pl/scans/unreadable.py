"""Saying which images could not be read, and whose they are."""

from collections import Counter, defaultdict
from pathlib import Path

from nodule_pl.console import counted
from nodule_pl.scans.acquisitions import MIN_SLICES
from nodule_pl.scans.exam import Exam
from nodule_pl.scans.file_groups import FileGroup
from nodule_pl.scans.file_kinds import SLICE_NAME, Kind
from nodule_pl.scans.folders import shared_path
from nodule_pl.scans.heading import Heading
from nodule_pl.scans.series_choice import FEWEST_SLICES, THIN_ENOUGH_MM

DAMAGED = "{} cannot be read as whole DICOM. Export the study again."
NO_POSITIONS = "{} cannot be used, for want of slice positions. Export the original DICOM."
SENTENCES = {
    Kind.DAMAGED: DAMAGED,
    Kind.STRAY: DAMAGED,
    Kind.NO_POSITIONS: NO_POSITIONS,
    Kind.CAPTURE: NO_POSITIONS,
    Kind.ARCHIVE: "{} is an archive. Unpack it, and move the archive away.",
    Kind.COMPRESSED: "{} cannot be read while compressed. Unpack the study.",
    Kind.LOCKED: "{} cannot be opened. Check the permissions and the disk.",
    Kind.BROKEN_LINK: "{} cannot be found, since a link is broken. Mend or remove it.",
}
# Bolus tracking repeats one slice, but seldom more often than this.
MOST_AT_ONE_PLACE = 30
UNSEEN = (Kind.LOCKED, Kind.BROKEN_LINK)

Loss = list[tuple[Kind, Path]]


def find_unreadable(
    place: Path, groups: list[FileGroup], exams: list[Exam]
) -> tuple[dict[Exam, tuple[str, ...]], dict[Path, str]]:
    """The faults of each exam, and the rest by study or folder."""
    lost = [(group, kind) for group in groups if (kind := _kind(group)) in SENTENCES]
    if not lost:
        return {}, {}
    layout, lengths = _Layout(place, exams), Counter[tuple[str, str]]()
    for group in groups:
        lengths[group.heading.study, group.heading.series] += len(group)
    owned, ownerless = defaultdict[Exam, Loss](list), defaultdict[object, Loss](list)
    for group, kind in lost:
        if kind is Kind.STRAY and group.folder not in layout.within:
            continue
        owner = None if kind is Kind.ARCHIVE else layout.owner(group)
        length = lengths[group.heading.study, group.heading.series]
        # An image or two with no position is a dose report, and captures are a loss only if alone.
        if (kind is Kind.NO_POSITIONS and length < MIN_SLICES) or (
            kind is Kind.CAPTURE and (owner or length < FEWEST_SLICES)
        ):
            continue
        for file in group.files:
            (owned[owner] if owner else ownerless[_unit(group, file)]).append((kind, file))

    unread: dict[Path, str] = {}
    for loss in ownerless.values():
        files = [file for _, file in loss]
        path = shared_path(files)
        unread[files[0] if path in unread else path] = " ".join(_sentences(loss))
    return {exam: _sentences(loss) for exam, loss in owned.items()}, unread


class _Layout:
    """Which exams have slices `within` each folder, and which in it or `below` it."""

    def __init__(self, place: Path, exams: list[Exam]) -> None:
        self.place = place
        self.by_study = defaultdict[str, set[Exam]](set)
        self.within = defaultdict[Path, set[Exam]](set)
        self.below = defaultdict[Path, set[Exam]](set)
        for exam in exams:
            self.by_study[exam.uid].add(exam)
            for folder in {group.folder for series in exam.all_series for group in series.groups}:
                self.within[folder].add(exam)
                for above in (folder, *folder.parents):
                    self.below[above].add(exam)
        self.above_series = {*self.within, *(folder.parent for folder in self.within)}

    def owner(self, group: FileGroup) -> Exam | None:
        """By the study's UID, or else the only exam in the files' folder or beside it."""
        near = self.by_study.get(group.heading.study) or self._near(group)
        owners = [exam for exam in near if _may_be_of(group.heading, exam)]
        return owners[0] if len(owners) == 1 else None

    def _near(self, group: FileGroup) -> set[Exam]:
        if group.folder in self.within:
            return self.within[group.folder]
        around = group.folder if group.folder in self.below else group.folder.parent
        if around not in self.above_series or len(near := self.below[around]) > 1:
            return set()
        # At the top, the folders may as well be studies. Only a thick series has much to lose.
        is_a_guess = around == self.place and not group.heading.patient_id
        return set() if is_a_guess and any(map(_is_thin, near)) else near


def _kind(group: FileGroup) -> Kind:
    """Some anonymisers set every position to zero."""
    is_zeroed = len(group) > MOST_AT_ONE_PLACE and not group.depths_mm.any()
    return Kind.NO_POSITIONS if group.kind is Kind.SLICE and is_zeroed else group.kind


def _may_be_of(heading: Heading, exam: Exam) -> bool:
    """A truncated header may end in the middle of a value."""
    return all(
        whole.startswith(part)
        for whole, part in [
            (exam.uid, heading.study),
            (exam.patient_id, heading.patient_id),
            (exam.date, heading.date),
        ]
    )


def _is_thin(exam: Exam) -> bool:
    return any(series.spacing_mm <= THIN_ENOUGH_MM for series in exam.series)


def _unit(group: FileGroup, file: Path) -> Path | str:
    """What is reported as one: a file that may hold or stand for a study, a study, or a folder."""
    heading, is_a_slice = group.heading, SLICE_NAME.search(file.name.lower())
    if group.kind is Kind.ARCHIVE or (group.kind in UNSEEN and not is_a_slice):
        return file
    # The study's UID comes before the series', so it is whole if that has begun.
    return (heading.series and heading.study) or group.folder


def _sentences(loss: Loss) -> tuple[str, ...]:
    files = defaultdict(list)
    for kind, file in loss:
        files[SENTENCES[kind]].append(file)
    return tuple(sentence.format(_subject(paths)) for sentence, paths in files.items())


def _subject(files: list[Path]) -> str:
    if len(files) == 1:
        return str(files[0])
    return f"{counted(len(files), 'file')} in {shared_path(files)}, such as {min(files).name},"
