"""The command line: a thin layer over the library."""

import sys

from dbrec.cli import commands
from dbrec.cli.app import app, command
from dbrec.cli.demo import demo
from dbrec.cli.output import say
from dbrec.errors import DbrecError

for function in (demo, *commands.IN_ORDER):
    command(function)


def main() -> None:
    try:
        app(prog_name="dbrec")
    except DbrecError as error:
        say(f"Error: {error}")
        sys.exit(1)
