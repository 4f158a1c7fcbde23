// Which conditions a witness may rely on, and the threads that it names.
#pragma once

#include "lint/analysis/memory/analysis.h"

// How far, in elements, an index may plausibly be from a neighbour.
enum { WIDEST_STENCIL = 8 };

typedef struct {
    int64_t block[3], thread[3];
} ThreadId;

// A thread whose access goes wrong, and the byte at which it starts.
typedef struct {
    const Access *access;
    ThreadId thread;
    int64_t byte;
} Witness;

// `rename` maps the run's thread to another, and may be NULL.
ThreadId thread_in(const KernelRun *run, const Model *model, Substitution *rename);
// A second thread: of any block or of the same one, in iterations of its own or in the same ones.
Substitution *other_thread(Terms *terms, const KernelRun *run, bool has_own_block,
                           bool has_own_iterations);

// Whether the term depends on a per-thread computation that the analysis could not follow.
bool is_obscure(Terms *terms, Term *term);
// Whether it depends on loaded data that differs along `traits`.
//   a[index[i]]
bool varies_with_data(Terms *terms, Term *term, unsigned traits);
// Whether one test of the guard involves both.
bool is_tested_with(Terms *terms, Term *guard, const Term *a, const Term *b);
// Whether the guard may limit the offset by something unknown, which is then presumed to fit.
//   if (i < counts[blockIdx.x]) a[i] = 0;
bool is_bounded_by_unknown(Terms *terms, Term *guard, Term *offset);

// Finds the first thread for which the access happens and `condition` holds.
bool find_witness(Analysis *analysis, const KernelRun *run, const Access *access, Term *condition,
                  Witness *witness);
// Replaces each pitch by what current GPUs choose, where the row's width is known.
Term *with_real_pitches(Analysis *analysis, const KernelRun *run, Term *term);

// The same place in the source, reached by the same call if it lies in a helper.
bool have_same_place(const Access *a, const Access *b);
// Whether a list of Witness has one for the access's object at its place in the source.
bool has_witness_at(const GPtrArray *witnesses, const Access *access);
// Whether what `write` stores is made from what `read` loaded.
bool is_computed_from(Terms *terms, const Access *write, const Access *read);
