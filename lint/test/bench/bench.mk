# `make bench` times cudalint beside clang-tidy; docs/performance.md gives the method.
# FOLDER names other code, FLAGS goes to both tools, and SAMPLE is how many files are timed alone.
.PHONY: bench
bench: $(PROGRAM)
	@$(PYTHON) -B lint/test/bench/compare.py --cudalint=$(PROGRAM) \
		--clang-tidy=$(LLVM_PREFIX)/bin/clang-tidy --jobs=$(JOBS) $(SAMPLE:%=--sample=%) \
		$(PATIENCE:%=--patience=%) "$(or $(FOLDER),kernels)" -- $(FLAGS)
