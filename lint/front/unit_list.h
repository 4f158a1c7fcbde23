// The translation units of a file for one command, while they are gathered.
#pragma once

#include "lint/front/front.h"
#include "lint/front/parse/pass.h"
#include "lint/front/scan/sites.h"

// A kernel or a launch that no translation unit has compiled when it was found.
typedef struct {
    const Source *source;
    const Directive *stretch;
} Inactive;

typedef struct {
    Arena *arena;
    FrontResult *result;
    GPtrArray *list; // of TranslationUnit
    Plan base;       // with the remedies that its first translation unit needed
    bool may_assume, target_matters;
    bool options_clash;   // enabling several branches at once gave errors
    int error_count;      // the most that a translation unit for the targets has
    bool has_code;        // one of those has some of the main file
    bool has_work;        // some translation unit has a kernel or a launch of the main file
    GHashTable *compiled; // the directives whose text some translation unit has
    SiteLedger *ledger;
    GPtrArray *made_up; // of TranslationUnit: those of instances that no build need have
    GArray *inactive;
    GArray *stubs; // of Inactive: the real bodies of device functions that only trap for the target
    Pass *host;    // the last host pass, and the macros that it assumed
    const GPtrArray *host_assumed;
} UnitList;

// Lowers the pass, and a host pass if it needs one, as the last translation unit of the list. NULL
// on error.
TranslationUnit *units_add_pass(UnitList *units, const Plan *plan, const Pass *pass,
                                GError **error);
void unit_add_target(TranslationUnit *tu, int arch);

// inactive_units.c
bool units_add_inactive(UnitList *units, GError **error);
// The targets that a translation unit may be made for, besides those that are given.
GArray *units_other_targets(Arena *arena, const Plan *plan);

// stub_units.c
void units_note_stubs(UnitList *units, const Pass *pass, const IrUnit *unit);
bool units_add_for_stubs(UnitList *units, GError **error);
