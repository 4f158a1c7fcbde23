# `make bench` times cudalint beside clang-tidy; docs/performance.md gives the method.
# FOLDER names other code, FLAGS goes to both tools, and SAMPLE is how many files are timed alone.
.PHONY: bench
bench: $(PROGRAM)
	@$(PYTHON) -B lint/test/bench/compare.py --cudalint=$(PROGRAM) \
		--clang-tidy=clang-tidy-$(CHECKERS_VERSION) --jobs=$(JOBS) $(SAMPLE:%=--sample=%) \
		$(PATIENCE:%=--patience=%) "$(or $(FOLDER),kernels)" -- $(FLAGS)
	@$(if $(FOLDER),,$(MAKE) bench-torch)
	@$(if $(CLONES),$(MAKE) bench-named)

# CLONES is the folder of your git clones of the repositories in TABLE.
.PHONY: bench-named
bench-named: TABLE ?= testdata/bench/named-files.tsv
bench-named: $(PROGRAM)
	@test -n "$(CLONES)" || { echo "Set CLONES to the folder of your git clones." >&2; exit 2; }
	@PYTHONPATH=lint/test/e2e:lint/test/replay $(RUN_PYTHON) lint/test/bench/named.py \
		--cudalint=$(PROGRAM) --clang-tidy=clang-tidy-$(CHECKERS_VERSION) \
		$(TIDY_TIMES:%=--tidy-times=%) "$(TABLE)" "$(CLONES)"

# TORCH_INCLUDE is the `include` folder of a PyTorch, if Python has none installed.
.PHONY: bench-torch
bench-torch: $(PROGRAM)
	@$(PYTHON) -B lint/test/bench/extension.py --cudalint=$(PROGRAM) \
		--clang-tidy=clang-tidy-$(CHECKERS_VERSION) $(TORCH_INCLUDE:%=--headers=%)
