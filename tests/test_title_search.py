"""Finding titles as people type them: `find_items`, and the items that commands take."""

import random
import string

import duckdb
import pytest

import dbrec

# Each has as many ratings as its id.
TITLES = {
    1: "Lord of the Rings, The (1978)",
    2: "Spider-Man (2002)",
    3: "Spider-Man 2 (2004)",
    4: "Godfather, The (1972)",
    5: "Godfather: Part II, The (1974)",
    6: "Lord of the Rings: The Two Towers, The (2002)",
    7: "Toy Story 2 (1999)",
    8: "Hamlet (1948)",
    9: "Hamlet (1996)",
    10: "Jaws (1975)",
    11: "Paws (1997)",
    12: "Shawshank Redemption, The (1994)",
    13: "Fast & Furious (2009)",
    14: "Léon: The Professional (a.k.a. The Cleaner) (1994)",
    15: "21 (2008)",
    16: "千と千尋の神隠し (2001)",
    21: "Get Shorty (1995)",
}
UNRATED = {99: "Ringside (2020)"}


@pytest.fixture(scope="module")
def path(tmp_path_factory):
    path = tmp_path_factory.mktemp("titles") / "titles.duckdb"
    with dbrec.connect(path) as database:
        ratings = [(user, item, 1 + (user + item) % 5) for item in TITLES for user in range(item)]
        database.load(ratings, titles=list((TITLES | UNRATED).items()))
        database.fit()
    return path


@pytest.fixture(scope="module")
def find(path):
    with duckdb.connect() as client:
        client.execute(f"attach '{path}' as file (read_only); use file; set default_order = 'desc'")
        yield lambda text: [item for item, *_ in client.execute("from find_items(?)", [text]).fetchall()]


@pytest.fixture
def take(path, notes):
    """The item that a command takes a text for."""
    with dbrec.connect(path, strict=True, notify=notes.append) as database:
        yield lambda text: database.predict(0, text, "item_mean")[0]["item_id"]


@pytest.mark.parametrize(
    "text, items",
    [
        ("spiderman", [2, 3]),
        ("god father", [4, 5]),
        ("thegodfather", [4]),
        ("lord rings", [6, 1]),
        ("rings lord towers", [6]),
        ("the lord of the rings", [1, 6]),
        ("godfater", [4, 5]),
        ("lord rigns", [6, 1]),
        ("spidermen", [2]),
        ("ring", [6, 1, 99]),
        ("jaws", [10]),
        ("kaws", [11, 10]),
        ("fast and furious", [13]),
        ("LEON", [14]),
        ("cleaner", [14]),
        ("千尋", [16]),
        ("hamlet", [9, 8]),
        ("hamlet (1948)", [8, 9]),
        ("hamlet 1948", [8]),
        ("toy story 3", []),
        ("godfather part iv", []),
        ("gdfater", []),
        ("%", []),
        ("", []),
        (None, []),
    ],
)
def test_find_items_forgives_and_puts_the_best_first(find, text, items):
    assert find(text) == items


def test_any_one_typo_finds_the_title_first(find):
    draw, name = random.Random(0), "shawshank redemption"
    for at in range(len(name) - 1):
        left, right, letter = name[:at], name[at:], draw.choice(string.ascii_lowercase)
        typos = [right[1:], letter + right, letter + right[1:], right[1] + right[0] + right[2:]]
        assert find(left + typos[at % 4]) == [12], left + typos[at % 4]
    assert [find(typo)[0] for typo in ("ajws", "jwas", "jasw")] == [10, 10, 10]


@pytest.mark.parametrize(
    "text, item",
    [("spiderman", 2), ("godfater", 4), ("godfathe", 4), ("shawshank", 12), ("hamlet 1996", 9), ("Jaws (1976)", 10)],
)
def test_a_command_says_what_it_took_a_loose_title_for(take, notes, text, item):
    assert take(text) == item
    assert notes == [f"Took '{text}' for {TITLES[item]} [id {item}]."]


def test_a_plain_title_or_id_needs_no_remark(take, notes):
    assert [take("the godfather"), take("4"), take("21 (2008)")] == [4, 4, 15]
    assert notes == []


@pytest.mark.parametrize(
    "text, message",
    [
        ("lord rings", r"Did you mean .*Two Towers.* or .*1978"),
        ("kaws", "Paws .* or Jaws"),
        ("shaw", "Did you mean Shawshank"),
        ("Jaws (1990)", "Did you mean Jaws"),
        ("Toy Story 3", "Did you mean Toy Story 2"),
        ("2008", "The nearest id"),
    ],
)
def test_a_command_stops_at_a_doubtful_title(take, text, message):
    with pytest.raises(dbrec.DbrecError, match=message):
        take(text)


def test_an_id_that_is_also_a_title_is_named(take, notes):
    assert take("21") == 21
    assert notes == ["Took '21' as the id of Get Shorty (1995) [id 21]. For 21 (2008) [id 15], give its id."]


def test_a_programs_unknown_text_id_is_not_taken_for_a_typo(db):
    db.load([(1, "red shirt", 5), (2, "blue shirt", 1)])
    assert db.predict(2, "red skirt", "item_mean")[0]["item_id"] == "red skirt"
