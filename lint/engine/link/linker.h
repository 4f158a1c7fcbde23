// Finds, for a name that one file of the run only declares, the file that defines it.
#pragma once

#include "lint/engine/config/run_state.h"

typedef struct Linker Linker;

// Indexes the run's parsed jobs. Lives as long as the run.
Linker *linker_new(Run *run);

// The job whose definition a use in the file `from` means, when `root` is checked; or NULL.
const Job *linker_definer(const Linker *linker, const Job *root, const char *from,
                          const char *identity);

typedef enum {
    LINK_DEFINER = 'd',
    LINK_CALLERS = 'c',
    LINK_CHANGERS = 'k',
    LINK_UNREAD_CHANGER = 'u',
    LINK_DEVICE_JOB = 'j',
} LinkQuestion;

// All that a check has asked about other jobs, with a digest of each answer.
GVariant *linker_premises(const Linker *linker);
// Whether this linker's jobs give the same answers.
bool linker_premises_hold(const Linker *linker, const Job *root, GVariant *premises);
// The questions of that kind, in order, each as two strings: an identity or a key, and what else
// was asked of it. `premises` may be NULL. Free with g_ptr_array_unref.
GPtrArray *linker_questions(GVariant *premises, LinkQuestion kind);
bool linker_has_caller(const Linker *linker, const Job *root, const char *identity);

// The rest is for the worker that checks `root`. `variant` counts the ways to check it: one for
// each of its translation units, or of those of a CUDA job that a host root calls, whose targets it
// takes. Sets `tu`, or returns false past the last. Units are decoded when they are first asked
// for.
bool linker_enter(Linker *linker, const Job *root, guint variant, TranslationUnit *tu);
const IrUnit *linker_root_unit(Linker *linker);
const IrFunction *linker_find_function(Linker *linker, const IrUnit *from, const char *identity);
const IrVariable *linker_find_global(Linker *linker, const IrUnit *from, const char *identity);
// Each adds the units of other jobs to the list: the nearest that take their definition of
// `identity` from the root, and those of the root's program that may change what `key` names.
// See AnalysisOptions for the results.
bool linker_find_callers(Linker *linker, const char *identity, GPtrArray *units);
bool linker_find_changers(Linker *linker, const char *key, GPtrArray *units);
bool linker_is_changed_unseen(Linker *linker, const char *key, const char *name);
