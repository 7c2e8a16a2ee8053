BIN := .venv/bin
JS_BIN := .tools/js/node_modules/.bin
FOR := test
# Tests wait for applications about a third of the time, so two cores keep three workers busy.
PYTEST := $(BIN)/pytest --quiet --numprocesses 3 --dist worksteal
ON_GTK4 := conformance and gtk4
OFFICE_TESTS := $(addprefix tests/surfaces/desktop/real_apps/test_,cells.py documents.py office.py)

.PHONY: setup demo test test-heavy test-release bench tasks applications lint format docs

setup:
	@scripts/setup.sh $(FOR)

demo: FOR := demo
demo: setup
	@$(BIN)/mcp-computer-use demo

test: lint
	cargo test --locked --quiet
	$(PYTEST)

test-heavy: FOR := heavy
test-heavy: setup
	scripts/foreign.sh windows
	@# The linters use the time in which tests wait for applications.
	nice -n 19 scripts/foreign.sh lint & \
	$(PYTEST) -m "heavy and not release" -k "not ($(ON_GTK4))"; tested=$$?; wait $$! && exit $$tested
	GTK4_PYTHON=.tools/gtk-4.14/bin/python $(PYTEST) -m heavy -k "$(ON_GTK4)"

test-release: FOR := release
test-release: setup
	cargo build --locked --quiet --example macos_stand_in
	scripts/foreign.sh windows
	$(PYTEST) -m release
	$(PYTEST) --wine tests/conformance -m ""
	$(PYTEST) --sway -m display
	$(PYTEST) --sway tests/conformance -m "not display"
	scripts/later_office.sh $(PYTEST) -m heavy $(OFFICE_TESTS)
	$(PYTEST) -m heavy -k "$(ON_GTK4)"
	GTK4_PYTHON=.tools/gtk-4.22/bin/python $(PYTEST) -m heavy -k "$(ON_GTK4)"

bench: FOR := heavy
bench: setup
	$(BIN)/python -m benchmarks.peers

tasks: FOR := tasks
tasks: setup
	$(BIN)/python -m benchmarks.tasks

applications: FOR := applications
applications: setup
	$(BIN)/python -m benchmarks.applications

lint: setup
	cargo fmt --check
	cargo clippy --locked --quiet --all-targets -- --deny warnings
	$(BIN)/ruff format --check --quiet
	$(BIN)/ruff check --quiet
	$(BIN)/mypy
	$(BIN)/lint-imports
	$(JS_BIN)/biome check --error-on-warnings
	$(JS_BIN)/tsc

format: setup
	cargo fmt
	$(BIN)/ruff format --quiet
	$(BIN)/ruff check --quiet --fix
	$(JS_BIN)/biome check --write

docs: setup
	$(BIN)/python scripts/tool_reference.py > docs/tools.md
