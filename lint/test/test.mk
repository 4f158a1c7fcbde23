# Each lint/test/unit/NAME_test.c is a GLib test program, linked against everything but main().
UNIT_TESTS := $(patsubst lint/test/unit/%.c,$(BUILD)/unit/%,$(wildcard lint/test/unit/*_test.c))
UNIT_SUPPORT := $(filter-out %_test.c,$(wildcard lint/test/unit/*.c))
.SECONDARY: $(patsubst %.c,$(BUILD)/objects/%.o,$(wildcard lint/test/unit/*.c))

$(BUILD)/unit/%: $(BUILD)/objects/lint/test/unit/%.o $(UNIT_SUPPORT:%.c=$(BUILD)/objects/%.o) \
		$$(OBJECTS)
	@mkdir -p $(@D)
	@echo "  LINK  $@"
	@$(LINK)

SANITIZED_BUILD := $(BUILD)/sanitized
SANITIZERS := -fsanitize=address,undefined -fno-sanitize-recover=all -DCUDALINT_SANITIZED
RUN_PYTHON = CUDALINT="$(abspath $(PROGRAM))" $(PYTHON) -B

.PHONY: test quick test-programs sanitized fixtures
test-programs: $(PROGRAM) $(UNIT_TESTS)
	@:

sanitized:
	@$(MAKE) -j$(JOBS) BUILD=$(SANITIZED_BUILD) CFLAGS='-O1 -g -fno-omit-frame-pointer' \
		SANITIZE='$(SANITIZERS)' test-programs

test:
	@$(MAKE) -j$(JOBS) test-programs
	@$(MAKE) sanitized
	@$(RUN_PYTHON) lint/test/run.py --jobs=$(JOBS) $(BUILD) $(SANITIZED_BUILD)

quick:
	@$(MAKE) -j$(JOBS) test-programs
	@$(RUN_PYTHON) lint/test/run.py --jobs=$(JOBS) $(BUILD)

# `make fixtures K="WORD..."` runs the fixtures whose path holds one of the words.
fixtures: $(PROGRAM)
	@$(RUN_PYTHON) lint/test/fixtures.py $(K)

# `make unit-NAME` runs lint/test/unit/NAME_test.c.
unit-%: $(BUILD)/unit/%_test
	$<
.PRECIOUS: $(BUILD)/unit/%

# `make e2e-NAME` runs lint/test/e2e/test_NAME.py; K=WORD picks the tests whose name holds WORD.
e2e-%: $(PROGRAM)
	cd lint/test/e2e && $(RUN_PYTHON) -m unittest test_$* $(K:%=-k %)

# `make tidy FILES="a.c b.c"` checks some files, and `make tidy` all.
FILES ?= $(sort $(shell find lint rules -name '*.[ch]' -not -path 'lint/front/headers/*'))
# Each version formats and warns a little differently, whichever libclang the build uses.
CHECKERS_VERSION := 19
.PHONY: format check-format tidy
format:
	@clang-format-$(CHECKERS_VERSION) -i $(FILES)
check-format:
	@clang-format-$(CHECKERS_VERSION) --dry-run --Werror $(FILES)
tidy:
	@printf '%s\n' $(filter %.c,$(FILES)) | xargs -P$(JOBS) -I@ \
		clang-tidy-$(CHECKERS_VERSION) --quiet @ -- $(PROJECT_CPPFLAGS) -std=c17 -fno-caret-diagnostics

.PHONY: bench-scaling
bench-scaling: $(PROGRAM)
	@$(PYTHON) -B lint/test/bench/scaling.py $(PROGRAM)
