# The long run of docs/streams.md. The quick one is lint/test/e2e/test_stream_oracle.py.
.PHONY: stream-oracle
stream-oracle: $(PROGRAM)
	$(PYTHON) -B lint/test/oracle/stream_oracle.py --cudalint $(PROGRAM) --first $(FIRST) --count $(COUNT)
