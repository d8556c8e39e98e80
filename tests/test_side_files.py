"""The files that lie beside ratings, and the files that results become."""

import json

import pytest
import samples

import dbrec


def test_genre_flags_and_links_are_picked_up(db, tmp_path):
    samples.write(tmp_path / "u.data", [(1, 1, 5), (1, 2, 3), (2, 1, 4)])
    flags = [0, 1, *[0] * 16, 1]
    samples.write(tmp_path / "u.item", [(at, f"Film {at} (1995)", "01-Jan-1995", "", "", *flags) for at in (1, 2)], "|")
    samples.write(tmp_path / "links.csv", [(1, "0114709")], ",", ("movieId", "imdbId"))
    db.load(tmp_path / "u.data")
    assert db.sql("select year, genres from items").rows == [(1995, ["Action", "Western"])] * 2
    mine = samples.write(
        tmp_path / "mine.csv", [("tt0114709", 10, "Renamed", 1995)], ",", ("Const", "Your Rating", "Title", "Year")
    )
    assert [row["item_id"] for row in db.recommend(ratings=mine)] == [2]


def test_results_are_written_in_each_format(movies, tmp_path):
    fill = samples.write(tmp_path / "ask.txt", [(201, 1, 4), (201, 6, 0)], " ")
    answers = movies.predict(fill=fill, methods="user_mean", round=True)
    for suffix in ("txt", "csv", "json"):
        answers.write(tmp_path / f"out.{suffix}")
    assert (tmp_path / "out.txt").read_text() == "201 6 4\n"
    assert ",'=1+1," in (tmp_path / "out.csv").read_text()
    assert json.loads((tmp_path / "out.json").read_text()) == list(answers)


def test_strict_lookups_name_the_nearest_id(movie_file):
    with dbrec.connect(movie_file, strict=True) as db, pytest.raises(dbrec.DbrecError, match="nearest id is '60'"):
        db.recommend(600)
