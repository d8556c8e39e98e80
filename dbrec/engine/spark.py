"""Runs the stage templates on Spark. Tables travel as Parquet through a staging folder that the cluster can reach."""

import itertools
import os
import re
import shutil
import uuid
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit
lazy import socket

from dbrec.engine.duck import Engine
from dbrec.engine.staging import ROWS_IN_A_FILE, ConnectStaging, HadoopStaging, exactly, url_of
from dbrec.engine.templates import Plan, statement
from dbrec.errors import DbrecError, import_extra, require

_CONNECT_SECONDS = 5
_LARGEST_BROADCAST = 2**30  # the default of spark.driver.maxResultSize
_USUAL_PORTS = {"spark": 7077, "sc": 15002}


class Cluster:
    def __init__(self, engine: Engine, session: Any, staging: str) -> None:
        import_extra("pyarrow", "spark")
        self._engine, self._session = engine, session
        self._token = f"dbrec_{uuid.uuid4().hex[:12]}"
        transport = ConnectStaging if _is_connect(session) else HadoopStaging
        self._staging = transport(session, f"{staging.rstrip('/')}/{self._token}")
        self._numbers = itertools.count()
        self._views: dict[str, str] = {}  # by the name that plans use, whether DuckDB's or Spark's own

    def can_read(self, source: object) -> bool:
        """Whether a source is Parquet on the cluster's storage, or one of the session's data frames."""
        if isinstance(source, str | os.PathLike):
            return "://" in str(source) or str(source).rstrip("/").endswith(".parquet")
        return type(source).__module__.startswith("pyspark")

    def fetch(self, source: Any) -> str:
        """Have the cluster read a source, and return DuckDB's copy of it."""
        if isinstance(source, str | os.PathLike):
            self._engine.inputs.add(Path(source).absolute())
        frame = self._session.read.parquet(url_of(source)) if isinstance(source, str | os.PathLike) else source
        return self._download("source", self._store("source", frame))

    def materialize(self, plan: Plan, stage: str) -> Plan:
        """Compute a stage that stays on the cluster, and return the plan that reads it there."""
        return plan.using(**{stage: self._compute(plan, stage)})

    def create(self, plan: Plan, stage: str) -> str:
        """Compute a stage on the cluster, and return the working table of DuckDB's that holds it."""
        return self._download(stage, self._compute(plan, stage))

    def broadcast_bytes(self) -> float:
        """How large a table may be sent to every executor. The driver holds it several times over as it builds it."""
        settings = self._session.conf
        holders = (
            ["driver"] if re.fullmatch(r"local(\[.*)?", settings.get("spark.master", "")) else ["driver", "executor"]
        )
        return min(_LARGEST_BROADCAST, *(_bytes(settings.get(f"spark.{each}.memory", "1g")) / 8 for each in holders))

    def clean_up(self) -> None:
        self._staging.clear()
        for view in set(self._views.values()):
            self._session.catalog.dropTempView(view)

    def _compute(self, plan: Plan, stage: str) -> str:
        with self._engine.showing(f"Computing {stage.replace('_', ' ')} on Spark"):
            for table in plan.query(stage, inline=True, spark=True).tables - self._views.keys():
                self._upload(table)
            query = plan.reading(self._views).query(stage, inline=True, spark=True)
            return self._store(stage, self._session.sql(query.text))

    def _name(self, label: str) -> str:
        return f"{self._token}_{label}_{next(self._numbers)}"

    def _store(self, label: str, frame: Any) -> str:
        name = self._name(label)
        frame.write.option("maxRecordsPerFile", ROWS_IN_A_FILE).parquet(f"{self._staging.folder}/{name}")
        return self._view(name)

    def _view(self, name: str) -> str:
        self._session.read.parquet(exactly(f"{self._staging.folder}/{name}")).createOrReplaceTempView(name)
        self._views[name] = name
        return name

    def _upload(self, table: str) -> None:
        name = self._name("upload")
        self._staging.put(self._engine.connection.table(table).to_arrow_reader(ROWS_IN_A_FILE), name)
        self._views[table] = self._view(name)

    def _download(self, label: str, view: str) -> str:
        self._staging.get(view, local := self._engine.folder / view)
        table = self._engine.create(label, statement("parquet", sorted(map(str, local.glob("*.parquet")))))
        shutil.rmtree(local)
        return table


@contextmanager
def cluster_for(engine: Engine, spark: Any, staging: str | os.PathLike[str] | None) -> Iterator[Cluster]:
    """The cluster behind a master, a Connect address or a session. Its staging files go at the end, however it ends."""
    require(
        staging is not None or _is_local(spark),
        "A cluster needs --staging: a folder or URL that every executor can reach.",
    )
    with _plain_errors(), ExitStack() as ending:
        if isinstance(spark, str):
            spark = ending.enter_context(_connected(spark) if _is_connect(spark) else _started(spark, engine))
        cluster = Cluster(engine, spark, url_of(staging or engine.folder))
        ending.callback(_quietly, cluster.clean_up)
        yield cluster


def _bytes(memory: str) -> float:
    """From Spark's 512m or 4gb. A bare number is in megabytes."""
    unit = memory.lower().strip("0123456789 ")[:1] or "m"
    return float(re.sub(r"\D", "", memory)) * 1024.0 ** "bkmgtp".index(unit)


def _is_connect(master: Any) -> bool:
    return master.startswith("sc://") if isinstance(master, str) else ".connect." in type(master).__module__


def _is_local(master: Any) -> bool:
    """Whether the executors share this machine's files. A Connect server may not, even at localhost."""
    if _is_connect(master):
        return False
    return str(master if isinstance(master, str) else master.sparkContext.master).startswith("local")


@contextmanager
def _connected(address: str) -> Iterator[Any]:
    for module in ("pandas", "pyarrow", "grpc"):
        import_extra(module, "spark-connect")
    connect = import_extra("pyspark.sql.connect.session", "spark-connect")
    _check_reachable(address)
    session = connect.SparkSession.builder.remote(address).create()
    try:
        yield session
    finally:
        _quietly(session.stop)


@contextmanager
def _started(master: str, engine: Engine) -> Iterator[Any]:
    """A new session, or else the one that this process has already, which stays open."""
    sessions = import_extra("pyspark.sql", "spark").SparkSession
    java = shutil.which("java", path=str(Path(home, "bin")) if (home := os.environ.get("JAVA_HOME")) else None)
    require(java, "Spark needs Java 17 or later, and none was found. Install it, or point JAVA_HOME at it.")
    if master.startswith("spark://") and "," not in master:
        _check_reachable(master)
    builder = sessions.builder.master(master).appName("dbrec")
    builder = builder.config("spark.ui.showConsoleProgress", "false").config("spark.log.level", "OFF")
    if master.startswith("local"):
        builder = builder.config("spark.driver.memory", f"{max(engine.memory >> 20, 1024)}m")
        builder = builder.config("spark.sql.shuffle.partitions", 8 * engine.threads).config("spark.ui.enabled", "false")
    borrowed = sessions.getActiveSession()
    session = borrowed or builder.getOrCreate()
    try:
        yield session
    finally:
        if not borrowed:
            _quietly(session.stop)


def _check_reachable(master: str) -> None:
    """Spark itself would retry for minutes."""
    master = master.partition(";")[0]  # a token may follow
    try:
        address = urlsplit(master)
        port = address.port or _USUAL_PORTS[address.scheme]
        socket.create_connection((address.hostname, port), _CONNECT_SECONDS).close()
    except (OSError, ValueError) as error:
        raise DbrecError(f"Cannot reach Spark at {master}: {error}. Check its address and that it runs.") from error


@contextmanager
def _plain_errors() -> Iterator[None]:
    try:
        yield
    except Exception as error:
        # By module, since a Connect client has no py4j to import, and other clients have no grpc.
        if type(error).__module__.startswith(("pyspark", "py4j", "grpc")):
            raise DbrecError(f"Spark failed, and the database is unchanged: {_cause(error)}") from error
        raise


def _quietly(step: Callable[[], None]) -> None:
    """Tidy up. If Spark has failed, that first failure matters more."""
    with suppress(DbrecError, ConnectionError), _plain_errors():
        step()


def _cause(error: Exception) -> str:
    text = str(error).partition("JVM stacktrace:")[0]  # which Connect adds to a message that is whole without it
    lines = [line.strip(": ") for line in text.splitlines() if line.strip() and not line.lstrip().startswith("at ")]
    causes = [line for line in lines if re.search(r"(Exception|Error): ", line)] or lines[:1]
    return (
        re.sub(r"^(Caused by: )?[\w.$]+(Exception|Error): ", "", causes[-1])[:300] if causes else type(error).__name__
    )
