"""Walking through folders of scans."""

import os
import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from pathlib import Path

# What operating systems, file servers and tools keep for themselves, often unreadably.
SYSTEM_FOLDER = re.compile(
    r"lost\+found|system volume information|\$recycle\.bin|#recycle|@eadir|__macosx"
    r"|\.(?:trash.*|snapshots?|zfs|spotlight-v100|fseventsd|temporaryitems|git|nodule_pl)",
    re.IGNORECASE,
)


@dataclass(frozen=True)
class Listing:
    """The names of a folder's own files, broken links included."""

    folder: Path
    names: list[str] = field(default_factory=list)
    is_readable: bool = True


def walk(place: Path) -> Iterator[Listing]:
    """Each folder once, in order of name. Links are followed last, and never back up the tree."""
    seen = {*place.resolve().parents}
    folders, links = [place], list[Path]()
    while folders or links:
        folder = folders.pop() if folders else links.pop()
        if (real := folder.resolve()) in seen:
            continue
        seen.add(real)
        try:
            with os.scandir(folder) as scan:
                entries = sorted(scan, key=lambda entry: entry.name)
        except OSError:
            yield Listing(folder, is_readable=False)
            continue
        subfolders = [*filter(_is_folder, entries)]
        for entry in reversed(subfolders):
            if not SYSTEM_FOLDER.fullmatch(entry.name):
                (links if entry.is_symlink() else folders).append(folder / entry.name)
        yield Listing(folder, [entry.name for entry in entries if not _is_folder(entry)])


def files_under(place: Path) -> list[Path]:
    files = (listing.folder / name for listing in walk(place) for name in listing.names)
    return sorted(filter(os.path.isfile, files))


def shared_path(paths: Iterable[Path]) -> Path:
    return Path(os.path.commonpath([*paths]))


def _is_folder(entry: os.DirEntry[str]) -> bool:
    try:
        return entry.is_dir()
    except OSError:  # A link that leads to itself, or to where we may not look.
        return False
