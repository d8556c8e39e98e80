"""Generated ratings, written in every layout and saved in every way, come back the same."""

import gzip
import json
import random
import zipfile
from collections import defaultdict
from datetime import UTC, datetime, timedelta

import duckdb
import openpyxl
import pandas as pd
import pytest
import samples

import dbrec

HEADER = ("userId", "movieId", "rating")


def grouped(rows, by):
    groups = defaultdict(list)
    for row in sorted(rows):
        groups[row[by]].append((row[1 - by], row[2]))
    return groups


def delimited(separator, header=None, order=(0, 1, 2), mark="."):
    def lines(rows):
        cells = [(user, item, f"{rating:g}".replace(".", mark), "a note") for user, item, rating in rows]
        return [separator.join(str(row[at]) for at in order) for row in ([header] if header else []) + cells]

    return lines


def labelled_matrix(rows):
    items = sorted({item for _, item, _ in rows})
    body = [[user, *(dict(rated).get(item, "") for item in items)] for user, rated in grouped(rows, 0).items()]
    return [",".join(map(str, line)) for line in [["user", *items], *body]]


def netflix(rows):
    return [
        line
        for item, raters in grouped(rows, 1).items()
        for line in (f"{item}:", *(f"{user},{rating:g},2005-09-06" for user, rating in raters))
    ]


TEXT_LAYOUTS = {
    "tabs": delimited("\t"),
    "double colons": delimited("::"),
    "spaces": delimited("  "),
    "pipes": delimited("|"),
    "csv": delimited(",", HEADER),
    "reordered": delimited(",", ("USER ID", "Movie", "Stars", "comment"), (3, 2, 1, 0)),
    "decimal commas": delimited(";", HEADER, mark=","),
    "json lines": lambda rows: [json.dumps(dict(zip(HEADER, row, strict=True)), ensure_ascii=False) for row in rows],
    "matrix": labelled_matrix,
    "netflix": netflix,
}
SAVINGS = {
    "plain": lambda lines: "\n".join(lines).encode(),
    "Windows": lambda lines: "\r\n".join([*lines, ""]).encode("utf-8-sig"),
    "old Mac": lambda lines: "\r".join([*lines, ""]).encode("cp1252"),
    "UTF-16": lambda lines: "\r\n".join([*lines, ""]).encode("utf-16"),
    "blank rows": lambda lines: "\n".join(["", *lines[:5], "", *lines[5:], "", ""]).encode(),
    "gzip": lambda lines: gzip.compress("\n".join(lines).encode()),
}


def some_ratings(seed, text_ids=True):
    draw = random.Random(seed)
    values = draw.choice([samples.SCALES["stars"], samples.SCALES["half stars"]])
    return samples.ratings(draw.random(), users=12, items=9, values=values, text_ids=text_ids and draw.random() < 0.5)


@pytest.mark.parametrize("saving", SAVINGS)
@pytest.mark.parametrize("layout", TEXT_LAYOUTS)
def test_text_layouts_round_trip(db, tmp_path, layout, saving):
    rows = some_ratings(layout + saving, text_ids=layout != "netflix")
    (tmp_path / "data").write_bytes(SAVINGS[saving](TEXT_LAYOUTS[layout](rows)))
    db.load(tmp_path / "data")
    assert samples.stored(db) == sorted(rows)


@pytest.mark.parametrize("layout", ["tabs", "csv", "decimal commas", "matrix"])
def test_title_rows_are_passed_over(db, tmp_path, layout):
    rows = some_ratings(layout)
    (tmp_path / "data").write_text("\n".join(["Film club ratings", "", *TEXT_LAYOUTS[layout](rows)]))
    db.load(tmp_path / "data")
    assert samples.stored(db) == sorted(rows)


@pytest.mark.parametrize("seed", range(3))
@pytest.mark.parametrize("kind", ["frame", "relation", "parquet", "duckdb", "xlsx", "zip", "glob", "per user"])
def test_other_sources_round_trip(db, tmp_path, kind, seed):
    rows = some_ratings(seed)
    source = frame = pd.DataFrame(rows, columns=HEADER)
    path = tmp_path / "source"
    match kind:
        case "relation":
            source = duckdb.connect().from_df(frame)
        case "parquet":
            duckdb.from_df(frame).write_parquet(str(source := path))
        case "duckdb":
            with duckdb.connect(source := path) as other:
                other.from_df(frame).create("my scores")
        case "xlsx":
            book = openpyxl.Workbook()
            for row in [("Our ratings",), (), HEADER, *rows]:
                book.active.append(row)
            book.save(source := path)
        case "zip":
            with zipfile.ZipFile(source := path, "w") as archive:
                archive.writestr("set/README.txt", "About")
                archive.writestr("set/ratings.csv", frame.to_csv(index=False))
        case "glob":
            samples.write(tmp_path / "part[1].tsv", rows[:10])
            samples.write(tmp_path / "part[2].tsv", rows[10:], ",", HEADER)
            source = tmp_path / "part*.tsv"
        case "per user":
            with dbrec.connect(tmp_path / "first.duckdb") as first:
                first.load(frame)
                first.sample(tmp_path / "second.duckdb", per_user=(source := path))
    db.load(source)
    assert samples.stored(db) == sorted(rows)


@pytest.mark.parametrize("marker, options", [("0", {}), ("NA", {}), ("99", {"missing": 99})])
def test_an_unlabelled_matrix_counts_from_one(db, tmp_path, marker, options):
    rows = samples.ratings(2, users=8, items=30)
    lines = [[dict(rated).get(item, marker) for item in range(1, 31)] for rated in grouped(rows, 0).values()]
    db.load(samples.write(tmp_path / "matrix.txt", lines), **options)
    assert samples.stored(db) == sorted(rows)


@pytest.mark.parametrize("gap", ["", "NA"])
@pytest.mark.parametrize("header", ["user,a,b,c,d,e", ",a,b,c,d,e", None])
def test_a_matrix_may_start_with_gaps(db, tmp_path, header, gap):
    lines = [[header], ["ann", gap, gap, gap, 3, 1], ["bob", 1, 2, 4, gap, 5]]
    db.load(samples.write(tmp_path / "matrix.csv", lines[header is None :], ","))
    assert samples.stored(db)[:2] == [("ann", "d" if header else 4, 3), ("ann", "e" if header else 5, 1)]


def test_ids_that_passed_through_floats_are_whole_numbers(db, tmp_path):
    db.load(
        samples.write(tmp_path / "a.tsv", [(1.0, 10.0, 4)]), titles=samples.write(tmp_path / "b.tsv", [(10.0, "Up")])
    )
    assert db.sql("select user_id, item_id, title from ratings join items using (item_id)").rows == [(1, 10, "Up")]


def test_a_pivoted_data_frame_is_a_matrix(db):
    rows = some_ratings(1)
    db.load(
        pd.DataFrame(rows, columns=HEADER).pivot(index="userId", columns="movieId", values="rating"), format="matrix"
    )
    assert samples.stored(db) == sorted(rows)


def test_a_netflix_folder_brings_its_titles(db, tmp_path):
    rows = samples.ratings(1, items=3)
    (tmp_path / "set/training_set").mkdir(parents=True)
    for item in (1, 2, 3):
        text = "\n".join(netflix([row for row in rows if row[1] == item]))
        (tmp_path / f"set/training_set/mv_{item:07d}.txt").write_text(text)
    (tmp_path / "set/movie_titles.txt").write_bytes(
        '1,2003,Café, Tea, "Me"\n2,NULL,Two\n3,1999,Three\n'.encode("cp1252")
    )
    db.load(tmp_path / "set")
    assert samples.stored(db) == sorted(rows)
    assert db.sql("select title, year from items").rows == [('Café, Tea, "Me"', 2003), ("Two", None), ("Three", 1999)]
    (tmp_path / "qualifying.txt").write_text("2:\n5,2005-01-01\n1:\n7,2005-01-01\n3,2005-01-01\n")
    assert [row[:2] for row in db.predict(pairs=tmp_path / "qualifying.txt").rows] == [(5, 2), (7, 1), (3, 1)]


def test_movie_headings_carry_down_a_large_file_on_several_threads(tmp_path):
    lines = (
        f"{item}:\n" + "".join(f"{item * 7 + user},{item % 5 + 1},2005-09-06\n" for user in range(600))
        for item in range(2000)
    )
    (tmp_path / "combined_data_1.txt").write_text("".join(lines))
    with dbrec.connect(tmp_path / "large.duckdb", threads=4) as db:
        db.load(tmp_path / "combined_data_1.txt")
        right = "rating = item_id % 5 + 1 and user_id - item_id * 7 between 0 and 599"
        assert db.sql(f"select count_if({right}) from ratings").rows == [(1_200_000,)]


@pytest.mark.parametrize(
    "spell",
    [
        datetime.isoformat,
        str,
        lambda moment: int(moment.replace(tzinfo=UTC).timestamp()),
        lambda moment: int(moment.replace(tzinfo=UTC).timestamp() * 1000),
        lambda moment: f"{moment + timedelta(hours=2):%Y-%m-%dT%H:%M:%S}+02:00",
        lambda moment: (moment - datetime(1899, 12, 30)) / timedelta(days=1),
        "{:%d/%m/%Y %H:%M}".format,
        "{:%m/%d/%Y %I:%M %p}".format,
        "{:%d.%m.%Y %H:%M:%S}".format,
        "{:%b %d, %Y %H:%M}".format,
    ],
)
def test_date_spellings(db, tmp_path, spell):
    moments = [datetime(2021, 2, 3, 14, 5), datetime(1999, 12, 31, 9, 0)]
    db.load(samples.write(tmp_path / "dated.tsv", [(1, at, 4, spell(each)) for at, each in enumerate(moments)]))
    assert db.sql("select rated_at from ratings order by item_id").rows == [(each,) for each in moments]


@pytest.mark.parametrize("separator, marker", [(",", ""), (";", "0"), (" ", "NA"), ("::", "0.0")])
def test_a_long_matrix_keeps_its_columns_on_several_threads(tmp_path, separator, marker):
    def line(user):
        cells = [marker] * 400
        cells[user % 400], cells[(user + 1) % 400] = "1.5", '"2"' if user % 3 and separator != "::" else "2"
        return separator.join([f"u{user}", *cells]) + "\n"

    (tmp_path / "matrix.txt").write_text("".join(map(line, range(24_000))))
    with dbrec.connect(tmp_path / "large.duckdb", threads=4) as db:
        db.load(tmp_path / "matrix.txt")
        right = "item_id = (cast(user_id[2:] as integer) + (rating = 2)::integer) % 400 + 1"
        assert db.sql(f"select count(*), count_if({right}) from ratings").rows == [(48_000, 48_000)]
