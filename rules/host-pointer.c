#include "lint/analysis/host/pageable_access.h"
#include "lint/analysis/host/wild_pointers.h"
#include "rules/support/host_wording.h"

static const char *const allocate_first = "allocate the buffer on every path that leads here";

static const char *cure(const Object *object, const Launch *launch) {
    if (object->on_device)
        return "name the variable in the kernel, or pass the address that cudaGetSymbolAddress "
               "gives";
    for (int i = 0; i < launch->kernel->parameter_count; i++)
        if (launch->arguments[i] == object->base &&
            launch->kernel->parameters[i]->type->is_reference)
            return "a reference parameter holds a host address: take the parameter by value";
    const IrType *type = object->variable ? object->variable->type : NULL;
    if (type && type->kind == TYPE_POINTER && !type->is_reference)
        return "the kernel is given the address of the pointer itself: drop the `&`";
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
        relies_on_pageable_access(context->analysis, context->host, event->span))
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
    group_by_memory(context, finding);
}

static void check_unset(RuleContext *context, const Event *event, const Use *use) {
    const Launch *launch = event->launch;
    const Access *access = use->read ? use->read : use->write;
    const IrVariable *variable =
        access ? unset_variable(context->analysis, context->host, event, use->object) : NULL;
    Witness witness;
    if (!variable || !depends_on_sizes_alone(launch, access->guard) ||
        !event_admits(context->analysis, event, launch_points_to(launch, use->object, access)) ||
        !find_witness(context->analysis, use->run, access, context->terms->one, &witness))
        return;
    Finding *finding = report(context, launch->span, use->object, "`%s` dereferences %s",
                              launch->kernel->name, unset_text(context, variable));
    finding->help = allocate_first;
    note(context, finding, variable->span, "`%s` is declared here", variable->name);
    note_calls(context, finding, launch->calls);
    note(context, finding, access->span, "the kernel %s it here", access_verb(access));
}

static void check_region(RuleContext *context, const Event *event, const Pointer *pointer) {
    if (!event_can_happen(context->analysis, event) ||
        relies_on_pageable_access(context->analysis, context->host, event->span))
        return;
    const Object *object = pointer->object;
    Finding *finding = report(context, place_to_fix(object, event->span, event->calls), object,
                              "%s uses %s on the device, but it is pageable host memory",
                              event->call, name_of(context, pointer->name, object));
    finding->help = "copy it into memory from cudaMalloc and pass that, or allocate it with "
                    "cudaMallocManaged";
    note_allocation(context, finding, object);
    note_calls(context, finding, event->calls);
}

static bool is_pageable(const Object *object, GHashTable *registered) {
    return object && object->space == SPACE_HOST && !g_hash_table_contains(registered, object);
}

static void check_host(RuleContext *context) {
    g_autoptr(GHashTable) registered = g_hash_table_new(NULL, NULL);
    for (guint i = 0; i < context->host->events->len; i++) {
        const Event *event = context->host->events->pdata[i];
        if (event->kind == EVENT_REGISTER)
            g_hash_table_add(registered, event->pointer.object);
        if (event->kind == EVENT_UNREGISTER && event->path == context->terms->one)
            g_hash_table_remove(registered, event->pointer.object);
        for (guint j = 0; event->launch && j < event->launch->uses->len; j++) {
            const Use *use = event->launch->uses->pdata[j];
            if (is_pageable(use->object, registered))
                check_use(context, event, use);
            else
                check_unset(context, event, use);
        }
        for (int j = 0; j < event->region_count; j++)
            if (is_pageable(event->regions[j].pointer.object, registered))
                check_region(context, event, &event->regions[j].pointer);
    }
    report_contradictions(context, 1U << CLAIM_KERNEL_ACCESS,
                          "pass the device pointer to the kernel, not the host pointer");
}

static void check_kernel(RuleContext *context) {
    const KernelRun *run = context->run;
    for (guint i = 0; run->null_accesses && i < run->null_accesses->len; i++) {
        const Access *access = run->null_accesses->pdata[i];
        Witness witness;
        if (!find_null_access(context->analysis, run, access, &witness))
            continue;
        Finding *finding =
            report(context, run->launch->span, NULL, "`%s` dereferences %s, which %s null",
                   run->launch->kernel->name, name_of(context, access->name, NULL),
                   term_is_true(access->chosen) ? "is" : "may be");
        finding->label =
            text(context, "%s %s it", thread_text(context, witness.thread), access_verb(access));
        finding->help = allocate_first;
        note(context, finding, access->span, "the kernel %s it here", access_verb(access));
        note_calls(context, finding, run->launch->calls);
        return;
    }
}

const Rule rule_host_pointer = {
    .name = "host-pointer",
    .summary = "Device code dereferences pageable host memory, or a null or unset pointer",
    .check_host = check_host,
    .check_kernel = check_kernel,
};
