// Splits the text of an asm statement into PTX instructions.
#pragma once

#include "lint/base/arena.h"
#include "lint/cuda/device_order.h"

#include <stdbool.h>
#include <stdint.h>

typedef struct {
    const char *predicate; // "p" or "!p"; NULL for none
    const char *opcode;
    const SyncModel *model; // NULL for none
    char **modifiers;       // the parts of the opcode after the first, ending in NULL
    char **operands;        // without white space: "%0", "{%1,%2}", "[%3+16]"
    int operand_count;
    int target; // of a jump: the index of the instruction after its label, or -1
} PtxInstruction;

typedef struct {
    int bits; // 1 for a predicate; 0 if it is no integer type
    bool is_signed;
} PtxType;

// Of PtxInstruction. Comments, labels, declarations and the braces of scopes are left out.
GPtrArray *ptx_instructions(Arena *arena, const char *text);

bool ptx_has_modifier(const PtxInstruction *instruction, const char *modifier);
// The first or the second type that the opcode names.
PtxType ptx_type(const PtxInstruction *instruction, int index);
// The bytes that its type and its vector width come to: 8 for .v2.f32. 0 if it has no type.
int64_t ptx_access_size(const PtxInstruction *instruction);
// The registers of "{a,b}", "a|b" or "a". The caller frees them.
GStrv ptx_registers(const char *operand);
