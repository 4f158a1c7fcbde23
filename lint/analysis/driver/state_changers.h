// The functions of the project that may change a struct's members or a global.
#pragma once

#include "lint/analysis/memory/analysis.h"
#include "lint/ir/changes.h"

typedef struct {
    const IrFunction *function;
    int64_t offset, size;
    bool holds_memory; // the place is a pointer or a struct, rather than a number
    IrChange change;
} Changer;

// Of Changer, in this file and in the others. The caller frees the list.
GPtrArray *changers_of(Analysis *analysis, const IrHolder *holder);
bool is_never_changed(Analysis *analysis, const IrVariable *global);
