"""Top-N lists, for stored and new users."""

import pytest
import samples
from reference import PREDICTORS, reference

import dbrec


def items_of(result):
    return [row["item_id"] for row in result]


def test_a_list_ranks_by_ease_and_shows_the_prediction(movies, movie_rows):
    movies.fit(["item_baseline", "ease"], default=True)
    history = reference(movie_rows, "ease").by_user[2]
    scores = reference(movie_rows, "ease").ease_scores(history)
    listed = movies.recommend(2, 5)
    assert items_of(listed) == sorted(scores, key=scores.get, reverse=True)[:5]
    titles = {item: title for item, title, _ in samples.TITLES}
    for row in listed:
        assert row["predicted_rating"] == pytest.approx(
            reference(movie_rows, "item_baseline").predict(2, row["item_id"])[0]
        )
        assert row["because"] in {titles[item] for item, rating in history.items() if rating >= 4}


@pytest.mark.parametrize("method", ["ease", "popular", "item_baseline", "pearson", "item_centered", "item_mean"])
def test_everyones_lists_equal_each_ones_and_hold_no_rated_item(movies, movie_rows, method):
    everyone = list(movies.recommend(all=True, n=6, method=method))
    assert len(everyone) == 6 * 60
    assert not {(row["user_id"], row["item_id"]) for row in everyone} & {row[:2] for row in movie_rows}
    for user in (1, 7, 60):
        own = [{"user_id": user, **row} for row in movies.recommend(user, 6, method=method)]
        assert [pytest.approx(row) for row in own] == [row for row in everyone if row["user_id"] == user]


def test_tastes_decide(db):
    db.load(
        [(user, item, 5 if (item in "abc") == (user % 2 == 0) else 1) for user in range(40) for item in "abcxyz"],
    )
    db.fit()
    assert db.recommend(rate={"a": 5, "b": 5})[0]["item_id"] == "c"
    assert db.recommend(rate={"x": 5, "y": 5})[0]["item_id"] == "z"


def test_a_single_five_never_tops_a_list(db):
    fans = [(user, item, 4 + user % 2) for user in range(50) for item in ("known", "seen", "seen too")]
    db.load([*fans, (1, "lone", 5), (99, "seen", 5), (99, "seen too", 4), (98, "seen", 1)])
    for method in [*PREDICTORS, "ease", "popular"]:
        assert items_of(db.recommend(99, method=method)) == ["known", "lone"], method


def test_short_lists_are_filled_by_popularity(db):
    loners = [(1000 + item, item, 4) for item in range(4, 201)]
    db.load([(0, 0, 5), *((1, item, 5) for item in range(4)), *loners, (2, 200, 1), (3, 150, 5)])
    db.fit("ease")
    listed = db.recommend(0, 100)
    assert [row["source"] for row in listed] == ["model"] * 3 + ["popular"] * 97
    assert items_of(listed)[:5] == [1, 2, 3, 150, 4]


def test_a_list_ends_with_the_catalog(db):
    db.load([(1, "a", 5), (1, "b", 3), (2, "c", 4), (2, "d", 1)])
    db.fit()
    assert items_of(db.recommend(1, 5)) == ["c", "d"]


def test_filters_apply_before_the_cut(movies):
    whole = items_of(movies.recommend(3, 100))
    comedies = [item for item in whole if "Comedy" in samples.TITLES[item - 1][2]]
    assert items_of(movies.recommend(3, 4, genre="comedy", exclude=comedies[0])) == comedies[1:5]
    macro = movies.sql(f"from recommend(3, n := 4, genre := 'COMEDY', exclude := [{comedies[0]}])")
    assert items_of(macro) == comedies[1:5]
    with pytest.raises(dbrec.DbrecError, match="Did you mean 'Comedy'"):
        movies.recommend(3, genre="Comdy")


@pytest.mark.parametrize("method", ["ease", "item_baseline", "item_centered"])
def test_a_new_user_gets_the_list_of_a_stored_one(movies, movie_rows, method):
    history = {item: rating for user, item, rating in movie_rows if user == 4}
    stored = [pytest.approx(row) for row in movies.recommend(4, method=method)]
    assert list(movies.recommend(rate=history, method=method)) == stored


def test_an_unknown_user_gets_the_popular_list(movies):
    movies.fit("ease", default=True)
    liked = "select item_id from ratings group by 1 order by count_if(rating >= 4) desc, 1 limit 10"
    for listed in (movies.recommend("nobody"), movies.recommend(999), movies.sql("from recommend(999)")):
        assert items_of(listed) == items_of(movies.sql(liked))
        assert {row["source"] for row in listed} == {"popular"}


def test_inserted_ratings_count_at_once_and_once(movies, notes):
    movies.fit("item_baseline", default=True)
    top = movies.recommend(2)[0]["item_id"]
    movies.sql(f"insert into ratings (user_id, item_id, rating) values (2, {top}, 1), (2, {top}, 5)")
    assert top not in items_of(movies.sql("from recommend(2, n := 100)"))
    assert top not in items_of(movies.recommend(2, 100))
    assert "stale" in notes[-1]
    assert movies.sql("select distinct stale from models").rows == [(True,)]
    assert movies.sql(f"select prediction, source from predict(2, {top})").rows == [(5, "rated")]
    rows = tuple({row[:2]: row for row in movies.sql("select user_id, item_id, rating from ratings").rows}.values())
    unrated = movies.recommend(2)[0]["item_id"]
    expected = pytest.approx(reference(rows, "item_baseline").predict(2, unrated)[0])
    assert movies.predict(2, unrated)[0]["prediction"] == expected
    movies.fit()
    assert movies.sql("select distinct stale from models").rows == [(False,)]
    assert movies.sql(f"select prediction from predict(2, {unrated})").rows == [(expected,)]


def test_repeated_pairs_count_once_after_a_fit_too(movies):
    def answers():
        return [movies.evaluate("pearson", folds=2)[0]["rmse"], *(row["score"] for row in movies.recommend(all=True))]

    before = answers()
    movies.sql("insert into ratings from ratings")
    movies.fit()
    assert answers() == pytest.approx(before)
    assert movies.sql("select distinct stale from models").rows == [(False,)]
    movies.sql("update ratings set rated_at = date '2020-01-01' where user_id = 1")
    assert movies.sql("select distinct stale from models").rows == [(True,)]


def test_inserts_can_widen_an_inferred_scale(db):
    db.load([(1, 1, 2), (2, 1, 4)])
    db.sql("insert into ratings (user_id, item_id, rating) values (2, 9, 5)")
    assert db.predict(1, 9, "item_mean")[0]["prediction"] == 5


def test_a_new_users_latest_rating_counts(movies, tmp_path):
    rows = [(50, 1, 5, "2021-01-01"), (50, 1, 1, "2020-01-01")]
    path = samples.write(tmp_path / "mine.csv", rows, ",", ("user", "item", "rating", "date"))
    assert movies.recommend(ratings=path).rows == movies.recommend(rate={1: 5}).rows
    assert movies.predict(fill=[*rows, (50, 3, None, None)], methods="user_mean")[0]["prediction"] == 5


def test_many_strangers_are_remarked_on(movies, notes):
    movies.predict(pairs=[(1, "Alien"), (2, "Hamlet")])
    assert notes == ["2 of the 2 pairs name an unknown item id, so methods have little to go on there."]


def test_an_insert_outside_the_scale_is_refused(movies):
    with pytest.raises(dbrec.DbrecError, match="CHECK"):
        movies.sql("insert into ratings (user_id, item_id, rating) values (2, 1, 50)")


@pytest.mark.parametrize(
    "typed, item",
    [("The Matrix", 1), ("matrix", 1), ("ALIEN", 2), ("amelie", 3), ("Hamlet (1996)", 5), ("=1+1", 6), ("2", 2)],
)
def test_titles_match_as_people_type_them(movies, typed, item):
    assert movies.predict(1, typed)[0]["item_id"] == item


def test_an_ambiguous_title_lists_its_candidates(movies):
    with pytest.raises(dbrec.DbrecError, match=r"Hamlet \(1948\).*Hamlet \(1996\)"):
        movies.recommend(rate={"hamlet": 5})


LETTERBOXD = """Date,Name,Year,Letterboxd URI,Rating
2020-01-01,The Matrix,1999,https://example.org/a,5
2020-01-02,Hamlet,1996,https://example.org/b,0.5
2020-01-03,Not in the Catalog,2019,https://example.org/c,3
"""
IMDB = """Const,Your Rating,Date Rated,Title,Original Title,URL,Title Type,IMDb Rating,Runtime (mins),Year,Genres
tt0133093,10,2020-01-01,Matriks,The Matrix,https://example.org/a,Movie,8.7,136,1999,"Action, Sci-Fi"
tt0116477,1,2020-01-02,Hamlet,Hamlet,https://example.org/b,Movie,7.7,242,1996,Drama
tt0000001,9,2020-01-03,Alien,Alien,https://example.org/c,TV Series,7,30,1979,Drama
"""


@pytest.mark.parametrize(
    "text, unmatched",
    [(LETTERBOXD, "Not in the Catalog"), (IMDB, "Alien"), ("title;rating\nThe Matrix;5\nHamlet (1996);1\n", None)],
)
def test_personal_files_are_converted_and_matched(movies, tmp_path, notes, text, unmatched):
    (tmp_path / "mine.csv").write_text(text)
    assert movies.recommend(ratings=tmp_path / "mine.csv").rows == movies.recommend(rate={1: 5, 5: 1}).rows
    assert unmatched in notes[-1] if unmatched else not notes


@pytest.mark.parametrize(
    "later, earlier",
    [("2021-01-02", "2020-12-31"), ("02/01/2021", "31/12/2020"), ("2 Jan 2021", "31 Dec 2020"), ("44198", "44196")],
)
def test_the_latest_of_a_persons_ratings_counts(movies, tmp_path, later, earlier):
    rows = [("The Matrix", 5, later), ("Matrix, The (1999)", 1, earlier), ("Alien", 1, later), ("Alien", 2, "")]
    mine = samples.write(tmp_path / "mine.csv", rows, ";", ["title", "rating", "date"])
    assert movies.recommend(ratings=mine).rows == movies.recommend(rate={1: 5, 2: 2}).rows


@pytest.mark.parametrize("filters", [{}, {"genre": "comedy", "exclude": [3]}])
def test_lists_for_all_reach_past_the_items_that_ease_knows(movies, filters):
    movies.fit("ease:max_items=12")
    lists = [(row["user_id"], row["item_id"], row["source"]) for row in movies.recommend(all=True, n=15, **filters)]
    assert lists == [
        (user, row["item_id"], row["source"])
        for user in range(1, 61)
        for row in movies.recommend(user, n=15, **filters)
    ]
    assert {source for *_, source in lists} == {"model", "popular"}


def test_explanations_show_halves_dimensions_and_scores(movies):
    top = movies.recommend(2, method="ease")[0]
    halves = [row["half"] for row in movies.explain(2, top["item_id"], method="cluster")]
    assert halves == ["similar"] * ((len(halves) + 1) // 2) + ["non-similar"] * (len(halves) // 2)
    assert len({row["dimension"] for row in movies.explain(2, top["item_id"], method="cosine_per_dimension")}) > 1
    parts = movies.explain(2, top["item_id"], method="ease")
    assert sum(row["contribution"] for row in parts) == pytest.approx(top["score"])


def test_a_large_catalog_needs_no_cross_product(tmp_path):
    with dbrec.connect(tmp_path / "wide.duckdb", memory_limit="512MB") as db:
        db.load(samples.generated("select i // 2 as user, (i + 1) // 2 as item, i % 5 + 1 as rating", 200_000))
        db.fit(["item_baseline", "ease:max_items=500"])
        assert len(db.recommend(7)) == len(db.sql("from recommend(7)")) == 10
