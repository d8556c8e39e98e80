"""Turns the templates in sql/ into statements.

A template names what it reads with `ref('name')`. The name becomes a table if the plan has one for it, and otherwise
a CTE rendered from the template of that name. So the same stages serve one-statement macros and staged batch runs.
"""

import itertools
import math
import re
from collections.abc import Hashable, Mapping
from dataclasses import dataclass, field, replace
from functools import cache
from pathlib import Path
from typing import Any, NamedTuple

import jinja2

from dbrec.dataset import Dataset, Summary
from dbrec.engine.tuning import Tuning
from dbrec.question import Question, Sql

_PACKAGE = Path(__file__).resolve().parent.parent
# A wheel carries the templates inside the package; a checkout has them beside it.
SQL_FOLDER = _PACKAGE / "sql" if (_PACKAGE / "sql").is_dir() else _PACKAGE.parent / "sql"

# What is left of `from {{ ref('given') }} as given` when that is a CTE.
_IDLE_ALIAS = re.compile(r"^( *(?:from|\w+ join) )(\w+) as \2\b", re.MULTILINE)

# From the name of a stage to the table that holds it.
Tables = Mapping[str, str]


class Query(NamedTuple):
    text: str
    values: Mapping[str, object] = {}
    tables: frozenset[str] = frozenset()  # those that its stages read


class StageError(Exception):
    """A fault in the templates, or in the plan made for them."""


def literal(value: object, escaped: str = "\0") -> str:
    """Quote a value for the places where DuckDB takes no parameters. The `escaped` characters are spelled as chr()."""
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
            parts = re.split(f"([{escaped}])", value)
            return " || ".join(
                f"chr({ord(part)})" if at % 2 else "'" + part.replace("'", "''") + "'" for at, part in enumerate(parts)
            )
        case list() | tuple():
            return "[" + ", ".join(literal(each, escaped) for each in value) + "]"
    raise TypeError(f"no SQL literal for {value!r}")


def sql_type(value: object) -> str:
    kinds: dict[type, str] = {bool: "BOOLEAN", int: "BIGINT", float: "DOUBLE"}
    return kinds.get(type(value), "VARCHAR")


def identifier(name: str) -> str:
    return '"' + name.replace('"', '""') + '"'


@cache
def _paths(folder: str = "*") -> dict[str, str]:
    return {path.stem: path.relative_to(SQL_FOLDER).as_posix() for path in SQL_FOLDER.glob(f"{folder}/*.sql")}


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
    macro = getattr(_environment(False).get_template("engine/statements.sql").module, kind)
    inner = next((argument for argument in arguments if isinstance(argument, Query)), Query(""))
    texts = (argument.text if isinstance(argument, Query) else argument for argument in arguments)
    return Query(str(macro(*texts, **options)).strip(), inner.values)


@dataclass(frozen=True)
class Plan:
    """All that a statement is rendered from. It never changes: each method gives a new one."""

    dataset: Dataset = field(default_factory=Dataset)
    question: Question = field(default_factory=Question)
    model: Any = None  # its folders are searched first for a stage
    tuning: Tuning = field(default_factory=Tuning)
    tables: Tables = field(default_factory=dict)
    owned: Mapping[Hashable, Tables] = field(default_factory=dict)  # tables that only a model with that key reads
    stand_ins: Mapping[str, str] = field(default_factory=dict)
    context: Mapping[str, Any] = field(default_factory=dict)  # the variables of one template

    @property
    def summary(self) -> Summary:
        return self.dataset.summary

    def describing(self, **facts: Any) -> Plan:
        return replace(self, dataset=replace(self.dataset, **facts))

    def asking(self, **changes: Any) -> Plan:
        return replace(self, question=replace(self.question, **changes))

    def tuned(self, **switches: Any) -> Plan:
        return replace(self, tuning=replace(self.tuning, **switches))

    def of(self, model: Any) -> Plan:
        return replace(self, model=model)

    def setting(self, **context: object) -> Plan:
        return replace(self, context={**self.context, **context})

    def using(self, **tables: str) -> Plan:
        return replace(self, tables={**self.tables, **tables})

    def swapping(self, **stand_ins: str) -> Plan:
        return replace(self.without(*stand_ins), stand_ins={**self.stand_ins, **stand_ins})

    def without(self, *names: str) -> Plan:
        return replace(self, tables={name: table for name, table in self.tables.items() if name not in names})

    def owning(self, key: Hashable, tables: Tables) -> Plan:
        return replace(self, owned={**self.owned, key: {**self.owned.get(key, {}), **tables}})

    def reading(self, others: Mapping[str, str]) -> Plan:
        """The plan with some tables replaced by others, whoever reads them."""

        def replaced(tables: Tables) -> Tables:
            return {name: others.get(table, table) for name, table in tables.items()}

        return replace(
            self, tables=replaced(self.tables), owned={key: replaced(each) for key, each in self.owned.items()}
        )

    def tables_of(self, model: Any) -> Tables:
        return {name: table for key in model.keys for name, table in self.owned.get(key, {}).items()}

    def alone(self) -> Plan:
        """The plan with its model's tables among the common ones, and no other model's."""
        return replace(self, tables={**self.tables, **self.tables_of(self.model)}, owned={})

    def query(self, name: str, *, inline: bool = False, spark: bool = False) -> Query:
        """Render a stage with all that it reads. With `inline`, values are quoted instead of bound."""
        rendering = _Rendering(inline, spark)
        last = rendering.render(self, name, {})
        # The arguments come first, where no other stage can capture a name that a macro's caller used in them.
        stages = dict(sorted(rendering.stages.items(), key=lambda stage: stage[0] != "arguments"))
        text = statement("with_stages", stages, last, hints=not spark, lesson=self.tuning.lesson).text
        return Query(text, rendering.values, frozenset(rendering.tables))


class _Stage(NamedTuple):
    text: str
    comment: str
    hint: str  # on materialization


class _Rendering:
    """The stages of one statement. Where two models read the same SQL, it stands once."""

    def __init__(self, inline: bool, spark: bool) -> None:
        self.inline, self.environment = inline, _environment(spark)
        self.stages: dict[str, _Stage] = {}
        self.values: dict[str, object] = {}
        self.tables: set[str] = set()
        self._names: dict[Hashable, str] = {}
        self._open: list[tuple[str, Hashable]] = []

    def render(self, plan: Plan, name: str, overrides: Tables) -> _Stage:
        tables = {**plan.tables, **(plan.tables_of(plan.model) if plan.model else {}), **overrides}

        def ref(name: str, model: Any = None, **more: str) -> str:
            """With a `model`, that model's stage. Any further arguments name what it reads in place of some stages."""
            return self._name(plan.of(model) if model else plan, name, {**overrides, **more})

        variables = {
            **{each: getattr(plan, each) for each in ("dataset", "question", "model", "tuning")},
            **{each: getattr(plan.dataset, each) for each in ("summary", "id_types", "allowed")},
            **plan.context,
            "ref": ref,
            "has": tables.__contains__,
            "bind": self._bind,
            "argument": lambda name: self._bind(plan.question.arguments[name], name),
        }
        module = self.environment.get_template(self._path(plan, name)).make_module(variables)
        text = _IDLE_ALIAS.sub(r"\1\2", str(module).strip())
        comment, _, rest = text.partition("\n") if text.startswith("-- ") else ("", "", text)
        return _Stage(rest.strip(), comment, getattr(module, "hint", ""))

    def _name(self, plan: Plan, name: str, overrides: Tables) -> str:
        own = plan.tables_of(plan.model) if plan.model else {}
        if table := {**plan.tables, **own, **overrides}.get(name):  # an empty name hides a table
            self.tables.add(table)
            return table
        key = (name, id(plan.model), *sorted(overrides.items()))
        if key not in self._names:
            if (name, key) in self._open:
                raise StageError(f"A cycle of stages: {' reads '.join([*(each for each, _ in self._open), name])}.")
            self._open.append((name, key))
            stage = self.render(plan, name, overrides)
            self._open.pop()
            names = itertools.chain([name], (f"{name}_{number}" for number in itertools.count(2)))
            self._names[key] = next(each for each in names if self.stages.setdefault(each, stage).text == stage.text)
        return self._names[key]

    def _path(self, plan: Plan, name: str) -> str:
        stem = plan.stand_ins.get(name) or plan.question.stand_ins.get(name, name)
        for folder in (*(f"models/{each}" for each in (plan.model.folders if plan.model else ())), "*"):
            if path := _paths(folder).get(stem):
                return path
        reader = f"{self._open[-2][0]} reads it" if self._open[1:] else "the statement reads it"
        raise StageError(f"The input {name} is missing: {reader}, but it is no template and the plan has no table.")

    def _bind(self, value: object, name: str = "") -> str:
        if isinstance(value, Sql):
            return value
        if self.inline:
            # Stages are indented, which would change text that spans lines.
            return literal(value, escaped="\0-\x1f\x85\u2028\u2029")
        same = (parameter for parameter, other in self.values.items() if other is value)
        parameter = name or next(same, f"value_{len(self.values)}")
        self.values[parameter] = value
        return f"${parameter}"
