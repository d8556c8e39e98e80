"""How time and memory grow, on generated ratings: by size and shape, by layout, and through each interface."""

import argparse
import gzip
import json
import shutil
import zipfile
from pathlib import Path
from string import Template

import duckdb
from generate import LAYOUTS, generate
from measure import SCRATCH, WARM, apart, attempt, chosen, dbrec, duration, fresh, heading, pair_rows, python, row

SHAPES = {
    "1M": {"ratings": 10**6},
    "3M": {"ratings": 3 * 10**6},
    "10M": {"ratings": 10**7},
    "wide": {"ratings": 2 * 10**6, "users": 100_000, "items": 200_000},
    "tall": {"ratings": 10**7, "users": 200_000, "items": 100},
}
# The command, the library call and the macro for each question. $stock is a file of 500 items.
QUESTIONS = {
    "recommend": ("recommend $user", "recommend($user)", "recommend($user)"),
    "rate": ("recommend --rate $item=5", "recommend(rate={$item: 5})", "recommend_for(map {$item: 5})"),
    "among": (
        "recommend $user --among $stock",
        "recommend($user, among='$stock')",
        "recommend($user, among := range(1, 501))",
    ),
    "recommend_item_baseline": ("recommend $user -m item_baseline", "recommend($user, method='item_baseline')"),
    "predict": ("predict $user $item", "predict($user, $item)", "predict($user, $item)"),
    "predict_for": (None, None, "predict_for(map {1: 5, 2: 3, 3: 4, 4: 1, 5: 4}, $item)"),
    **{
        f"predict_{name}": (
            f"predict $user $item -m {name}",
            f"predict($user, $item, '{name}')",
            f"predict_{name}($user, $item)",
        )
        for name in ("pearson", "item_centered")
    },
    "explain": ("explain $user $item", "explain($user, $item)", "explain_prediction($user, $item)"),
    "similar": ("similar $item", "similar($item)", "similar_items($item)"),
    "neighbors": ("neighbors $user", "neighbors($user)", "similar_users($user)"),
    "audience": ("audience $item", "audience($item)"),
    "info": ("info", "info()"),
    "recommend_pearson": ("recommend $user -m pearson",),
    "recommend_item_centered": ("recommend $user -m item_centered",),
    "all": ("recommend --all --to $output",),
    "pairs": ("predict --pairs $pairs --to $output",),
    "sample": ("sample --users 1000 --items 1000 $copy",),
    "export": ("export $copy",),
    "public": ("export $copy --public",),
    "into": ("recommend --all --into lists",),
    "tune": ("tune --minutes 1",),
    "forget": ("forget $user",),
}
CHANGE_THE_FILE = {"into", "tune", "forget"}
# A user of median activity, and the 100th most rated item that they have not rated.
SUBJECTS = """
    with person as (select user_id from user_stats order by abs(n_ratings - median(n_ratings) over ()), 1 limit 1)
    select user_id as user, item_id as item from person, item_stats
    where item_id not in (select item_id from ratings join person using (user_id))
    order by n_ratings desc limit 1 offset 99
"""
PAIR_FOR_EACH_USER = """
    select user_id, item_id
    from (select user_id, user_id % (select count(*) from item_stats) as place from user_stats)
    join (select item_id, row_number() over (order by item_id) - 1 as place from item_stats) using (place)
"""
LIBRARY = (
    WARM + "import dbrec, sys; db = dbrec.connect(sys.argv[1]); warm(lambda _: eval('db.' + sys.argv[2]), range(5))"
)
MACRO = WARM + (
    "import duckdb, sys; db = duckdb.connect(sys.argv[1], read_only=True)\n"
    "db.execute('set enable_progress_bar = false')\n"
    "warm(lambda _: db.execute('from ' + sys.argv[2]).fetchall(), range(5))"
)


def ratings_of(shape):
    """The folder of one of the SHAPES, or of 'netflix'. It is generated once."""
    if not (ready := SCRATCH / shape / "ready").exists():
        options = {"layouts": LAYOUTS} if shape == "netflix" else {"layouts": ["tsv"], **SHAPES[shape]}
        apart(generate, ready.parent, **options)
        ready.touch()
    return ready.parent


def time_sizes(options):
    heading("Shape", "Ratings", "Pair rows", "load", "fit", "evaluate item_centered", "ns a pair row", "Peak MB")
    for shape in chosen(SHAPES, options.only):
        folder, file = ratings_of(shape), fresh(f"{shape}.duckdb")
        runs = [dbrec("load", folder / "train.tsv", "--db", file), dbrec("fit", "--db", file)]
        runs.append(dbrec("evaluate", "-m", "item_centered", "--test", folder / "test.tsv", "--db", file))
        times, peak = [duration(each.seconds) for each in runs], f"{max(each.megabytes for each in runs):.0f}"
        ratings, pairs = runs[0].report["ratings"], pair_rows(file)
        row(shape, f"{ratings:,}", f"{pairs:.2g}", *times, f"{runs[2].seconds / pairs * 1e9:.1f}", peak)


def ask(file, values, command, call=None, macro=None):
    """A question's run through each interface that has it."""

    def filled(text):
        return Template(text).substitute(values, output=fresh("output.csv"), copy=fresh("copy.duckdb"))

    runs = {"command": attempt(dbrec, *map(filled, command.split()), "--db", file)} if command else {}
    for way, script, text in [("library", LIBRARY, call), ("macro", MACRO, macro)]:
        runs |= {way: attempt(python, "-c", script, file, filled(text))} if text else {}
    return runs


def time_questions(options):
    if not (file := options.db):
        dbrec("load", ratings_of("1M") / "train.tsv", "--db", file := fresh("1M.duckdb"))
        dbrec("fit", "--db", file)
    values = dbrec("sql", SUBJECTS, "--db", file).report
    for name, query in {"pairs": PAIR_FOR_EACH_USER, "stock": "select unnest(range(1, 501)) as item_id"}.items():
        values[name] = fresh(f"{name}.csv")
        dbrec("sql", query, "--db", file, "--to", values[name])
    heading(file.stem, "Command", "Library, warm", "Macro, warm", "Peak MB")
    for name, question in chosen(QUESTIONS, options.only).items():
        runs = ask(shutil.copy(file, fresh("changed.duckdb")) if name in CHANGE_THE_FILE else file, values, *question)
        times = {way: duration(run.seconds) if run else "failed" for way, run in runs.items()}
        peak = max((run.megabytes for run in runs.values() if run), default=0)
        label = (question[0] or name).replace("$", "")
        row(f"`{label}`", *(times.get(way, "") for way in ("command", "library", "macro")), f"{peak:.0f}")


def write_layouts(folder, ratings):
    import openpyxl

    generate(folder, ratings)
    sql, train = duckdb.connect(), folder / "train.tsv"
    sql.execute("set enable_progress_bar = false")
    sql.execute(
        f"create table ratings as from read_csv('{train}', header = false, names = ['userId', 'movieId', 'rating'])"
    )
    sql.execute(f"copy ratings to '{folder}/a.csv' (force_quote *); copy ratings to '{folder}/a.json'")
    sql.execute(f"copy ratings to '{folder}/a.parquet'; copy ratings to '{folder}/spaces.txt' (delimiter ' ')")
    sql.execute(f"copy (pivot ratings on movieId using first(rating)) to '{folder}/matrix.csv'")
    (folder / "a.gz").write_bytes(gzip.compress(train.read_bytes(), 1))
    (folder / "utf16.txt").write_text(train.read_text(), "utf-16")
    with zipfile.ZipFile(folder / "a.zip", "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
        archive.write(train, "ratings.tsv")
    book = openpyxl.Workbook(write_only=True)
    sheet = book.create_sheet()
    for each in sql.execute("from ratings limit ?", [ratings // 10]).fetchall():
        sheet.append(each)
    book.save(folder / "tenth.xlsx")
    shutil.rmtree(folder / "users", ignore_errors=True)
    dbrec("load", train, "--db", file := fresh("whole.duckdb"))
    dbrec("sample", fresh("sample.duckdb"), "--per-user", folder / "users", "--db", file)


def layouts_of(ratings):
    """A folder with the same generated ratings in every layout. It is written once."""
    if not (ready := SCRATCH / f"layouts-{ratings}/ready").exists():
        apart(write_layouts, ready.parent, ratings)
        ready.touch()
    return ready.parent


def time_layouts(options):
    folders = [layouts_of(ratings) for ratings in (400_000, 4_000_000)]
    names = "train.tsv a.csv spaces.txt utf16.txt a.gz a.zip a.json a.parquet matrix.csv training_set combined_data_*"
    heading("Source", "400,000 ratings", "4,000,000", "Growth")
    for name in chosen(dict.fromkeys([*names.split(), "users", "tenth.xlsx"]), options.only):
        small, large = (dbrec("load", folder / name, "--db", fresh("layout.duckdb")).seconds for folder in folders)
        row(name, duration(small), duration(large), f"{large / small:.1f}x")


def time_sharing(options):
    """One run of many methods against a run for each, and a grid against its largest k."""
    folder = apart(generate, SCRATCH / "sharing", 300_000, users=2000, items=2000, layouts=["tsv"])
    files = "--train", folder / "train.tsv", "--test", folder / "test.tsv"
    grids = {f"{name}:k=5,10,20,40,80": [f"{name}:k=80"] for name in ("pearson", "item_centered")}
    heading("Together", "Time", "Against", "Time", "Ratio")
    for together, singly in chosen({"all": None, **grids}, options.only).items():
        one = dbrec("evaluate", "-m", together, *files, "--to", table := fresh("methods.json")).seconds
        methods = singly or [each["method"] for each in json.loads(table.read_text())]
        many = sum(dbrec("evaluate", "-m", method, *files).seconds for method in methods)
        row(together, duration(one), singly[0] if singly else "one by one", duration(many), f"{one / many:.2f}")


if __name__ == "__main__":
    parts = {"sharing": time_sharing, "sizes": time_sizes, "layouts": time_layouts, "questions": time_questions}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--parts", nargs="+", choices=parts, default=parts)
    parser.add_argument("--only", nargs="+", metavar="ROW", help=f"a shape, a source or one of: {' '.join(QUESTIONS)}")
    parser.add_argument("--db", type=Path, help="a fitted file for the questions, such as build/bench/netflix.duckdb")
    options = parser.parse_args()
    for part in options.parts:
        parts[part](options)
