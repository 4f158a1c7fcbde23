// The readings of a file for one command, while they are gathered.
#pragma once

#include "lint/front/front.h"
#include "lint/front/parse/pass.h"
#include "lint/front/scan/sites.h"

// A kernel or a launch that no reading has compiled when it was found.
typedef struct {
    const Source *source;
    const Directive *stretch;
} Inactive;

typedef struct {
    Arena *arena;
    FrontResult *result;
    GPtrArray *list; // of Reading
    Plan base;       // with the remedies that its first reading needed
    bool may_assume, target_matters;
    bool options_clash;   // enabling several branches at once gave errors
    int error_count;      // the most that a reading for the targets has
    bool has_code;        // one of those has some of the main file
    bool has_work;        // some reading has a kernel or a launch of the main file
    GHashTable *compiled; // the directives whose text some reading has
    SiteLedger *ledger;
    GArray *inactive;
    GArray *stubs; // of Inactive: the real bodies of device functions that only trap for the target
    Pass *host;    // the last host pass, and the macros that it assumed
    const GPtrArray *host_assumed;
} Readings;

// Lowers the pass, and a host pass if it needs one, as the last reading of the list. NULL on error.
Reading *readings_add_pass(Readings *readings, const Plan *plan, const Pass *pass, GError **error);
void reading_add_target(Reading *reading, int arch);

// inactive_readings.c
bool readings_add_inactive(Readings *readings, GError **error);
// The targets that a reading may be made for, besides those that are given.
GArray *readings_other_targets(Arena *arena, const Plan *plan);

// stub_readings.c
void readings_note_stubs(Readings *readings, const Pass *pass, const IrUnit *unit);
bool readings_add_for_stubs(Readings *readings, GError **error);
