"""How time and memory grow, on generated ratings: by size and shape, by layout, and through each interface."""

import argparse
import gzip
import shutil
import zipfile

import duckdb
import openpyxl
from generate import generate
from measure import SCRATCH, WARM, apart, dbrec, duration, fresh, heading, median, python, row

from dbrec.methods.catalog import PREDICTORS

SHAPES = {
    "1M": {"ratings": 10**6},
    "3M": {"ratings": 3 * 10**6},
    "10M": {"ratings": 10**7},
    "wide": {"ratings": 2 * 10**6, "users": 100_000, "items": 200_000},
    "tall": {"ratings": 10**7, "users": 200_000, "items": 100},
}
# The command, the library call and the macro for each question, about the user U and the item I.
QUESTIONS = {
    "recommend U": ("recommend(U)", "recommend(U)"),
    "recommend --rate I=5": ("recommend(rate={I: 5})", "recommend_for(map {I: 5})"),
    "recommend U -m item_baseline": ("recommend(U, method='item_baseline')", None),
    "predict U I": ("predict(U, I)", "predict(U, I)"),
    "predict U I -m pearson": ("predict(U, I, 'pearson')", "predict_pearson(U, I)"),
    "predict U I -m item_centered": ("predict(U, I, 'item_centered')", "predict_item_centered(U, I)"),
    "explain U I": ("explain(U, I)", "explain_prediction(U, I)"),
    "similar I": ("similar(I)", "similar_items(I)"),
    "neighbors U": ("neighbors(U)", "similar_users(U)"),
    "info": ("info()", None),
}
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
    "warm(lambda _: db.execute('from ' + sys.argv[2]).fetchall(), range(5))"
)


def ratings_of(shape):
    folder = SCRATCH / shape
    return folder if (folder / "probe.txt").exists() else apart(generate, folder, **SHAPES[shape], layouts=["tsv"])


def time_sizes():
    heading("Shape", "Ratings", "Pair rows", "load", "fit", "evaluate item_centered", "ns a pair row", "Peak MB")
    for shape in SHAPES:
        folder, file = ratings_of(shape), fresh(f"{shape}.duckdb")
        runs = [dbrec("load", folder / "train.tsv", "--db", file), dbrec("fit", "--db", file)]
        runs.append(dbrec("evaluate", "-m", "item_centered", "--test", folder / "test.tsv", "--db", file))
        pairs = dbrec("sql", "select sum(n_ratings::double ** 2) / 2 as n from user_stats", "--db", file).report["n"]
        times, peak = [duration(each.seconds) for each in runs], f"{max(each.megabytes for each in runs):.0f}"
        row(
            shape,
            f"{runs[0].report['ratings']:,}",
            f"{pairs:.2g}",
            *times,
            f"{runs[2].seconds / pairs * 1e9:.1f}",
            peak,
        )


def time_questions(file):
    """For a user of median activity and the 100th most rated item that they have not rated."""
    pick = """
        with person as (select user_id from user_stats order by abs(n_ratings - median(n_ratings) over ()), 1 limit 1)
        select user_id, item_id from person, item_stats
        where item_id not in (select item_id from ratings join person using (user_id))
        order by n_ratings desc limit 1 offset 99
    """
    ids = dbrec("sql", pick, "--db", file).report

    def filled(text):
        return text.replace("U", str(ids["user_id"])).replace("I", str(ids["item_id"]))

    heading(file.stem, "Command", "Library, warm", "Macro, warm", "Peak MB")
    for command, (call, macro) in QUESTIONS.items():
        runs = [dbrec(*filled(command).split(), "--db", file), median([python(LIBRARY, file, filled(call))])]
        runs += [median([python(MACRO, file, filled(macro))])] if macro else []
        times = [duration(each.seconds) for each in runs] + [""] * (macro is None)
        row(f"`{command}`", *times, f"{max(each.megabytes for each in runs):.0f}")
    dbrec("sql", PAIR_FOR_EACH_USER, "--db", file, "--to", pairs := fresh("pairs.csv"))
    for command, arguments in {
        "recommend U -m pearson": [],
        "recommend U -m item_centered": [],
        "recommend --all": ["--to", fresh("lists.csv")],
        "predict --pairs": [pairs, "--to", fresh("predictions.csv")],
        "sample": ["--users", 1000, "--items", 1000, fresh("sample.duckdb")],
        "export": [fresh("copy.duckdb")],
    }.items():
        result = dbrec(*filled(command).split(), *arguments, "--db", file)
        row(f"`{command}`", duration(result.seconds), "", "", f"{result.megabytes:.0f}")


def write_layouts(ratings):
    folder = generate(SCRATCH / f"layouts-{ratings}", ratings)
    sql, train = duckdb.connect(), folder / "train.tsv"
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
    return folder


def time_layouts():
    folders = [apart(write_layouts, ratings) for ratings in (400_000, 4_000_000)]
    names = "train.tsv a.csv spaces.txt utf16.txt a.gz a.zip a.json a.parquet matrix.csv training_set combined_data_*"
    heading("Source", "400,000 ratings", "4,000,000", "Growth")
    for name in [*names.split(), "users", "tenth.xlsx"]:
        small, large = (dbrec("load", folder / name, "--db", fresh("layout.duckdb")).seconds for folder in folders)
        row(name, duration(small), duration(large), f"{large / small:.1f}x")


def time_small_questions():
    dbrec("load", ratings_of("1M") / "train.tsv", "--db", file := fresh("1M.duckdb"))
    dbrec("fit", "--db", file)
    time_questions(file)


def time_sharing():
    """One run of many methods against a run for each, and a grid against its largest k."""
    folder = apart(generate, SCRATCH / "sharing", 300_000, users=2000, items=2000, layouts=["tsv"])

    def seconds(method):
        return dbrec("evaluate", "-m", method, "--train", folder / "train.tsv", "--test", folder / "test.tsv").seconds

    heading("Together", "Time", "Against", "Time", "Ratio")
    for together, singly in [
        ("all", [method.name for method in PREDICTORS]),
        ("pearson:k=5,10,20,40,80", ["pearson:k=80"]),
        ("item_centered:k=5,10,20,40,80", ["item_centered:k=80"]),
    ]:
        one, many = seconds(together), sum(map(seconds, singly))
        row(together, duration(one), "one by one" if singly[1:] else singly[0], duration(many), f"{one / many:.2f}")


if __name__ == "__main__":
    parts = {"sharing": time_sharing, "sizes": time_sizes, "layouts": time_layouts, "questions": time_small_questions}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--parts", nargs="+", choices=parts, default=parts)
    for part in parser.parse_args().parts:
        parts[part]()
