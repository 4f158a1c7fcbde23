// What all the walks of one file share: terms, objects, and stand-ins for unknown values.
#pragma once

#include "lint/analysis/memory/analysis_options.h"
#include "lint/analysis/memory/kernel_run.h"
#include "lint/solve/solver.h"

typedef struct Analysis Analysis;

// A number that the host has put into 32 bits.
typedef struct {
    int64_t most;
    Term *path;
    int objects_before;
    bool is_product; // rather than a conversion
    Span span;       // may be no place
    Term *dividend;  // if the number is a 32-bit quotient, the size that was narrowed for it
} Narrowing;

struct Analysis {
    Arena *arena;
    Terms *terms;
    Solver *solver;
    const IrUnit *unit;
    const AnalysisOptions *options;
    const struct Library *library;
    bool (*is_never_changed)(struct Analysis *analysis, const IrVariable *global);
    Coverage *coverage;
    int object_count;
    GHashTable *variables[2]; // IrVariable to Object, on the host and on the device
    GHashTable *unset_locals; // what a local, a new struct or a member holds before it is set, to
                              // its Object
    GHashTable *globals;      // identity to Object
    GHashTable *pointees;     // unknown pointer to Object
    GHashTable *functions;    // IrFunction to its address
    GHashTable *stand_ins;    // the symbol for each function that is known only by name
    GHashTable *memos;        // of analysis_memo
    GHashTable *models;       // IrFunction to CallModel
    GHashTable *roles;        // IrFunction to FunctionRole
    GHashTable *functor_kernels; // the IrExpr that passes a functor, to the IrFunction that runs it
    GHashTable *too_heavy;       // IrFunction that ran out of steps, and is no longer entered
    GHashTable *passed_over;     // IrFunction that may get calls which no walk has followed
    GHashTable *entered;         // IrFunction
    GHashTable *definitions;     // identity to IrFunction, in this unit's device pass
    int64_t setup_steps;         // spent in functions that set up lasting state
    GHashTable *narrowed;        // a size or a product on the host, to its Narrowing
    GHashTable *held_by_globals; // of Term: the unknown pointers that were read from one
    GHashTable *names;           // an unknown Term, to what the source calls it
    const Symbol *unknown_syncs;
    GPtrArray *device_globals; // of Object
    int64_t foreign_steps;     // spent in other files' functions
    Object *phases; // a cell for each Scope, so that phases merge and step as variables do
};

Analysis *analysis_new(const IrUnit *unit, const AnalysisOptions *options, Coverage *coverage);
void analysis_free(Analysis *analysis);
// Records that a presumption keeps a rule silent at `span`, and returns true.
bool presume(Analysis *analysis, Verdict presumption, Span span);

Object *object_new(Analysis *analysis, Space space, Term *size, const char *name, Span span);
// The object that a part of a pointer stands for; NULL if it is no address.
Object *object_at(Analysis *analysis, Term *part);

// Names a table in which one question keeps its answers. Only its address matters.
typedef char Memo;
GHashTable *analysis_memo(const Analysis *analysis, const Memo *memo);

extern const IrType type_int, type_size, type_pointer;

// A fresh value of `type`, which depends on `args` alone.
Term *unknown_value(Analysis *analysis, const IrType *type, unsigned traits, Term *const *args,
                    int count);
// The same value for the same `key`, type and arguments.
Term *unknown_function(Analysis *analysis, const void *key, const IrType *type, unsigned traits,
                       Term *const *args, int count);

// What the source calls an unknown value; NULL if it has no name.
const char *value_name(const Analysis *analysis, const Term *value);

// Whether it is of the file that is being checked, in either pass.
static inline bool function_is_own(const Analysis *analysis, const IrFunction *function) {
    return function->unit == analysis->unit || function->unit == analysis->unit->host_pass;
}
Term *function_address(Analysis *analysis, const IrFunction *function);
// NULL if `address` is not one known function.
const IrFunction *function_at(Analysis *analysis, const Term *address);
// The function with a body, in whichever file of the run; else `function` itself.
const IrFunction *function_definition(Analysis *analysis, const IrFunction *function,
                                      bool on_device);
const CallModel *function_model(Analysis *analysis, const IrFunction *function);
FunctionRole function_role(Analysis *analysis, const IrFunction *function);
