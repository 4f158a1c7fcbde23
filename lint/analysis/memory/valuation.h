// Numbers for sizes, and how a count of blocks or iterations steps as a size grows.
#pragma once

#include "lint/solve/model.h"
#include "lint/solve/rewrite.h"

enum { MOST_VALUED = 24, SIZE_TRAITS = TRAITS_FREE | TRAIT_OPAQUE | TRAIT_GUESS };

typedef struct {
    Terms *terms;
    int count;
    Term *sizes[MOST_VALUED];
    int64_t values[MOST_VALUED];
} Valuation;

bool valuation_has(const Valuation *valuation, const Term *size);
void valuation_set(Valuation *valuation, Term *size, int64_t value);
// Gives `value` to each unknown of the term that has none yet, as far as its type allows.
void valuation_complete(Valuation *valuation, Term *term, int64_t value);
int64_t valuation_of(const Valuation *valuation, Term *term);
// The term's value once `size` is set to `value`.
int64_t valuation_with(Valuation valuation, Term *size, int64_t value, Term *term);
// The caller frees it.
Substitution *valuation_bindings(const Valuation *valuation);
// The term with numbers in place of the sizes that have one.
Term *valuation_apply(const Valuation *valuation, Term *term);

// Sizes are tried alike, at a slope of 0, and each twice or half the one before, at 1 and -1.
static inline int64_t sloped_size(int64_t least, int slope, int rank, int count) {
    return least << (slope > 0 ? rank : slope < 0 ? count - 1 - rank : 0);
}
// Gives each of the sizes, which are at most a few, its number at that slope.
Valuation valuation_sloped(Terms *terms, const GPtrArray *sizes, int64_t least, int slope);
// "m = 96, k = 192"; NULL if no size has a name.
const char *valuation_text(const Valuation *valuation, Arena *arena);

// Whether a caller in sight chooses the unknown, so that no witness may.
static inline bool size_is_callers(const Term *size) {
    return (size->traits & TRAIT_FIXED) && !size->count;
}

// The largest value that a plain test of the path lets through; 0 if none limits it.
int64_t tested_limit(Term *path, const Term *size);

// (n + 255) / 256 gains 1 in each period of 256.
typedef struct {
    int64_t period; // 1 if nothing is rounded; 0 if the count has no steady steps
    int64_t gain;
    int64_t full;   // a size of at least one period at which nothing is to spare
    bool rounds_up; // rather than down
    bool is_exact;  // it rounds up the size itself, and not one more or less
} Steps;

// After how much of `size` the roundings in a term repeat; 0 if they do not.
int64_t valuation_period(const Valuation *valuation, Term *term, Term *size);
// Near the size's present value, for sizes that differ from it by a multiple of `stride`. Only the
// count's values matter, and not how it is spelled.
Steps valuation_steps(const Valuation *valuation, Term *count, Term *size, int64_t stride);
// The same with every other size at 1, which tells what the author meant.
Steps plain_steps(Terms *terms, Term *count, Term *size);

static inline int64_t integer_lcm(int64_t a, int64_t b) {
    enum { LONGEST_PERIOD = 1 << 26 };
    int64_t multiple = a && b ? a / integer_gcd(a, b) * b : 0;
    return multiple <= LONGEST_PERIOD ? multiple : 0;
}
