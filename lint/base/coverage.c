#include "lint/base/coverage.h"

Coverage *coverage_new(void) {
    Arena *arena = arena_new();
    Coverage coverage = {arena,
                         arena_list(arena),
                         arena_list(arena),
                         arena_list(arena),
                         arena_list(arena),
                         arena_list(arena)};
    return arena_copy(arena, &coverage, sizeof coverage);
}

void coverage_free(Coverage *coverage) {
    arena_free(coverage->arena);
}

void coverage_remark(Coverage *coverage, GPtrArray *list, Span span, Span kernel,
                     const char *text) {
    Remark remark = {span, kernel, arena_strdup(coverage->arena, text)};
    g_ptr_array_add(list, arena_copy(coverage->arena, &remark, sizeof remark));
}
