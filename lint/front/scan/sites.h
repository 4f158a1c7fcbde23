// Every kernel and launch that the text of the user's files shows. Each starts as unchecked, and a
// translation unit can only settle it, so what lowering misses is reported and never passed over.
#pragma once

#include "lint/base/span.h"
#include "lint/front/scan/scan.h"

typedef enum {
    SITE_KERNEL,      // from `__global__` to the body's brace, or the use of a macro that makes one
    SITE_LAUNCH,      // `<<<`, or the name of a macro that launches
    SITE_LAUNCH_CALL, // cudaLaunchKernel and its kin
    SITE_BODY,        // a branch of an #if that is most of a kernel
} SiteKind;

typedef struct {
    SiteKind kind;
    Span span;
    const Source *source;
    const Directive *stretch; // the last one before it
    bool is_settled;          // it is in the IR, has a gap, or is left out on purpose
    bool was_compiled;        // by some translation unit
    bool is_for_others;       // this unit does not compile in the configuration that has it
    bool is_own;              // no other translation unit is expected to settle it
    const char *cause, *cure; // why the last translation unit that compiled it left it out
} Site;

typedef struct {
    Arena *arena;
    GPtrArray *sites;
    GHashTable *of_file; // interned path to a list of Site
    GHashTable *known;   // by a text that names the place
    // Of Span. If not NULL, only these sites are wanted, and the rest of the code is not lowered.
    const GArray *sought;
} SiteLedger;

SiteLedger *sites_new(Arena *arena, const GArray *sought);
// Adds the sites of the scan's files, in its inactive branches too.
void sites_add(SiteLedger *ledger, const Scan *scan);
// Never NULL.
const GPtrArray *sites_in(SiteLedger *ledger, const char *file);
// Whether macros spell a kernel or a launch in the scan's main file.
bool sites_in_main_by_macro(const Scan *scan);
