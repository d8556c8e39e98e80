"""Copies text files into one UTF-8 file with plain line ends, which is the only text that SQL has to read."""

import codecs
import gzip
import io
import re
import tempfile
import zlib
from bisect import bisect_right
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path

lazy from charset_normalizer import from_bytes

from dbrec.errors import DbrecError, require

LONGEST_LINE = 4_000_000
HEAD_LINES = 200
_CHUNK_BYTES = 1 << 20
_ALWAYS_UNPACKED = 256_000_000
_MOST_COMPRESSION = 200

_JSON_ARRAY = re.compile(r"\s*\[\s*\{")

Rewrite = Callable[[Iterator[str]], Iterator[str]]


class NoRowsError(DbrecError):
    """A file without data, which is no fault in one part of several."""


@dataclass(frozen=True)
class Text:
    path: Path
    names: list[str]
    lines_before: list[int]
    has_quotes: bool
    has_apostrophes: bool

    def locate(self, line_no: int) -> str:
        index = bisect_right(self.lines_before, line_no - 1) - 1
        return f"{self.names[index]}, line {line_no - self.lines_before[index]}"


@dataclass(frozen=True)
class File:
    path: Path
    name: str  # what to call it in messages, since the path may be a temporary copy
    size: int
    is_database: bool = False  # then Python must not open it, which would drop the locks on it
    partition: Mapping[str, str] = field(default_factory=dict)  # from the folders above it, such as user=7

    @staticmethod
    def copy(path: Path | str, name: str) -> File:
        """One that dbrec has written itself."""
        return File(Path(path), name, Path(path).stat().st_size)

    def starts_with(self, magic: bytes) -> bool:
        if self.is_database:
            return False
        with self.path.open("rb") as stream:
            return stream.read(len(magic)) == magic


def name_of(names: Sequence[str]) -> str:
    """What to call several files together."""
    return names[0] + (f" and {len(names) - 1:,} more" if names[1:] else "")


def check_unpacked(name: str, packed: int, unpacked: int) -> None:
    if unpacked > max(_ALWAYS_UNPACKED, _MOST_COMPRESSION * packed):
        raise DbrecError(
            f"{name} unpacks to over 256 MB and over {_MOST_COMPRESSION} times its size, which is the limit. "
            "If it really holds ratings, unpack it first."
        )


def head_of(file: File) -> list[str]:
    """The first lines, whole. Of a JSON array, which may be one long line, just the start."""
    text = ""
    for chunk in _checked_chunks(file):
        text += chunk
        if array := _JSON_ARRAY.match(text):
            return ["".join(array[0].split())]
        if len(text) > _CHUNK_BYTES / 4 and text.strip().count("\n") > 2:
            break
    lines = text.split("\n")[:-1]
    blank = next((at for at, line in enumerate(lines) if line.strip()), None)
    if blank is None:
        raise NoRowsError(f"{file.name} is empty.")
    return lines[: blank + HEAD_LINES]


def spool(files: Sequence[File], folder: Path, rewrite: Rewrite = iter) -> Text:
    lines_before, lines, has_quotes, has_apostrophes = [], 0, False, False
    with tempfile.NamedTemporaryFile("wb", dir=folder, delete=False) as copy:
        for file in files:
            lines_before.append(lines)
            for chunk in rewrite(_checked_chunks(file)):
                copy.write(chunk.encode())
                has_quotes = has_quotes or '"' in chunk
                has_apostrophes = has_apostrophes or "'" in chunk
                lines += chunk.count("\n") if file is not files[-1] else 0
    return Text(Path(copy.name), [file.name for file in files], lines_before, has_quotes, has_apostrophes)


def _checked_chunks(file: File) -> Iterator[str]:
    """The file's text, ending with a line end."""
    require(not file.is_database, f"{file.name} is a DuckDB file among text files. Load it on its own.")
    size, open_line, has_lines = 0, 0, True
    try:
        for chunk in _chunks(file):
            has_lines = has_lines if size else not _JSON_ARRAY.match(chunk)
            size += len(chunk)
            check_unpacked(file.name, file.size, size)
            require("\0" not in chunk, f"{file.name} is not a text file that dbrec can read. Save it as UTF-8 CSV.")
            first_end = chunk.find("\n")
            open_line += len(chunk) if first_end < 0 else first_end
            if has_lines and open_line > LONGEST_LINE:
                raise DbrecError(f"{file.name} has a line past the limit of {LONGEST_LINE:,} characters.")
            if first_end >= 0:
                open_line = len(chunk) - chunk.rfind("\n") - 1
            yield chunk.replace("\ufeff", "")
    except UnicodeError as error:
        raise DbrecError(f"{file.name} is not all UTF-8, UTF-16 or Windows-1252 text. Save it as UTF-8.") from error
    except (EOFError, zlib.error, gzip.BadGzipFile) as error:
        raise DbrecError(f"{file.name} is a damaged or incomplete gzip file: {error}.") from error
    if open_line:
        yield "\n"


def _chunks(file: File) -> Iterator[str]:
    line_ends = io.IncrementalNewlineDecoder(None, translate=True)
    decoder = None
    with io.BufferedReader(io.FileIO(file.path)) as plain:
        is_packed = plain.peek(2).startswith(b"\x1f\x8b")
        stream = gzip.GzipFile(fileobj=plain) if is_packed else plain
        # Asking for a whole chunk is slow, over thousands of small files.
        while data := stream.read(_CHUNK_BYTES if is_packed else min(_CHUNK_BYTES, file.size)):
            # Every encoding agrees on ASCII, so the choice waits for the first chunk that is not.
            if decoder is None and not data.isascii():
                data += b"" if b"\0" in data else stream.readline(_CHUNK_BYTES)
                decoder = codecs.getincrementaldecoder(_encoding(data))()
            yield line_ends.decode(decoder.decode(data) if decoder else data.decode())
    if rest := line_ends.decode(decoder.decode(b"", final=True) if decoder else "", final=True):
        yield rest


def _encoding(sample: bytes) -> str:
    """Valid UTF-8 is UTF-8, even where its symbols would make likelier letters in another encoding."""
    try:
        codecs.getincrementaldecoder("utf_8")().decode(sample)
    except UnicodeDecodeError:
        if match := from_bytes(sample, cp_isolation=["utf_16", "cp1252"], threshold=10).best():
            return match.encoding
    return "utf_8"
