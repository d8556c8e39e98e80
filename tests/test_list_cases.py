"""Lists as a shop or a film fan asks for them, on generated ratings and on ml-latest-small."""

import pytest
import samples

import dbrec


def items_of(result):
    return [row["item_id"] for row in result]


def both(db, call, *user, **options):
    """The library's list, which the macro must give too."""
    listed = db.recommend(*user, **options)
    assert db.sql(f"from {call}").rows == [tuple(map(pytest.approx, row)) for row in listed.rows]
    return listed


def test_a_dislike_lifts_nothing(tastes):
    listed = both(tastes, "recommend_for(map {1: 2, 3: 2, 2: 5})", rate={1: 2, 3: 2, 2: 5})
    assert {item % 2 for item in items_of(listed)} == {0} and {row["because"] for row in listed} == {"Alien (1979)"}


def test_only_dislikes_give_popular_items_of_the_other_taste(tastes):
    for first in (1, 2):
        listed = tastes.recommend(rate=dict.fromkeys(range(first, 12, 2), 1), n=5)
        assert {(row["item_id"] % 2, row["source"], row["because"]) for row in listed} == {
            (1 - first % 2, "popular", None)
        }


def test_among_fours_and_fives_none_is_a_dislike(db, taste_rows):
    db.load([row for row in taste_rows if row[2] >= 4])
    listed = db.recommend(rate={1: 4}, n=5)
    assert {(row["item_id"] % 2, row["because"]) for row in listed} == {(1, "1")}


def test_similar_items_share_a_taste(tastes):
    assert [{item % 2 for item in items_of(tastes.similar(item, 5))} for item in (1, 2)] == [{1}, {0}]


def test_similar_follows_the_chosen_ranker(tastes):
    for ranker, method in [("trending", "up_next"), ("ease", "ease")]:
        tastes.fit(ranker, default=True)
        assert (
            tastes.similar(1).rows == tastes.similar(1, method=method).rows == tastes.sql("from similar_items(1)").rows
        )


def test_explain_says_why_an_item_is_listed(tastes, cli):
    top = tastes.recommend(1)[0]
    parts, by_ranker = tastes.explain(1, top["item_id"]), tastes.explain(1, top["item_id"], method="up_next")
    assert (parts[0]["list_score"], parts[0]["because"]) == (pytest.approx(top["score"]), top["because"])
    assert sum(row["contribution"] for row in by_ranker) == pytest.approx(top["score"])
    assert max(by_ranker, key=lambda row: row["contribution"])["title"] == top["because"]
    assert f"scores {top['score']:.4f}, most of all because of {top['because']}" in cli("explain", 1, top["item_id"])


def test_an_unrated_item(tastes, notes):
    alike = tastes.similar("Unseen")
    assert [(row["item_id"], row["similarity"], row["source"]) for row in alike] == [
        (2, pytest.approx(10 / 11), "genres and year"),
        (1, pytest.approx(1 / 3 * 10 / 29), "genres and year"),
    ]
    assert tastes.sql("from similar_items(41)").rows == alike.rows
    assert not tastes.audience(41) and "nobody had rated it" in notes[-1]
    assert items_of(tastes.recommend(rate={1: 5}, among=[41, 3])) == [3] and "until rated, such as '41'" in notes[-1]


def test_a_deleted_item_is_gone_at_once(tastes):
    gone = tastes.recommend(rate={1: 5})[0]["item_id"]
    assert gone in items_of(tastes.similar(1))
    tastes.sql(f"delete from items where item_id = {gone}; delete from ratings where item_id = {gone}")
    lists = [
        both(tastes, "recommend_for(map {1: 5})", rate={1: 5}),
        tastes.similar(1),
        tastes.sql("from similar_items(1)"),
    ]
    assert [len(each) for each in lists] == [10] * 3
    lists.append(everyone := tastes.recommend(all=True))
    assert gone not in {item for each in lists for item in items_of(each)}
    passed = both(tastes, f"recommend_for(map {{{gone}: 5, 1: 3}})", rate={gone: 5, 1: 3})
    titles = {title for (title,) in tastes.sql("select title from items").rows}
    assert {row["because"] for row in [*everyone, *passed]} <= {*titles, None}


@pytest.mark.parametrize(
    "options, arguments, allowed",
    [
        ({"genre": ["horror", "Drama"]}, "genre := ['horror', 'Drama']", {2, 4, 5, *range(9, 41, 2)}),
        ({"years": "1980-"}, "years := [1980, null]", {1, 3, 5, *range(30, 41)}),
        ({"years": 1979}, "years := 1979", {2, 29}),
        ({"among": [*range(20, 41), "Alien", 999]}, "among := range(20, 41) || [2, 999]", {2, *range(20, 41)}),
        ({"among": []}, "among := []", set()),
        (
            {"genre": "Comedy", "years": (1960, 1980), "among": range(25), "exclude": "Film 12"},
            "genre := 'Comedy', years := [1960, 1980], among := range(25), exclude := 12",
            {10, 14, 16, 18, 20, 22, 24},
        ),
    ],
)
def test_a_filtered_list_is_the_whole_list_less_the_rest(tastes, options, arguments, allowed):
    expected = [item for item in items_of(tastes.recommend(1, 40)) if item in allowed][:6]
    assert bool(expected) == bool(allowed)
    assert items_of(both(tastes, f"recommend(1, 6, {arguments})", 1, 6, **options)) == expected
    assert items_of(row for row in tastes.recommend(all=True, n=6, **options) if row["user_id"] == 1) == expected


def test_filters_at_the_command_line(tastes, cli, tmp_path):
    samples.write(tmp_path / "stock.csv", [(item, 7) for item in range(2, 36)], ",", ("item_id", "in_stock"))
    shown = cli(
        "recommend", 1, "--among", "stock.csv", "--genre", "Horror", "--genre", "Drama", "--years", "1970-", "--csv"
    )
    expected = tastes.recommend(1, among=[2, 5, *range(21, 36, 2)])
    assert expected and [int(line.split(",")[1]) for line in shown.splitlines()[1:]] == items_of(expected)


@pytest.mark.parametrize(
    "options, message",
    [
        ({"user": 1, "genre": ["Drama", "SciFi"]}, "SciFi"),
        ({"user": 1, "years": "1999-1990"}, "Cannot read --years"),
        ({"user": 1, "among": ["no such thing"]}, "names no known item"),
        ({"user": 1, "into": "lists"}, "Pass --all"),
        ({"user": 1, "rate": {1: 5}}, "Say whose list"),
        ({"user": 1, "rated_at": {1: "2020-01-31"}}, "Pass that too"),
        ({"rate": {1: 5}, "rated_at": {2: "2020-01-31"}}, "not among the ratings"),
        ({"rate": {1: 5}, "scale": (1, 10)}, "none is read"),
    ],
)
def test_no_argument_is_dropped(tastes, options, message):
    with pytest.raises(dbrec.DbrecError, match=message):
        tastes.recommend(**options)


def test_stored_lists_replace_only_stored_lists(tastes, tmp_path):
    tastes.sql("create table Mine as select 1; create view seen as select 2")
    for name in ("mine", "SEEN", "ratings", "models", "evaluation_runs", "dbrec_x", "recommend", "predict_blend"):
        with pytest.raises(dbrec.DbrecError, match="is taken"):
            tastes.recommend(all=True, into=name)
    for name in ("", "a b", "shop.lists", "1st", 'x"; drop table ratings; --'):
        with pytest.raises(dbrec.DbrecError, match="takes a table's name"):
            tastes.recommend(all=True, into=name)
    tastes.recommend(all=True, into="order")
    assert tastes.recommend(all=True, n=2, into="Order")[0]["rows"] == 96
    tastes.fit("popular")
    for _ in range(2):
        tastes.export(tmp_path / "app.duckdb")
    with dbrec.connect(tmp_path / "app.duckdb") as copy:
        assert copy.sql('from "order"').rows == [
            tuple(map(pytest.approx, row)) for row in tastes.recommend(all=True, n=2).rows
        ]
    tastes.load([(1, 1, 5), (2, 1, 3)], replace=True)
    assert tastes.sql("from mine, seen").rows == [(1, 2)] and not samples.tables_with(tastes, "Film")


def test_an_audience_is_those_whose_lists_score_the_item_highest(tastes):
    listed = [row for row in tastes.recommend(all=True, n=40) if row["item_id"] == 3]
    best = sorted(listed, key=lambda row: -(row["score"] or 0))[:5]
    assert [(row["user_id"], row["score"], row["because"]) for row in tastes.audience(3, 5)] == [
        (row["user_id"], pytest.approx(row["score"]), row["because"]) for row in best
    ]
    assert {row["user_id"] for row in tastes.audience(3, 99)} == {row["user_id"] for row in listed}


def test_counts_from_load_to_export(db, cli, tmp_path):
    """Users 1 to 15 play items 1 to 10, and the rest 11 to 20. One fan plays item 30 over and over."""
    plays = [
        (user, item + 10 * (user > 15), user * item % 50 + 1)
        for user in range(1, 31)
        for item in range(1, 11)
        if (user + item) % 3
    ]
    db.load([*plays, (24, 30, 90_000)], feedback="counts")
    assert [row["method"] for row in db.fit()] == ["up_next"]
    listed = both(db, "recommend(25, 3)", 25, 3)
    assert {(row["item_id"], row["predicted_rating"]) for row in listed} == {(12, None), (15, None), (18, None)}
    assert items_of(both(db, "recommend_for(map {11: 700})", rate={11: 700})) == items_of(db.recommend(rate={11: 1}))
    assert set(items_of(db.similar(1, 5))) <= set(range(2, 11)) and db.audience(12)[0]["user_id"] > 15
    assert db.explain(25, 12)[0]["score"] == pytest.approx(listed[0]["score"])
    assert next(row for row in db.evaluate(n=3) if row["best"])["method"] == "up_next"
    queries = ["predict(25, 12)", "predict_for(map {11: 1}, 12)", "predict_pearson(25, 12)"]
    calls = [lambda query=query: db.sql(f"from {query}") for query in queries]
    calls += [lambda: db.predict(25, 12), lambda: db.fit("factors"), lambda: db.recommend(25, method="baseline")]
    for call in [*calls, lambda: db.evaluate("baseline")]:
        with pytest.raises(dbrec.DbrecError, match="holds counts"):
            call()
    assert "holds counts" in cli("predict", 25, 12, fails=True)

    db.load([(99, 1, 400), (99, 2, 1)], append=True)
    assert set(items_of(both(db, "recommend(99, 3)", 99, 3))) <= set(range(3, 11))
    db.fit()
    for public in (False, True):
        db.export(tmp_path / f"{public}.duckdb", public=public)
        with dbrec.connect(tmp_path / f"{public}.duckdb") as copy:
            assert items_of(copy.sql("from recommend_for(map {1: 1}, 5)")) == items_of(db.recommend(rate={1: 1}, n=5))


@pytest.fixture(scope="module")
def films(data, tmp_path_factory):
    source = data("ml-latest-small")
    with dbrec.connect(tmp_path_factory.mktemp("films") / "films.duckdb", strict=True) as db:
        db.load(source)
        db.fit()
        yield db


def test_real_dislikes_do_not_bring_more_of_the_same(films):
    for rate in ({"Toy Story": 2, "Lion King": 2, "Persona": 5}, {"Toy Story": 1, "Lion King": 1}):
        listed = films.recommend(rate=rate)
        assert {row["because"] for row in listed} == {"Persona (1966)" if "Persona" in rate else None}
        assert not films.recommend(rate=rate, among=items_of(listed), genre=["Children", "Animation"])


@pytest.mark.parametrize("title, alike", [("Spirited Away", "My Neighbor Totoro"), ("Akira", "Ghost in the Shell")])
def test_real_similar_films(films, title, alike):
    assert any(row["title"].startswith(alike) for row in films.similar(title, 3))


@pytest.mark.parametrize(
    "typed, title",
    [("spiderman", "Spider-Man (2002)"), ("lord rings", "Lord of the Rings"), ("godfater", "Godfather, The")],
)
def test_real_titles_are_found(films, typed, title):
    assert films.sql(f"from find_items('{typed}')")[0]["title"].startswith(title)


def test_a_real_public_export_is_small(films, tmp_path):
    assert films.export(tmp_path / "public.duckdb", public=True)[0]["bytes"] <= 10_000_000
