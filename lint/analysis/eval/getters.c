// k<<<blocks_for(t.size()), 256>>>(t.data(), t.size()), where the methods' bodies are out of sight.
#include "lint/analysis/eval/approximation.h"
#include "lint/analysis/eval/call.h"

#include <string.h>

enum { MOST_ARGUMENTS = 4, MOST_RESULTS = 32 };

typedef struct {
    const IrFunction *function;
    Term *arguments[MOST_ARGUMENTS];
    Object *object;
    const Contents *contents; // of the object, for which the value holds
    Term *value;
} GetterResult;

// The object of a call that makes an integer or a pointer from a const object and integers, or a
// pointer from any object alone. NULL for any other call.
static Object *object_asked(const Call *call) {
    const IrType *result = call->expr->type, *self = parameter_type(call, 0);
    if (call->walk->run || call->count > MOST_ARGUMENTS || self->kind != TYPE_POINTER ||
        self->element->kind != TYPE_STRUCT || result->is_reference ||
        call->function->is_constructor ||
        (result->kind != TYPE_INT && result->kind != TYPE_POINTER))
        return NULL;
    if (!self->element->is_const && (result->kind == TYPE_INT || call->count > 1))
        return NULL;
    for (int i = 1; i < call->count; i++)
        if (parameter_type(call, i)->kind != TYPE_INT)
            return NULL;
    return pointer_resolve(call->walk, argument(call, 0), NULL).object;
}

static void drop_stale_results(Walk *walk) {
    for (guint i = walk->getter_results->len; i-- > 0;) {
        const GetterResult *result = walk->getter_results->pdata[i];
        if (result->contents != contents_of(walk, result->object))
            g_ptr_array_remove_index(walk->getter_results, i);
    }
}

Term *getter_result(const Call *call) {
    Walk *walk = call->walk;
    GetterResult result = {.function = call->function, .object = object_asked(call)};
    if (!result.object)
        return NULL;
    if (!walk->getter_results)
        walk->getter_results = arena_list(walk->store.arena);
    drop_stale_results(walk);
    if (call->expr->type->kind != TYPE_INT)
        return NULL;
    memcpy(result.arguments, call->arguments, sizeof(Term *) * (size_t)call->count);
    for (guint i = 0; i < walk->getter_results->len; i++) {
        const GetterResult *earlier = walk->getter_results->pdata[i];
        if (earlier->function == result.function &&
            memcmp(earlier->arguments, result.arguments, sizeof result.arguments) == 0) {
            approximate(walk, PRESUMED_STEADY_GETTERS);
            return earlier->value;
        }
    }
    result.value = unknown_result(call, TRAIT_OPAQUE);
    if (walk->getter_results->len < MOST_RESULTS)
        g_ptr_array_add(walk->getter_results,
                        arena_copy(walk->store.arena, &result, sizeof result));
    return result.value;
}

void keep_getter_results(const Call *call) {
    const GPtrArray *results = object_asked(call) ? call->walk->getter_results : NULL;
    for (guint i = 0; results && i < results->len; i++) {
        GetterResult *result = results->pdata[i];
        result->contents = contents_of(call->walk, result->object);
    }
}
