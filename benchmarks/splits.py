"""The train and test files that dbrec and every peer read, written once, and the nDCG of a peer's lists on them."""

import os
import sys
import zipfile
from pathlib import Path

import duckdb
from measure import SCRATCH, apart

# Each file has user, item, rating and time, with this separator.
DATED = {
    "ml-100k": ("ml-100k/u.data", "\t"),
    "ml-latest-small": ("ml-latest-small/ratings.csv", ","),
    "movietweetings": ("movietweetings/ratings.dat", "::"),
    "amazon-music": ("amazon-music/rating.zip", ","),
}
RATINGS = """
create table ratings as
from read_csv($file, sep = $separator, names = ['user', 'item', 'rating', 'time'], all_varchar = true, header = false)
where try_cast(rating as double) is not null
"""
FIFTH = "select user, item, rating, md5_number_lower(user || ':' || item) % 5 = 0 as tested from ratings"
# Ids become numbers, which every peer can read. Equal times fall in a fixed random order.
LAST_FIVE = """
select dense_rank() over (order by user), dense_rank() over (order by item), rating, time,
    count(*) over (partition by user) >= 10
    and row_number() over (partition by user order by time::bigint desc, md5(user || ':' || item)) <= 5 as tested
from ratings order by 1, 2
"""
# As in `dbrec evaluate`, a list should find the tested ratings in the top 30% of the scale.
NDCG = """
with scale as (select 0.3 * min(column2) + 0.7 * max(column2) - 1e-9 as good from read_csv($train, header = false)),
liked as (
    select column0 as user_id, column1 as item_id from read_csv($test, header = false), scale where column2 >= good
),
ideal as (
    select user_id, list_sum([1 / log2(rank + 2) for rank in range(least(count(*), 10))]) as gain from liked group by 1
),
found as (
    select user_id, sum(1 / log2(rank + 1)) as gain from read_csv($lists) join liked using (user_id, item_id) group by 1
)
select avg(coalesce(found.gain, 0) / ideal.gain) from ideal left join found using (user_id)
"""


def published(name):
    if "DBREC_DATA" not in os.environ or not (path := Path(os.environ["DBREC_DATA"], name)).exists():
        sys.exit(f"Set DBREC_DATA to a folder that has {name}.")
    return path


def write_split(source, separator, split, files):
    files[0].parent.mkdir(parents=True, exist_ok=True)
    if source.suffix == ".zip":
        with zipfile.ZipFile(source) as archive:
            source = archive.extract(archive.namelist()[0], files[0].parent)
    sql = duckdb.connect()
    sql.execute(RATINGS, {"file": str(source), "separator": separator})
    for file, side in zip(files, ("not tested", "tested"), strict=True):
        sql.sql(split).filter(side).select("* exclude (tested)").to_csv(str(file), sep="\t", header=False)


def split_once(name, source, separator, split):
    files = SCRATCH / name / "train.tsv", SCRATCH / name / "test.tsv"
    if not files[1].exists():
        apart(write_split, published(source), separator, split, files)
    return files


def u1():
    return published("ml-100k/u1.base"), published("ml-100k/u1.test")


def ml_1m():
    """The folder's own train.tsv and test.tsv, or else a seeded 80/20 split of its ratings.dat."""
    if (train := published("ml-1m") / "train.tsv").exists():
        return train, train.with_name("test.tsv")
    return split_once("ml-1m", "ml-1m/ratings.dat", "::", FIFTH)


def last_five(name):
    """The last five ratings of each user who has ten or more are tested."""
    return split_once(f"last5-{name}", *DATED[name], LAST_FIVE)


def ndcg(train, test, lists):
    files = {"train": str(train), "test": str(test), "lists": str(lists)}
    return duckdb.connect().execute(NDCG, files).fetchall()[0][0]
