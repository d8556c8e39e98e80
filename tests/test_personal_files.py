"""One person's own ratings, from their file or another site's export."""

import shutil
from datetime import datetime

import pytest
import samples

import dbrec
from dbrec.reading.options import Hints
from dbrec.serving.newcomer import own_ratings


@pytest.fixture
def read(db, tmp_path):
    """The history that a file's text gives."""

    def history(text, typed=None, **options):
        (tmp_path / "mine.csv").write_text(text, encoding="utf-8")
        with db._engine.operation():
            return own_ratings(db._lookup, typed, tmp_path / "mine.csv", Hints(**options), {})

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


FILMS = [
    (1, "Star Wars: Episode IV - A New Hope (1977)"),
    (2, "Star Wars: Episode V - The Empire Strikes Back (1980)"),
    (3, "Alien (1979)"),
    (4, "Cosmos"),
    (5, "Heat (1995)"),
    (6, "Up in the Air (2009)"),
    (7, "Hamlet (1948)"),
    (8, "Hamlet (1996)"),
    (9, "300 (2007)"),
    (10, "Pulp Fiction (1994)"),
    (11, "Kill Bill: Vol. 1 (2003)"),
    (12, "Kill Bill: The Making (2003)"),
    (13, "Spider-Man (2002)"),
    (260, "Event Horizon (1997)"),
    (300, "Quiz Show (1994)"),
]
IMDB_IDS = [(3, "0078748"), (5, "0113277")]


@pytest.fixture(scope="module")
def film_file(tmp_path_factory):
    folder = tmp_path_factory.mktemp("films")
    ratings = [(user, item, 1 + (user + item) % 5) for user in range(3) for item, _ in FILMS]
    samples.write(folder / "ratings.csv", ratings, ",", ["userId", "movieId", "rating"])
    samples.write(folder / "movies.csv", FILMS, ",", ["movieId", "title"])
    samples.write(folder / "links.csv", IMDB_IDS, ",", ["movieId", "imdbId"])
    with dbrec.connect(folder / "films.duckdb") as database:
        database.load(folder / "ratings.csv")
    return folder / "films.duckdb"


@pytest.fixture
def matched(film_file, tmp_path, read):
    """The ids of the FILMS that a file's lines rate."""
    shutil.copy(film_file, tmp_path / "ratings.duckdb")
    return lambda *lines: [int(item) for item in read("\n".join(lines) + "\n").items]


def test_an_id_counts_only_if_the_title_beside_it_agrees(matched, notes):
    header = "movie_id,imdb_id,tmdb_id,rating,average_rating,title"
    foreign = ["260,0076759,11,5.0,4.1,Star Wars (1977)", "296,0110912,680,4.5,4.2,Pulp Fiction (1994)", "7,,,4,4,"]
    assert matched(header, *foreign) == [1, 10]
    assert notes[-1] == "Matched 2 of 3 ratings. Not matched: 7"
    assert matched("movieId,title,rating", "8,Hamlet,5", "1,Star Wars,4", "4,Cosmos (2014),3", "7,,4") == [8, 1, 4, 7]


def test_book_ids_match_no_films(matched):
    with pytest.raises(dbrec.DbrecError, match="Nothing in"):
        matched("Book Id,Title,Author,My Rating", "3,Middlemarch,George Eliot,5", "5,Ulysses,James Joyce,4")


def test_an_id_counts_only_if_the_year_and_imdb_id_beside_it_agree(matched):
    assert matched("movie,year,rating", "300,2007,5", "3,1979,4", "5,1960,4") == [9, 3]
    assert matched("movieId,imdbId,rating", "5,0000001,4", "260,0078748,5") == [3]


def test_a_persons_name_is_no_title(matched):
    assert matched("name,movieId,rating", "Hamlet,3,5", "Hamlet,5,4") == [3, 5]


def test_a_number_is_what_the_rest_of_its_column_is(matched):
    assert matched("Alien,5", "Heat,4", "300,4") == [3, 5, 9]
    assert matched("3,5", "5,4", "300,4") == [3, 5, 300]


def test_a_unique_title_within_a_longer_one_matches_in_the_same_year(matched, notes):
    films = ["Star Wars,1977", "The Empire Strikes Back,1980", "Alien,1979", "Spiderman,2002"]
    others = ["Cosmos,2014", "Up,2009", "Star Wars,1978", "Kill Bill,2003"]
    lines = [f"2024-01-01,{film},https://example.org/a,5" for film in films + others]
    assert matched("Date,Name,Year,Letterboxd URI,Rating", *lines) == [1, 2, 3, 13]
    assert "Star Wars (1977) as Star Wars: Episode IV - A New Hope (1977) [id 1]" in notes[-2]
    assert notes[-1].endswith("Cosmos (2014); Up (2009); Star Wars (1978); Kill Bill (2003) (ambiguous)")


def test_a_catalog_without_years_matches_by_title_alone(db, read):
    db.load([(1, 1, 1), (1, 2, 5)], titles=[(1, "Cosmos"), (2, "Heat")])
    assert read("title,year,rating\nCosmos,2014,4\n").items == ["1"]


@pytest.mark.parametrize(
    "row, item",
    [
        ("tt0000009,8,Heat,Serie de TV,1995", None),
        ("tt0000009,8,Heat,映画,1995", None),
        ("tt0000009,8,Pulp Fiction,Série télévisée,1994", None),
        ("tt0113277,8,Fuego contra fuego,Película,1995", 5),
        ("tt0113277,8,Some Other Film,Movie,2020", None),
        ("tt0110912,8,Pulp Fiction,Spielfilm,1994", 10),
    ],
)
def test_a_different_imdb_id_is_no_match(matched, row, item):
    found = matched("Const,Your Rating,Title,Title Type,Year", "tt0078748,9,Alien,Movie,1979", row)
    assert found == [3, item] if item else found == [3]


def test_one_item_typed_with_two_ratings_is_an_error(movies):
    with pytest.raises(dbrec.DbrecError, match="'Alien' and '2' are one item"):
        movies.recommend(rate={"Alien": 5, 2: 1})


def test_an_older_imdb_export_reads_like_a_current_one(movies, read):
    older = (
        '"position","const","created","modified","description","Title","Title type","Directors","You rated",'
        '"IMDb Rating","Runtime (mins)","Year","Genres","Num. Votes","Release Date (month/day/year)","URL"\n'
        '"1","tt0133093","Sat Jan  4 00:00:00 2014","","","The Matrix","Feature Film","A, B","10","8.7","136","1999",'
        '"action, sci_fi","100","1999-03-31","https://example.org/a"\n'
        '"2","tt0116477","Mon Jan 13 00:00:00 2014","","","Hamlet","Feature Film","C","1","7.7","242","1996",'
        '"drama","100","1996-12-25","https://example.org/b"\n'
        '"3","tt0000001","Mon Jan 13 00:00:00 2014","","","Alien","Mini-Series","","9","7","30","1979",'
        '"drama","100","1979-01-01","https://example.org/c"\n'
    )
    assert read(older) == (["1", "5"], [5, 1], [datetime(2014, 1, 4), datetime(2014, 1, 13)])
