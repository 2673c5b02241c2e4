# Where missing build tools are installed. Checkouts can share one folder.
TOOLS ?= $(CURDIR)/.tools
# `dev` rebuilds the wasm in seconds; `release` makes it small and fast.
PROFILE ?= release
PORT ?= 8080

# Native builds prefer your own Rust. The wasm build prefers the tools' Rust, and has its own target
# folder, so that two compilers never rebuild each other's work.
CARGO = PATH="$$PATH:$(TOOLS)/bin" cargo
TRUNK = PATH="$(TOOLS)/bin:$$PATH" CARGO_TARGET_DIR="$(CURDIR)/target/wasm" NO_COLOR=true trunk
TRUNK_PROFILE = $(if $(filter release,$(PROFILE)),--release --cargo-profile wasm,--cargo-profile wasm-dev)

# Apart from .venv, so that linting does not install the benchmark's peers.
RUFF_VERSION = 0.17.8
RUFF_VENV = target/ruff-$(RUFF_VERSION)
RUFF = $(RUFF_VENV)/bin/ruff

.PHONY: course bench run dist models test tools quick lint lint-rust lint-python test-rust test-browser

run: tools
	$(TRUNK) serve $(TRUNK_PROFILE) --port $(PORT)

# Writes dist/radsift.html (the single file) and dist/site/ (for hosting).
dist: tools
	$(TRUNK) build $(TRUNK_PROFILE)

test: lint test-rust test-browser

# The loop for Rust work. It needs only Rust: no wasm, Node or browser.
quick: lint-rust
	$(CARGO) test --workspace

# The type check reads declarations that the wasm build generates.
lint: dist lint-rust lint-python
	npx biome ci --error-on-warnings
	npx tsc -p web
	npx tsc -p web/offline

lint-rust:
	$(CARGO) fmt --all --check
	$(CARGO) clippy --workspace --all-targets -- -D warnings

lint-python: $(RUFF)
	$(RUFF) check --no-cache bench

$(RUFF):
	python3 -m venv "$(RUFF_VENV)"
	"$(RUFF_VENV)/bin/pip" install --quiet --disable-pip-version-check ruff==$(RUFF_VERSION)

test-rust: tools
	$(CARGO) test --workspace

test-browser: dist
	$(CARGO) build -p radsift
	node --test --test-concurrency=1 --test-reporter=spec tests/browser/*.test.js

# Rebuilds the bundled models from the parts in corpus/ and the reports in examples/, and the sample
# on which `train --from` keeps a model's verdicts.
models:
	$(CARGO) run -q --example compose corpus --wording > target/wording.toml
	mv target/wording.toml crates/text/vocabulary/wording.toml
	$(MAKE) course
	$(CARGO) run -q --example compose corpus > target/composed.jsonl
	gzip -9n < target/lesson.jsonl > crates/train/rehearsal.jsonl.gz
	for folder in crates/model/conditions/*/; do \
	  $(CARGO) run -q -p radsift -- train --condition-file $${folder}condition.toml \
	    --labelled examples/*.jsonl target/composed.jsonl \
	    --note "$$(cat crates/model/conditions/note.txt)" --out $${folder}model.radsift || exit; \
	done

# Rebuilds the models and measurements of the Learn view, from a sample of the composed reports.
course:
	$(CARGO) run -q --example compose corpus > target/composed.jsonl
	$(CARGO) run -q --example sample < target/composed.jsonl > target/lesson.jsonl
	$(CARGO) run -q -p radsift -- teach --labelled target/lesson.jsonl --out web/learn.course \
	  --note "The reports are composed of fictional parts, model-written and model-labelled; no clinician has checked them. Reports that share a finding count as one patient, and positives are commoner than in a hospital."

# Times everything; see docs/speed.md for POOL and REPORTS. BENCH takes further options of bench/run.py.
bench:
	@$(MAKE) --no-print-directory dist .venv/installed PROFILE=release >&2
	@$(CARGO) build --release -p radsift
	@.venv/bin/python -B bench/run.py --pool "$(POOL)" --reports "$(REPORTS)" $(BENCH)

.venv/installed: bench/requirements.txt
	python3 -m venv .venv
	.venv/bin/pip install --quiet --requirement $<
	touch $@

tools: node_modules/.package-lock.json
	@scripts/toolchain.sh "$(TOOLS)"

node_modules/.package-lock.json: package-lock.json
	npm ci --ignore-scripts
