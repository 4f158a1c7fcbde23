// Numbers that are classes, such as __half, and functions that return results through pointers.
// Their values are not followed, but their reads and writes are.
#include "lint/analysis/models/ordering_models.h"

#include <string.h>

static bool is_number_class(const IrType *type) {
    static const char *const prefixes[] = {"__half",     "__nv_bfloat16",   "__nv_fp",
                                           "c10::Half",  "c10::BFloat16",   "c10::complex",
                                           "c10::Float", "thrust::complex", "cuda::std::complex"};
    for (size_t i = 0; type->library_name && i < G_N_ELEMENTS(prefixes); i++)
        if (g_str_has_prefix(type->library_name, prefixes[i]))
            return true;
    return false;
}

static void write_argument(const Call *call, int index, const IrType *type, Term *value) {
    Walk *walk = call->walk;
    record_access(walk, ACCESS_WRITE, argument(call, index), type->size, value,
                  access_through(walk, argument_source(call, index), type, call->expr->span));
    place_forget(walk, argument(call, index), term_constant(walk->terms, type->size), value);
}

// sincosf(angle, &out[i].y, &out[i].x)
static Term *call_with_outputs(const Call *call) {
    static const char key = 0;
    Term *input = argument(call, 0);
    for (int i = 0; i < call->count; i++) {
        const IrType *type = parameter_type(call, i);
        if (type->kind == TYPE_POINTER)
            write_argument(call, i, type->element,
                           unknown_function(call->walk->analysis, &key, &type_size, TRAIT_REAL,
                                            (Term *[]){input, term_constant(call->walk->terms, i)},
                                            2));
    }
    return unknown_value(call->walk->analysis, call->expr->type, TRAIT_REAL, &input, 1);
}

static bool updates_operand(const char *method) {
    static const char *const operators[] = {
        "operator+=", "operator-=", "operator*=", "operator/=", "operator++", "operator--", NULL};
    return g_strv_contains(operators, method);
}

// (float)p[i], p[i] += x, and p[i] = x
Term *call_number_class(const Call *call) {
    if (call->model && call->model->effect == CALL_OUTPUTS)
        return call_with_outputs(call);
    const char *method = method_name(call);
    if (!call->count || !g_str_has_prefix(method, "operator") ||
        !is_number_class(argument_type(call, 0)))
        return NULL;
    bool assigns = g_str_equal(method, "operator=");
    for (int i = assigns; i < call->count; i++)
        if (argument_type(call, i) != parameter_type(call, i))
            record_argument_read(call, i, argument_type(call, i));
    if (!assigns && !updates_operand(method))
        return unknown_result(call, TRAIT_REAL);
    Term *inputs[] = {argument_value(call, assigns), argument_value(call, call->count - 1)};
    if (call->destination)
        unknown_result(call, TRAIT_REAL);
    write_argument(
        call, 0, argument_type(call, 0),
        unknown_function(call->walk->analysis, call->function, &type_size, TRAIT_REAL, inputs, 2));
    return argument(call, 0);
}
