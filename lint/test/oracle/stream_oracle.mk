# The long run of docs/internals/oracle.md. The quick one is test_stream_oracle.py.
.PHONY: stream-oracle
stream-oracle: $(PROGRAM)
	$(PYTHON) -B lint/test/oracle/stream_oracle.py --cudalint $(PROGRAM) --first $(FIRST) --count $(COUNT)
