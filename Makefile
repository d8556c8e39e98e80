PYTHON ?= python3
BIN := .venv/bin
CLIENTS := build/clients
SPARKS := oldest newest connect
SPARK_oldest := ".[spark]" "pyspark==3.5.*"
SPARK_newest := ".[spark]"
SPARK_connect := ".[spark-connect]"

.PHONY: demo test test-spark lint clients bench bench-netflix bench-scaling bench-spark figures

demo: .venv/has-demo
	$(BIN)/dbrec demo

# The tests of other SQL clients run once `make clients` has installed those.
test: .venv/has-dev
	DBREC_CLIENTS=$(if $(wildcard $(CLIENTS)/ready),$(CLIENTS)) $(BIN)/pytest -n auto

test-spark: $(SPARKS:%=build/spark-%/ready)
	for kind in $(SPARKS); do DBREC_TEST_SPARK=$$kind build/spark-$$kind/bin/pytest -m spark tests/test_spark.py || exit; done

lint: .venv/has-dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	DBREC_DATA= $(BIN)/pytest -q -p render_sql -k "not fault and not docs and not cli and not resources and not packaging"
	$(BIN)/sqlfluff lint --processes 0 build/sql

clients: $(CLIENTS)/ready

bench: .venv/has-dev .venv-peers/ready
	$(BIN)/python benchmarks/compare.py $(ARGS)

bench-netflix: .venv/has-dev .venv-peers/ready
	$(BIN)/python benchmarks/netflix.py $(ARGS)

bench-scaling: .venv/has-dev
	$(BIN)/python benchmarks/scaling.py $(ARGS)

bench-spark: .venv/has-dev .venv/has-spark
	$(BIN)/python benchmarks/on_spark.py $(ARGS)

figures: .venv/has-dev
	$(BIN)/python benchmarks/claims.py

$(BIN)/python:
	$(PYTHON) -m venv .venv

.venv/has-%: pyproject.toml | $(BIN)/python
	$(BIN)/pip install --quiet --editable ".[$*]"
	touch $@

$(CLIENTS)/ready:
	$(PYTHON) -m venv $(CLIENTS)/old && $(CLIENTS)/old/bin/pip install --quiet "duckdb==1.5.*"
	$(PYTHON) -m venv $(CLIENTS)/cli && $(CLIENTS)/cli/bin/pip install --quiet duckdb-cli
	npm install --silent --prefix $(CLIENTS) @duckdb/node-api
	touch $@

build/spark-%/ready: pyproject.toml
	$(PYTHON) -m venv $(@D)
	$(@D)/bin/pip install --quiet pytest pandas --editable $(SPARK_$*)
	touch $@

.venv-peers/ready: benchmarks/peers.txt
	$(PYTHON) -m venv .venv-peers
	.venv-peers/bin/pip install --quiet --requirement $<
	touch $@
