#include "lint/front/parse/functor_instances.h"

#include "lint/front/compat/respell.h"

#include <string.h>

// The second overload takes a type that has no such operator.
static const char opening[] = "\n\ntemplate <class T> __host__ __device__ auto __cudalint_call(int)"
                              " -> decltype((void)&T::operator()) { (void)&T::operator(); }"
                              "template <class T> __host__ __device__ void __cudalint_call(long) {}"
                              "inline __host__ __device__ void __cudalint_calls() {";

static bool lacks_operator(const IrType *type) {
    return type->kind == TYPE_RECORD && !type->library_name && !type->call_operator &&
           strchr(type->spelling, '<') && !strstr(type->spelling, "(lambda");
}

static void list_functors(const IrFunction *function, GString *text) {
    for (int i = function->is_method; i < function->parameter_count; i++) {
        const IrType *type = function->parameters[i]->type;
        if (lacks_operator(type))
            g_string_append_printf(text, "__cudalint_call<%s>(0);", type->spelling);
    }
}

Pass *functor_instances_pass(Arena *arena, const IrUnit *unit, const Pass *pass, Plan *plan) {
    g_autoptr(GString) uses = g_string_new(NULL);
    for (guint i = 0; i < unit->functions->len && plan->dialect.language == LANGUAGE_CUDA; i++) {
        const IrFunction *function = unit->functions->pdata[i];
        if (function->is_library && (g_str_has_prefix(function->name, "thrust::") ||
                                     g_str_has_prefix(function->name, "cub::Device")))
            list_functors(function, uses);
    }
    if (!uses->len)
        return NULL;
    g_string_replace(uses, "(anonymous namespace)::", "", 0);
    Plan other = *plan;
    other.edits = respell_append(arena, plan->edits, pass->scan->main,
                                 arena_printf(arena, "%s%s}\n", opening, uses->str));
    g_autoptr(Pass) rival = pass_run(&other, NULL);
    if (!rival || rival->errors.count > pass->errors.count)
        return NULL;
    *plan = other;
    return g_steal_pointer(&rival);
}
