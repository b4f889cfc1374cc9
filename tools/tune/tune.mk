# Self-play, and the checks of its Python. They need Python 3.11 or later, with venv.

.PHONY: tune test-tune

PLAN ?= tools/tune/plans/openarena.toml
PYTHON_TOOLS := target/python/bin
PYTHON_FILES := tools/tune tests/tune
# The matches need the processors more than NumPy does.
PYTHON := PYTHONPATH=tools PYTHONDONTWRITEBYTECODE=1 OPENBLAS_NUM_THREADS=1 $(PYTHON_TOOLS)/python
# What the plan names that this project builds.
PLAN_PROGRAMS := $(filter $(DUELS) target/rivals/%.so target/squads/%,$(shell grep -os 'target/[^ "]*' $(PLAN)))

target/python/installed: tools/tune/requirements.txt
	python3 -m venv $(@D)
	$(PYTHON_TOOLS)/pip install --quiet --disable-pip-version-check --requirement $<
	touch $@

tune: target/python/installed cli $(PLAN_PROGRAMS)
	$(PYTHON) -m tune $(PLAN) --ringer $(RELEASE)/ringer $(ARGS)

test-tune: target/python/installed target/squads/match
	$(CARGO) test --features cli --test replay --no-run
	RINGER=$(or $(CARGO_TARGET_DIR),target)/debug/ringer $(PYTHON) -m pytest tests/tune
