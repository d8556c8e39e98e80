"""A user's own similarity, and blends."""

import math
from pathlib import Path

import pytest
import samples
from reference import reference

import dbrec
from dbrec.models.spelling import parse_method, parse_methods

ROWS = samples.ratings(12, users=20, items=16, density=0.8)
PAIRS = samples.all_pairs(ROWS)
UNRATED = [pair for pair in PAIRS if pair[0] == 2 and pair not in {row[:2] for row in ROWS}]
WEIGHTS = {
    "case when overlap > 1 then XY / sqrt(xx * yy) * least(overlap, 5) / 5 end": lambda n, xy, xx, yy, *_: (
        xy / math.sqrt(xx * yy) * min(n, 5) / 5 if n > 1 and xx * yy > 0 else None
    ),
    # It tells one side from the other.
    '"xy" / (1 + xx) + abs_gap / (1 + squared_gap)': lambda n, xy, xx, yy, gap, squared: (
        xy / (1 + xx) + gap / (1 + squared)
    ),
    # It is huge, and for some pairs an error.
    "1e20 * ln(overlap - 2) / overlap ** 3": lambda n, *_: 1e20 * math.log(n - 2) / n**3 if n > 2 else None,
}
FIRST = next(iter(WEIGHTS))


@pytest.fixture(autouse=True)
def mine(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("mine.sql").write_text(FIRST)
    return Path("mine.sql")


@pytest.fixture
def loaded(db):
    db.load(list(ROWS))
    return db


def predictions(result):
    return [row["prediction"] for row in result]


def test_own_weights_agree_with_the_reference(loaded, tiny_blocks):
    naive = {}
    for at, (expression, own) in enumerate(WEIGHTS.items()):
        Path(f"{at}.sql").write_text(expression)
        for method in ("cosine:k=2", "pearson:k=2", "item_baseline:keep=5"):
            naive[f"{method}:weight={at}.sql"] = reference(ROWS, method, own=own)
    for question in ({"pairs": PAIRS}, {"user": 2, "items": [item for _, item in UNRATED]}):
        for row in loaded.predict(**question, methods=list(naive)):
            value, source = naive[row["method"]].predict(row["user_id"], row["item_id"])
            assert (row["prediction"], row["source"]) == (pytest.approx(value), source), row


def test_a_fit_keeps_the_expression_and_needs_no_file(loaded, mine):
    loaded.fit("pearson:weight=mine.sql", default=True)
    mine.write_text("1")
    assert predictions(loaded.predict(*UNRATED[0], "pearson:weight=mine.sql")) == pytest.approx(
        [reference(ROWS, "pearson", own=lambda *_: 1).predict(*UNRATED[0])[0]]
    )
    mine.unlink()
    loaded.load([(30, 1, 5)], append=True)
    loaded.fit()
    naive = reference((*ROWS, (30, 1, 5)), "pearson", own=WEIGHTS[FIRST])
    for result in (loaded.predict(*UNRATED[0]), loaded.sql(f"from predict{UNRATED[0]}"), loaded.explain(*UNRATED[0])):
        assert result[0]["prediction"] == pytest.approx(naive.predict(*UNRATED[0])[0])
    stored = loaded.sql("select neighbor_id, similarity, overlap from user_similarity where user_id = 2 order by rank")
    assert stored.rows == [pytest.approx(row) for row in naive.user_row(naive.by_user[2], 2)]


@pytest.mark.parametrize(
    "content",
    [
        b"xy / xx;",
        b"xy / xx -- no line break after this",
        b"xy / xx; -- done\n",
        b"\xef\xbb\xbf-- Jos\xc3\xa9's\r\nxy -- select the product;\r\n / xx;\r\n",
        b"/* Jos\xe9 /* nested */ */ xy / xx",
        "xy -- a\u2028b\n/ xx".encode(),
        "xy / xx\r\n".encode("utf-16"),
    ],
)
def test_comments_semicolons_and_encodings_are_no_part_of_the_expression(mine, content):
    mine.write_bytes(content)
    assert parse_method("pearson:weight=mine.sql").weight.split() == ["xy", "/", "xx"]


@pytest.mark.parametrize("path", ["My Weight.sql", "at 10:30.sql", "C:/a.sql", "a+b+c.sql", "c++/x + y", "1e+3*2.sql"])
def test_a_path_may_hold_the_signs_that_separate_options_and_parts(path):
    Path(path).parent.mkdir(exist_ok=True)
    Path(path).write_text("xy")
    alone = parse_method(f"pearson:weight={path}:k=3")
    assert (alone.weight, alone.k) == ("xy", 3)
    blend = parse_method(f"pearson:k=3:weight={path} + baseline+2*pearson:weight={path}:k=3")
    assert blend.parts == (alone, parse_method("baseline"), alone)
    assert parse_method(blend.label) == blend


@pytest.mark.parametrize(
    "expression, message",
    [
        ("xy / zz", 'Referenced column "zz" not found'),
        ("xy /", "syntax error"),
        ("select xy", 'syntax error at or near "select"'),
        ("(select 1)", "subquery"),
        ("xy; select 1", "more than one statement"),
        ("xy -- note\n 'open", "unterminated"),
        ("xy /* open", "unterminated"),
        ("xy, xx", "single expression"),
        ("sum(xy)", "aggregates"),
        ("overlap > 2", "BOOLEAN"),
        ("-- nothing", "Parser Error"),
    ],
)
def test_a_bad_expression_gets_duckdbs_message_and_the_sums(mine, expression, message):
    mine.write_text(expression)
    with pytest.raises(dbrec.DbrecError, match=f"mine.sql: .*{message}.*\n.*overlap, xy, xx, yy, abs_gap, squared_gap"):
        parse_method("pearson:weight=mine.sql")


@pytest.mark.parametrize(
    "spelling, message",
    [
        ("pearson:weight=absent.sql", "Cannot read weight=absent.sql: No such file"),
        ("pearson:weight=", "It names a file"),
        ("baseline:weight=mine.sql", "Unknown baseline option"),
        ("pearson:weight=mine.sql:shrink=5", "replaces the formula that shrink would change"),
        ("0*factors + pearson", "shares above 0"),
        ("1.3*factors + -0.3*pearson", "shares above 0"),
        ("1.3*factors - 0.3*pearson", "shares above 0"),
        ("1e308*factors + 1e308*pearson", "Cannot read the blend"),
        ("factors*0.5 + pearson*0.5", "Cannot read the blend"),
        ("factors +", "Cannot read the blend"),
        ("factors + pearsn", "Did you mean 'pearson'"),
        ("0.5*factors + 0.5*ease", "a ranker predicts no ratings"),
        ("factors + all", "cannot take 'all'"),
        (" + ".join(["baseline"] * 11), "at most 10 parts"),
    ],
)
def test_a_bad_spelling_is_explained(spelling, message):
    with pytest.raises(dbrec.DbrecError, match=message):
        parse_methods(spelling)


def test_a_grid_in_a_blend_gives_one_blend_for_each_setting():
    labels = [blend.label for blend in parse_methods("1e+1*baseline+pearson:k=2,3")]
    assert labels == ["10*baseline + 1*pearson:k=2", "10*baseline + 1*pearson:k=3"]


BLEND = "6*pearson:k=1 + 3*item_baseline:reg_item=1:weight=mine.sql + 1*slope_one"


def blended(rows, user, item):
    parts = [
        reference(rows, method, (1, 5), own).predict(user, item)
        for method, own in [("pearson:k=1", None), ("item_baseline:reg_item=1", WEIGHTS[FIRST]), ("slope_one", None)]
    ]
    source = next(each for each in ("rated", "model", "fallback") if each in {source for _, source in parts})
    return sum(share * value for share, (value, _) in zip((0.6, 0.3, 0.1), parts, strict=True)), source


def test_a_blend_is_the_weighted_mean_of_its_parts(loaded):
    for row in loaded.predict(pairs=[*PAIRS, (99, 1), (1, 99)], methods=BLEND):
        value, source = blended(ROWS, row["user_id"], row["item_id"])
        assert (row["prediction"], row["source"]) == (pytest.approx(value), source)
    tested = loaded.evaluate(BLEND, predictions=True).predictions
    pairs = [(row["user_id"], row["item_id"]) for row in tested]
    training = tuple(row for row in ROWS if row[:2] not in pairs)
    assert predictions(tested) == pytest.approx([blended(training, *pair)[0] for pair in pairs])


def test_a_fitted_blend_serves_and_explains_a_part_that_was_clamped(loaded, mine):
    naive = reference(ROWS, "pearson:k=1")
    unrated = (pair for pair in PAIRS if pair[1] not in naive.by_user[pair[0]])
    pair = next(pair for pair in unrated if (naive.estimate(*pair, naive.by_user[pair[0]]) or 0) > 5)
    loaded.fit([BLEND, "popular"], default=True)
    mine.unlink()
    expected = pytest.approx(blended(ROWS, *pair)[0])
    assert loaded.predict(*pair)[0]["prediction"] == expected
    assert loaded.sql(f"from predict{pair}")[0]["prediction"] == expected
    for parts in (loaded.explain(*pair), loaded.sql(f"from explain_prediction{pair}")):
        assert "(clamped to the scale)" in [row["title"] for row in parts]
        assert parts[0]["base"] + sum(row["contribution"] for row in parts) == expected
    for listed in (loaded.recommend(2, 3), loaded.sql("from recommend(2, n := 3)")):
        assert [row["predicted_rating"] for row in listed] == pytest.approx(
            [blended(ROWS, 2, row["item_id"])[0] for row in listed]
        )
