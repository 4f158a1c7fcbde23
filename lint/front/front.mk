# The headers that ship are compiled into the program.
SHIPPED_HEADERS := $(sort $(shell find lint/front/headers -type f ! -name ".*"))
GENERATED_SOURCES += $(BUILD)/generated/shipped_files.c

$(BUILD)/generated/shipped_files.c: lint/front/embed.sh $(shell find lint/front/headers)
	@mkdir -p $(@D)
	@sh lint/front/embed.sh $(SHIPPED_HEADERS) > $@
