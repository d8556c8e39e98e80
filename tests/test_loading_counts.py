"""Likes, plays and purchases load as counts, and never pass for ratings."""

import pytest
import samples

import dbrec

PLAYS = [(at // 10, at % 10, 1 + at % 3) for at in range(120)] + [(50, at, 5 * at) for at in range(1, 13)]


@pytest.mark.parametrize("header", [None, ("user", "item", "rating")])
def test_a_long_tail_stops_a_plain_load(db, tmp_path, header):
    path = samples.write(tmp_path / "plays.csv", PLAYS, ",", header)
    with pytest.raises(dbrec.DbrecError, match="--feedback counts"):
        db.load(path)
    for options, kind in [
        ({"feedback": "counts"}, "counts"),
        ({"feedback": "ratings"}, "ratings"),
        ({"scale": (1, 60)}, "ratings"),
    ]:
        assert db.load(path, replace=True, **options)[0]["feedback"] == kind
        assert samples.stored(db) == sorted(PLAYS)


def test_a_heading_can_say_that_numbers_are_counts(db):
    with pytest.raises(dbrec.DbrecError, match="--feedback counts"):
        db.load([{"user": 1, "item": 2, "plays": 3}])


def test_a_column_of_ones_is_no_ratings(db):
    with pytest.raises(dbrec.DbrecError, match="--feedback counts"):
        db.load([(at, 1, 1) for at in range(30)])


def test_percentages_are_ratings(db):
    assert db.load([(at, 1, at) for at in range(101)])[0]["feedback"] == "ratings"


@pytest.mark.parametrize(
    "header", ["", "user,item\n", "User ID,band\n", "Our likes\n\nuser,band\n", "Made,today\nuser,artist\n"]
)
@pytest.mark.parametrize("rows", [[(1, 7), (2, 8)], [("ann", "The Big Blue Band"), ("bob", "Tom and the Cats")]])
def test_two_columns_are_likes(db, tmp_path, header, rows):
    (tmp_path / "likes.csv").write_text(header + "".join(f"{user},{item}\n" for user, item in rows))
    for source in (tmp_path / "likes.csv", rows):
        assert db.load(source, replace=True)[0]["feedback"] == "counts"
        assert samples.stored(db) == [(*row, 1) for row in rows]


def test_dated_events_need_the_option(db):
    events = [{"user": 1, "item": 2, "date": "2024-05-01"}]
    with pytest.raises(dbrec.DbrecError, match="--feedback counts"):
        db.load(events)
    db.load(events, feedback="counts")
    assert db.sql("select rating, month(rated_at) from ratings").rows == [(1, 5)]


def test_zero_is_no_event_and_less_is_a_bad_row(db):
    rows = [(1, 1, 3), (1, 2, 0), (1, 3, -1), (1, 1, 900), (2, 1, 1)]
    with pytest.raises(dbrec.DbrecError, match="row 3: the count -1 is negative"):
        db.load(rows, feedback="counts")
    (report,) = db.load(rows, feedback="counts", skip_bad=True)
    parts = ("rows_read", "ratings", "duplicates_replaced", "unrated_skipped", "bad_rows_skipped")
    assert [report[part] for part in parts] == [5, 2, 1, 1, 1]
    assert samples.stored(db) == [(1, 1, 900), (2, 1, 1)]


def test_counts_are_not_added_to_ratings(db):
    db.load([(1, 1, 4)])
    for options in ({}, {"feedback": "counts"}):
        with pytest.raises(dbrec.DbrecError, match="counts"):
            db.load([(1, 2)], append=True, **options)
    assert samples.stored(db) == [(1, 1, 4)]
