# The long run of docs/internals/oracle.md. The quick one is lint/test/e2e/test_oracle.py.
FIRST ?= 0
COUNT ?= 10000
KIND ?= indexing
.PHONY: oracle
oracle: $(PROGRAM)
	$(PYTHON) -B lint/test/oracle/oracle.py --cudalint $(PROGRAM) --kind $(KIND) \
		--first $(FIRST) --count $(COUNT)

.PHONY: proof-oracle value-oracle respelling-oracle unset-oracle precision-oracle
proof-oracle value-oracle respelling-oracle unset-oracle precision-oracle: %-oracle: $(PROGRAM)
	$(PYTHON) -B lint/test/oracle/$*_oracle.py --cudalint $(PROGRAM) --first $(FIRST) --count $(COUNT)
