"""Finds the files behind a path, a glob, a folder or a zip, and the titles that lie beside them."""

import glob
import os
import re
import shutil
import tempfile
import zipfile
import zlib
from dataclasses import dataclass, field
from difflib import get_close_matches
from pathlib import Path
from urllib.parse import unquote

from dbrec.engine.duck import Engine
from dbrec.errors import DbrecError, require
from dbrec.reading.text import File, check_unpacked

_DATA = r"\.(csv|tsv|dat|txt|parquet|jsonl?|xlsx)(\.gz)?"
# In order of preference, as published data sets name their files.
_RATINGS = [rf"ratings?{_DATA}", r"u\.data(\.gz)?", rf"mv_\d+{_DATA}", rf"combined_data_\d+.*{_DATA}"]
_TITLES = rf"u\.item(\.gz)?|(movies?|movie_titles){_DATA}"
_LINKS = rf"links?{_DATA}"
_NOT_RATINGS = rf"{_TITLES}|{_LINKS}|(readme|licen[sc]e|_success|_(common_)?metadata|_started|_committed).*|.*\.wal"
_PAGE_BYTES = 4096
_DIGITS = re.compile(r"\d+")


@dataclass
class Found:
    files: list[File] = field(default_factory=list)
    titles: File | None = None
    links: File | None = None


class Finder:
    def __init__(self, engine: Engine, scratch: Path) -> None:
        self.engine, self.scratch = engine, scratch
        self._found: dict[Path, Found] = {}
        self._unpacked: dict[str, str] = {}  # by folder, the name of the zip that it came from

    def find(self, source: str | os.PathLike[str]) -> Found:
        """A source is looked for only once, since a zip is slow to unpack and a pipe can be read only once."""
        path = Path(source)
        if path not in self._found:
            self._found[path] = self._find(path if path.exists() else Path(os.path.expanduser(path)))  # noqa: PTH111
        return self._found[path]

    def _find(self, path: Path) -> Found:
        if path.is_dir():
            return self._in_folder(path)
        if path.is_file():
            file = self._file(path)
            return self._in_folder(self._unzip(file)) if _is_zip(file) else self._with_neighbors([file])
        if path.exists():  # a pipe
            with path.open("rb") as pipe, tempfile.NamedTemporaryFile(dir=self.scratch, delete=False) as copy:
                shutil.copyfileobj(pipe, copy)
            return Found([File.copy(copy.name, str(path))])
        base = next((parent for parent in path.parents if parent.exists()), Path())
        if base.is_file() and _is_zip(archive := self._file(base)):
            return self._find(self._unzip(archive) / path.relative_to(base))
        matches = [match for match in map(base.joinpath, _matches(base, path)) if match.is_file()]
        if not matches:
            nearest = get_close_matches(path.name, [other.name for other in path.parent.glob("*")], n=1)
            hint = f" Did you mean {self._name(path.parent / nearest[0])}?" if nearest else ""
            raise DbrecError(f"No such file: {self._name(path)}.{hint}")
        chosen = [match for match in matches if not _named(match, _NOT_RATINGS)] or matches
        return self._with_neighbors([self._file(match, base) for match in chosen])

    def _in_folder(self, folder: Path) -> Found:
        listing = []
        for parent, folders, names in os.walk(folder):
            folders[:] = [inner for inner in folders if not inner.startswith((".", "__MACOSX"))]
            listing += [
                (Path(parent), sorted((each for each in names if not each.startswith((".", "~$"))), key=_natural))
            ]
        listing.sort(key=lambda entry: _natural(str(entry[0])))
        kinds = map(re.compile, [*(f"(?i){kind}" for kind in _RATINGS), f"(?i)(?!(?:{_NOT_RATINGS})$).*", ".*"])
        of_each = (
            [parent / each for parent, names in listing for each in filter(kind.fullmatch, names)] for kind in kinds
        )
        chosen = next(filter(None, of_each), [])
        require(chosen, f"{self._name(folder)} holds no files.")
        files = [self._file(path, folder) for path in chosen]
        if len(files) == 1 and not self._unpacked and _is_zip(files[0]):
            return self._find(chosen[0])
        # Parts of one data set differ only by number, or are one user or partition each.
        series = {_DIGITS.sub("", path.name.lower()) for path in chosen}
        parts = len(series) == 1 or all(path.name.startswith(("part-", "user_")) for path in chosen)
        copies = len(chosen) > 1 and all(_named(path, "|".join(_RATINGS[:2])) for path in chosen)
        listed = ", ".join(os.path.relpath(path, folder) for path in chosen[:5]) + (", ..." if chosen[5:] else "")
        require(
            (parts and not copies) or all(file.partition for file in files),
            f"{self._name(folder)} holds several files that could be the ratings ({listed}). "
            f"Name one, such as {files[0].name}, or a glob.",
        )
        return self._with_neighbors(files)

    def _with_neighbors(self, files: list[File]) -> Found:
        folder = files[0].path.parent
        if folder.absolute().name == "training_set":
            folder = Path(os.path.normpath(folder / ".."))
        names = filter(re.compile(f"(?i){_TITLES}|{_LINKS}").fullmatch, glob.glob("[uUmMlL]*", root_dir=folder))  # noqa: PTH207
        beside = [folder / name for name in sorted(names)]
        beside = [path for path in beside if path.is_file() and path != files[0].path]
        titles, links = (
            next((self._file(path) for path in beside if _named(path, kind)), None) for kind in (_TITLES, _LINKS)
        )
        return Found(files, titles, links)

    def _file(self, path: Path, below: Path | None = None) -> File:
        """`below` is the folder that the user named. Those inside it may be partitions, such as user=7."""
        folders = path.parts[len(below.parts) : -1] if below else ()
        partition = {
            name: unquote(value) for name, equals, value in (each.partition("=") for each in folders) if equals
        }
        # A database is made of whole pages, which spares thousands of small files the slower question.
        size = path.stat().st_size
        is_database = size % _PAGE_BYTES == 0 and self.engine.is_database(path)
        return File(path, self._name(path), size, is_database, partition)

    def _name(self, path: Path) -> str:
        name = str(path)
        for folder, archive in self._unpacked.items():
            name = name.replace(folder, archive)
        return name

    def _unzip(self, file: File) -> Path:
        folder = tempfile.mkdtemp(dir=self.scratch)
        self._unpacked[folder] = file.name
        self.engine.inputs.add(file.path.absolute())
        with _archive(file) as archive:
            try:
                archive.extractall(folder)
            except (zipfile.BadZipFile, zlib.error, RuntimeError, EOFError) as error:
                raise DbrecError(f"Cannot unpack {file.name}: {error}.") from error
        return Path(folder)


def _is_zip(file: File) -> bool:
    return file.starts_with(b"PK\x03\x04") and not is_workbook(file)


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
    check_unpacked(file.name, file.size, sum(member.file_size for member in archive.infolist()))
    return archive


def _matches(base: Path, pattern: Path) -> list[str]:
    return sorted(glob.glob(str(pattern.relative_to(base)), root_dir=base, recursive=True), key=_natural)  # noqa: PTH207


def _named(path: Path, pattern: str) -> bool:
    return re.fullmatch(pattern, path.name, re.IGNORECASE) is not None


def _natural(name: str) -> str:
    return _DIGITS.sub(lambda digits: digits[0].zfill(12), name)
