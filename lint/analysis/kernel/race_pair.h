// Decides whether two accesses race.
#pragma once

#include "lint/analysis/kernel/race_search.h"

typedef struct {
    Analysis *analysis;
    Terms *terms;
    const KernelRun *run;
    Scope scope;
    Substitution *other; // to the second thread
    Term *are_two;       // the threads differ, at this scope
    Term *share_warp;
    bool with_uncertain;
} Pairing;

static inline Term *of_other(const Pairing *pairing, Term *term) {
    return substitute(pairing->other, term);
}

Pairing pairing_new(Analysis *analysis, const KernelRun *run, Scope scope, bool with_uncertain);

// Whether the two can overlap at all, judging by their offsets, sizes and guards alone.
bool pair_may_overlap(const Pairing *pairing, const Access *a, const Access *b);
// `write` is not a read. `reads_after_all_atomics` tells a total being read from one being polled.
bool pair_conflicts(const Pairing *pairing, const Access *write, const Access *other,
                    bool reads_after_all_atomics, Conflict *conflict);
