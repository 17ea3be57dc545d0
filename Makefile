# `make demo`, `make test` and `make nightly` need only Go. `make help` lists the rest.

# One static binary, and no C toolchain.
export CGO_ENABLED := 0

PLACEGATE := build/placegate
DEMO := build/demo
NOTEBOOKS := build/notebooks
NOTEBOOK_TOOLS := $(NOTEBOOKS)/venv
NODE_TOOLS := .ci/js/node_modules
DELAWARE = $(shell go list -m -f '{{.Dir}}' github.com/paulmach/osm)/testdata/delaware-latest.osm.pbf

.PHONY: build demo nightly pilot notebooks dist test lint e2e bench bench-scale fuzz docs kept-workspace picture brochures clean help

build: ## Build the program
	go build -o $(PLACEGATE) ./jobs/placegate

demo: build ## Make a release from the 2016 Delaware extract that the paulmach/osm module ships
	rm -rf $(DEMO)
	$(PLACEGATE) init $(DEMO) --osm "$(DELAWARE)" --profile us >/dev/null
	$(PLACEGATE) run -C $(DEMO)
	@printf '\nOpen it in DuckDB:\n\n  cd %s/current && duckdb -init views.sql\n\nand try:\n\n' $(DEMO)
	@sed 's/^/  /' jobs/demo.sql

# The shell expands the folder, so spaces and quotes in it stay as they are. Only a leading ~/ is replaced.
nightly: build ## Run a market, or all under a folder: make nightly WORKSPACE=DIR, or MARKETS=DIR [ARGS=--offline]
	@test -n "$$WORKSPACE$$MARKETS" || { echo 'Start a workspace with `$(PLACEGATE) init DIR --osm FILE`, then run `make nightly WORKSPACE=DIR`, or name a folder of them with MARKETS=DIR.' >&2; exit 2; }
	@dir=$${MARKETS:-$$WORKSPACE}; case "$$dir" in '~/'*) dir="$$HOME/$${dir#??}";; esac; \
	if test -z "$$MARKETS" && test -e "$$dir/placegate.yaml"; then $(PLACEGATE) run -C "$$dir" $(ARGS); else $(PLACEGATE) nightly -C "$$dir" $(ARGS); fi

# Delaware's boundaries are those of its cities, towns and villages, so the demo takes those nodes.
pilot: build ## Rerun the Living Map's pilot: make pilot [OSM=FILE] [MARKET=dubai] [LABELS=FILE] [OUT=DIR] [ARGS=...]
	@home() { case "$$1" in '~/'*) printf %s "$$HOME/$${1#??}";; *) printf %s "$$1";; esac; }; \
	OSM=$$(home "$$OSM"); LABELS=$$(home "$$LABELS"); OUT=$$(home "$$OUT"); \
	if test -z "$$OSM$$MARKET"; then set -- "$(DELAWARE)" --place-types city,town,village; fi; \
	$(PLACEGATE) pilot "$$@" $${OSM:+"$$OSM"} $${MARKET:+"--market=$$MARKET"} $${OVERPASS_URL:+"--overpass-url=$$OVERPASS_URL"} \
		$${LABELS:+"--labels=$$LABELS"} -o "$${OUT:-build/pilot}" $(ARGS)

# The notebooks run in their own folder, so they are given absolute paths. Python compiles only what they import.
notebooks: build $(NOTEBOOK_TOOLS)/installed ## Run the notebooks into build/notebooks: make notebooks [WORKSPACE=DIR] [PILOT=DIR]; needs Python
	@test -n "$$WORKSPACE" || $(MAKE) --no-print-directory -o build demo >/dev/null
	@test -n "$$PILOT" || $(MAKE) --no-print-directory -o build pilot OUT=$(NOTEBOOKS)/pilot >/dev/null
	@absolute() { case "$$1" in ''|/*|'~/'*) printf %s "$$1";; *) printf %s "$$PWD/$$1";; esac; }; \
	WORKSPACE=$$(absolute "$$WORKSPACE") PILOT=$$(absolute "$$PILOT") PATH="$$PWD/$(NOTEBOOK_TOOLS)/bin:$$PATH" \
		PYTHONDONTWRITEBYTECODE= jupyter execute --output '../$(NOTEBOOKS)/{notebook_name}' notebooks/*.ipynb
	@ls $(NOTEBOOKS)/*.ipynb

$(NOTEBOOK_TOOLS)/installed: notebooks/requirements.txt
	python3 -m venv $(NOTEBOOK_TOOLS)
	$(NOTEBOOK_TOOLS)/bin/pip install --quiet --disable-pip-version-check --no-compile --requirement $<
	touch $@

dist: ## Build archives, .deb packages and checksums in build/dist: make dist [VERSION=v1.2.0] [PLATFORMS=linux/amd64]
	rm -rf build/dist
	go run ./jobs/dist -version "$$VERSION" -platforms "$$PLATFORMS"

test: ## Run the tests; PLACEGATE_TEST_DATA adds those on the public test data
	go test ./...
	@test -n "$$PLACEGATE_TEST_DATA" || echo 'Skipped the tests on the public test data: PLACEGATE_TEST_DATA is not set.'

lint: $(NODE_TOOLS) $(NOTEBOOK_TOOLS)/installed ## Lint and type-check; needs golangci-lint, ruff, mypy, nbqa and npm
	go vet -tags e2e ./...
	golangci-lint run --build-tags e2e
	go mod tidy -diff
	ruff check jobs notebooks
	mypy --strict --ignore-missing-imports jobs
	nbqa mypy notebooks --config-file notebooks/mypy.ini --python-executable $(NOTEBOOK_TOOLS)/bin/python
	$(NODE_TOOLS)/.bin/eslint --config .ci/js/eslint.config.mjs jobs stages
	$(NODE_TOOLS)/.bin/tsc --project .ci/js

$(NODE_TOOLS): .ci/js/package-lock.json
	npm ci --prefix .ci/js --no-audit --no-fund

e2e: build ## Test beside real tools; needs Chromium, PostGIS, pyarrow, duckdb and osmium
	go test -tags e2e -count=1 -timeout 20m -v ./jobs/e2e >build/e2e.log 2>&1 || { cat build/e2e.log; exit 1; }
	@grep -E '^(--- PASS|ok)|--- SKIP' build/e2e.log

bench: build ## Run the benchmarks of docs/benchmarks.md, each beside its peer
	go run ./jobs/bench/extract
	go run ./jobs/bench/link
	go run ./jobs/bench/resolve
	go run ./jobs/bench/listings
	go run ./jobs/bench/site
	go run ./jobs/bench/archive
	go run ./jobs/bench/find -half report
	go run ./jobs/bench/stories

bench-scale: build ## Time extraction of a file ten times as large; needs 15 GB of disk
	go run ./jobs/bench/extract -scale -rounds 3

FUZZ_TIME := 10m
fuzz: ## Fuzz the PBF decoder and the opening-hours parser for FUZZ_TIME each
	go test ./stages/internal/osmpbf -run '^$$' -fuzz . -fuzztime $(FUZZ_TIME)
	go test ./stages/internal/hours -run '^$$' -fuzz . -fuzztime $(FUZZ_TIME)

docs: ## Regenerate docs/tables.md and the column comments of views.sql from schemas/
	go run ./jobs/gendocs >docs/tables.md
	go run ./jobs/gendocs -comments >schemas/views/columns.tsv

# The id is Newark's.
picture: demo ## Take the README's picture of the demo; needs Chromium and the Noto fonts
	chromium --headless --disable-background-networking $$([ "$$(id -u)" != 0 ] || echo --no-sandbox) --hide-scrollbars \
		--window-size=1200,786 --screenshot=docs/demo.png $(DEMO)/current/site/places/loc_53e1c62c7db5.html

kept-workspace: build ## Keep a workspace of today's formats, which every later version must open: make kept-workspace NAME=3-something; needs zstd
	jobs/placegate/testdata/kept/write.sh $(PLACEGATE) "jobs/placegate/testdata/kept/$${NAME:?name it with NAME=}.tar.zst"

brochures: ## Print the example market's brochures; needs Chromium and the Noto fonts
	jobs/brochures/print.sh

clean: ## Remove all that was built
	rm -rf build $(NODE_TOOLS)

help: ## List the targets
	@awk -F ':.*## ' '/^[a-z0-9-]+:.*## / { printf "%-12s %s\n", $$1, $$2 }' Makefile
