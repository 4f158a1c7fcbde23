.PHONY: presumptions
presumptions:
	@$(PYTHON) -B lint/make/presumption_page.py > $(BUILD)/presumptions.md
	@mv $(BUILD)/presumptions.md docs/presumptions.md

# Needs Neovim and tmux.
.PHONY: editor-picture
editor-picture: $(PROGRAM)
	@$(PYTHON) -B lint/make/editor_picture.py $(PROGRAM) > $(BUILD)/editor.svg
	@mv $(BUILD)/editor.svg docs/guide/editor.svg
