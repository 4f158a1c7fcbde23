// Questions about the events of a host walk.
#pragma once

#include "lint/analysis/memory/analysis.h"

//   if (n < 0 && n > 10) cudaFree(a); cannot.
bool event_can_happen(Analysis *analysis, const Event *event);
// Whether `condition` is sure to hold, or can by the user's input, whenever `event` happens.
bool event_admits(Analysis *analysis, const Event *event, Term *condition);

// When the pointer that the kernel follows in `access` points to `object`, in the host's terms.
Term *launch_points_to(const Launch *launch, const Object *object, const Access *access);

// Whether `a` is the greater for any ordinary sizes. Both must be made of the same unknown sizes,
// or with `may_have_more`, `a` of those and others.
//   cudaMalloc(&a, n); cudaMemset(a, 0, n * 4);
bool size_exceeds(Analysis *analysis, Term *a, Term *b, Term *path, bool may_have_more);
// Puts an ordinary, ragged number for each unknown size in `term`, and works out its pitches.
Term *with_sample_sizes(Analysis *analysis, Term *term);

// The Regions of known objects that a launch, a transfer or a library's work uses. The caller frees
// the array.
GArray *event_regions(Analysis *analysis, const Event *event);

// Whether the only unknowns that a guard in the launch's kernel adds to the launch's own path are
// bounds, by sizes that a caller or the user gives.
bool depends_on_sizes_alone(const Launch *launch, Term *guard);
