// Turns a parsed file into IR.
#pragma once

#include "lint/ir/ir.h"

#include "lint/front/scan/sites.h"

#include <clang-c/Index.h>

// Statements and expressions nested deeper than this are refused with a gap.
#define LOWER_NESTING_LIMIT 1000

// A template that nothing instantiates, and that has a kernel or a launch or leads to one.
typedef struct {
    const char *key; // the same in every parse
    Span extent;
    // Lists of instances such as "fill<float, 4>", each list in order of preference. The first of
    // each that compiles is wanted.
    GPtrArray *choices;
    bool is_class; // they name the class of a constructor
} Trial;

// What lowering is told of the ledger, and what it answers.
typedef struct {
    Arena *arena;
    SiteLedger *ledger;
    GHashTable *compiled;       // the sites that this parse has
    const GPtrArray *instances; // those that the settings name
    GHashTable *tried;          // the keys of the trials that have been made
    // Each lowering fills these anew.
    GPtrArray *settled, *trials;
    bool wants_library_bodies; // only they would instantiate a generic lambda that launches
} Account;

// `file` is the absolute path of the main file. The index must have been created with
// `excludeDeclarationsFromPCH`, since libclang lists template instances only then. The result keeps
// nothing of `parsed`.
IrUnit *lower_unit(CXTranslationUnit parsed, const char *file, int arch, Account *account);
// The same for a parse without __CUDA_ARCH__, whose device code is never run and so has no gaps.
IrUnit *lower_host_pass(CXTranslationUnit parsed, const char *file, int arch, Account *account);

// Starts the names of the functions that only ask for instances.
#define TRIAL_PREFIX "__cudalint_try"
