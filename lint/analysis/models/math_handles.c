#include "lint/analysis/models/math_handles.h"

int math_index(const Math *math, const char *prefix, const char *name) {
    g_autofree char *whole = g_strconcat(prefix, name, NULL);
    return name ? math_parameter(math->row, whole) : -1;
}

Term *math_argument(const Math *math, const char *prefix, const char *name) {
    int index = math_index(math, prefix, name);
    return index >= 0 ? argument(math->call, index) : NULL;
}

static Term *cell_address(Walk *walk, Term *handle, HandleCell cell) {
    return term_plus(walk->terms, handle, cell * type_size.size);
}

Term *handle_cell(const Math *math, HandleCell cell) {
    static const char key = 0;
    Walk *walk = math->call->walk;
    Term *handle = math_argument(math, "", "handle");
    Term *value = place_load(walk, cell_address(walk, handle, cell), &type_size, NULL);
    Pointer cells = pointer_resolve(walk, handle, NULL);
    bool is_unset = !cells.object || !contents_cell(contents_of(walk, cells.object),
                                                    cell * type_size.size, &type_size);
    // What unseen code has set is not for a witness to pick, and may be any stream in sight.
    return value->kind == TERM_SYMBOL && is_unset
               ? unknown_function(walk->analysis, &key, &type_size, TRAIT_GUESS, &value, 1)
               : value;
}

static void set_cell(Walk *walk, Term *handle, HandleCell cell, Term *value) {
    if (value)
        place_store(walk, cell_address(walk, handle, cell), &type_size, value, NULL);
}

static Term *create_handle(const Math *math) {
    const Call *call = math->call;
    Walk *walk = call->walk;
    const IrType *type = parameter_type(call, 0)->element;
    Object *object = object_new(walk->analysis, SPACE_UNKNOWN, NULL, NULL, call->expr->span);
    object->origin = call->function->name;
    // A generator's mode says where its output lies.
    bool fills_device = math->row->effect == MATH_CREATE && math_index(math, "", "kind") >= 0;
    set_cell(walk, object->base, HANDLE_STREAM, walk->terms->zero);
    set_cell(walk, object->base, HANDLE_MODE,
             term_constant(walk->terms, fills_device ? POINTER_MODE_DEVICE : POINTER_MODE_HOST));
    place_store(walk, argument(call, 0), type ? type : &type_pointer, object->base, NULL);
    return object->base;
}

// The length along `axis`; NULL past the last, and for a layout with strides of its own.
static Term *plan_length(const Math *math, int axis) {
    Walk *walk = math->call->walk;
    Term *rank = math_argument(math, "", "rank");
    if (!rank)
        return math_argument(math, "n", (char[]){(char)('0' + axis), 0});
    if (!term_is_constant(rank) || axis >= MIN(rank->value, 3) ||
        !term_is_false(math_argument(math, "", "inembed")) ||
        !term_is_false(math_argument(math, "", "outembed")))
        return NULL;
    return place_load(
        walk, term_plus(walk->terms, math_argument(math, "", "sizes"), axis * type_int.size),
        &type_int, NULL);
}

// The complex side of a real transform keeps half of its last axis, and one more.
static void set_plan(const Math *math, Term *handle) {
    Walk *walk = math->call->walk;
    Terms *terms = walk->terms;
    Term *batches = math_argument(math, "", "batches"), *kind = math_argument(math, "", "kind");
    Term *whole = batches ? batches : terms->one, *half = NULL;
    for (int axis = 0; plan_length(math, axis); axis++) {
        Term *length = plan_length(math, axis);
        half = term_mul(terms, whole,
                        term_plus(terms, term_div(terms, length, term_constant(terms, 2)), 1));
        whole = term_mul(terms, whole, length);
    }
    const char *name = term_is_constant(kind) ? plan_kind_name(kind->value) : NULL;
    if (!half || !name)
        half = whole = unknown_value(walk->analysis, &type_size, TRAIT_GUESS, NULL, 0);
    set_cell(walk, handle, HANDLE_INPUTS, name && plan_gives_reals(kind->value) ? half : whole);
    set_cell(walk, handle, HANDLE_OUTPUTS, name && plan_takes_reals(kind->value) ? half : whole);
    Term *work_size = math_argument(math, "", "work");
    if (work_size)
        place_forget(walk, work_size, term_constant(terms, type_size.size), NULL);
}

void handle_update(const Math *math) {
    Walk *walk = math->call->walk;
    Term *handle = math_argument(math, "", "handle");
    handle = handle ? handle : create_handle(math);
    set_cell(walk, handle, HANDLE_STREAM, math_argument(math, "", "stream"));
    set_cell(walk, handle, HANDLE_MODE, math_argument(math, "", "mode"));
    set_cell(walk, handle, HANDLE_KIND, math_argument(math, "", "kind"));
    if (math->row->effect == MATH_PLAN)
        set_plan(math, handle);
    walk->cuda_calls++;
}
