# `make bench-lsp` measures the server beside clang-tidy; docs/editors.md gives the method.
.PHONY: bench-lsp
bench-lsp: $(PROGRAM)
	@PYTHONPATH=lint/test/e2e $(RUN_PYTHON) lint/test/bench/server.py \
		--clang-tidy=clang-tidy-$(CHECKERS_VERSION) $(SAMPLE:%=--sample=%) $(EDITS:%=--edits=%) \
		"$(or $(FOLDER),kernels)"
