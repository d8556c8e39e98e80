"""The one way to write a file: whole or absent, touching no other, and no more open than what it replaces or copies."""

import os
import shutil
import stat
import sys
import tempfile
from collections.abc import Collection, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from dbrec.errors import DbrecError

if sys.platform != "win32":
    import fcntl

_PREFIX, _SUFFIX = ".dbrec-", ".partial"


def is_among(path: Path, others: Collection[Path]) -> bool:
    """Whether the file is one of the others, under whatever name."""
    return path.exists() and any(other.exists() and path.samefile(other) for other in others)


@contextmanager
def whole(path: Path, sources: Collection[Path]) -> Iterator[Path]:
    """Where to write a file or folder that is made from `sources`. It takes the place of `path` if all goes well."""
    target = path.resolve()
    with scratch_beside(target) as folder:
        yield (partial := folder / path.name)
        _limit_access(partial, target, sources)
        try:
            if target.is_dir():  # Windows replaces no folder, not even an empty one
                target.rmdir()
            partial.replace(target)
        except PermissionError as error:
            raise DbrecError(
                f"Cannot replace {path}: it is protected, or another program has it open. Close it there, then retry."
            ) from error


@contextmanager
def scratch_beside(path: Path) -> Iterator[Path]:
    """A folder on the same disk that only this user can enter. Those that killed processes left there are removed."""
    for other in path.parent.glob(f"{_PREFIX}*{_SUFFIX}"):
        with _claim(other) as abandoned:
            if abandoned:
                shutil.rmtree(other, ignore_errors=True)
    try:
        folder = Path(tempfile.mkdtemp(_SUFFIX, _PREFIX, path.parent))
    except PermissionError as error:
        raise DbrecError(f"Cannot write {path}: you may not create files in {path.parent}.") from error
    try:
        with _claim(folder):
            yield folder
    finally:
        shutil.rmtree(folder, ignore_errors=True)


@contextmanager
def _claim(folder: Path) -> Iterator[bool]:
    """Lock a folder for as long as this process lives, and say whether that worked."""
    descriptor, claimed = None, False
    if sys.platform != "win32":
        with suppress(OSError):
            descriptor = os.open(folder, os.O_RDONLY | os.O_DIRECTORY)
            fcntl.flock(descriptor, fcntl.LOCK_EX | fcntl.LOCK_NB)
            claimed = True
    try:
        yield claimed
    finally:
        if descriptor is not None:
            os.close(descriptor)


def _limit_access(new: Path, target: Path, sources: Collection[Path]) -> None:
    """Keep the owner and mode of the file that is replaced, less what a source denies to its group and to others."""
    if sys.platform == "win32":  # there, a file takes its rights from its folder
        return
    old = [target.stat()] if target.exists() else []
    copied = [source.stat() for source in sources if source.is_file()]
    mode = stat.S_IMODE((old or [new.stat()])[0].st_mode)
    for source in copied:
        mode &= source.st_mode | (source.st_mode & 0o044) >> 2 | 0o7700  # who may read a source may enter a folder
    if (old or copied) and mode >> 3 & ~mode & 0o7:  # the group has rights of its own, so it must be the same group
        try:
            os.chown(new, -1, (old or copied)[0].st_gid)
        except OSError:
            mode &= ~0o070 | mode << 3
    with suppress(PermissionError):  # some disks keep no modes, and only root gives a file away
        new.chmod(mode)
        os.chown(new, old[0].st_uid if old else -1, -1)
