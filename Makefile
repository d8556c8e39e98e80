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
	for version in 1.4 1.5 2.0; do \
		$(PYTHON) -m venv $(CLIENTS)/$$version && $(CLIENTS)/$$version/bin/pip install --quiet "duckdb-cli==$$version.*" || exit; \
	done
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

# Some peers compile from source, and the comparison uses no GPU.
.venv-peers/ready: benchmarks/peers.txt
	$(PYTHON) -m venv .venv-peers
	IMPLICIT_DISABLE_CUDA=1 .venv-peers/bin/pip install --quiet --requirement $<
	touch $@
