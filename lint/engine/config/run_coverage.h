// How much of a run's code was decided: the coverage of all its files, kernel by kernel.
#pragma once

#include "lint/base/coverage.h"

// Places in the source, each under its worst verdict.
typedef struct {
    int of[QUESTION_COUNT][VERDICT_KIND_COUNT];
    int overall[VERDICT_KIND_COUNT]; // by the worst answer to any question
    int total;
} VerdictCounts;

typedef struct {
    Span span;
    const char *name;
    GPtrArray *launches; // of Remark
    GPtrArray *places;   // of CoveredPlace
    VerdictCounts counts;
} KernelCoverage;

// Each list is in the order of its places, and holds nothing twice.
typedef struct {
    Arena *arena;
    GPtrArray *kernels;   // of KernelCoverage
    GPtrArray *contracts; // of Remark
    GPtrArray *presumed;  // of Presumed
    int kernel_count, launch_count;
    VerdictCounts counts;
} RunCoverage;
