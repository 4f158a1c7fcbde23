#include "lint/front/parse/library_instances.h"

#include "lint/front/compat/respell.h"

#include <string.h>

// The later overloads take the types that the earlier do not suit. Nothing here is ever run.
static const char opening[] =
    "\n\ntemplate <class T> __host__ __device__ auto __cudalint_call(int)"
    " -> decltype((void)&T::operator()) { (void)&T::operator(); }"
    "template <class T> __host__ __device__ void __cudalint_call(long) {}"
    "template <class T, class... A> __host__ __device__ auto __cudalint_make(int, A *...a)"
    " -> decltype((void)new T(*a...)) { if (false) new T(*a...); }"
    "template <class T, class... A> __host__ __device__ auto __cudalint_make(long, A *...a)"
    " -> decltype((void)new T((A &&)*a...)) { if (false) new T((A &&)*a...); }"
    "template <class T> __host__ __device__ void __cudalint_make(...) {}"
    "template <class T> using __cudalint_pointer = T *;"
    "inline __host__ __device__ void __cudalint_calls() {";

static bool is_own_instance(const IrType *type) {
    return type && type->kind == TYPE_STRUCT && !type->library_name &&
           strchr(type->spelling, '<') && !strstr(type->spelling, "(lambda");
}

static void list_functors(const IrFunction *function, GString *text) {
    for (int i = function->is_method; i < function->parameter_count; i++) {
        const IrType *type = function->parameters[i]->type;
        if (is_own_instance(type) && !type->call_operator)
            g_string_append_printf(text, "__cudalint_call<%s>(0);", type->spelling);
    }
}

static void list_constructor(const IrFunction *maker, GString *text) {
    if (!is_own_instance(maker->result_type->element))
        return;
    g_autoptr(GString) use = g_string_new(NULL);
    g_string_printf(use, "__cudalint_make<%s>(0", maker->result_type->element->spelling);
    for (int i = 0; i < maker->parameter_count; i++) {
        const IrType *type = maker->parameters[i]->type;
        type = type->is_reference ? type->element : type;
        g_string_append_printf(use, ", __cudalint_pointer<%s>()", type->spelling);
    }
    if (!strstr(use->str, "(lambda"))
        g_string_append_printf(text, "%s);", use->str);
}

Pass *library_instances_pass(Arena *arena, const IrUnit *unit, const Pass *pass, Plan *plan) {
    g_autoptr(GString) uses = g_string_new(NULL);
    for (guint i = 0; i < unit->functions->len && plan->dialect.language == LANGUAGE_CUDA; i++) {
        const IrFunction *function = unit->functions->pdata[i];
        if (function->is_library && (g_str_has_prefix(function->name, "thrust::") ||
                                     g_str_has_prefix(function->name, "cub::Device")))
            list_functors(function, uses);
        if (g_str_equal(function->name, "std::make_unique") ||
            g_str_equal(function->name, "std::make_shared"))
            list_constructor(function, uses);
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
