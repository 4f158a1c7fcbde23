# `make bench` times cudalint beside clang-tidy; docs/performance.md gives the method.
# FOLDER names other code, FLAGS goes to both tools, and SAMPLE is how many files are timed alone.
.PHONY: bench
bench: $(PROGRAM)
	@$(PYTHON) -B lint/test/bench/compare.py --cudalint=$(PROGRAM) \
		--clang-tidy=clang-tidy-$(CHECKERS_VERSION) --jobs=$(JOBS) $(SAMPLE:%=--sample=%) \
		$(PATIENCE:%=--patience=%) "$(or $(FOLDER),kernels)" -- $(FLAGS)
	@$(if $(FOLDER),,$(MAKE) bench-torch)

# TORCH_INCLUDE is the `include` folder of a PyTorch, if Python has none installed.
.PHONY: bench-torch
bench-torch: $(PROGRAM)
	@$(PYTHON) -B lint/test/bench/extension.py --cudalint=$(PROGRAM) \
		--clang-tidy=clang-tidy-$(CHECKERS_VERSION) $(TORCH_INCLUDE:%=--headers=%)
