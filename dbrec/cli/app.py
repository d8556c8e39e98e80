"""The options that commands share, and how a function becomes a command."""

import inspect
import sys
from collections.abc import Callable
from pathlib import Path
from typing import Annotated, Any

import typer
from typer import Option
from typer.core import TyperCommand, TyperOption

from dbrec.cli.output import Output, say
from dbrec.database import DEFAULT_PATH, connect
from dbrec.engine.resources import DEFAULT_MEMORY_LIMIT
from dbrec.reading.options import FORMATS, FileOptions

app = typer.Typer(
    help="A movie recommender that lives in a DuckDB file. Start with `dbrec demo` or `dbrec load`.",
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,
    rich_markup_mode=None,
    context_settings={"help_option_names": ["-h", "--help"]},
)

Methods = Annotated[
    list[str] | None, Option("--method", "-m", metavar="METHOD", help="name or name:option=value; repeats; all.")
]
OneMethod = Annotated[str | None, Option("--method", "-m", metavar="METHOD", help="name or name:option=value.")]
Length = Annotated[int, Option("-n", help="How many to list.")]
Seed = Annotated[int, Option(help="The same seed draws the same rows.")]


def file_options(
    format: Annotated[str | None, Option(help=f"The layout, if it is not recognized: {', '.join(FORMATS)}.")] = None,
    columns: Annotated[
        str | None, Option(help="Such as user,item,rating,time: in file order, or the header's names.")
    ] = None,
    scale: Annotated[tuple[float, float] | None, Option(metavar="LO HI", help="The lowest and highest rating.")] = None,
    missing: Annotated[str | None, Option(help="The value that stands for unrated.")] = None,
    date_format: Annotated[str | None, Option(help="Such as %d/%m/%Y.")] = None,
    skip_bad: Annotated[bool, Option("--skip-bad", help="Leave out unreadable rows instead of stopping.")] = False,
    table: Annotated[str | None, Option(help="The table of a DuckDB file, or the sheet of a workbook.")] = None,
    feedback: Annotated[str | None, Option(help="ratings, or counts such as likes, plays and purchases.")] = None,
    multiline: Annotated[bool | None, Option(help="Whether a cell in quotes can span lines.")] = None,
) -> FileOptions:
    return FileOptions(
        format=format,
        columns=columns,
        scale=scale,
        missing=missing,
        date_format=date_format,
        skip_bad=skip_bad,
        table=table,
        feedback=feedback,
        multiline=multiline,
    )


def spark_options(
    spark: Annotated[
        str | None, Option(metavar="MASTER", help="Run on Spark: local[2], spark://host:7077 or yarn.")
    ] = None,
    staging: Annotated[str | None, Option(help="A folder or URL that the cluster can reach.")] = None,
) -> dict[str, Any]:
    return {"spark": spark, "staging": staging}


def output(
    csv: Annotated[bool, Option("--csv", help="Print CSV.")] = False,
    json: Annotated[bool, Option("--json", help="Print JSON.")] = False,
    to: Annotated[Path | None, Option(metavar="FILE", help="Write a .csv, .json or .parquet file.")] = None,
) -> Output:
    return Output(csv, json, to)


def database(
    db: Annotated[Path, Option(envvar="DBREC_DB", metavar="FILE", help="The database.")] = Path(DEFAULT_PATH),
    memory_limit: Annotated[str, Option(metavar="SIZE", help="For the whole process.")] = DEFAULT_MEMORY_LIMIT,
    threads: Annotated[int | None, Option(help="By default, every core.")] = None,
    force: Annotated[bool, Option("--force", help="Start work even if it is estimated to take very long.")] = False,
) -> Any:
    return connect(
        db,
        memory_limit=memory_limit,
        threads=threads,
        force=force,
        progress=sys.stderr.isatty(),
        strict=True,
        notify=say,
    )


_SHARED: dict[str, Callable[..., Any]] = {
    "files": file_options,
    "cluster": spark_options,
    "out": output,
    "db": database,
}


class _NoRepeats(TyperCommand):
    """Refuses a second value for an option that takes one, where the parser would keep only the last."""

    def parse_args(self, ctx: Any, args: list[str]) -> list[str]:
        *_, given = self.make_parser(ctx).parse_args(list(args))
        for option in given:
            if isinstance(option, TyperOption) and not (option.multiple or option.is_flag) and given.count(option) > 1:
                ctx.fail(f"{' / '.join(option.opts)} is given more than once, but does not repeat. Give it once.")
        return super().parse_args(ctx, args)


def command(function: Callable[..., None]) -> None:
    """Register a command. A parameter named in _SHARED stands for that group's options, and gets what they make."""
    parameters = inspect.signature(function).parameters
    groups = {name: inspect.signature(group).parameters for name, group in _SHARED.items() if name in parameters}

    def run(**arguments: Any) -> None:
        made = {
            name: _SHARED[name](**{option: arguments.pop(option) for option in options})
            for name, options in groups.items()
        }
        made["out"].check(takes_text=arguments.get("fill") is not None and function.__name__ == "predict")
        with made["db"]:
            function(**made, **arguments)

    own = [parameter for name, parameter in parameters.items() if name not in groups]
    every = own + [option for options in groups.values() for option in options.values()]
    run.__signature__ = inspect.Signature(every)  # type: ignore[attr-defined]
    run.__annotations__ = {parameter.name: parameter.annotation for parameter in every}
    app.command(function.__name__, cls=_NoRepeats, help=function.__doc__)(run)
