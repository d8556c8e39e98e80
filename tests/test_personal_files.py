"""One person's own ratings, from their file or another site's export."""

from datetime import datetime

import pytest

import dbrec
from dbrec.reading.options import Hints
from dbrec.serving.newcomer import own_ratings


@pytest.fixture
def read(db, tmp_path):
    """The history that a file's text gives."""

    def history(text, typed=None, **options):
        (tmp_path / "mine.csv").write_text(text, encoding="utf-8")
        with db._engine.operation():
            return own_ratings(db._lookup, typed, tmp_path / "mine.csv", Hints(**options))

    return history


def test_each_rating_keeps_its_time(movies, read):
    text = "title,rating,date\nAlien,2,2021-03-04\nAlien,1,2020-01-01\nThe Matrix,5,\nAmelie,3,2019-01-01\n"
    assert read(text, {3: 4}) == (["2", "1", "3"], [2, 5, 4], [datetime(2021, 3, 4), None, None])


def test_unclear_dates_stop_only_where_they_decide_a_rating(movies, read, notes):
    text = "title,rating,date\nAlien,2,01/02/2021\n"
    assert read(text) == (["2"], [2], [None])
    assert "--date-format" in notes[-1]
    assert read(text, date_format="%d/%m/%Y").times == [datetime(2021, 2, 1)]
    with pytest.raises(dbrec.DbrecError, match="--date-format"):
        read(text + "Alien,5,02/01/2021\n")
