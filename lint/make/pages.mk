.PHONY: presumptions
presumptions:
	@$(PYTHON) -B lint/make/presumption_page.py > $(BUILD)/presumptions.md
	@mv $(BUILD)/presumptions.md docs/presumptions.md
