// Where a walk departs from what the program does. Nothing that rests on such a step is proved.
#pragma once

#include "lint/analysis/eval/walk.h"

// From here on, no access or launch gets a verdict better than `ground`.
static inline void approximate(Walk *walk, Verdict ground) {
    walk->ground = verdict_worse(walk->ground, ground);
}

// The walk takes an operation to give `result`, which it does only if `margin` is not negative.
void approximate_value(Walk *walk, Term *result, Term *margin);

// The best verdict on an access at `offset`, given the values that were approximated so far.
Verdict ground_of_offset(Walk *walk, Term *offset, Term *guard);
