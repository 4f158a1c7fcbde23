// cudaFuncSetAttribute. A kernel's attributes are cells of an object, so they merge as variables
// do.
#include "lint/analysis/models/models.h"

static const KernelAttribute attributes[] = {ATTRIBUTE_SHARED_BYTES, ATTRIBUTE_LARGE_CLUSTERS};

static Term *cell_of(Walk *walk, const IrFunction *kernel, KernelAttribute attribute) {
    Analysis *analysis = walk->analysis;
    Object *object = g_hash_table_lookup(analysis->variables[0], kernel);
    if (!object) {
        object = object_new(analysis, SPACE_HOST, NULL, NULL, (Span){0});
        for (size_t i = 0; i < G_N_ELEMENTS(attributes); i++)
            object->initial = contents_write(
                analysis->arena, object->initial,
                (Cell){attributes[i] * type_size.size, &type_size, term_constant(walk->terms, -1)});
        g_hash_table_insert(analysis->variables[0], (void *)kernel, object);
    }
    return term_plus(walk->terms, object->base, attribute * type_size.size);
}

Term *kernel_attribute(Walk *walk, const IrFunction *kernel, KernelAttribute attribute) {
    return place_load(walk, cell_of(walk, kernel, attribute), &type_size, NULL);
}

static void set_attribute(Walk *walk, Term *callee, KernelAttribute attribute, Term *value,
                          int choices_left) {
    for (int arm = 1; arm <= 2 && callee->kind == TERM_CHOICE && choices_left > 0; arm++)
        set_attribute(walk, callee->args[arm], attribute, value, choices_left - 1);
    const IrFunction *kernel = function_at(walk->analysis, callee);
    if (kernel)
        place_store(walk,
                    cell_of(walk, function_definition(walk->analysis, kernel, true), attribute),
                    &type_size, value, NULL);
}

Term *call_set_attribute(const Call *call) {
    enum { DEEPEST_CHOICE = 8 };
    Walk *walk = call->walk;
    for (size_t i = 0; i < G_N_ELEMENTS(attributes); i++)
        if (argument(call, 1)->low <= attributes[i] && attributes[i] <= argument(call, 1)->high)
            set_attribute(walk, state_refine(walk, argument(call, 0)), attributes[i],
                          argument(call, 2), DEEPEST_CHOICE);
    return unknown_result(call, TRAIT_OPAQUE);
}
