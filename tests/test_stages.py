"""Holds each template's header to what it reads, and every name to a template or a declared input."""

import re
from functools import cache

import jinja2
import pytest
from jinja2 import nodes

from dbrec.engine import templates
from dbrec.engine.templates import SQL_FOLDER, Plan, StageError

TEXTS = {
    path.relative_to(SQL_FOLDER).as_posix(): path.read_text(encoding="utf-8") for path in SQL_FOLDER.glob("*/**/*.sql")
}
# The others are macros and formulas, which a stage imports or includes.
STAGES = [
    path for path, text in TEXTS.items() if not path.startswith("similarity/") and not text.endswith("endmacro %}\n")
]
INPUTS = set(re.findall(r"(?m)^  (\w+): ", (SQL_FOLDER / "inputs.sql").read_text(encoding="utf-8")))
HEADER = re.compile(r"\{# \S.*?\n   Reads: (?P<reads>[\w,\s]+)\n   Gives: \S.*? #\}\n", re.DOTALL)
ANY = "a name that the caller chooses"


def stem(path):
    return path.rpartition("/")[2].removesuffix(".sql")


@cache
def tree(path):
    return jinja2.Environment().parse(TEXTS[path])


def values(node):
    """What an argument of ref() can be. Within a longer name, a variable is an axis."""
    match node:
        case nodes.Const(value=name):
            return {name}
        case nodes.CondExpr(expr1=first, expr2=second):
            return values(first) | values(second)
        case nodes.Mod(left=nodes.Const(value=pattern)):
            return {pattern % "user", pattern % "item"}
        case nodes.Concat(nodes=[_, nodes.Const(value=ending)]):
            return {"user" + ending, "item" + ending}
    return {ANY}


def refs(path):
    calls = [call for call in tree(path).find_all(nodes.Call) if getattr(call.node, "name", "") == "ref"]
    return {name for call in calls for name in values(call.args[0])}


def imports(path):
    return {node.template.value for node in tree(path).find_all(nodes.FromImport)}


def refs_with_macros(path):
    return refs(path).union(*map(refs_with_macros, imports(path)))


def declared(path):
    header = HEADER.match(TEXTS[path])
    return set(re.findall(r"\w+", header["reads"] if header else "")) - {"nothing"}


def test_every_stage_says_what_it_reads_and_gives():
    assert len(STAGES) > 100
    assert [path for path in STAGES if not HEADER.match(TEXTS[path])] == []


def test_a_header_lists_every_ref():
    assert {path: missing for path in STAGES if (missing := refs(path) - declared(path) - {ANY})} == {}


def test_a_header_lists_nothing_else():
    """It may name what its macros read. Where a model chooses the stage, that is one of its own folder."""

    def readable(path):
        names = refs_with_macros(path)
        beside = {stem(other) for other in STAGES if other.rpartition("/")[0] == path.rpartition("/")[0]}
        return names | beside if ANY in names else names

    assert {path: extra for path in STAGES if (extra := declared(path) - readable(path))} == {}


def test_every_ref_leads_to_a_template_or_a_declared_input():
    assert set().union(*map(refs, TEXTS)) - {ANY, *map(stem, STAGES)} == INPUTS


def test_no_template_is_unused():
    """`make lint` goes further, and has each one rendered."""
    python = " ".join(path.read_text(encoding="utf-8") for path in templates._PACKAGE.rglob("*.py"))
    named = set(re.findall(r"""(?<=['"])(?:\w+/)?(\w+)(?:\.sql)?(?=['"])""", python)).union(*map(declared, STAGES))
    named = named.union(*(refs(path) for path in TEXTS))
    beginnings = tuple(re.findall(r'query\(f"(\w+)\{', python))
    named |= {stem(path) for path in STAGES if stem(path).startswith(beginnings)}
    imported = set().union(*map(imports, TEXTS))
    assert [path for path in TEXTS if stem(path) not in named and path not in imported] == []


def test_a_missing_input_is_named_with_its_reader():
    with pytest.raises(StageError, match="The input pairs is missing: relevant reads it"):
        Plan().using(queries="any_table").query("relevant_counts")


def test_a_cycle_is_spelled_out():
    with pytest.raises(StageError, match="A cycle of stages: pairs reads asked reads pairs"):
        Plan().setting(chosen=None).swapping(pairs="left_out_pairs", asked="actuals").query("actuals")
