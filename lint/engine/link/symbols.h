// What a file offers to the other files of a run, and what it needs from them.
#pragma once

#include "lint/ir/ir.h"

typedef enum {
    SYMBOL_NEEDED,
    SYMBOL_DEFINED,
    SYMBOL_CUDA_ENTRY, // defined, and a way into CUDA code
    SYMBOL_CHANGED, // a record or a global that the file may change; the identity is its holder_key
} SymbolKind;

typedef struct {
    SymbolKind kind;
    const char *identity;
    const char *name; // as source text spells it, without qualifiers
} Symbol;

// The list as a value that a worker can send. `cuda_entries` is the set of the names through which
// other files' CUDA code is reached, or NULL if these units are CUDA code themselves.
GVariant *symbols_encode(IrUnit *const *units, int unit_count, GHashTable *cuda_entries);
// Of Symbol, owned by the arena.
GPtrArray *symbols_decode(Arena *arena, GVariant *encoded);
