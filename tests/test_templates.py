"""The plumbing between Python and the templates."""

import random
import sys
from collections import Counter

import duckdb
import pytest

import dbrec
from dbrec.engine.templates import SQL_FOLDER, literal


def test_template_names_are_unique():
    """`ref` finds a template by its name alone."""
    assert Counter(path.stem for path in SQL_FOLDER.glob("*/*.sql")).most_common(1)[0][1] == 1


def test_literals_come_back_as_they_were():
    draw = random.Random(0)
    texts = ["".join(draw.choices("a'\"\\\0\n;-$%{}é ", k=draw.randrange(8))) for _ in range(200)]
    numbers = [draw.uniform(-1, 1) * 10 ** draw.randint(-30, 30) for _ in range(200)]
    values = (*texts, *numbers, -7, 2**63 - 1, True, None, ["a", "'"], [])
    assert duckdb.sql(f"select {', '.join(map(literal, values))}").fetchall() == [values]


def test_a_missing_extra_says_what_to_install(movies, monkeypatch):
    monkeypatch.setitem(sys.modules, "pyspark.sql", None)
    with pytest.raises(dbrec.DbrecError, match=r"pip install \"\.\[spark\]\""):
        movies.fit(spark="local[2]")
