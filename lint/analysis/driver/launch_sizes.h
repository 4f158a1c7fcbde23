// The unknowns of a launch that a witness may pick.
#pragma once

#include "lint/analysis/driver/chooser.h"

enum { MOST_SIZES = 10, AXES = 6 };

typedef struct {
    Term *symbol;
    Term *count;       // the extent or the loop's count that is made from it; NULL for none
    bool is_block;     // it is a number of threads, and no amount of work
    bool is_dimension; // of the data too, as a block of one thread for each column is
} Size;

typedef struct {
    Size items[MOST_SIZES]; // those of the block first
    int count, block_count;
    bool has_unseen;
} Sizes;

// The block's three axes, and then the grid's.
static inline Term *launch_extent(const Launch *launch, int index) {
    return index < 3 ? launch->block[index] : launch->grid[index - 3];
}

static inline bool size_is_free(const Term *term) {
    return !(term->traits & TRAITS_UNCERTAIN & ~(TRAITS_FREE | TRAIT_REAL));
}

// `known` holds what the host has tested for equality.
Sizes launch_sizes(Analysis *analysis, const Launch *launch, const KernelRun *symbolic,
                   Substitution *known, Scenario scenario);
