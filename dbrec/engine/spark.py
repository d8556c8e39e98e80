"""Runs the stage templates on Spark. Tables travel as Parquet through a staging folder that the cluster can reach."""

import itertools
import os
import re
import shutil
import uuid
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

from dbrec.engine.duck import Engine, Row
from dbrec.engine.templates import Plan, statement
from dbrec.errors import DbrecError, import_extra, require

_CONNECT_SECONDS = 5


@dataclass(frozen=True)
class Spark:
    """Where to run: a master URL or an existing SparkSession, and a folder, HDFS path or bucket for staging."""

    master: Any
    staging: str | os.PathLike[str] | None = None


class Cluster:
    def __init__(self, engine: Engine, session: Any, staging: str) -> None:
        self._engine, self.session = engine, session
        self._token = f"dbrec_{uuid.uuid4().hex[:12]}"
        self._staging = f"{staging.rstrip('/')}/{self._token}"
        self._numbers = itertools.count()
        self._views: dict[str, str] = {}  # by the name that plans use, whether DuckDB's or Spark's own
        self._path = session._jvm.org.apache.hadoop.fs.Path
        # Hadoop's client speaks to every kind of storage that the cluster can, with the cluster's own credentials.
        self._files = self._path(self._staging).getFileSystem(session._jsc.hadoopConfiguration())

    def can_read(self, source: object) -> bool:
        """Whether a source is Parquet on the cluster's storage, or one of the session's data frames."""
        if isinstance(source, str | os.PathLike):
            return "://" in str(source) or str(source).rstrip("/").endswith(".parquet")
        return type(source).__module__.startswith("pyspark")

    def fetch(self, source: Any) -> str:
        """Have the cluster read a source, and return DuckDB's copy of it."""
        name = self._name("source")
        frame = self.session.read.parquet(_url(source)) if isinstance(source, str | os.PathLike) else source
        frame.write.parquet(f"{self._staging}/{name}")
        return self.download(Plan().using(source=self._read(f"{self._staging}/{name}")), "source").tables["source"]

    def frame(self, plan: Plan, stage: str) -> Any:
        """The stage as a Spark data frame. Tables that only DuckDB has are uploaded first."""
        for table in plan.tables_spark_reads(stage) - self._views.keys():
            self._upload(table)
        remote = plan.using(**{name: self._views[table] for name, table in plan.tables.items() if table in self._views})
        return self.session.sql(remote.query(stage, inline=True, spark=True).text)

    def materialize(self, plan: Plan, *stages: str) -> Plan:
        for stage in stages:
            if stage not in plan.tables:
                location = f"{self._staging}/{self._name(stage)}"
                with self._engine.showing(f"Computing {stage.replace('_', ' ')} on Spark"):
                    self.frame(plan, stage).write.parquet(location)
                plan = plan.using(**{stage: self._read(location)})
        return plan

    def first(self, plan: Plan, stage: str) -> Row:
        return tuple(self.frame(plan, stage).first())

    def upload(self, plan: Plan, stage: str) -> Plan:
        return self._engine.materialize(plan, stage)  # `frame` sends every table that it reads

    def download(self, plan: Plan, *stages: str) -> Plan:
        for stage in stages:
            plan = self.materialize(plan, stage)
            view = plan.tables[stage]
            if self._views.get(view) == view:
                local = self._engine.folder / view
                self._files.copyToLocalFile(
                    False, self._path(f"{self._staging}/{view}"), self._path(local.as_uri()), True
                )
                table = self._engine.create(stage, statement("parquet", sorted(map(str, local.glob("*.parquet")))))
                shutil.rmtree(local)
                self._views[table] = view
                plan = plan.using(**{stage: table})
        return plan

    def clean_up(self) -> None:
        self._files.delete(self._path(self._staging), True)
        for view in set(self._views.values()):
            self.session.catalog.dropTempView(view)

    def _name(self, label: str) -> str:
        return f"{self._token}_{label}_{next(self._numbers)}"

    def _read(self, location: str) -> str:
        name = location.rpartition("/")[2]
        self.session.read.parquet(location).createOrReplaceTempView(name)
        self._views[name] = name
        return name

    def _upload(self, table: str) -> None:
        name = self._name("upload")
        local = self._engine.folder / name
        self._engine.run(statement("copy", statement("everything", table), str(local), "format parquet"))
        self._files.copyFromLocalFile(True, self._path(local.as_uri()), self._path(f"{self._staging}/{name}"))
        self._views[table] = self._read(f"{self._staging}/{name}")


@contextmanager
def cluster_for(engine: Engine, spark: Spark) -> Iterator[Cluster | None]:
    """The cluster for one operation, if one is asked for. Its staging files go when the operation ends, however."""
    if spark.master is None:
        require(spark.staging is None, "--staging needs --spark.")
        yield None
        return
    pyspark = import_extra("pyspark.sql", "spark")
    from py4j.protocol import Py4JError
    from pyspark.errors import PySparkException

    ours = isinstance(spark.master, str)
    staging = _staging(engine, spark.master if ours else spark.master.sparkContext.master, spark.staging)
    session = cluster = None
    try:
        borrowed = not ours or pyspark.SparkSession.getActiveSession() is not None
        session = _start(pyspark, spark.master, engine) if ours else spark.master
        cluster = Cluster(engine, session, staging)
        yield cluster
    except (Py4JError, PySparkException) as error:
        raise DbrecError(f"Spark failed, and the database is unchanged: {_cause(error)}") from error
    finally:
        with suppress(Py4JError, PySparkException, ConnectionError):  # the first failure matters more
            if cluster:
                cluster.clean_up()
            if session and not borrowed:
                session.stop()


def _staging(engine: Engine, master: str, staging: str | os.PathLike[str] | None) -> str:
    if staging is None:
        require(master.startswith("local"), "A cluster needs --staging: a folder or URL that every executor can reach.")
        return engine.folder.as_uri()
    return _url(staging)


def _url(location: str | os.PathLike[str]) -> str:
    return str(location) if "://" in str(location) else f"file://{Path(location).absolute()}"


def _start(pyspark: Any, master: str, engine: Engine) -> Any:
    java = shutil.which("java", path=str(Path(home, "bin")) if (home := os.environ.get("JAVA_HOME")) else None)
    require(java, "Spark needs Java 17 or later, and none was found. Install it, or point JAVA_HOME at it.")
    if master.startswith("spark://") and "," not in master:
        _check_reachable(master)
    builder = pyspark.SparkSession.builder.master(master).appName("dbrec")
    builder = builder.config("spark.ui.showConsoleProgress", "false").config("spark.log.level", "OFF")
    if master.startswith("local"):
        builder = builder.config("spark.driver.memory", f"{max(engine.memory >> 20, 1024)}m")
        builder = builder.config("spark.sql.shuffle.partitions", 8 * engine.threads).config("spark.ui.enabled", "false")
    return builder.getOrCreate()


def _check_reachable(master: str) -> None:
    """Spark itself would retry for a minute."""
    import socket

    try:
        address = urlsplit(master)
        socket.create_connection((address.hostname, address.port or 7077), _CONNECT_SECONDS).close()
    except (OSError, ValueError) as error:
        raise DbrecError(
            f"Cannot reach the Spark master {master}: {error}. Check its address and that it runs."
        ) from error


def _cause(error: Exception) -> str:
    lines = [
        line.strip(": ") for line in str(error).splitlines() if line.strip() and not line.lstrip().startswith("at ")
    ]
    causes = [line for line in lines if re.search(r"(Exception|Error): ", line)] or lines
    return (
        re.sub(r"^(Caused by: )?[\w.$]+(Exception|Error): ", "", causes[-1])[:300] if causes else type(error).__name__
    )
