// PyTorch's real headers, for a file that needs more than the shipped declarations. Environments
// are found by their folders, and nothing in them is run.
#pragma once

#include "lint/front/scan/header_search.h"

// A search like `search` that reads the real headers: those that `flags` name, else those of the
// active environment or the project's. NULL if there are none.
const Search *installed_torch_search(Arena *arena, const Search *search, const CompileFlags *flags);

bool installed_torch_needs_cxx20(const Search *search);
