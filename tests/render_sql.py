"""Takes the library through every template on tiny data, and saves the SQL in build/sql for sqlfluff.

It keeps each template's shortest and longest rendering, and fails if the tour reaches some template nowhere.
"""

import json
import re
import shutil
import sys
import tempfile
from collections import defaultdict
from contextlib import chdir, suppress
from datetime import datetime, timedelta
from pathlib import Path

import duckdb
import samples
from test_stages import STAGES

import dbrec
from dbrec.engine import templates
from dbrec.models.catalog import CATALOG

FOLDER = Path("build/sql")
ROWS = [
    (*row, datetime(2020, 1, 1) + timedelta(days=at)) for at, row in enumerate(samples.ratings(users=90, density=0.7))
]
# The rules that misread a template, which are turned off for it alone.
MISREAD = {
    "answers/alike_by_genre.sql": "ST11",  # only a WINDOW clause reads the table
    "models/factors/contributions.sql": "RF02,RF03",  # a lambda's parameters are no columns
    "models/factors/estimates.sql": "RF03",
    "load/matrix_fields.sql": "RF03",
    "models/up_next/scores.sql": "CV08",  # with its optimizers off, DuckDB hashes the right side of a join
    "tuning/half_matrix.sql": "ST02",  # the CASE keeps DuckDB from moving the filter
}
renderings = defaultdict(set)
render = templates._Rendering.render


def recording(self, plan, name, overrides):
    stage = render(self, plan, name, overrides)
    renderings[self._path(plan, name)].add(stage.text)
    return stage


def for_sqlfluff(path, text):
    """The same SQL, in a spelling that sqlfluff parses: it knows no `lambda a, b`, `[:n]`, `map(a, b)` or `$name`."""
    text = re.sub(r"lambda (\w+, \w+):", r"lambda (\1):", text)
    text = re.sub(r"\$([a-z]\w*)", r"'\1'", text).replace("[:", "[1:").replace(" as map(", " as map (")
    return (f"-- noqa: disable={MISREAD[path]}\n" if path in MISREAD else "") + text + "\n"


def write(name, text):
    (path := Path(name)).parent.mkdir(exist_ok=True)
    path.write_text(text, encoding="utf-8")
    return path


def read_files(db):
    files = [
        write("quoted.csv", 'user,item,rating,date\n1,"a",5,13/01/2020\n2,"b",3,02/01/2020\n'),
        write("colons.dat", "1::1::5\n2::1::3\n"),
        write("matrix.csv", "user,a,b,c\nann,5,,3\nbob,,4,1\n"),
        write("netflix.txt", "1:\n7,5,2005-01-01\n8,3,2005-01-02\n"),
        write("spaces.txt", "1 1 5 880000000\n2  1 3 880000001\n"),
        write("rows.json", json.dumps([{"user": 1, "item": 1, "rating": 5}])),
    ]
    for file in files:
        db.load(file, replace=True)
    db.load(write("people/ann.txt", "ann\n1:5\n2:3\n").parent, replace=True)
    db.load(files[1], files[3], titles=write("movie_titles.csv", "1,2003,Dinosaur Planet\n"), replace=True)
    write("ml/movies.csv", "movieId,title,genres\n1,Alien (1979),Horror\n")
    write("ml/links.csv", "movieId,imdbId,tmdbId\n1,0078748,348\n")
    db.load(write("ml/ratings.csv", "userId,movieId,rating\n1,1,5\n1,1,4\n2,1,3\n").parent, replace=True)
    db.load(files[1], titles=write("u.item", "1|Alien (1979)|01-Jan-1979||url" + "|0" * 19 + "\n"), replace=True)
    db.load(write("noted.csv", "user,item,rating,time\n1,1,5,long\n"), columns="user,item,rating", replace=True)
    db.load(write("likes.csv", "user,item\n1,1\n2,1\n"), feedback="counts", replace=True)
    db.fit("popular")
    bad = write(
        "bad.csv", "user,item,rating,date\n1,1,5,2020-01-01\n2,1,x,2020-01-01\n3,1\n4,1,2,never\n5,1,2,2020-01-01,9\n"
    )
    db.load(bad, replace=True, skip_bad=True)
    for file in (bad, write("stray.csv", "1,1,5\n2,1,9\n")):
        with suppress(dbrec.DbrecError):
            db.load(file, scale=(1, 5), replace=True)
    with duckdb.connect("other.duckdb") as other:
        other.execute("create table ratings as select 1 as user_id, 1 as item_id, 5 as rating")
    db.load("other.duckdb", replace=True)


def ask(db):
    blend = "0.5*baseline + 0.5*slope_one"
    own = f"pearson:weight={write('mine.sql', 'xy / overlap')}"
    db.fit(["up_next:max_items=12", "factors", "ease", "pearson:keep=5", "item_baseline", "slope_one", blend])
    db.predict(pairs=samples.all_pairs(ROWS), methods=["all", own])
    gaps = write("gaps.txt", "900 1 5\n900 2 0\n")
    for name in ("filled.txt", "filled.csv", "filled.json"):
        db.predict(fill=gaps).write(name)
    db.predict(fill=gaps, methods="pearson", show_sql=True)
    for method in [*CATALOG, blend]:
        with suppress(dbrec.DbrecError):  # not every method has neighbors or reasons
            db.explain(7, 9, method=method)
        with suppress(dbrec.DbrecError):
            db.similar(1, method=method)
    for method in ("up_next", "ease", "popular", "trending", "item_baseline"):
        db.recommend(all=True, method=method)
    db.recommend(all=True, into="lists")
    db.recommend(7, genre="Drama", years=(1960, 1990), among=write("stock.csv", "item\n9\n10\n"), exclude=3)
    db.recommend(
        ratings=write("mine.csv", "title,rating,date\nAlien,5,2020-01-01\nAlien,4,2021-01-01\nMatrx,4,2020-01-01\n")
    )
    db.recommend(ratings=write("imdb.csv", "Const,Your Rating,Title,Year\ntt0078748,9,Alien,1979\n"))
    db.recommend(7, method="item_centered")
    db.neighbors(1, method="factors")
    db.similar(40)
    db.audience(9)
    for title in ("Hamlet", "Matrx", "Unheard Of", "1"):
        with suppress(dbrec.DbrecError):
            db.similar(title)


def evaluate(db):
    probe = [row[:2] for row in ROWS[:9]]
    for split in ({"folds": 2}, {"given": 3}, {"after": "2021-01-01"}, {"user": 1}, {"test": probe}):
        db.evaluate("baseline", **split)
    db.evaluate("popular", test=ROWS[-30:])
    db.evaluate("popular", last=2)
    db.evaluate("baseline", holdout=0.2, save="first")


def ask_of_sparse_ratings(db):
    chain = [(user, item, 1 + (user * item) % 5) for user in range(60) for item in range(user, user + 30)]
    strangers = [(100 + user, 1000 * user + item, 3) for user in range(1, 60) for item in range(9)]
    newcomers = [(200 + user, user, 4) for user in range(20)]
    db.load([*chain, *strangers, *newcomers], replace=True)
    db.predict(pairs=[(200 + user, user + 1) for user in range(20)], methods="item_centered")


def store(db):
    db.sample("sample.duckdb", users=5, per_user="each")
    db.export("public.duckdb", public=True)
    db.export("copy.duckdb")
    with duckdb.connect("copy.duckdb") as app:
        app.execute("insert into ratings values (901, 77, 5, null)")
    with suppress(dbrec.DbrecError):
        db.export("copy.duckdb")
    db.load("copy.duckdb", append=True)
    db.sql("insert into ratings values (902, 78, 5, null)")
    db.recommend(1)
    db.forget(2)


def prepare_for_spark():
    """DuckDB runs these two, but only beside a cluster."""
    plan = templates.Plan(model=CATALOG["pearson"]).using(vectors="vectors", half_matrix="half_matrix")
    for stage in ("partner_lists", "upper_half"):
        plan.setting(stage="vectors", height=62).query(stage)


def main():
    templates._Rendering.render = recording
    with tempfile.TemporaryDirectory() as folder, chdir(folder), dbrec.connect(notify=lambda _: None) as db:
        read_files(db)
        db.load(ROWS, titles=samples.TITLES, replace=True)
        for part in (ask, evaluate, store, ask_of_sparse_ratings):
            part(db)
    prepare_for_spark()
    shutil.rmtree(FOLDER, ignore_errors=True)
    for path, texts in renderings.items():
        ordered = sorted(texts, key=lambda text: (len(text), text))
        for number, text in enumerate(dict.fromkeys([ordered[0], ordered[-1]])):
            (file := FOLDER / path.replace(".sql", f"_{number}.sql")).parent.mkdir(parents=True, exist_ok=True)
            file.write_text(for_sqlfluff(path, text), encoding="utf-8")
    if missed := sorted(set(STAGES) - renderings.keys()):
        sys.exit(f"Nothing in {__file__} renders {', '.join(missed)}. Add a call that does.")


if __name__ == "__main__":
    main()
