PYTHON ?= python3
BIN := .venv/bin
READY := .venv/.ready

.PHONY: play serve test check bench bench-solvers lock try-image

play: $(READY)
	@$(BIN)/mahjong-race $(ARGS)

serve: $(READY)
	@$(BIN)/mahjong-server serve $(ARGS)

test: $(READY)
	@$(BIN)/python -m compileall -q art client engine migrations protocol server
	$(BIN)/python -m pytest -n 4 --dist worksteal -m "not slow" $(ARGS)

check: $(READY)
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

# About forty minutes. The peers need Node 20 and npm, and Postgres needs MAHJONG_TEST_POSTGRES_URL.
bench: $(READY)
	$(BIN)/python -m benchmarks.write_path --rounds 5 --chart docs/images/moves-per-cpu-second.svg
	for each in boards delay memory launch frames; do \
		$(BIN)/python -m benchmarks.$$each || exit; \
	done

# About half an hour. It runs them all, and then fails if any missed its target.
bench-solvers: $(READY)
	for each in match_solver match_year solitaire_year solitaire_turtles table_bots; do \
		$(BIN)/python -m benchmarks.$$each || missed=1; \
	done; exit $${missed:-0}

# Builds the Dockerfile and races against it. Needs root, buildah and debootstrap, but no Docker.
try-image: $(READY)
	deploy/try-image.sh

# Needs uv. The export names no package index, so the lock works behind any mirror.
lock:
	uv lock
	uv export --frozen --no-emit-project --no-header --no-hashes --no-annotate -q -o requirements.lock

$(READY): requirements.lock pyproject.toml
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11) and "Mahjong Race needs Python 3.11 or newer. Name one: make PYTHON=python3.12")'
	@echo "Setting up .venv. This takes a minute, once."
	@$(PYTHON) -m venv .venv
	@$(BIN)/python -m pip install --quiet --disable-pip-version-check -r requirements.lock
	@$(BIN)/python -m pip install --quiet --disable-pip-version-check --no-deps -e .
	@touch $@
