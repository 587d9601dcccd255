PYTHON ?= python3
VENV ?= .venv
BIN := $(VENV)/bin
INSTALL := $(BIN)/python -m pip install --quiet --constraint constraints.txt --editable
CATALOGUE := madn_server/locale/de/LC_MESSAGES/django
EXTRACT := manage.py makemessages --locale de --add-location file --no-obsolete --verbosity 0 \
	--ignore benchmarks --ignore build --ignore docs --ignore examples --ignore tests

# The journeys start many processes, and each would compile the whole project again.
unexport PYTHONDONTWRITEBYTECODE

.PHONY: run test chaos bench lint format messages schema drift

run: $(VENV)/.run ## Play on this machine. ARGS="--port 8001" passes options on.
	@exec $(BIN)/madn serve --demo $(ARGS)

test: $(VENV)/.dev ## On SQLite, or on DATABASE_URL and REDIS_URL where they are set.
	$(BIN)/pytest --numprocesses auto --maxprocesses 4 --dist worksteal $(ARGS)
	@$(if $(ARGS),,echo 'Slow tests were left out. To run them: make test ARGS="-m slow"')

chaos: $(VENV)/.dev ## Play 200 games on servers that keep being killed.
	CHAOS_GAMES=200 $(BIN)/pytest -m slow --capture=no tests/journeys/chaos

bench: $(VENV)/.dev benchmarks/load/node_modules ## See docs/performance.md. ARGS="mail" runs one part.
	PYTHONPATH=. $(BIN)/python benchmarks/run.py $(ARGS)

lint: $(VENV)/.dev
	$(BIN)/ruff check
	$(BIN)/ruff format --check
	$(BIN)/mypy
	$(BIN)/lint-imports

format: $(VENV)/.dev
	$(BIN)/ruff check --fix-only
	$(BIN)/ruff format

schema: $(VENV)/.dev ## Rebuild docs/openapi.yaml.
	$(BIN)/madn spectacular --file docs/openapi.yaml

messages: $(VENV)/.dev ## Collect new texts in the .po file, and compile it. Needs gettext.
	$(BIN)/python $(EXTRACT)
	sed -i.bak '/^"POT-Creation-Date/d' $(CATALOGUE).po && rm $(CATALOGUE).po.bak
	msgfmt --check-format --statistics --output-file $(CATALOGUE).mo $(CATALOGUE).po

drift: $(VENV)/.dev ## Fail if a generated file is out of date, or a text lacks its German.
	$(BIN)/madn makemigrations --check --dry-run
	$(BIN)/madn spectacular --validate --fail-on-warn | diff docs/openapi.yaml -
	set -e; copy=$$(mktemp -d); trap 'rm -r "$$copy"' EXIT; \
	cp -R accounts games madn_server manage.py "$$copy"; \
	(cd "$$copy" && "$(abspath $(BIN))/python" $(EXTRACT)); \
	msgcmp $(CATALOGUE).po "$$copy/$(CATALOGUE).po"; \
	msgcmp --use-fuzzy --use-untranslated "$$copy/$(CATALOGUE).po" $(CATALOGUE).po; \
	msgfmt --check-format --output-file "$$copy/now.mo" $(CATALOGUE).po; \
	msgunfmt --output-file "$$copy/now.po" "$$copy/now.mo"; \
	msgunfmt $(CATALOGUE).mo | diff "$$copy/now.po" -

$(BIN)/python:
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11) and "Python 3.11 or newer is needed. Name one: make PYTHON=python3.12")'
	$(PYTHON) -m venv $(VENV)

$(VENV)/.run: pyproject.toml constraints.txt | $(BIN)/python
	@echo "Installing into $(VENV). The first time takes a minute."
	$(INSTALL) .
	@touch $@

$(VENV)/.dev: pyproject.toml constraints.txt | $(BIN)/python
	$(INSTALL) '.[dev]'
	@touch $@ $(VENV)/.run

benchmarks/load/node_modules: benchmarks/load/package.json
	cd benchmarks/load && npm install --no-audit --no-fund
	@touch $@
