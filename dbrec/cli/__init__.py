"""The command line: a thin layer over the library."""

import atexit
import gc
import os
import sys

from dbrec.cli import commands
from dbrec.cli.app import app, command
from dbrec.cli.demo import demo
from dbrec.cli.output import say
from dbrec.errors import DbrecError

for function in (demo, *commands.IN_ORDER):
    command(function)


def main() -> None:
    # Hunting for cycles among the imported modules, as they load and again at exit, costs a tenth of a second.
    gc.set_threshold(1_000_000)
    atexit.register(gc.freeze)
    # Idle, numpy's threads would spin on the cores that DuckDB needs.
    os.environ.setdefault("OPENBLAS_THREAD_TIMEOUT", "16")
    sys.stdout.reconfigure(errors="backslashreplace")  # type: ignore[union-attr]
    try:
        app(prog_name="dbrec")
    except DbrecError as error:
        say(f"Error: {error}")
        sys.exit(1)
