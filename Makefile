# `make` builds build/cudalint and installs nothing. docs/internals/testing.md has the rest.
MAKEFLAGS += --no-print-directory --no-builtin-rules
.DELETE_ON_ERROR:
.DEFAULT_GOAL := all

ifneq ($(filter deps,$(MAKECMDGOALS)),)

# What follows `deps` runs in a second make, which sees the packages that were just installed.
LATER_GOALS := $(filter-out deps,$(MAKECMDGOALS))
.PHONY: deps $(LATER_GOALS)
deps:
	@sh lint/make/deps.sh
	@$(if $(LATER_GOALS),$(MAKE) $(LATER_GOALS))
$(LATER_GOALS): deps
	@:

else

VERSION := 0.1.0
BUILD ?= build
CFLAGS ?= -O2 -g
PYTHON ?= python3
JOBS ?= $(shell getconf _NPROCESSORS_ONLN)
PROGRAM := $(BUILD)/cudalint

ifndef LLVM_PREFIX
LLVM_PREFIX := $(shell sh lint/make/find-llvm.sh)
endif
# Where the program looks for clang's own headers. A relative path starts at the program's folder.
RUNTIME_LLVM_PREFIX ?= $(abspath $(LLVM_PREFIX))
PACKAGES := glib-2.0 jansson yaml-0.1 libpcre2-8 z3
PACKAGE_CFLAGS := $(patsubst -I%,-isystem %,$(shell pkg-config --cflags $(PACKAGES) 2>/dev/null))
PACKAGE_LIBS := $(shell pkg-config --libs $(PACKAGES) 2>/dev/null)

# CFLAGS, CPPFLAGS and LDFLAGS stay the user's. SANITIZE and WERROR are set by the tests and CI.
PROJECT_CPPFLAGS = -I. -D_GNU_SOURCE -DPCRE2_CODE_UNIT_WIDTH=8 -DCUDALINT_VERSION='"$(VERSION)"' \
	-DCUDALINT_LLVM_PREFIX='"$(RUNTIME_LLVM_PREFIX)"' -isystem $(LLVM_PREFIX)/include \
	$(PACKAGE_CFLAGS)
PROJECT_CFLAGS = -std=c17 -Wall -Wextra $(WERROR) $(SANITIZE)
LOADER_FLAGS = -Wl,-rpath,$(LLVM_PREFIX)/lib
PROJECT_LIBS = -L$(LLVM_PREFIX)/lib $(LOADER_FLAGS) -lclang $(PACKAGE_LIBS) -lm -pthread
COMPILE = $(CC) $(PROJECT_CPPFLAGS) $(CPPFLAGS) $(PROJECT_CFLAGS) $(CFLAGS) -MMD -MP -c $< -o $@
LINK = $(CC) $(SANITIZE) $(CFLAGS) $(LDFLAGS) $(filter %.o,$^) $(PROJECT_LIBS) -o $@

SOURCES := $(sort $(filter-out lint/test/% lint/cli/main.c,\
	$(wildcard lint/*/*.c lint/*/*/*.c rules/*.c rules/*/*.c)))
# A .mk file may add C files under $(BUILD)/generated, with the rules that write them.
GENERATED_SOURCES := $(BUILD)/generated/registry.c
# Everything but main(). In a .mk file, name it as a prerequisite with $$(OBJECTS).
OBJECTS = $(SOURCES:%.c=$(BUILD)/objects/%.o) $(GENERATED_SOURCES:.c=.o)

.SECONDEXPANSION:
include $(sort $(wildcard lint/*/*.mk lint/*/*/*.mk kernels/*.mk))

.PHONY: all demo clean have-libraries FORCE
all: $(PROGRAM)

$(PROGRAM): $(BUILD)/objects/lint/cli/main.o $(OBJECTS)
	@echo "  LINK  $@"
	@$(LINK)

$(BUILD)/objects/%.o: %.c $(BUILD)/llvm-prefix | have-libraries
	@mkdir -p $(@D)
	@echo "  CC    $<"
	@$(COMPILE)

$(BUILD)/generated/%.o: $(BUILD)/generated/%.c | have-libraries
	@$(COMPILE)

have-libraries:
	@test -n "$(LLVM_PREFIX)" -a -n "$(PACKAGE_LIBS)" || { \
		echo "cudalint needs libclang 21 or newer, pkg-config and: $(PACKAGES)."; \
		echo "Run 'make deps' to install them or to list what to install."; exit 1; } >&2

# Another libclang calls for a new build.
$(BUILD)/llvm-prefix: FORCE
	@mkdir -p $(@D)
	@echo '$(LLVM_PREFIX)' | cmp -s - $@ || echo '$(LLVM_PREFIX)' > $@

# Rewritten only when it would differ, so that a removed rule counts as a change too.
RULES := $(sort $(filter $(basename $(wildcard rules/*.c)),$(basename $(wildcard rules/*.md))))
$(BUILD)/generated/registry.c: FORCE
	@mkdir -p $(@D)
	@sh lint/make/registry.sh $(notdir $(RULES)) > $@.new
	@if cmp -s $@.new $@; then rm $@.new; else mv $@.new $@; fi

# The sample is faulty, so status 1 is the success.
demo:
	@$(MAKE) -j$(JOBS) all
	$(PROGRAM) testdata/demo/invert.cu || test $$? = 1

clean:
	rm -rf $(BUILD)

-include $(shell find $(BUILD)/objects $(BUILD)/generated -name '*.d' 2>/dev/null)

endif
