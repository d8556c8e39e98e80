"""No command drops a value of an option that is given twice."""

import pytest
import typer
from typer.core import TyperOption
from typer.testing import CliRunner

from dbrec.cli import app

COMMANDS = typer.main.get_command(app).commands


@pytest.mark.parametrize("name", COMMANDS)
def test_an_option_of_one_value_is_refused_twice(name, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    options = [each for each in COMMANDS[name].params if isinstance(each, TyperOption)]
    single = [option for option in options if not option.multiple and not option.is_flag]
    assert single
    for option in single:
        first, last = option.opts[0], option.opts[-1]
        done = CliRunner().invoke(app, [name, first, *"1" * option.nargs, last, *"2" * option.nargs])
        assert done.exit_code == 2
        assert first in done.output and "more than once" in done.output


def test_options_that_repeat_still_do(movie_file):
    arguments = ["predict", "2", "38", "-m", "item_mean", "-m", "user_mean", "--csv", "--csv", "--db", str(movie_file)]
    done = CliRunner().invoke(app, arguments)
    assert "item_mean" in done.output and "user_mean" in done.output
