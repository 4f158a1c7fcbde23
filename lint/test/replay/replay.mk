# `make replay CLONES=FOLDER` lints the real faults of TABLE before and after their fixes.
# ONLY picks rows, PATIENCE is the seconds that one run may take, and FLAGS goes to cudalint.
.PHONY: replay
replay: TABLE ?= $(lastword $(shell ls -v testdata/fixes/fixes-*.tsv))
replay: FLAGS ?= --enable=hardening
replay: $(PROGRAM)
	@test -n "$(CLONES)" || { echo "Set CLONES to the folder of your git clones." >&2; exit 2; }
	@$(PYTHON) -B lint/test/replay/replay.py --cudalint=$(PROGRAM) --jobs=$(JOBS) \
		$(ONLY:%=--only=%) $(PATIENCE:%=--patience=%) $(if $(KEEP),--keep="$(KEEP)") \
		"$(TABLE)" "$(CLONES)" -- $(FLAGS)
