// What GLM's calls do to memory. Their arithmetic gives unknown values, as any library's does.
#include "lint/analysis/models/models.h"

#include <string.h>

static Term *call_update(const Call *call) {
    Walk *walk = call->walk;
    Term *self = argument(call, 0);
    int64_t size = argument_type(call, 0)->size;
    Term *operands[] = {argument_value(call, 0), argument_value(call, 1)};
    Term *value =
        unknown_function(walk->analysis, call->function, &type_size, TRAIT_REAL, operands, 2);
    record_argument_read(call, 1, argument_type(call, 1));
    record_access(walk, ACCESS_READ, self, size, NULL, call->expr);
    record_access(walk, ACCESS_WRITE, self, size, value, call->expr);
    place_forget(walk, self, term_constant(walk->terms, size), value);
    return self;
}

static bool is_number(const IrType *type) {
    return type->kind == TYPE_BOOL || type->kind == TYPE_INT || type->kind == TYPE_FLOAT;
}

// From one scalar for each component, or one for all. Vectors of integers are used as indices.
static Term *call_build_vector(const Call *call) {
    Walk *walk = call->walk;
    const IrType *vector = argument_type(call, 0), *element = vector->element;
    if (!element || (call->count != 2 && call->count != 1 + vector->count))
        return NULL;
    for (int i = 1; i < call->count; i++)
        if (!is_number(parameter_type(call, i)))
            return NULL;
    for (int i = 0; i < vector->count; i++) {
        int given = MIN(1 + i, call->count - 1);
        place_store(walk, term_plus(walk->terms, argument(call, 0), i * element->size), element,
                    convert(walk, argument(call, given), parameter_type(call, given), element),
                    call->expr);
    }
    return argument(call, 0);
}

Term *call_glm(const Call *call) {
    const IrFunction *function = call->function;
    if (!g_str_has_prefix(function->name, "glm::") || call->count == 0)
        return NULL;
    const char *name = method_name(call);
    const IrType *result = function->result_type;
    if (g_str_equal(name, "value_ptr"))
        return argument(call, 0);
    if (g_str_equal(name, "operator[]") && result->is_reference)
        return term_add_scaled(call->walk->terms, argument(call, 0), argument(call, 1),
                               result->element->size);
    if (g_str_has_prefix(name, "make_") && call->destination &&
        !parameter_type(call, 0)->is_reference) {
        place_copy(call->walk, call->destination, argument(call, 0), result, NULL);
        record_argument_read(call, 0, result);
        return call->destination;
    }
    if (function->is_method && result->is_reference && call->count == 2 &&
        g_str_has_suffix(name, "="))
        return g_str_equal(name, "operator=") ? NULL : call_update(call);
    return g_str_equal(function->name, "glm::vec::vec") ? call_build_vector(call) : NULL;
}
