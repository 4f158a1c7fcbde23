// What a rule is given, and how it reports.
#pragma once

#include "lint/analysis/kernel/witness.h"
#include "lint/base/finding.h"
#include "rules/registry.h"

#include <inttypes.h>

// A place where a walk had to give up.
typedef struct {
    const IrFunction *function;
    Span span;
    const char *why;
} Unchecked;

struct RuleContext {
    Analysis *analysis;
    Terms *terms;
    const IrUnit *unit;
    const AnalysisOptions *options;
    KernelRun *run;       // in check_kernel
    const HostWalk *host; // in check_host
    GPtrArray *unchecked; // of Unchecked, in check_unit
    bool wants_uncertain_races;

    const Rule *rule;
    Findings *findings;             // candidates, which the driver sifts
    guint first_of_hook;            // the index of the first that the present call of a hook made
    GHashTable *subjects, *repeats; // by finding
    GHashTable *causes;             // of group_with_like, in the present call of a hook
};

// `subject` is the memory at fault, or NULL for the whole launch. It decides which findings of the
// rules that yield to this one are dropped.
Finding *report(RuleContext *context, Span span, const Object *subject, const char *format, ...)
    G_GNUC_PRINTF(4, 5);
void note(RuleContext *context, Finding *finding, Span span, const char *format, ...)
    G_GNUC_PRINTF(4, 5);
// Text that lives as long as the findings do.
const char *text(RuleContext *context, const char *format, ...) G_GNUC_PRINTF(2, 3);

// A rule reports every fault, since any of them may be suppressed. These say which of those that
// remain are shown as one: the ones in the same kernel or entry point, or on the same subject
// there.
void group_by_kernel(RuleContext *context, Finding *finding);
void group_by_memory(RuleContext *context, Finding *finding);
// After one of those, also joins it to the findings that this call of the hook gave the same key.
void group_with_like(RuleContext *context, Finding *finding, const void *key);
// The very fault of `first`, at another place. A comment that silences `first` covers it too.
void mark_repeat(RuleContext *context, Finding *finding, const Finding *first);
// Marks the finding as a repeat of the first one for which `firsts` was given the same key.
void mark_if_repeated(RuleContext *context, Finding *finding, GHashTable *firsts, const void *key);
// Whether the present call of the hook has reported this already.
bool is_reported(const RuleContext *context, Span span, const Object *subject);

// "`name`", or a phrase for memory that has none.
const char *name_of(RuleContext *context, const char *name, const Object *object);
const char *access_name(RuleContext *context, const Access *access);
const char *access_verb(const Access *access);
const char *thread_text(RuleContext *context, ThreadId id);
// What `term` is in one thread of the run.
Term *value_in_thread(RuleContext *context, Term *term, ThreadId id);
// "a[31] (byte 124)"
const char *element_text(RuleContext *context, const Witness *witness);
// "block (1, 0, 0) thread (4, 0, 0) writes a[31] (byte 124)"
const char *witness_text(RuleContext *context, const Witness *witness);
// A number of bytes, if it is known.
const char *bytes_text(RuleContext *context, Term *bytes);

void note_calls(RuleContext *context, Finding *finding, const CallSite *calls);
// For a finding that place_to_fix may have put at a caller: says where `what` is.
void note_if_elsewhere(RuleContext *context, Finding *finding, Span span, const char *what);
// For the calls that lead to a second place, which `what` names.
void note_calls_of(RuleContext *context, Finding *finding, const CallSite *calls, const char *what);
void note_launch(RuleContext *context, Finding *finding);
// For a fault whose cure goes between <<< and >>>. `launch` may be NULL.
void note_launch_macro(RuleContext *context, Finding *finding, const Launch *launch);
void note_allocation(RuleContext *context, Finding *finding, const Object *object);

// buffer_names.c
// What a witness's index counts from: the start of the object, by the kernel's name if it has one.
const char *indexed_name(RuleContext *context, const Access *access);
// "`out`", or "`out` (through `row`)" where the line has another pointer into it.
const char *buffer_text(RuleContext *context, const Launch *launch, const Access *access);
// "`row` points into `tile`", unless the message has said so.
void note_alias(RuleContext *context, Finding *finding, const Access *access);
// "the kernel's `out` is the host's `d_out`"
void note_argument(RuleContext *context, Finding *finding, const Launch *launch,
                   const Access *access);

// Moves a finding in another file's kernel to the call by which this file gets there.
void move_to_caller(RuleContext *context, Finding *finding, const CallSite *calls);
// Where a wrong pointer is the user's to fix: `span`, or the call that left the pointer's file.
Span place_to_fix(const Object *object, Span span, const CallSite *calls);
