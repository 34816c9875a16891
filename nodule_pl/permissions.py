"""Who may use what we write.

Those who may write in a folder, such as a lab's group, may use all that we put there. Anyone else
gets what the umask allows, or nothing at all if it is private.
"""

import os
import stat
from contextlib import suppress
from pathlib import Path

# All that we create at or below these is private.
private_folders: set[Path] = set()


def keep_private(folder: Path) -> Path:
    private_folders.add(folder.absolute())
    return folder


def is_private(path: Path) -> bool:
    path = path.absolute()
    return not private_folders.isdisjoint([path, *path.parents])


def make_folder(folder: Path, *, private: bool = False) -> None:
    """Create it and its parents. One that exists keeps its permissions."""
    if not folder.is_dir():
        make_folder(folder.parent)
        folder.mkdir(exist_ok=True)
        set_permissions(folder, private=private)


def set_permissions(path: Path, *, private: bool = False) -> None:
    """For a file or folder that we have just created. Windows inherits them by itself."""
    with suppress(OSError):  # Some disks have no permissions.
        folder, own = path.parent.stat(), path.stat()
        mode = stat.S_IMODE(own.st_mode)
        if private or is_private(path):
            mode &= ~(stat.S_IRWXG | stat.S_IRWXO)
        shared = _writers(folder.st_mode) & (0o777 if path.is_dir() else 0o666)
        if mode | shared != stat.S_IMODE(own.st_mode):
            path.chmod(mode | shared)
        if shared and own.st_gid != folder.st_gid:
            os.chown(path, -1, folder.st_gid)


def _writers(folder_mode: int) -> int:
    """The permissions of those besides the owner with whom a folder is shared."""
    if folder_mode & stat.S_IWOTH:
        # A sticky folder such as /tmp is open to all, but shared with nobody.
        return 0 if folder_mode & stat.S_ISVTX else stat.S_IRWXG | stat.S_IRWXO
    return stat.S_IRWXG if folder_mode & stat.S_IWGRP else 0
