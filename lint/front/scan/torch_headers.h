// Which of the shipped declarations stand in for a header of PyTorch's.
#pragma once

#include "lint/front/scan/header_search.h"
#include "lint/front/scan/shipped_headers.h"

#define TORCH_FOLDER SHIPPED_ROOT "/torch"

// A name below TORCH_FOLDER, or NULL if the header is to be read as `found`. `follows_stand_in`
// says that an earlier header of the file had one.
const char *torch_stand_in(const Search *search, const char *name, Header found,
                           bool follows_stand_in);
// The same for tvm-ffi and DLPack.
const char *tvm_stand_in(const Search *search, const char *name, Header found);
