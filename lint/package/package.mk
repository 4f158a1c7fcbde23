PREFIX ?= /usr/local
ZSH_FUNCTIONS ?= share/zsh/site-functions
INSTALLED = $(DESTDIR)$(PREFIX)

.PHONY: install uninstall deb wheel test-wheel
install: $(PROGRAM)
	install -D -m 755 $(PROGRAM) "$(INSTALLED)/bin/cudalint"
	install -D -m 644 lint/package/cudalint.1 "$(INSTALLED)/share/man/man1/cudalint.1"
	install -D -m 644 lint/package/completion.bash \
		"$(INSTALLED)/share/bash-completion/completions/cudalint"
	install -D -m 644 lint/package/completion.zsh "$(INSTALLED)/$(ZSH_FUNCTIONS)/_cudalint"
	install -D -m 644 -t "$(INSTALLED)/share/doc/cudalint" README.md LICENSE
	for folder in docs docs/guide docs/internals; do \
		install -D -m 644 -t "$(INSTALLED)/share/doc/cudalint/$$folder" $$folder/*.* || exit; \
	done
	install -D -m 644 -t "$(INSTALLED)/share/doc/cudalint/rules" rules/*.md

uninstall:
	rm -f "$(INSTALLED)/bin/cudalint" "$(INSTALLED)/share/man/man1/cudalint.1" \
		"$(INSTALLED)/share/bash-completion/completions/cudalint" \
		"$(INSTALLED)/$(ZSH_FUNCTIONS)/_cudalint"
	rm -rf "$(INSTALLED)/share/doc/cudalint"

# Debian's policy forbids a library path in the program, and its zsh does not look in
# site-functions under /usr.
deb:
	@rm -rf $(BUILD)/deb
	@mkdir -p $(BUILD)/deb
	@$(MAKE) --silent install PROGRAM=$(BUILD)/deb/cudalint LOADER_FLAGS=-Wl,-z,now \
		DESTDIR=$(BUILD)/deb/debian/cudalint PREFIX=/usr ZSH_FUNCTIONS=share/zsh/vendor-completions
	@sh lint/package/deb.sh $(BUILD)/deb $(VERSION) $(LLVM_PREFIX)

# pip does the same for a git URL. It needs none of this machine's compilers or libraries.
wheel:
	@rm -f $(BUILD)/cudalint-*.whl
	@$(PYTHON) -m venv $(BUILD)/wheel-builder
	$(BUILD)/wheel-builder/bin/pip wheel --wheel-dir=$(BUILD) ./lint/package

test-wheel: wheel
	cd lint/test/e2e && CUDALINT_WHEEL="$$(echo $(abspath $(BUILD))/cudalint-*.whl)" \
		$(PYTHON) -B -m unittest wheel_checks $(K:%=-k %)
