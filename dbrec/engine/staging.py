"""Puts Arrow batches in a folder on the cluster's storage and gets Parquet from it, with the cluster's credentials."""

import itertools
import os
import re
import tempfile
from pathlib import Path
from typing import Any
from urllib.parse import unquote

lazy from pyarrow import Table, parquet
lazy from pyspark.sql.pandas.types import from_arrow_schema

# A Spark Connect message holds at most 128 MB.
ROWS_IN_A_FILE = 500_000


def url_of(location: str | os.PathLike[str]) -> str:
    """Hadoop takes the path of a URL as it is written, so %20 would not be a space."""
    return str(location) if "://" in str(location) else unquote(Path(location).absolute().as_uri())


def exactly(url: str) -> str:
    """Spark reads from a pattern, though it writes to a plain path."""
    return re.sub(r"[][{}*?\\]", r"\\\g<0>", url)


class HadoopStaging:
    """For a session whose driver is this machine's JVM."""

    def __init__(self, session: Any, folder: str) -> None:
        self.folder, self._path = folder, session._jvm.org.apache.hadoop.fs.Path
        self._files = self._path(folder).getFileSystem(session._jsc.hadoopConfiguration())

    def put(self, batches: Any, name: str) -> None:
        """DuckDB's own writer pads short pages in a way that Spark 3.5 refuses."""
        with tempfile.TemporaryDirectory(prefix="dbrec-") as folder:
            with parquet.ParquetWriter(file := Path(folder, name), batches.schema) as writer:
                for batch in batches:
                    writer.write_batch(batch)
            self._files.copyFromLocalFile(False, self._path(url_of(file)), self._path(f"{self.folder}/{name}"))

    def get(self, name: str, folder: Path) -> None:
        self._files.copyToLocalFile(False, self._path(f"{self.folder}/{name}"), self._path(url_of(folder)), True)

    def clear(self) -> None:
        self._files.delete(self._path(self.folder), True)


class ConnectStaging:
    """For Spark Connect, whose client can reach the storage only through data frames."""

    def __init__(self, session: Any, folder: str) -> None:
        self.folder, self._session = folder, session

    def put(self, batches: Any, name: str) -> None:
        schema = from_arrow_schema(batches.schema, prefer_timestamp_ntz=True)
        parts = (Table.from_batches([batch]) for batch in batches)
        for part in itertools.chain([next(parts, batches.schema.empty_table())], parts):
            frame = self._session.createDataFrame(part, schema).coalesce(1)
            frame.write.parquet(f"{self.folder}/{name}", mode="append")

    def get(self, name: str, folder: Path) -> None:
        def files(url: str) -> Any:
            return self._session.read.format("binaryFile").load(exactly(url))

        folder.mkdir()
        # One at a time, or the server would hold them all in memory.
        for number, (url,) in enumerate(sorted(files(f"{self.folder}/{name}").select("path").collect())):
            (folder / f"{number:09}.parquet").write_bytes(files(url).first().content)

    def clear(self) -> None:
        """Connect cannot delete. Writing no partitions over the folder leaves it empty."""
        nothing = self._session.range(0).selectExpr("id", "id as part").write.partitionBy("part")
        options = {"partitionOverwriteMode": "static", "mapreduce.fileoutputcommitter.marksuccessfuljobs": "false"}
        nothing.options(**options).parquet(self.folder, mode="overwrite")
