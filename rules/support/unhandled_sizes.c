#include "rules/support/unhandled_sizes.h"

#include "lint/analysis/kernel/bounds.h"
#include "lint/analysis/kernel/cover.h"
#include "lint/analysis/kernel/divergence.h"
#include "lint/analysis/kernel/misalignment.h"
#include "lint/analysis/kernel/stated_extents.h"
#include "lint/analysis/kernel/unset_shared.h"

static void report_size(RuleContext *context, Span span, const CallSite *calls, const char *effect,
                        const char *label, const char *help) {
    const KernelRun *run = context->run;
    // A helper that several kernels share is not at fault, and each of them needs its own check.
    Span own = span;
    for (; calls && calls->callee != run->launch->kernel; calls = calls->outer)
        own = calls->span;
    if (is_reported(context, own, NULL))
        return;
    Finding *finding = report(context, own, NULL, "`%s` accepts a size for which %s",
                              (run->host ? run->host->root : run->launch->kernel)->name, effect);
    finding->label = label;
    finding->help = help;
    if (!span_same_start(own, span))
        note(context, finding, span, "the helper goes wrong here");
    note_launch(context, finding);
    group_by_kernel(context, finding);
    group_with_like(context, finding, help);
}

static void report_barrier(RuleContext *context, const Barrier *barrier) {
    Divergence divergence;
    if (context->run->is_probe &&
        find_lane_beyond_block(context->analysis, context->run, barrier, &divergence))
        report_size(
            context, barrier->span, barrier->calls,
            text(context, "`%s` reads from a lane past the end of the block", barrier->name),
            text(context, "%s is in a warp that is not full",
                 thread_text(context, divergence.caller)),
            "round the block up to a multiple of 32, and give the extra threads a neutral "
            "value; or check the size on the host");
    else if (find_divergence(context->analysis, context->run, barrier, true, &divergence) &&
             !divergence.is_outside_mask)
        report_size(context, barrier->span, barrier->calls,
                    text(context, "only some threads reach this `%s`", barrier->name),
                    text(context, "%s reaches it, and %s does not",
                         thread_text(context, divergence.caller),
                         thread_text(context, divergence.absent)),
                    "let every thread make the call, and check bounds only around the accesses; or "
                    "check on the host that the size is a multiple of the block");
}

static void report_access(RuleContext *context, const Witness *witness, const char *effect,
                          const char *help) {
    const Access *access = witness->access;
    const char *name = name_of(context, indexed_name(context, access), NULL);
    report_size(context, access->span, access->calls,
                text(context, "`%s` %s %s %s", context->run->launch->kernel->name,
                     access_verb(access), name, effect),
                witness_text(context, witness), help);
}

void report_unhandled_sizes(RuleContext *context) {
    KernelRun *run = context->run;
    for (guint i = 0; i < run->barriers->len; i++)
        report_barrier(context, run->barriers->pdata[i]);
    // A size that is no whole number of vectors also leads past the end, and to unset elements.
    guint before = context->findings->items->len;
    const GPtrArray *misaligned = run_misalignments(context->analysis, run, run->sizes);
    for (guint i = 0; i < misaligned->len; i++)
        report_access(context, &((const Misalignment *)misaligned->pdata[i])->witness,
                      "at a misaligned address",
                      "check on the host that the size is a multiple of the vector's length, or "
                      "add a scalar path");
    const GPtrArray *overruns = run_overruns(context->analysis, run);
    for (guint i = 0; i < overruns->len; i++) {
        const Overrun *overrun = overruns->pdata[i];
        const Object *object = overrun->witness.access->object;
        if (!overrun_is_of_unknown_size(overrun->kind) &&
            (space_is_on_chip(object->space) || object_is_device_table(object)) &&
            (!misaligned->len || object->size))
            report_access(
                context, &overrun->witness, "out of bounds",
                "check on the host that the size fits the array, or size the array by it");
    }
    const GPtrArray *unset = run_unset_reads(context->analysis, run);
    for (guint i = 0; i < unset->len && context->findings->items->len == before; i++)
        report_access(context, unset->pdata[i], "where nothing has written it",
                      "give the elements past the size a neutral value, or check the size on the "
                      "host");
}

void report_unchecked_lengths(RuleContext *context) {
    KernelRun *run = context->run;
    Divergence known;
    for (guint i = 0; !run->host && i < run->barriers->len; i++)
        if (!find_divergence(context->analysis, run, run->barriers->pdata[i], false, &known))
            report_barrier(context, run->barriers->pdata[i]);
    Undone undone = run_uncovered_size(context->analysis, run);
    if (undone.fault)
        report_size(
            context, undone.access->span, undone.access->calls,
            text(context, "`%s` leaves part of %s unprocessed", run->launch->kernel->name,
                 access_name(context, undone.access)),
            text(context, "of %" PRId64 " elements, the threads reach %" PRId64, undone.work,
                 undone.covered),
            "size the launch by the count that the kernel checks, or loop in the kernel; or "
            "check the size on the host");
    const KernelRun *symbolic = run->host ? run->symbolic : run;
    for (guint i = 0; symbolic && i < symbolic->accesses->len; i++) {
        const Access *access = symbolic->accesses->pdata[i];
        Overrun overrun;
        if (skips_test_of_first_item(context->analysis, symbolic, access, &overrun))
            report_size(context, access->span, access->calls,
                        text(context, "`%s` %s past the end of %s", run->launch->kernel->name,
                             access_verb(access), access_name(context, access)),
                        text(context, "with %" PRId64 " elements, %s has none", overrun.work,
                             thread_text(context, overrun.witness.thread)),
                        "give this access the bounds check that the loop has, or check on the host "
                        "that every thread has an element");
    }
    Witness witness;
    for (guint i = 0; i < run->accesses->len; i++)
        if (!is_reported(context, ((const Access *)run->accesses->pdata[i])->span, NULL) &&
            loop_may_overfill(context->analysis, run, run->accesses->pdata[i], &witness))
            report_access(context, &witness, "out of bounds",
                          "nothing limits the loop's bound: limit it to the array's length");
}
