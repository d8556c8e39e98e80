"""Whatever dbrec writes, it reads back as the same table."""

import csv
import random
from datetime import datetime, timedelta

import pytest

import dbrec

PIECES = [*"-=+@'\"\\,;:|\t\n #%*[]{}é√😀", "''", '""', "::", "007", "1.5", "NA", "null", "a", "Bc", "rating"]
EVERYTHING = (
    "select user_id, item_id, rating, rated_at, title, genres from ratings join items using (item_id) order by all"
)


def hostile(draw, count, pieces=PIECES):
    texts = {"-x9", "'-x9", "-5", "'-5", "=1+1", "0000007"}
    while len(texts) < count:
        texts.add("".join(draw.choices(pieces, k=draw.randint(1, 5))).strip() or "x")
    return draw.sample(sorted(texts), count)


def fill(db, seed, pieces=PIECES):
    draw = random.Random(seed)
    users, items, titles = (hostile(draw, 25, pieces) for _ in range(3))
    rows = [
        (user, item, draw.choice([0.5, 1, 3.7, 5]), datetime(2020, 1, 1) + timedelta(seconds=draw.randrange(10**8)))
        for user in users
        for item in draw.sample(items, 3)
    ]
    db.load(rows, titles=[(item, title, "Children's|Sci-Fi") for item, title in zip(items, titles, strict=True)])
    stored = db.sql(EVERYTHING).rows
    named = dict(zip(items, titles, strict=True))
    assert stored == sorted((*row, named[row[1]], ["Children's", "Sci-Fi"]) for row in rows)
    return stored


@pytest.mark.parametrize("seed", range(3))
@pytest.mark.parametrize("suffix", ["csv", "json", "parquet"])
def test_a_written_table_loads_the_same(db, tmp_path, suffix, seed):
    stored = fill(db, seed)
    db.sql(EVERYTHING).write(both := tmp_path / f"both.{suffix}")
    db.sql("from ratings").write(ratings := tmp_path / f"dump.{suffix}")
    db.sql("from items").write(titles := tmp_path / f"names.{suffix}")
    for source, options in [(both, {}), (ratings, {"titles": titles})]:
        db.load(source, replace=True, **options)
        assert db.sql(EVERYTHING).rows == stored


@pytest.mark.parametrize("seed", range(3))
def test_per_user_files_load_the_same(db, tmp_path, seed):
    stored = fill(db, seed, [piece for piece in PIECES if piece != "\n"])
    db.sample(tmp_path / "sample.duckdb", per_user=tmp_path / "users")
    db.load(tmp_path / "users", replace=True)
    assert db.sql("select user_id, item_id, rating from ratings order by all").rows == [row[:3] for row in stored]


def test_per_user_files_refuse_a_line_break(db, tmp_path):
    db.load([("a\nb", 1, 5)])
    with pytest.raises(dbrec.DbrecError, match="line break"):
        db.sample(tmp_path / "sample.duckdb", per_user=tmp_path / "users")


def test_no_written_cell_is_a_formula(db, tmp_path):
    fill(db, 0)
    db.sql(EVERYTHING).write(tmp_path / "out.csv")
    with (tmp_path / "out.csv").open(encoding="utf-8", newline="") as written:
        risky = {cell for row in csv.reader(written) for cell in row if cell.lstrip().startswith(tuple("=+-@"))}
    assert "-5" in risky and all(float(cell) for cell in risky)


def test_a_written_matrix_loads_the_same(db, tmp_path):
    rows = [("-ann", "=a", 5), ("-ann", "'@b", 4), ("'-bo", "=a", 1), ("'-bo", "c", 2)]
    db.load(rows)
    cells = ", ".join(f'max(rating) filter (item_id = $${item}$$) as "{item}"' for item in ("=a", "'@b", "c"))
    db.sql(f"select user_id, {cells} from ratings group by all").write(tmp_path / "matrix.csv")
    db.load(tmp_path / "matrix.csv", replace=True)
    assert db.sql("select user_id, item_id, rating from ratings order by all").rows == sorted(rows)
