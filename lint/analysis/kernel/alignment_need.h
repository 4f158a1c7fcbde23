// How an access's address must be aligned, and how the memory that it lies in is.
#pragma once

#include "lint/analysis/memory/analysis.h"

// The widest load or store of one instruction, in bytes.
enum { WIDEST_ALIGNMENT = 16 };

// What access `index` of the run needs its address to be a multiple of; 1 for nothing.
//   ((float4 *)p)[i] = v; needs 16.
int64_t alignment_needed(Terms *terms, const KernelRun *run, guint index);

// Where the compiler puts a static shared array, and the variable that it puts before it.
typedef struct {
    int64_t start;
    const Object *previous; // may be NULL
} SharedPlace;

// Zeros for any other memory, and where the layout is not known.
//   __shared__ char flag; __shared__ float tile[64]; puts `tile` at 4.
SharedPlace shared_place(const KernelRun *run, const Object *object);
