# `make fuzz-NAME` runs lint/test/fuzz/NAME_fuzz.c under libFuzzer and the sanitizers, starting from
# the inputs in testdata/fuzz/NAME. `make fuzz` runs each. Both need clang and its runtime.
FUZZ_SECONDS ?= 600
FUZZERS := $(patsubst lint/test/fuzz/%_fuzz.c,%,$(wildcard lint/test/fuzz/*_fuzz.c))
FUZZ_BUILD = $(BUILD)/fuzz
.SECONDARY: $(FUZZERS:%=$(BUILD)/objects/lint/test/fuzz/%_fuzz.o)
# The tests compile them, so that they keep up with the code.
test-programs: $(FUZZERS:%=$(BUILD)/objects/lint/test/fuzz/%_fuzz.o)

.PHONY: fuzz fuzzers
fuzz: $(FUZZERS:%=fuzz-%)

fuzzers:
	@$(MAKE) BUILD=$(FUZZ_BUILD) CC=clang-$(CHECKERS_VERSION) CFLAGS='-O1 -g' \
		SANITIZE='-fsanitize=fuzzer-no-link,address,undefined -fno-sanitize-recover=all' \
		$(FUZZERS:%=$(FUZZ_BUILD)/%_fuzzer)

fuzz-%: fuzzers
	@mkdir -p $(FUZZ_BUILD)/corpus/$*
	G_SLICE=always-malloc $(FUZZ_BUILD)/$*_fuzzer -max_total_time=$(FUZZ_SECONDS) -timeout=10 \
		-verbosity=0 -print_final_stats=1 -artifact_prefix=$(FUZZ_BUILD)/$*- \
		$(FUZZ_BUILD)/corpus/$* $(wildcard testdata/fuzz/$*)

$(BUILD)/%_fuzzer: $(BUILD)/objects/lint/test/fuzz/%_fuzz.o $$(OBJECTS)
	@echo "  LINK  $@"
	@$(LINK) -fsanitize=fuzzer
