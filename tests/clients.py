"""Asks a file through the other DuckDB clients that `make clients` installs."""

import json
import os
import subprocess
from pathlib import Path

import pytest

CLIENTS = ["1.4", "1.5", "2.0", "node"]  # the versions are of DuckDB's own shell
NODE_CLIENT = """
const { DuckDBInstance } = require('@duckdb/node-api');
(async () => {
  const file = await (await DuckDBInstance.create(process.argv[1], { access_mode: 'READ_ONLY' })).connect();
  for (const query of process.argv.slice(2)) {
    const rows = (await file.runAndReadAll(query)).getRowsJS();
    console.log(JSON.stringify(rows, (_, value) => (typeof value === 'bigint' ? Number(value) : value)));
  }
})();
"""


def answers_from(client, path, queries):
    if not os.environ.get("DBREC_CLIENTS"):
        pytest.skip("`make clients` installs them")
    folder = Path(os.environ["DBREC_CLIENTS"]).absolute()

    def output(*command):
        return subprocess.run(command, cwd=folder, stdout=subprocess.PIPE, text=True, check=True).stdout

    if client == "node":
        return [json.loads(line) for line in output("node", "-e", NODE_CLIENT, path, *queries).splitlines()]
    # The -json mode of version 1.4 prints a list as text.
    shell = folder / client / "bin/duckdb", "-readonly", "-list", "-noheader", path
    tables = [output(*shell, f"select to_json(answer) from ({each}) as answer") for each in queries]
    return [[list(json.loads(line).values()) for line in table.splitlines()] for table in tables]


def close_to(rows):
    return [[value if isinstance(value, list) else pytest.approx(value) for value in row] for row in rows]


def rows_of(connection, query, *values):
    return [list(row) for row in connection.execute(query, values).fetchall()]
