// The arrays and scalars of cuBLAS, cuFFT and cuRAND.
#include "lint/analysis/models/math_handles.h"

typedef struct {
    Term *rows, *columns; // a vector is one row
    Term *step;           // from one column to the next, in items
    bool is_matrix;
} Shape;

static Term *dimension(const Math *math, const char *name) {
    if (name && (*name == '<' || *name == '>'))
        return handle_cell(math, *name == '<' ? HANDLE_INPUTS : HANDLE_OUTPUTS);
    return math_argument(math, "", name);
}

static Shape shape_of(const Math *math, const MathArray *array) {
    Terms *terms = math->call->walk->terms;
    Term *first = dimension(math, array->rows), *second = dimension(math, array->columns);
    Term *flip = math_argument(math, "", array->flip);
    Term *is_flipped = flip ? state_decide(math->call->walk, term_truth(terms, flip)) : terms->zero;
    Term *rows = flip ? term_choice(terms, is_flipped, second, first) : first;
    Term *columns = array->is_square ? rows
                    : flip           ? term_choice(terms, is_flipped, first, second)
                                     : second;
    Term *lead = math_argument(math, "ld", array->name),
         *step = math_argument(math, "inc", array->name);
    if (lead)
        return (Shape){rows, columns, lead, true};
    step = step ? term_max(terms, step, term_scale(terms, step, -1)) : terms->one;
    return (Shape){terms->one, rows, step, false};
}

// 0 when it is not known.
static Term *item_size(const Math *math, const MathArray *array) {
    Terms *terms = math->call->walk->terms;
    Term *size = math_argument(math, "", "size"), *type = math_argument(math, "type", array->name);
    const IrType *item = parameter_type(math->call, math_index(math, "", array->name))->element;
    if (type)
        return term_constant(terms, term_is_constant(type) ? math_type_size(type->value) : 0);
    return size ? size : term_constant(terms, item ? item->size : 0);
}

// The scalar's value, where the host can tell it; else NULL.
static Term *host_scalar(const Math *math, const char *name) {
    int index = math_index(math, "", name);
    const IrType *type = index >= 0 ? argument_pointee(math->call, index) : NULL;
    if (!type || type->kind != TYPE_FLOAT)
        return NULL;
    Term *value = place_load(math->call->walk, argument(math->call, index), type, NULL);
    return value->kind == TERM_REAL ? value : NULL;
}

static bool is_read(const Math *math, ArrayUse use) {
    bool is_by_beta = use == ARRAY_ADDED || use == ARRAY_ACCUMULATED;
    const Term *factor = host_scalar(math, is_by_beta ? "beta" : "alpha");
    if (is_by_beta)
        return factor && factor->real != 0;
    // Scaling by zero is a way to clear an array.
    return use != ARRAY_WRITTEN && !(factor && factor->real == 0);
}

static Array array_of(const Math *math, const MathArray *array, Shape shape) {
    Terms *terms = math->call->walk->terms;
    int index = math_index(math, "", array->name);
    Term *size = item_size(math, array), *stride = math_argument(math, "stride", array->name);
    Term *items = term_add(terms, term_mul(terms, term_plus(terms, shape.columns, -1), shape.step),
                           shape.rows);
    bool has_gaps = shape.step != shape.rows || (stride && stride != items);
    if (stride)
        items = term_add(
            terms, items,
            term_mul(terms, term_plus(terms, math_argument(math, "", "batches"), -1), stride));
    const IrType *item = parameter_type(math->call, index)->element;
    return (Array){.address = argument(math->call, index),
                   .argument = index,
                   .bytes = term_is_false(size) ? NULL : term_mul(terms, items, size),
                   .alignment = item && item->size ? item->alignment : size->low & -size->low,
                   .reads = is_read(math, array->use),
                   .writes = array->use == ARRAY_WRITTEN || array->use == ARRAY_UPDATED ||
                             array->use == ARRAY_ACCUMULATED,
                   .has_gaps = has_gaps};
}

// Returns whether the call waits, as it must to hand the host a result.
static bool use_scalars(const Math *math, Work *work) {
    static const char *const names[] = {"alpha", "beta", "result"};
    const Call *call = math->call;
    Term *mode = handle_cell(math, HANDLE_MODE);
    bool waits = false;
    for (size_t i = 0; i < G_N_ELEMENTS(names); i++) {
        int index = math_index(math, "", names[i]);
        if (index < 0)
            continue;
        const IrType *type = parameter_type(call, index)->element;
        bool is_result = g_str_equal(names[i], "result");
        Array scalar = {argument(call, index), index,
                        term_constant(call->walk->terms, type ? MAX(type->size, 1) : 1),
                        .reads = !is_result, .writes = is_result};
        if (term_is_true(mode))
            work_on_device(work, scalar);
        else if (term_is_false(mode))
            work_on_host(call, scalar);
        else if (is_result)
            havoc_reachable(call->walk, scalar.address, false, false, call->expr->span);
        waits |= is_result && !term_is_true(mode);
    }
    return waits;
}

static void require_layout(const Math *math, Work *work, const MathArray *array, Shape shape) {
    const Call *call = math->call;
    Terms *terms = call->walk->terms;
    Arena *arena = call->walk->store.arena;
    int index = math_index(math, "", array->name);
    if (shape.is_matrix && shape.rows->kind != TERM_CHOICE)
        work_require(
            work, term_lt(terms, shape.step, shape.rows),
            arena_printf(arena, "is given a leading dimension for %s that is less than its rows",
                         argument_text(call, index)),
            "cuBLAS is column-major: the leading dimension is the distance between columns, "
            "before any transposition");
    for (const MathArray *input = math->row->arrays;
         array->use == ARRAY_ACCUMULATED && input < array; input++)
        if (math_argument(math, "", input->name) == argument(call, index) &&
            pointer_resolve(call->walk, argument(call, index), NULL).object)
            work_require(work, terms->one,
                         arena_printf(arena, "is given %s as both an input and its output",
                                      argument_text(call, index)),
                         "it cannot work in place: give it an output of its own");
}

static void require_handle(const Math *math, Work *work) {
    Walk *walk = math->call->walk;
    Terms *terms = walk->terms;
    Term *kind = handle_cell(math, HANDLE_KIND), *pairs = math_argument(math, "", "pairs");
    if (!term_is_constant(kind))
        return;
    if (math->row->plan_kind && plan_kind_name(kind->value) && kind->value != math->row->plan_kind)
        work_require(
            work, terms->one,
            arena_printf(walk->store.arena, "is given a plan for %s", plan_kind_name(kind->value)),
            arena_printf(walk->store.arena, "make the plan with %s",
                         plan_kind_name(math->row->plan_kind)));
    if (pairs && term_is_constant(pairs) && kind->value < FIRST_QUASIRANDOM_KIND)
        work_require(work, term_constant(terms, pairs->value % 2),
                     "is asked for an odd number of values",
                     "a pseudorandom generator makes them in pairs, and here makes none: round the "
                     "count and the buffer up");
}

// The scalars of an Ex call are untyped, and are read in the precision of the work.
static void require_scale_type(const Math *math, Work *work) {
    const Call *call = math->call;
    Term *compute = math_argument(math, "", "compute");
    int index = math_index(math, "", "alpha");
    const IrType *given =
        compute && term_is_constant(compute) ? argument_pointee(call, index) : NULL;
    int64_t size = given ? math_scale_size(compute->value) : 0;
    if (size && (given->kind == TYPE_FLOAT || g_strcmp0(given->library_name, "__half") == 0) &&
        given->size != size)
        work_require(work, call->walk->terms->one,
                     arena_printf(call->walk->store.arena,
                                  "reads %s as a number of %d bytes, but it is a `%s`",
                                  argument_text(call, index), (int)size, given->spelling),
                     "alpha and beta have the compute type, and not that of the matrices");
}

// Returns when the call has anything to do.
static Term *list_dimensions(const Math *math, Work *work) {
    static const char *const names[] = {"m", "n", "k", "batches", "pairs"};
    Terms *terms = math->call->walk->terms;
    Term *has_work = terms->one;
    for (size_t i = 0; i < G_N_ELEMENTS(names); i++) {
        Term *size = math_argument(math, "", names[i]);
        if (size) {
            g_ptr_array_add(work->needs->dimensions, size);
            has_work = size->high > 0 ? has_work : terms->zero;
        }
    }
    return has_work;
}

static void compute(const Math *math) {
    const Call *call = math->call;
    Work work = work_begin(call);
    bool is_generator = g_str_has_prefix(call->function->name, "curand");
    Term *mode = handle_cell(math, HANDLE_MODE);
    for (int i = 0; i < MOST_MATH_ARRAYS && math->row->arrays[i].name; i++) {
        const MathArray *array = &math->row->arrays[i];
        Shape shape = shape_of(math, array);
        Array memory = array_of(math, array, shape);
        if (array->use == ARRAY_TABLE || (is_generator && !term_is_constant(mode)))
            havoc_reachable(call->walk, memory.address, !is_generator, false, call->expr->span);
        if (is_generator && term_is_false(mode))
            work_on_host(call, memory);
        else if ((memory.reads || memory.writes) && (!is_generator || term_is_true(mode)))
            work_on_device(&work, memory);
        if (memory.reads || memory.writes)
            require_layout(math, &work, array, shape);
    }
    Term *pivots = math_argument(math, "", "pivots");
    if (pivots)
        havoc_reachable(call->walk, pivots, false, false, call->expr->span);
    require_handle(math, &work);
    require_scale_type(math, &work);
    bool waits = use_scalars(math, &work);
    // --default-stream is an option of each translation unit, and does not reach a built library.
    Term *stream = handle_cell(math, HANDLE_STREAM);
    if (term_is_false(stream) && call->walk->analysis->options->per_thread_default_stream)
        stream = term_constant(call->walk->terms, LEGACY_STREAM);
    work_submit(&work, stream, !waits, list_dimensions(math, &work));
}

// A transfer has one length for both sides, so with gaps it is the least that each must hold.
static void transfer(const Math *math) {
    Terms *terms = math->call->walk->terms;
    Array sides[2];
    for (int i = 0; i < 2; i++) {
        const MathArray *array = &math->row->arrays[i];
        Shape shape = shape_of(math, array);
        sides[i] = array_of(math, array, shape);
        sides[i].bytes =
            term_mul(terms, term_mul(terms, shape.rows, shape.columns), item_size(math, array));
    }
    work_transfer(math->call, sides[1], sides[0],
                  math->row->effect == MATH_UPLOAD ? DIRECTION_HOST_TO_DEVICE
                                                   : DIRECTION_DEVICE_TO_HOST,
                  math_argument(math, "", "stream"));
}

Term *call_math(const Call *call) {
    const char *name = call->function->name;
    if (!g_str_has_prefix(name, "cublas") && !g_str_has_prefix(name, "cufft") &&
        !g_str_has_prefix(name, "curand"))
        return NULL;
    Math math = {call, math_call(name, call->count)};
    if (!math.row)
        return NULL;
    if (math.row->effect == MATH_COMPUTE)
        compute(&math);
    else if (math.row->effect == MATH_UPLOAD || math.row->effect == MATH_DOWNLOAD)
        transfer(&math);
    else
        handle_update(&math);
    return call->walk->terms->zero;
}
