#include "lint/analysis/host/timeline.h"
#include "lint/analysis/kernel/bounds.h"
#include "rules/rule.h"

static void note_move(RuleContext *context, Finding *finding, const HostWalk *host,
                      const Pointer *pointer) {
    const Span *move = g_hash_table_lookup(
        host->moves, term_add(context->terms, pointer->object->base, pointer->offset));
    if (move)
        note(context, finding, *move, "it was last moved here");
    note_allocation(context, finding, pointer->object);
}

// A pointer outside its allocation is fine while every index brings it back, as f2c's do.
static void check_kernel(RuleContext *context) {
    KernelRun *run = context->run;
    for (guint i = 0; i < run->pointers->len; i++) {
        const Pointer *pointer = run->pointers->pdata[i];
        Term *size = run_size_of(run, pointer->object), *offset = pointer->offset;
        if (!term_is_constant(offset) || offset->value == 0 ||
            (offset->value > 0 && (!size || offset->value < size->high)))
            continue;
        const GPtrArray *overruns = run_overruns(context->analysis, run);
        for (guint j = 0; j < overruns->len; j++) {
            const Witness *witness = overruns->pdata[j];
            if (witness->access->object != pointer->object)
                continue;
            const Launch *launch = run->launch;
            Finding *finding =
                report(context, place_to_fix(pointer->object, launch->span, launch->calls),
                       pointer->object, "%s has moved out of its allocation when it reaches `%s`",
                       name_of(context, pointer->name, pointer->object), launch->kernel->name);
            finding->label = text(context, "it points to offset %" PRId64 ", so %s", offset->value,
                                  witness_text(context, witness));
            finding->help =
                "keep the pointer that the allocation returned, and apply each offset to a copy";
            note(context, finding, witness->access->span, "the access is here");
            note_move(context, finding, run->host, pointer);
        }
    }
}

static void check_host(RuleContext *context) {
    Terms *terms = context->terms;
    for (guint i = 0; i < context->host->events->len; i++) {
        const Event *event = context->host->events->pdata[i];
        const Pointer *pointer = &event->pointer;
        if (event->kind != EVENT_RELEASE || event->family == SPACE_HOST || !pointer->object ||
            !pointer->object->origin || pointer->offset == terms->zero ||
            (pointer->offset->traits & ~(TRAITS_FREE | TRAIT_PITCH)) ||
            SOLVE(context->analysis->solver, NULL, term_ne(terms, pointer->offset, terms->zero),
                  event->path) != ANSWER_YES)
            continue;
        Finding *finding = report(
            context, place_to_fix(pointer->object, event->span, event->calls), pointer->object,
            "%s has moved from the start of its allocation when it reaches %s",
            name_of(context, pointer->name, pointer->object), event->call);
        if (term_is_constant(pointer->offset))
            finding->label = text(context, "it points to offset %" PRId64, pointer->offset->value);
        finding->help = "keep the pointer that the allocation returned, and free that one";
        note_move(context, finding, context->host, pointer);
        note_calls(context, finding, event->calls);
    }
}

const Rule rule_pointer_drift = {
    .name = "pointer-drift",
    .summary = "A device pointer that has moved out of its allocation reaches a kernel, or a moved "
               "one is freed",
    .yields_to = RULE_NAMES("pitch-index"),
    .check_host = check_host,
    .check_kernel = check_kernel,
};
