"""A movie recommender that lives in a DuckDB file."""

from dbrec.database import Database, connect
from dbrec.errors import DbrecError
from dbrec.result import Result

__all__ = ["Database", "DbrecError", "Result", "connect"]
