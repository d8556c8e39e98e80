"""The formulas that SQL expresses poorly, in numpy. Nothing here knows of DuckDB."""
