// Splits the text of an asm statement into PTX instructions.
#pragma once

#include "lint/base/arena.h"

#include <stdbool.h>
#include <stdint.h>

typedef struct {
    const char *predicate; // "p" for @p and for @!p; NULL for none
    bool is_negated;
    const char *opcode;
    char **operands; // without white space: "%0", "{%1,%2}", "[%3+16]"
    int operand_count;
} PtxInstruction;

// Of PtxInstruction. Comments, labels, declarations and the braces of scopes are left out.
GPtrArray *ptx_instructions(Arena *arena, const char *text);

bool ptx_has_modifier(const PtxInstruction *instruction, const char *modifier);
// The bytes that its type and its vector width come to: 8 for .v2.f32. 0 if it has no type.
int64_t ptx_access_size(const PtxInstruction *instruction);
// The registers of "{a,b}", "a|b" or "a". The caller frees them.
GStrv ptx_registers(const char *operand);
