# The long run of docs/oracle.md. The quick one is lint/test/e2e/test_oracle.py.
FIRST ?= 0
COUNT ?= 10000
KIND ?= indexing
.PHONY: oracle
oracle: $(PROGRAM)
	$(PYTHON) -B lint/test/oracle/oracle.py --cudalint $(PROGRAM) --kind $(KIND) \
		--first $(FIRST) --count $(COUNT)
