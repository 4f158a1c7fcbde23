// Finds the unknowns of a launch that a witness may pick, and how its grid is made from them.
#pragma once

#include "lint/analysis/driver/scenario.h"

enum {
    MOST_BINDINGS = 48,
    MOST_SIZES = 10,
    MOST_THREADS = 1024,
    MOST_LAUNCHED = 1 << 26,
    AXES = 6,
    SIZE_TRAITS = TRAITS_FREE | TRAIT_OPAQUE | TRAIT_GUESS,
};

// How the grid is computed from a size.
typedef struct {
    bool is_in_grid, is_rounded_up, tests_remainder;
    int64_t block;    // what it is rounded up to a multiple of; 0 if that is not plain
    int64_t multiple; // of all that it is divided by without rounding up
} Usage;

typedef struct {
    Analysis *analysis;
    Terms *terms;
    const Launch *launch;
    Scenario scenario;
    int variant;
    Term *from[MOST_BINDINGS], *to[MOST_BINDINGS];
    int binding_count;
    Term *sizes[MOST_SIZES]; // the block's own come first
    int size_count, block_size_count;
    int tries;
    bool has_unseen;
    Term *dimension; // one that is not in the grid, and is picked like its partner there
    Usage partner_usage;
} SizeSearch;

Substitution *search_bindings(const SizeSearch *search);
Term *search_bound(const SizeSearch *search, Term *term);
// The block's three axes, and then the grid's.
Term *launch_extent(const Launch *launch, int index);
bool search_takes_unseen(const SizeSearch *search);
bool size_is_pickable(const Term *term);
Usage size_usage(const SizeSearch *search, Term *size);
void find_free_sizes(SizeSearch *search);
