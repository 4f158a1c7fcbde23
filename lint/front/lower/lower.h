// Turns a parsed file into IR.
#pragma once

#include "lint/ir/ir.h"

#include "lint/front/lower/instance_search.h"
#include "lint/front/scan/sites.h"

#include <clang-c/Index.h>

// Statements and expressions nested deeper than this are refused with a gap.
#define LOWER_NESTING_LIMIT 1000

// A template that nothing instantiates, and that has a kernel or a launch or leads to one.
typedef struct {
    const char *key; // the same in every parse
    Span extent;
    const char *scope; // directives that make the names in the template's namespace visible
    // Of InstanceSearch, each for one instance: with arguments that the code gives, and with some
    // that are made up.
    GPtrArray *given, *made_up;
    GPtrArray *callers; // of Trial
    bool is_named;      // by the settings
    bool is_class;      // the instances name the class of a constructor
} Trial;

// What lowering is told of the ledger, and what it answers.
typedef struct {
    Arena *arena;
    SiteLedger *ledger;
    GHashTable *compiled;       // the sites that this parse has
    const GPtrArray *instances; // those that the settings name
    GHashTable *tried;          // the keys of the trials that have been made
    bool makes_up; // lowers only the sites that are still unsettled, in instances that are made up
    bool awaits_host_pass; // which will say what is wrong with host code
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
