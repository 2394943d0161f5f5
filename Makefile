PYTHON ?= python3
BIN := .venv/bin
INSTALL := $(BIN)/python -m pip install --quiet --disable-pip-version-check
# Players and hosts get the runtime alone. READY adds the tools for working on it.
RUNTIME := .venv/.runtime
READY := .venv/.ready
NODE_TOOLS := node_modules/.package-lock.json

.PHONY: play serve test check check-platforms bench bench-solvers lock try-image

play: $(RUNTIME)
	@$(BIN)/mahjong-race $(ARGS)

serve: $(RUNTIME)
	@$(BIN)/mahjong-server serve $(ARGS)

test: $(READY)
	@$(BIN)/python -m compileall -q art client engine migrations protocol server
	$(BIN)/python -m pytest -n 4 --dist worksteal -m "not slow" $(ARGS)

check: $(READY) $(NODE_TOOLS)
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports
	node_modules/.bin/biome check --error-on-warnings
	node_modules/.bin/tsc

# About ninety minutes. The peers need Node 20 and npm, and Postgres needs MAHJONG_TEST_POSTGRES_URL.
bench: $(READY)
	$(BIN)/python -m benchmarks.write_path --chart docs/images/moves-per-cpu-second.svg
	for each in boards records restart delay reconnect memory launch frames costliest page tournament; do \
		$(BIN)/python -m benchmarks.$$each || exit; \
	done

# About half an hour. It runs them all, and then fails if any missed its target.
bench-solvers: $(READY)
	for each in match_solver match_year solitaire_year solitaire_turtles table_bots; do \
		$(BIN)/python -m benchmarks.$$each || missed=1; \
	done; exit $${missed:-0}

# Builds the Dockerfile and races against it. Needs root, buildah and debootstrap, but no Docker.
try-image: $(RUNTIME)
	deploy/try-image.sh

# Players have no compiler, so the runtime must come as wheels. mypy finds calls that Windows lacks.
check-platforms: $(READY)
	for platform in x86_64-pc-windows-msvc x86_64-apple-darwin aarch64-apple-darwin; do \
		for python in 3.11 3.14; do \
			echo "Wheels for $$platform, Python $$python"; \
			$(BIN)/uv pip compile -q --system-certs --only-binary :all: --python-platform $$platform \
				--python-version $$python pyproject.toml requirements.lock >/dev/null || exit; \
		done; \
	done
	$(BIN)/mypy --platform win32 --cache-dir .mypy_cache/win32 client/mahjong_client server/mahjong_server

# Needs uv. The exports name no package index, so the locks work behind any mirror.
EXPORT := uv export --frozen --no-emit-project --no-header --no-hashes --no-annotate -q
lock:
	uv lock
	$(EXPORT) --no-dev -o requirements.lock
	$(EXPORT) --only-dev -o requirements-dev.lock

# Only the checks need these. Without them, `make test` skips the tests that do, and says so.
$(NODE_TOOLS): package-lock.json
	@command -v npm >/dev/null || { echo "Checking the site's scripts needs Node 18 or newer, and npm."; exit 1; }
	npm ci
	@touch $@

$(RUNTIME): requirements.lock pyproject.toml
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11) and "Mahjong Race needs Python 3.11 or newer. Name one: make PYTHON=python3.12")'
	@echo "Setting up .venv. This takes a minute, once."
	@$(PYTHON) -m venv .venv
	@$(INSTALL) -r requirements.lock
	@$(INSTALL) --no-deps -e .
	@touch $@

$(READY): requirements.lock requirements-dev.lock pyproject.toml
	@$(MAKE) --no-print-directory -s $(RUNTIME)
	@echo "Adding the tools for tests and checks."
	@$(INSTALL) -r requirements.lock -r requirements-dev.lock
	@touch $@
