"""Seeded, generated ratings for the tests."""

import random
from datetime import datetime, timedelta

import duckdb

SCALES = {
    "stars": [1, 2, 3, 4, 5],
    "half stars": [half / 2 for half in range(1, 11)],
    "with zero": [0, 1, 2, 3],
    "negative": [-2, -1, 0, 1, 2],
}
TITLES = [
    (1, "Matrix, The (1999)", "Action|Sci-Fi"),
    (2, "Alien (1979)", "Horror|Sci-Fi"),
    (3, "Amélie (Fabuleux destin d'Amélie Poulain, Le) (2001)", "Comedy|Romance"),
    (4, "Hamlet (1948)", "Drama"),
    (5, "Hamlet (1996)", "Drama"),
    (6, "=1+1", "Comedy"),
    (7, "[bold]x[/bold]", "Comedy"),
    (8, "'; drop table ratings; --", "Comedy"),
    *((item, f"Film {item} ({1950 + item})", "Drama" if item % 2 else "Comedy") for item in range(9, 41)),
]


def ratings(seed=0, users=30, items=24, density=0.35, values=SCALES["stars"], text_ids=False):
    """With constant raters, twins who tie, and users who share a single item."""
    draw, rows = random.Random(seed), {}
    for user in range(1, users + 1):
        rated = [item for item in range(1, items + 1) if draw.random() < density * (1.4 - item / items)]
        rated = rated[:1] if user % 7 == 0 else rated
        constant = draw.choice(values) if user % 5 == 0 else None
        own = {item: draw.choice(values) if constant is None else constant for item in rated or [1]}
        rows[user] = rows[user - 1] if user % 9 == 0 else own
    rows[1] |= {1: values[0], 2: values[-1]}
    name = (lambda number: f"{number:03d}" if number % 2 else f"é{number}") if text_ids else int
    flat = [(name(user), name(item), float(rating)) for user, own in rows.items() for item, rating in own.items()]
    draw.shuffle(flat)
    return tuple(flat)


def tastes(seed=0, users=150, items=60, density=0.4):
    """Stars that follow two hidden tastes and each item's quality, with noise."""
    draw = random.Random(seed)
    people, films = ([[draw.gauss(0, 1) for _ in range(3)] for _ in range(count)] for count in (users, items))
    return tuple(
        (user, item, float(min(max(round(3 + 0.6 * (a * x + b * y) + 0.3 * (c + z) + draw.gauss(0, 0.4)), 1), 5)))
        for user, (a, b, c) in enumerate(people, 1)
        for item, (x, y, z) in enumerate(films, 1)
        if draw.random() < density
    )


def all_pairs(rows):
    return [(user, item) for user in sorted({row[0] for row in rows}) for item in sorted({row[1] for row in rows})]


def write(path, rows, separator="\t", header=None):
    lines = [*([header] if header else []), *rows]
    path.write_text("".join(separator.join(map(str, line)) + "\n" for line in lines), encoding="utf-8")
    return path


def stored(db):
    return db.sql("select user_id, item_id, rating from ratings order by all").rows


def generated(select, rows):
    """A relation with that many rows, whose columns are expressions of i."""
    return duckdb.connect().sql(f"{select} from range({rows}) as numbers(i)")


def tables_with(db, text):
    """The tables of which some row, as text, has this in it."""
    tables = db.sql("select table_name from duckdb_tables() where database_name = current_database()").rows
    assert ("ratings",) in tables
    return [table for (table,) in tables if text in repr(db.sql(f'from "{table}"').rows)]


def two_tastes(seed=0, users=48):
    """Dated ratings of 40 items. Odd users rate mostly odd items and like those, and even users even ones.

    Some times are equal and some are missing. Items past 30 have few raters.
    """
    draw, rows = random.Random(seed), []
    for user in range(1, users + 1):
        for item in range(1, 41):
            own = item % 2 == user % 2
            if draw.random() < (0.55 if own else 0.1) * (1 if item <= 30 else 0.15):
                time = datetime(2020, 1, 1) + timedelta(draw.randrange(60) + item)
                rating = draw.choice([3, 4, 4, 5] if own else [1, 2, 3])
                rows.append((user, item, float(rating), time if draw.random() < 0.95 else None))
    return tuple(rows)
