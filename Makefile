PYTHON ?= python3
BIN := .venv/bin
CLIENTS := build/clients
SPARKS := oldest newest connect
SPARK_oldest := ".[spark]" "pyspark==3.5.*"
SPARK_newest := ".[spark]"
SPARK_connect := ".[spark-connect]"
WASM := $(CLIENTS)/wasm
PORT ?= 8000

.PHONY: demo browser test test-spark lint clients bench bench-netflix bench-scaling bench-spark figures

demo: .venv/has-demo
	$(BIN)/dbrec demo

# build/browser is the whole site, ready for any file host.
browser: .venv/has-demo $(WASM)/ready
	mkdir -p build/browser
	cp -R docs/browser/*.html docs/browser/*.css docs/browser/*.js $(WASM)/duckdb build/browser
	$(BIN)/dbrec demo --db build/demo.duckdb >/dev/null
	$(BIN)/dbrec export build/browser/recommender.duckdb --public --db build/demo.duckdb
	$(BIN)/python -m http.server $(PORT) --bind 127.0.0.1 --directory build/browser

# The tests of other SQL clients run once `make clients` has installed those.
test: .venv/has-dev
	DBREC_CLIENTS=$(if $(wildcard $(CLIENTS)/ready),$(CLIENTS)) $(BIN)/pytest -n auto

test-spark: $(SPARKS:%=build/spark-%/ready)
	for kind in $(SPARKS); do DBREC_TEST_SPARK=$$kind build/spark-$$kind/bin/pytest -m spark tests/test_spark.py || exit; done

lint: .venv/has-dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/python tests/render_sql.py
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

$(CLIENTS)/ready: $(WASM)/ready
	$(PYTHON) -m venv $(CLIENTS)/oldest && $(CLIENTS)/oldest/bin/pip install --quiet "duckdb==1.4.*"
	$(PYTHON) -m venv $(CLIENTS)/old && $(CLIENTS)/old/bin/pip install --quiet "duckdb==1.5.*"
	$(PYTHON) -m venv $(CLIENTS)/cli && $(CLIENTS)/cli/bin/pip install --quiet duckdb-cli
	npm install --silent --prefix $(CLIENTS) @duckdb/node-api playwright-core
	touch $@

# DuckDB-Wasm imports Arrow by name, which a browser cannot resolve, so the two are bundled.
$(WASM)/ready: DIST := $(WASM)/node_modules/@duckdb/duckdb-wasm/dist
$(WASM)/ready:
	npm install --silent --prefix $(WASM) @duckdb/duckdb-wasm@1.32.0 esbuild
	$(WASM)/node_modules/.bin/esbuild $(DIST)/duckdb-browser.mjs --bundle --minify --format=esm --outdir=$(WASM)/duckdb
	cp $(DIST)/duckdb-browser-eh.worker.js $(DIST)/duckdb-eh.wasm $(WASM)/duckdb
	touch $@

build/spark-%/ready: pyproject.toml
	$(PYTHON) -m venv $(@D)
	$(@D)/bin/pip install --quiet pytest pandas --editable $(SPARK_$*)
	touch $@

.venv-peers/ready: benchmarks/peers.txt
	$(PYTHON) -m venv .venv-peers
	.venv-peers/bin/pip install --quiet --requirement $<
	touch $@
