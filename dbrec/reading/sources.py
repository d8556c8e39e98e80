"""Finds the files behind a path, a glob, a folder or a zip, and the titles that lie beside them."""

import glob
import os
import re
import shutil
import tempfile
import zipfile
import zlib
from collections.abc import Sequence
from dataclasses import dataclass, field
from difflib import get_close_matches
from pathlib import Path

from dbrec.errors import DbrecError, require
from dbrec.reading.text import File, check_unpacked

_DATA = r"\.(csv|tsv|dat|txt|parquet|jsonl?|xlsx)(\.gz)?"
# In order of preference, as published data sets name their files.
_RATINGS = [rf"ratings?{_DATA}", r"u\.data(\.gz)?", rf"mv_\d+{_DATA}", rf"combined_data_\d+.*{_DATA}"]
_TITLES = rf"u\.item(\.gz)?|(movies?|movie_titles){_DATA}"
_LINKS = rf"links?{_DATA}"
_NOT_RATINGS = rf"{_TITLES}|{_LINKS}|(readme|licen[sc]e|_success).*"


@dataclass
class Found:
    files: list[File] = field(default_factory=list)
    titles: File | None = None
    links: File | None = None


def find(source: str | os.PathLike[str], scratch: Path) -> Found:
    path = Path(source).expanduser()
    if path.is_dir():
        return _in_folder(path, str(source))
    if not path.exists():
        matches = sorted(glob.glob(str(path), recursive=True), key=_natural)  # noqa: PTH207  (may be absolute)
        files = [File(Path(match), match) for match in matches if Path(match).is_file()]
        if not files:
            raise _missing(path)
        return _with_neighbors([file for file in files if not _named(file, _NOT_RATINGS)] or files)
    if not path.is_file():  # a pipe can be read only once
        with path.open("rb") as pipe, tempfile.NamedTemporaryFile(dir=scratch, delete=False) as copy:
            shutil.copyfileobj(pipe, copy)
        return Found([File(Path(copy.name), str(source))])
    file = File(path, str(source))
    if file.starts_with(b"PK\x03\x04") and not is_workbook(file):
        return _in_folder(_unzip(file, scratch), file.name)
    return _with_neighbors([file])


def is_workbook(file: File) -> bool:
    if not file.starts_with(b"PK\x03\x04"):
        return False
    with _archive(file) as archive:
        return "xl/workbook.xml" in archive.namelist()


def _archive(file: File) -> zipfile.ZipFile:
    try:
        archive = zipfile.ZipFile(file.path)
    except zipfile.BadZipFile as error:
        raise DbrecError(f"{file.name} is a damaged or incomplete zip file.") from error
    check_unpacked(file.name, file.path.stat().st_size, sum(member.file_size for member in archive.infolist()))
    return archive


def _unzip(file: File, scratch: Path) -> Path:
    folder = Path(tempfile.mkdtemp(dir=scratch))
    with _archive(file) as archive:
        try:
            archive.extractall(folder)
        except (zipfile.BadZipFile, zlib.error, RuntimeError, EOFError) as error:
            raise DbrecError(f"Cannot unpack {file.name}: {error}.") from error
    return folder


def _in_folder(folder: Path, name: str) -> Found:
    files = []
    for parent, folders, names in os.walk(folder):
        folders[:] = [inner for inner in folders if not inner.startswith((".", "__MACOSX"))]
        inside = Path(name, os.path.relpath(parent, folder))
        files += [File(Path(parent, each), str(inside / each)) for each in names if not each.startswith((".", "~$"))]
    files.sort(key=lambda file: _natural(file.name))
    published = next(filter(None, ([file for file in files if _named(file, pattern)] for pattern in _RATINGS)), [])
    chosen = published or [file for file in files if not _named(file, _NOT_RATINGS)] or files[:1]
    require(chosen, f"{name} holds no files.")
    # Parts of one data set differ only by number, or are one user each.
    series = {re.sub(r"\d+", "", file.path.name.lower()) for file in chosen}
    parts = len(series) == 1 or all(file.path.name.startswith(("part-", "user_")) for file in chosen)
    copies = len(chosen) > 1 and all(_named(file, "|".join(_RATINGS[:2])) for file in chosen)
    listed = ", ".join(os.path.relpath(file.name, name) for file in chosen[:5]) + (", ..." if chosen[5:] else "")
    require(
        parts and not copies, f"{name} holds several files that could be the ratings ({listed}). Name one, or a glob."
    )
    return _with_neighbors(chosen)


def _with_neighbors(files: Sequence[File]) -> Found:
    folder, name = files[0].path.parent, Path(files[0].name).parent
    if folder.absolute().name == "training_set":
        folder, name = folder.absolute().parent, Path(os.path.normpath(name / ".."))
    beside = [File(path, str(name / path.name)) for path in sorted(folder.glob("[uUmMlL]*")) if path.is_file()]
    beside = [file for file in beside if _named(file, f"{_TITLES}|{_LINKS}") and file.path != files[0].path]
    titles, links = (next((file for file in beside if _named(file, kind)), None) for kind in (_TITLES, _LINKS))
    return Found(list(files), titles, links)


def _named(file: File, pattern: str) -> bool:
    return re.fullmatch(pattern, file.path.name, re.IGNORECASE) is not None


def _natural(name: str) -> str:
    return re.sub(r"\d+", lambda digits: digits[0].zfill(12), name)


def _missing(path: Path) -> DbrecError:
    nearest = get_close_matches(path.name, [other.name for other in path.parent.glob("*")], n=1)
    return DbrecError(f"No such file: {path}." + (f" Did you mean {path.parent / nearest[0]}?" if nearest else ""))
