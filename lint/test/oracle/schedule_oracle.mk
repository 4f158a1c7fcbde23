# The long run of docs/internals/oracle.md. The quick one is test_schedule_oracle.py.
.PHONY: schedule-oracle
schedule-oracle: $(PROGRAM)
	$(PYTHON) -B lint/test/oracle/schedule_oracle.py --cudalint $(PROGRAM) --first $(FIRST) --count $(COUNT)
