// Programming Guide, Warp Matrix Functions: the loads and stores of nvcuda::wmma.
#include "lint/analysis/models/ordering_models.h"

#include "lint/analysis/memory/warp_lanes.h"

#include <string.h>

// The lines of a tile are its rows or its columns, whichever lie in one piece.
typedef struct {
    int64_t lines, length; // the second in elements
} TileShape;

// fragment<matrix_a, 16, 16, 16, __half, row_major>. No lines if the shape cannot be told.
static TileShape shape_of(const Call *call, const char *fragment) {
    enum { MEM_COL_MAJOR = 1 };
    const char *next = strchr(fragment, ',');
    int64_t sizes[3] = {0};
    for (int i = 0; i < 3 && next; i++, next = strchr(next + 1, ','))
        sizes[i] = g_ascii_strtoll(next + 1, NULL, 10);
    int64_t rows = strstr(fragment, "matrix_b") ? sizes[2] : sizes[0];
    int64_t columns = strstr(fragment, "matrix_a") ? sizes[2] : sizes[1];
    Term *layout = argument(call, 3);
    if (strstr(fragment, "experimental") || !term_is_constant(layout))
        return (TileShape){0};
    bool is_by_columns = strstr(fragment, "col_major") || layout->value == MEM_COL_MAJOR;
    return is_by_columns ? (TileShape){columns, rows} : (TileShape){rows, columns};
}

// Which lane touches which element is not specified, so each is given one line, and the warp meets
// on both sides.
Term *call_matrix(const Call *call) {
    Walk *walk = call->walk;
    Terms *terms = walk->terms;
    bool is_load = g_str_equal(method_name(call), "load_matrix_sync");
    record_possible_sync(walk, SCOPE_WARP);
    if (!is_load && !g_str_equal(method_name(call), "store_matrix_sync"))
        return NULL;
    const IrType *fragment = argument_type(call, !is_load);
    const IrType *element = parameter_type(call, is_load)->element;
    TileShape shape = shape_of(call, fragment->spelling);
    if (shape.lines <= 0 || shape.length <= 0 || !element || element->size <= 0)
        return NULL;
    Term *lane = run_lane(terms, walk->run), *path = walk->state.path;
    Term *line = term_add_scaled(terms, argument(call, is_load),
                                 term_mul(terms, lane, argument(call, 2)), element->size);
    Term *value = is_load ? place_load(walk, line, &type_int, NULL) : argument_value(call, 1);
    state_assume(walk, term_lt(terms, lane, term_constant(terms, shape.lines)));
    guint first = walk->run->accesses->len;
    record_untyped_access(
        walk, is_load ? ACCESS_READ : ACCESS_WRITE, line, shape.length * element->size, value,
        access_through(walk, argument_source(call, is_load), &type_int, call->expr->span));
    for (guint i = first; i < walk->run->accesses->len; i++)
        ((Access *)walk->run->accesses->pdata[i])->alignment = element->size;
    walk->state.path = path;
    place_forget(walk, argument(call, 0), is_load ? term_constant(terms, fragment->size) : NULL,
                 value);
    record_possible_sync(walk, SCOPE_WARP);
    return terms->zero;
}
