"""Writes files.tar.xz: a database and its export in file format 1, from generated ratings, with the answers they gave.

It needs the dbrec that wrote that format. From the repository's root:

    mkdir build/old && git archive ccbc8cc | tar -x -C build/old
    PYTHONPATH=build/old:tests python tests/format_1/make.py
"""

import contextlib
import json
import lzma
import tarfile
import tempfile
from datetime import datetime, timedelta
from pathlib import Path

import samples

import dbrec

METHODS = ["item_baseline", "ease", "pearson:k=5:reg_item=2"]
QUERIES = [
    "from recommend(2)",
    "from recommend(3, n := 3, genre := 'Drama', exclude := [9])",
    "from recommend_for(map {1: 5, 2: 1})",
    "select item_id, method, prediction, source from predict(2, 11)",
    "select item_id, method, prediction, source from predict_pearson(2, 11)",
    "select rank, item_id, title, similarity, overlap from similar_items(1)",
    "from similar_users(2)",
    "select method, n_ratings, stale from models order by 1",
    "select run, method, n, rmse from evaluation_runs order by all",
    "from error_by_user order by all",
    "from items order by item_id",
]

archive = Path(__file__).resolve().with_name("files.tar.xz")
rows = samples.ratings(seed=5, users=20, items=16, density=0.5)
with tempfile.TemporaryDirectory() as folder, contextlib.chdir(folder):
    with dbrec.connect("ratings.duckdb") as db:
        dated = [(*row, datetime(2020, 1, 1) + timedelta(day)) for day, row in enumerate(rows)]
        db.load(dated, titles=samples.TITLES[:16])
        db.fit(METHODS)
        db.evaluate("baseline", save="first")
        db.export("app.duckdb")
        assert db.info()[0]["format_version"] == 1
        Path("answers.json").write_text(json.dumps({query: db.sql(query).rows for query in QUERIES}))
    with tarfile.open(archive, "w:xz", preset=9 | lzma.PRESET_EXTREME) as files:
        for path in sorted(Path().iterdir()):
            entry = tarfile.TarInfo(path.name)
            entry.size = path.stat().st_size
            with path.open("rb") as content:
                files.addfile(entry, content)
