// Gathers like accesses, so that the pairs of an unrolled loop need not be decided one by one.
#pragma once

#include "lint/analysis/memory/kernel_run.h"

// Accesses that differ only by a constant in their offset.
typedef struct Family {
    Access hull; // covers them all
    Term *shape; // the offset less its constant
    GPtrArray *members;
    const struct Family *likeness; // the first that reaches the same bytes; NULL if they are few
    // Covers those that differ from it only in their path condition, as the cases of a `switch` do;
    // NULL if they are few. Its members are families.
    const struct Family *clan;
    Verdict verdict; // the worst of its pairs, short of a fault
} Family;

// Of Family. The accesses are to one object.
//   s[t], s[t + 32] and s[t + 64] are one family.
GPtrArray *families_of(Terms *terms, Arena *arena, const GPtrArray *accesses);
// Whether the two keep to different columns of every row, whatever the indices are.
//   a[2 * i] and a[2 * j + 1] never meet.
bool families_interleave(const Family *a, const Family *b);
