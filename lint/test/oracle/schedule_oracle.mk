# The long run of docs/schedules.md. The quick one is lint/test/e2e/test_schedule_oracle.py.
.PHONY: schedule-oracle
schedule-oracle: $(PROGRAM)
	$(PYTHON) -B lint/test/oracle/schedule_oracle.py --cudalint $(PROGRAM) --first $(FIRST) --count $(COUNT)
