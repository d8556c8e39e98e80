"""Rendering SQL and running it, on DuckDB or Spark."""
