"""A pytest plugin that saves the SQL which the tests render, for sqlfluff: pytest -p render_sql.

It keeps each template's shortest and longest rendering, and fails if no test rendered some template.
"""

import shutil
from collections import defaultdict
from pathlib import Path

from dbrec.engine import templates

FOLDER = Path("build/sql")
ONLY_ON_SPARK = {"upper_corner"}
renderings = defaultdict(set)
render = templates._Rendering.render


def recording(self, name):
    text, hint = render(self, name)
    renderings[self.plan.stand_ins.get(name, name)].add(text)
    return text, hint


templates._Rendering.render = recording


def pytest_sessionfinish(session):
    shutil.rmtree(FOLDER, ignore_errors=True)
    FOLDER.mkdir(parents=True)
    for name, texts in renderings.items():
        ordered = sorted((text for text in texts if len(text) < 20_000), key=lambda text: (len(text), text))
        for number, text in enumerate(dict.fromkeys([ordered[0], ordered[-1]])):
            (FOLDER / f"{name}_{number}.sql").write_text(text + "\n")
    selects = {path.stem for path in templates.SQL_FOLDER.glob("*/*.sql") if not is_library(path.read_text())}
    if unused := selects - renderings.keys() - ONLY_ON_SPARK:
        print(f"\nNo test renders: {', '.join(sorted(unused))}")
        session.exitstatus = 1


def is_library(text):
    return text.rstrip().endswith("endmacro %}")
