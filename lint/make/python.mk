# Debian has no ruff, so the checkers live in an environment of their own.
CHECKERS := $(BUILD)/python-checkers

$(CHECKERS)/installed: lint/make/python-checkers.txt
	@$(PYTHON) -m venv --clear $(CHECKERS)
	@$(CHECKERS)/bin/pip install --quiet --requirement $<
	@touch $@

# .ruff.toml says which files count. mypy takes one at a time, as two may share a name.
RUFF_CHECK = $(CHECKERS)/bin/ruff check --no-cache --extend-exclude=$(BUILD)
.PHONY: check-python
check-python: $(CHECKERS)/installed
	@$(RUFF_CHECK) --quiet .
	@$(RUFF_CHECK) --extend-exclude=lint/test --show-files . | grep '\.py$$' | xargs -r -d '\n' -n1 \
		$(CHECKERS)/bin/mypy --strict --allow-untyped-calls --follow-imports=silent \
		--no-error-summary --cache-dir=$(CHECKERS)/cache
