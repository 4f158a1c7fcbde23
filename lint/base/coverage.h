// What a check looked at, and how much of it was decided.
#pragma once

#include "lint/base/arena.h"
#include "lint/base/span.h"
#include "lint/base/verdict.h"

typedef enum { QUESTION_BOUNDS, QUESTION_RACES, QUESTION_COUNT } Question;

// Something that is said of a place in the source.
typedef struct {
    Span span;
    Span kernel; // the name of the kernel that it belongs to; may be no place
    const char *text;
} Remark;

// A place that accesses global or shared memory, with its worst verdicts in one kernel.
typedef struct {
    Span span, kernel;
    Verdict verdicts[QUESTION_COUNT];
    const char *buffer; // may be NULL, as may the two below
    const char *size;   // "4016 bytes, for n = 1004"
    const char *range;  // of the index: "0 to 1003"
} CoveredPlace;

// A presumption that was made elsewhere than at an access's bounds or races.
typedef struct {
    Span span;
    Verdict verdict;
} Presumed;

typedef struct {
    Arena *arena;
    GPtrArray *kernels;   // of Remark: the name. A kernel may come more than once
    GPtrArray *launches;  // of Remark: the shape, "4 blocks of 256 threads, for n = 1004"
    GPtrArray *contracts; // of Remark at an entry point's name, one for each clause
    GPtrArray *places;    // of CoveredPlace
    GPtrArray *presumed;  // of Presumed
} Coverage;

Coverage *coverage_new(void);
void coverage_free(Coverage *coverage);
// Copies `text`.
void coverage_remark(Coverage *coverage, GPtrArray *list, Span span, Span kernel, const char *text);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(Coverage, coverage_free)
