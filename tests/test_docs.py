"""The fenced examples in the docs run, in order, on the demo's database."""

import os
import re
import shlex
import shutil
import subprocess
import sys
from pathlib import Path

import duckdb
import pytest

ROOT = Path(__file__).parent.parent


def test_the_demo_and_every_example(cli, tmp_path):
    shown = cli("demo")
    assert "100,004" in shown and "item_baseline" in shown and "Blade Runner" in shown
    assert len(cli("sql", shown.split('"')[-2], "--csv").splitlines()) == 11
    pages = [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))]
    examples = [each for page in pages for each in re.findall(r"```(\w+)\n(.*?)```", page.read_text(), re.DOTALL)]
    assert {language for language, _ in examples} == {"sh", "sql", "python", "js"}
    for language, code in examples:
        if language == "sh":
            assert all(cli(*shlex.split(line)[1:]) for line in code.splitlines()), code
        elif language == "sql":
            with duckdb.connect(tmp_path / "ratings.duckdb", read_only=True) as file:
                assert file.execute(code).fetchall(), code
        elif language == "python":
            assert subprocess.check_output([sys.executable, "-c", code], cwd=tmp_path), code
        elif os.environ.get("DBREC_CLIENTS") and shutil.which("node"):
            modules = {"NODE_PATH": str(Path(os.environ["DBREC_CLIENTS"], "node_modules").absolute())}
            assert b"title" in subprocess.check_output(["node", "-e", code], cwd=tmp_path, env=os.environ | modules)


@pytest.mark.parametrize("page", [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))], ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    targets = re.findall(r"\]\((?!https:)([^)#]+)", page.read_text())
    assert [target for target in targets if not (page.parent / target).exists()] == []
