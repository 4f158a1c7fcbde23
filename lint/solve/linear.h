// Decides systems of linear constraints over the integers, by Pugh's Omega test.
#pragma once

#include "lint/base/arena.h"

#include <stdbool.h>
#include <stdint.h>

typedef enum { ANSWER_NO, ANSWER_YES, ANSWER_UNKNOWN } Answer;

enum { LINEAR_MOST_COLUMNS = 63 };

// constant + the sum of factors[i] * x[i] is zero, or at most zero.
typedef struct {
    bool is_equality;
    int64_t used; // has bit i for each factor that is not zero, and may have others
    int64_t constant;
    int64_t factors[LINEAR_MOST_COLUMNS];
} Row;

// Remembers solved systems, since the instances of a kernel ask the same in other terms.
GHashTable *linear_solutions_new(Arena *arena);
// On yes, fills `values`, keeping them near zero. Spends `*budget`, and gives up when it is gone.
Answer linear_solve(GHashTable *solutions, const Row *rows, int row_count, int column_count,
                    int64_t *values, int64_t *budget);
