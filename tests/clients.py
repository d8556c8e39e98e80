"""Asks a file through the other DuckDB clients that `make clients` installs."""

import json
import os
import subprocess
from pathlib import Path

import pytest

CLIENTS = ["duckdb 1.4", "duckdb 1.5", "cli", "node"]
PYTHON_CLIENT = """
import duckdb, json, sys
file = duckdb.connect(sys.argv[1], read_only=True)
for query in sys.argv[2:]:
    print(json.dumps(file.execute(query).fetchall()))
"""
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

    if client == "cli":
        tables = [json.loads(output(folder / "cli/bin/duckdb", "-readonly", "-json", path, each)) for each in queries]
        return [[list(row.values()) for row in table] for table in tables]
    python = folder / ("oldest" if client == "duckdb 1.4" else "old") / "bin/python"
    run = ("node", "-e", NODE_CLIENT) if client == "node" else (python, "-c", PYTHON_CLIENT)
    return [json.loads(line) for line in output(*run, path, *queries).splitlines()]


def close_to(rows):
    return [[value if isinstance(value, list) else pytest.approx(value) for value in row] for row in rows]


def rows_of(connection, query, *values):
    return [list(row) for row in connection.execute(query, values).fetchall()]
