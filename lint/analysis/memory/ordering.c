#include "lint/analysis/memory/ordering.h"

#include "lint/cuda/arch.h"

RunOrdering ordering_new(Terms *terms, Arena *arena) {
    return (RunOrdering){.fences = arena_list(arena),
                         .iterations = arena_list(arena),
                         .converted = arena_list(arena),
                         .votes = arena_table(arena),
                         .partner = term_variable(terms, TRAIT_THREAD, 0, WARP_SIZE - 1, NULL),
                         .exited = terms->zero,
                         .trapped = terms->zero};
}
