// The bytes that one step of a program reads or writes, and whether two steps collide.
#pragma once

#include "lint/analysis/host/timeline.h"

// Some bytes of an object, wherever `guard` holds.
typedef struct {
    const Event *event;
    Object *object;
    Term *offset, *size, *guard;
    bool writes;
    const Access *access; // in a kernel
    const KernelRun *run;
} Touch;

// The Touches of any event, with what it reads first. The caller frees the array.
GArray *event_touches(Analysis *analysis, const Event *event);
// Whether the result depends on which of the two comes first.
//   k<<<1, 32, 0, s1>>>(a); k<<<1, 32, 0, s2>>>(a + 16);
bool touches_collide(Analysis *analysis, const Touch *earlier, const Touch *later);
