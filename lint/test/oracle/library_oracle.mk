# The long run of docs/internals/oracle.md. The quick one is lint/test/e2e/test_library_oracle.py.
.PHONY: library-oracle
library-oracle: $(PROGRAM)
	$(PYTHON) -B lint/test/oracle/library_oracle.py --cudalint $(PROGRAM) --first $(FIRST) --count $(COUNT)
