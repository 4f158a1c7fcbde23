# `make verify` runs the corpus on a GPU; CASES="RULE RULE/CASE" runs a part and records nothing.
.PHONY: verify kernels-table
verify:
	@$(PYTHON) -B kernels/verify.py --build "$(BUILD)/kernels" $(TIME_LIMIT:%=--time-limit %) $(CASES)

kernels-table:
	@$(PYTHON) -B kernels/results.py
