"""Serves an export from any number of worker processes, and takes new ratings without going down.

Each worker makes its own Recommender, after any fork. It needs only `pip install duckdb`.
"""

import csv
import sqlite3
import sys
from contextlib import closing
from pathlib import Path

import duckdb


class Recommender:
    """Follows the file as `dbrec export` replaces it. Threads may share one."""

    def __init__(self, export):
        self.export, self.opened = Path(export), (None, None)

    def connection(self):
        # duckdb.connect(path) would share the old file for as long as any connection to it is open.
        status = self.export.stat()
        version, connection = self.opened
        if version != (status.st_ino, status.st_mtime_ns):
            connection = duckdb.connect(config={"threads": 1})
            path = str(self.export).replace("'", "''")  # ATTACH takes no parameters
            connection.execute(f"attach '{path}' as model (read_only)")
            self.opened = (status.st_ino, status.st_mtime_ns), connection
        return connection  # the old one closes once its last request ends

    def recommend(self, user, new_ratings, n=10):
        """`new_ratings` are the user's (item, rating, time) rows in the app's own database, oldest first."""
        connection = self.connection()
        with connection.cursor() as cursor:
            cursor.execute("use model")
            cursor.execute("select item_id, rating, rated_at::varchar from ratings where user_id = ?", [user])
            latest = {row[0]: row for row in [*cursor.fetchall(), *new_ratings]}
            items, ratings, times = ([row[at] for row in latest.values()] for at in range(3))
            query = "select item_id, title, because from recommend_for(map($1, $2), rated_at := map($1, $3), n := $4)"
            return cursor.execute(query, [items, ratings, times, n]).fetchall()


class NewRatings:
    """The app's own database, which many workers can write to. Here it is SQLite."""

    def __init__(self, path):
        self.path = path
        self.run("create table if not exists ratings (user_id, item_id, rating, rated_at default current_timestamp)")

    def run(self, query, *values):
        with closing(sqlite3.connect(self.path)) as connection, connection:
            return connection.execute(query, values).fetchall()

    def add(self, user, item, rating):
        self.run("insert into ratings (user_id, item_id, rating) values (?, ?, ?)", user, item, rating)

    def of(self, user):
        return self.run("select item_id, rating, rated_at from ratings where user_id = ? order by rowid", user)

    def write_csv(self, stream):
        header = ("user_id", "item_id", "rating", "rated_at")
        csv.writer(stream, lineterminator="\n").writerows([header, *self.run("select * from ratings order by rowid")])


if __name__ == "__main__":  # python workers.py app.sqlite > new.csv
    NewRatings(sys.argv[1]).write_csv(sys.stdout)
