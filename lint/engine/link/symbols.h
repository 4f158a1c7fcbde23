// What a file offers to the other files of a run, and what it needs from them.
#pragma once

#include "lint/ir/ir.h"

typedef enum {
    SYMBOL_NEEDED,
    SYMBOL_DEFINED,
    SYMBOL_LOCAL,   // a function that other files cannot name
    SYMBOL_CHANGED, // a struct or a global that the file may change; the identity is its holder_key
} SymbolKind;

typedef struct {
    SymbolKind kind;
    const char *identity;
    const char *name;  // as source text spells it, without qualifiers
    const char *owner; // likewise, a method's class; else empty
    bool is_function;
    bool is_in_header; // so whoever calls it has its definition already
    bool reaches_cuda; // through symbols_mark_cuda
    GPtrArray *uses;   // the file's symbols that a function's body names
    bool is_gpu_code;  // device code, or a function whose own body launches or calls a CUDA library
    Span extent;       // of a function's body, by lines
} Symbol;

// The list as a value that a worker can send.
GVariant *symbols_encode(IrUnit *const *units, int unit_count);
// Of Symbol, owned by the arena. They borrow their text from `encoded`.
GPtrArray *symbols_decode(Arena *arena, GVariant *encoded);

// Marks the functions that lead to the runtime or to one of the identities in `cuda_entries`; or
// all of them, if that is NULL.
void symbols_mark_cuda(const GPtrArray *symbols, GHashTable *cuda_entries);
// Adds to the set `ends` the symbols that use one of it, directly or not, and returns all that it
// then holds, in their order. The caller frees the list.
GPtrArray *symbols_reaching(const GPtrArray *symbols, GHashTable *ends);
// Whether it is a way into CUDA code for other files.
bool symbol_is_cuda_entry(const Symbol *symbol);
// A word that its callers spell: for a class's operator, the class.
const char *symbol_call_name(const Symbol *symbol);
