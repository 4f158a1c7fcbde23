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
    int64_t *steps_for_grounds; // left for bettering verdicts, which must cost no finding
    GHashTable *settled_tests;  // for a guard, the Substitution that takes it to hold
    bool with_uncertain;
    bool is_one_thread; // a copy is paired with the reads of the thread that started it
} Pairing;

// Something that a race needs, and the verdict that the pair gets if it cannot be had.
typedef struct {
    Term *condition;
    Verdict otherwise;
} Need;

static inline Term *of_other(const Pairing *pairing, Term *term) {
    return substitute(pairing->other, term);
}

Pairing pairing_new(Analysis *analysis, const KernelRun *run, Scope scope, bool with_uncertain);

Pairing pairing_of_one_thread(const Pairing *pairing);

// Whether the two can overlap at all, judging by their offsets, sizes and guards alone. If not,
// sets what that rests on.
bool pair_may_overlap(const Pairing *pairing, const Access *a, const Access *b, Verdict *ground);
// Whether they overlap only in lanes of one warp, whatever the unknowns are.
bool pair_stays_in_warp(const Pairing *pairing, const Access *a, const Access *b);
// `write` is not a read. `reads_after_all_atomics` tells a total being read from one being polled.
// Fills `conflict` if there is a witness, certain or not, and else leaves its accesses NULL.
//   s[t] = x; y = s[t + 1];
Verdict pair_judge(const Pairing *pairing, const Access *write, const Access *other,
                   bool reads_after_all_atomics, Conflict *conflict);

// race_timing.c: no barrier lies between the two, as one does in
//   s[t] = x; __syncthreads(); y = s[t + 1];
Need pair_timing(const Pairing *pairing, const Access *a, const Access *b);
// No collective of their warp follows the read and precedes the write, as one does in
//   y = s[t + 1]; y = __shfl_xor_sync(~0u, y, 1); s[t] = y;
Need pair_exchanges(const Pairing *pairing, const Access *write, const Access *other);
// race_values.c: the order of the two changes the outcome.
//   *found = 1; in every thread gives the same in any order.
Need pair_outcome(const Pairing *pairing, const Access *write, const Access *other);
