"""The built package carries its templates."""

import os
import subprocess
import sys
from pathlib import Path

import samples

ROOT = Path(__file__).parent.parent


def test_a_wheel_built_from_the_sdist_runs_outside_the_checkout(tmp_path):
    def python(*arguments, **environment):
        command = [sys.executable, *map(str, arguments)]
        options = {"cwd": tmp_path, "env": os.environ | environment, "capture_output": True, "text": True}
        return subprocess.run(command, check=True, **options).stdout

    python("-m", "build", "--no-isolation", "--outdir", "dist", ROOT)
    python("-m", "pip", "install", "--no-deps", "--no-index", "--target", "site", *tmp_path.glob("dist/*.whl"))
    samples.write(tmp_path / "in.tsv", samples.ratings())
    where = python("-c", "from dbrec.engine.templates import SQL_FOLDER; print(SQL_FOLDER)", PYTHONPATH="site")
    assert where.strip() == str(tmp_path.resolve() / "site/dbrec/sql")
    python("-m", "dbrec", "load", "in.tsv", PYTHONPATH="site")
    assert "item_baseline" in python("-m", "dbrec", "evaluate", PYTHONPATH="site")


def test_a_quick_question_imports_nothing_heavy(movie_file):
    script = "import dbrec, sys; dbrec.connect(sys.argv[1]).recommend(1); print(*sys.modules)"
    loaded = subprocess.run([sys.executable, "-c", script, movie_file], capture_output=True, text=True, check=True)
    assert not {"pyspark", "matplotlib", "pandas", "rich", "typer"} & set(loaded.stdout.split())
