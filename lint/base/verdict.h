// The answers that a question about an access can get.
#pragma once

// From the best to the worst.
typedef enum {
    VERDICT_PROVED,
    VERDICT_PRESUMED,
    VERDICT_UNKNOWN,
    VERDICT_FAULTY,
    VERDICT_KIND_COUNT,
} VerdictKind;

// A verdict with its ground: the presumption that makes an access safe, or the reason why that was
// not decided. Later ones are worse.
typedef enum {
    PROVED,
#define PRESUMPTION(constant, name, sentence, remedy) PRESUMED_##constant,
#include "lint/base/presumptions.inc"
#undef PRESUMPTION
    UNKNOWN_NOT_MODELLED,
    UNKNOWN_SCHEDULE,
    UNKNOWN_ARITHMETIC,
    UNKNOWN_SOLVER,
    UNKNOWN_BUDGET,
    UNKNOWN_AFTER_FAULT,
    FAULTY,
    VERDICT_COUNT,
} Verdict;

typedef struct {
    const char *name;     // "sampled-sizes"
    const char *sentence; // what is presumed, or why nothing was decided
    const char *remedy;   // what would settle it
} VerdictGround;

VerdictKind verdict_kind(Verdict verdict);
const char *verdict_kind_name(VerdictKind kind);
// NULL for PROVED and FAULTY.
const VerdictGround *verdict_ground(Verdict verdict);

static inline Verdict verdict_worse(Verdict a, Verdict b) {
    return a > b ? a : b;
}
