"""Turns the templates in sql/ into statements.

A template names what it reads with `ref('name')`. The name becomes a table if the plan has one for it, and otherwise
a CTE rendered from the template of that name. So the same stages serve one-statement macros and staged batch runs.
"""

import math
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from functools import cache
from pathlib import Path
from typing import Any, NamedTuple

import jinja2

_PACKAGE = Path(__file__).resolve().parent.parent
# A wheel carries the templates inside the package; a checkout has them beside it.
SQL_FOLDER = _PACKAGE / "sql" if (_PACKAGE / "sql").is_dir() else _PACKAGE.parent / "sql"


class Query(NamedTuple):
    text: str
    values: Mapping[str, object] = {}


class Sql(str):
    """An expression that stands where a value would, such as a macro's parameter."""


def literal(value: object) -> str:
    """Quote a value for the places where DuckDB takes no parameters."""
    match value:
        case None:
            return "null"
        case bool():
            return str(value).lower()
        case int():
            return f"({value})" if value < 0 else str(value)
        case float() if math.isfinite(value):
            # Without an exponent both engines would read a DECIMAL.
            digits = str(value) if "e" in str(value) else f"{value}e0"
            return f"({digits})" if digits.startswith("-") else digits
        case str():
            return " || chr(0) || ".join("'" + part.replace("'", "''") + "'" for part in value.split("\0"))
        case list() | tuple():
            return "[" + ", ".join(map(literal, value)) + "]"
    raise TypeError(f"no SQL literal for {value!r}")


def sql_type(value: object) -> str:
    kinds: dict[type, str] = {bool: "BOOLEAN", int: "BIGINT", float: "DOUBLE"}
    return kinds.get(type(value), "VARCHAR")


def identifier(name: str) -> str:
    return '"' + name.replace('"', '""') + '"'


@cache
def _paths() -> dict[str, str]:
    return {path.stem: path.relative_to(SQL_FOLDER).as_posix() for path in SQL_FOLDER.glob("*/*.sql")}


@cache
def _environment(spark: bool) -> jinja2.Environment:
    environment = jinja2.Environment(
        loader=jinja2.FileSystemLoader(SQL_FOLDER),
        bytecode_cache=jinja2.FileSystemBytecodeCache(pattern="dbrec-%s.cache"),
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        auto_reload=False,
    )
    environment.filters.update(literal=literal, identifier=identifier)
    environment.tests["parameter"] = lambda value: isinstance(value, Sql)
    environment.globals["spark"] = spark
    return environment


def statement(kind: str, *arguments: object, **options: object) -> Query:
    """Render one of the short statements in sql/engine/statements.sql, keeping a wrapped query's bound values."""
    macro = getattr(_environment(False).get_template(_paths()["statements"]).module, kind)
    inner = next((argument for argument in arguments if isinstance(argument, Query)), Query(""))
    texts = (argument.text if isinstance(argument, Query) else argument for argument in arguments)
    return Query(str(macro(*texts, **options)).strip(), inner.values)


@dataclass(frozen=True)
class Plan:
    """What the templates need to know: variables, the stages that exist as tables, and stand-in templates."""

    context: Mapping[str, Any] = field(default_factory=dict)
    tables: Mapping[str, str] = field(default_factory=dict)
    stand_ins: Mapping[str, str] = field(default_factory=dict)

    def setting(self, **context: object) -> "Plan":
        return replace(self, context={**self.context, **context})

    def using(self, **tables: str) -> "Plan":
        return replace(self, tables={**self.tables, **tables})

    def swapping(self, **stand_ins: str) -> "Plan":
        return replace(self.without(*stand_ins), stand_ins={**self.stand_ins, **stand_ins})

    def without(self, *names: str) -> "Plan":
        return replace(self, tables={name: table for name, table in self.tables.items() if name not in names})

    def query(self, name: str, *, inline: bool = False, spark: bool = False) -> Query:
        """Render a template with all that it refers to. With `inline`, values are quoted instead of bound."""
        rendering = _Rendering(self, inline, spark)
        body, _ = rendering.render(name)
        # The arguments come first, where no other stage can capture a name that a macro's caller used in them.
        stages = dict(sorted(rendering.stages.items(), key=lambda stage: stage[0] != "arguments"))
        return Query(statement("with_stages", stages, body, hints=not spark).text, rendering.values)

    def tables_spark_reads(self, name: str) -> set[str]:
        rendering = _Rendering(self, inline=True, spark=True)
        rendering.render(name)
        return rendering.tables


class _Rendering:
    def __init__(self, plan: Plan, inline: bool, spark: bool) -> None:
        self.plan, self.inline, self.environment = plan, inline, _environment(spark)
        self.stages: dict[str, tuple[str, str]] = {}
        self.values: dict[str, object] = {}
        self.tables: set[str] = set()

    def render(self, name: str) -> tuple[str, str]:
        """The template's text, and the materialization hint that it sets, if any."""
        template = self.environment.get_template(_paths()[self.plan.stand_ins.get(name, name)])
        module = template.make_module({**self.plan.context, "ref": self.ref, "bind": self.bind})
        return str(module).strip(), getattr(module, "hint", "")

    def ref(self, name: str) -> str:
        if name in self.plan.tables:
            self.tables.add(self.plan.tables[name])
            return self.plan.tables[name]
        if name not in self.stages:
            self.stages[name] = self.render(name)
        return name

    def bind(self, value: object) -> str:
        if isinstance(value, Sql):
            return value
        if self.inline:
            return literal(value)
        parameter = f"value_{len(self.values)}"
        self.values[parameter] = value
        return f"${parameter}"
