// Turns a parsed file into IR.
#pragma once

#include "lint/ir/ir.h"

#include <clang-c/Index.h>

// Statements and expressions nested deeper than this are refused with a gap.
#define LOWER_NESTING_LIMIT 1000

// `file` is the absolute path of the main file. The index must have been created with
// `excludeDeclarationsFromPCH`, since libclang lists template instances only then. The result keeps
// nothing of `parsed`.
IrUnit *lower_unit(CXTranslationUnit parsed, const char *file, int arch);

// The same for a parse without __CUDA_ARCH__, whose device code is never run and so has no gaps.
IrUnit *lower_host_pass(CXTranslationUnit parsed, const char *file, int arch);
