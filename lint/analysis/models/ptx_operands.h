// One asm statement while it runs: its registers, and the operands of the present instruction.
#pragma once

#include "lint/analysis/models/ordering_models.h"
#include "lint/cuda/ptx_syntax.h"

enum { MOST_ASM_INPUTS = 8 };

typedef struct {
    Walk *walk;
    const IrExpr *expr;
    Term **operands;       // the address of each output, then the value of each input
    GHashTable *registers; // a name such as "%0" or "p", to what was last put there
    Term *inputs[MOST_ASM_INPUTS + 1];
    int input_count;
    const PtxInstruction *now;
    Term *runs; // when the jumps and its predicate let the present instruction run
} Assembly;

static inline bool ptx_has(const Assembly *assembly, const char *modifier) {
    return ptx_has_modifier(assembly->now, modifier);
}

// "" for an operand that is not there.
const char *ptx_operand(const Assembly *assembly, int index);
Term *ptx_operand_value(Assembly *assembly, int index);
Term *ptx_register_value(Assembly *assembly, const char *name);
const IrType *ptx_register_type(const Assembly *assembly, const char *name);
Term *ptx_unknown(Assembly *assembly, const IrType *type);
void ptx_set_register(Assembly *assembly, const char *name, Term *value);
// Puts `value` in the first operand, or with NULL an unknown in each of its registers.
void ptx_set_result(Assembly *assembly, Term *value);

// The position of the first operand in brackets from `first` on; -1 for none.
int ptx_find_address(const Assembly *assembly, int first);
// "[%1+16]". Sets `source`, unless that is NULL, to the expression of its base if that is an input.
Term *ptx_address(Assembly *assembly, int index, const IrExpr **source);
MemoryOrder ptx_memory_order(const Assembly *assembly);
Domain ptx_domain(const Assembly *assembly, Domain otherwise);

// inline_ptx.c. Runs a statement on the values of its inputs, and returns what its output gets.
Term *run_for_result(Walk *walk, const IrExpr *statement, Term **operands);

// ptx_pipelines.c
void ptx_pipeline(Assembly *assembly, const SyncModel *model);

// ptx_arithmetic.c. Each leaves unknowns where it cannot follow the instruction.
void ptx_compute(Assembly *assembly);
void ptx_compare(Assembly *assembly);

// ptx_memory.c
void ptx_load_or_store(Assembly *assembly, bool is_load);
void ptx_atomic(Assembly *assembly, SyncEffect effect);
void ptx_move_matrices(Assembly *assembly, bool is_load);
void ptx_copy(Assembly *assembly);
// The instruction may read or write anything that it addresses.
void ptx_give_up_addresses(Assembly *assembly);
