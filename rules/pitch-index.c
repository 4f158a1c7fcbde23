#include "lint/analysis/host/pitched_memory.h"
#include "lint/analysis/host/timeline.h"
#include "lint/cuda/arch.h"
#include "rules/rule.h"

static const char *const row_cure =
    "address row y as (T *)((char *)base + y * pitch), with the pitch that this allocation "
    "returned, in all the code that uses the buffer";
static const char *const width_cure = "check the column against the row's width, and that the "
                                      "allocation was given that width in bytes";
static const char *const copy_cure =
    "use cudaMemcpy2D or cudaMemset2D, with each buffer's own pitch and the width, all in bytes";

static const char *const faults[] = {
    [PITCH_IGNORED] = "as if its rows had no padding, ignoring its pitch",
    [PITCH_FOREIGN] = "with the pitch of another allocation",
    [PITCH_AS_ELEMENTS] = "with its pitch as a number of elements, but a pitch counts bytes",
    [PITCH_DIVIDED] = "with a fraction of its pitch",
    [PITCH_ROW_TOO_LONG] = "past the end of a row",
    [PITCH_ON_PLAIN] = "with a device pitch, but its rows have no padding",
    [PITCH_BELOW_WIDTH] = "with a pitch that is less than the width",
    [PITCH_WIDTH_IN_ELEMENTS] = "with a width in elements, but a width counts bytes",
};

static void check_kernel(RuleContext *context) {
    const KernelRun *run = context->run;
    g_autoptr(GHashTable) indices = g_hash_table_new(NULL, NULL);
    for (guint i = 0; i < run->accesses->len; i++) {
        const Access *access = run->accesses->pdata[i];
        Witness witness;
        int64_t pitch;
        PitchFault fault =
            access->kind == ACCESS_ESCAPE || is_reported(context, access->span, access->object)
                ? PITCH_RIGHT
                : access_pitch_fault(context->analysis, run, access, &witness, &pitch);
        if (fault == PITCH_RIGHT)
            continue;
        Finding *finding = report(context, access->span, access->object, "%s is indexed %s",
                                  buffer_text(context, run->launch, access), faults[fault]);
        finding->label = text(context,
                              "with a pitch of %" PRId64 ", %s %s byte %" PRId64 ": offset %" PRId64
                              " of row %" PRId64,
                              pitch, thread_text(context, witness.thread), access_verb(access),
                              witness.byte, witness.byte % pitch, witness.byte / pitch);
        finding->help = row_cure;
        if (fault == PITCH_ROW_TOO_LONG) {
            const char *width = bytes_text(context, access->object->row_bytes);
            finding->label = text(context, "%s, by running on past %s%s", finding->label,
                                  width ? text(context, "the %s of ", width) : "", "its own row");
            finding->help = width_cure;
        }
        note_calls(context, finding, access->calls);
        note_argument(context, finding, run->launch, access);
        note_allocation(context, finding, access->object);
        note_launch(context, finding);
        group_by_memory(context, finding);
        mark_if_repeated(context, finding, indices,
                         term_add(context->terms, access->object->base, access->offset));
    }
}

static void check_host(RuleContext *context) {
    for (guint i = 0; i < context->host->events->len; i++) {
        const Event *event = context->host->events->pdata[i];
        for (int is_source = 0; event->transfer && is_source < 2; is_source++) {
            const Pointer *side = is_source ? &event->transfer->from : &event->transfer->to;
            PitchFault fault = transfer_pitch_fault(context->analysis, event, !is_source);
            if (fault == PITCH_RIGHT || !event_can_happen(context->analysis, event))
                continue;
            Finding *finding = report(context, event->span, side->object, "%s %s %s %s",
                                      event->call, is_source ? "reads" : "writes",
                                      name_of(context, side->name, side->object), faults[fault]);
            const Object *object = side->object;
            if (object->pitch && term_is_constant(object->row_bytes) &&
                object->row_bytes->value % PITCH_ALIGNMENT)
                finding->label = text(
                    context, "its rows hold %s, and on current GPUs lie %s apart",
                    bytes_text(context, object->row_bytes),
                    bytes_text(context, with_real_pitches(context->analysis, NULL, object->pitch)));
            finding->help = copy_cure;
            note_calls(context, finding, event->calls);
            note_allocation(context, finding, object);
            break;
        }
    }
}

const Rule rule_pitch_index = {
    .name = "pitch-index",
    .summary = "Pitched memory is indexed or copied without its pitch, or with the wrong one",
    .check_host = check_host,
    .check_kernel = check_kernel,
};
