#include "lint/analysis/eval/function_summary.h"
#include "lint/analysis/host/timeline.h"
#include "rules/rule.h"

static bool find_pageable_query(const IrExpr *expr, void *data) {
    enum { PAGEABLE_MEMORY_ACCESS = 88 }; // cudaDevAttrPageableMemoryAccess
    bool *asks = data;
    *asks |= expr->kind == EXPR_FIELD && expr->text &&
             g_str_has_prefix(expr->text, "pageableMemoryAccess");
    *asks |= expr->function && g_str_equal(expr->function->name, "cudaDeviceGetAttribute") &&
             expr->operand_count > 1 && expr->operands[1]->integer == PAGEABLE_MEMORY_ACCESS;
    return true;
}

// A program that asks whether the GPU can reach pageable memory means to use it.
static bool asks_for_pageable_access(const IrFunction *root) {
    g_autoptr(GPtrArray) functions = function_closure(root);
    bool asks = false;
    for (guint i = 0; i < functions->len; i++)
        visit_expressions(((const IrFunction *)functions->pdata[i])->body, find_pageable_query,
                          &asks);
    return asks;
}

static const char *cure(const Object *object, const Launch *launch) {
    if (object->on_device)
        return "name the variable in the kernel, or pass the address that cudaGetSymbolAddress "
               "gives";
    for (int i = 0; i < launch->kernel->parameter_count; i++)
        if (launch->arguments[i] == object->base &&
            launch->kernel->parameters[i]->type->is_reference)
            return "a reference is the host's address: take the parameter by value";
    return "copy it into memory from cudaMalloc and pass that, or allocate it with "
           "cudaMallocManaged";
}

static void check_use(RuleContext *context, const Event *event, const Use *use) {
    const Launch *launch = event->launch;
    const Object *object = use->object;
    const Access *access =
        use->read && (!use->write || use->read->order < use->write->order) ? use->read : use->write;
    Witness witness;
    if (!access ||
        !event_admits(context->analysis, event, launch_points_to(launch, object, access)) ||
        !find_witness(context->analysis, use->run, access, context->terms->one, &witness) ||
        asks_for_pageable_access(context->host->root))
        return;
    Span place = place_to_fix(object, launch->span, launch->calls);
    Finding *finding =
        report(context, place, object, "`%s` dereferences %s, which is pageable host memory",
               launch->kernel->name, name_of(context, NULL, object));
    finding->label =
        access->offset->traits & TRAITS_UNCERTAIN
            ? text(context, "%s %s it", thread_text(context, witness.thread), access_verb(access))
            : text(context, "%s %s byte %" PRId64, thread_text(context, witness.thread),
                   access_verb(access), witness.byte);
    finding->help = cure(object, launch);
    note_allocation(context, finding, object);
    note_calls(context, finding, launch->calls);
    if (!span_same_start(place, launch->span))
        note(context, finding, launch->span, "`%s` is launched here", launch->kernel->name);
    note(context, finding, access->span, "the kernel %s it here, as %s", access_verb(access),
         name_of(context, access->name, object));
}

static void check(RuleContext *context) {
    g_autoptr(GHashTable) registered = g_hash_table_new(NULL, NULL);
    for (guint i = 0; i < context->host->events->len; i++) {
        const Event *event = context->host->events->pdata[i];
        if (event->kind == EVENT_REGISTER)
            g_hash_table_add(registered, event->pointer.object);
        if (event->kind == EVENT_UNREGISTER && event->path == context->terms->one)
            g_hash_table_remove(registered, event->pointer.object);
        for (guint j = 0; event->kind == EVENT_LAUNCH && j < event->launch->uses->len; j++) {
            const Use *use = event->launch->uses->pdata[j];
            if (use->object->space == SPACE_HOST && !g_hash_table_contains(registered, use->object))
                check_use(context, event, use);
        }
    }
}

const Rule rule_host_pointer = {
    .name = "host-pointer",
    .summary = "Device code dereferences pageable host memory",
    .check_host = check,
};
