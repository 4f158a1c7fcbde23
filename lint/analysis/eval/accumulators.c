// PTX ISA, wgmma.mma_async: its accumulator may not be used before a wait for its group. Registers
// are no other thread's concern, so the walk counts the groups itself. A commit or a wait on any
// path counts for all, and the first register stands for the rest.
#include "lint/analysis/eval/tracing.h"

typedef struct {
    Term *address;
    const Step *start;
    int64_t commits; // since it started
} Accumulator;

static Accumulator *accumulator_at(const Trace *trace, guint index) {
    return trace->accumulators->pdata[index];
}

bool accumulators_are_busy(const Trace *trace) {
    return trace->accumulators && trace->accumulators->len;
}

void accumulator_start(Walk *walk, Term *address, const Step *start) {
    Trace *trace = walk->trace;
    Arena *arena = trace->setting->arena;
    trace->accumulators = trace->accumulators ? trace->accumulators : arena_list(arena);
    for (guint i = trace->accumulators->len; i-- > 0;)
        if (accumulator_at(trace, i)->address == address)
            g_ptr_array_remove_index(trace->accumulators, i);
    Accumulator accumulator = {address, start, 0};
    g_ptr_array_add(trace->accumulators, arena_copy(arena, &accumulator, sizeof accumulator));
}

void accumulators_commit(Trace *trace) {
    for (guint i = 0; accumulators_are_busy(trace) && i < trace->accumulators->len; i++)
        accumulator_at(trace, i)->commits++;
}

void accumulators_await(Trace *trace, const Term *spared) {
    for (guint i = accumulators_are_busy(trace) ? trace->accumulators->len : 0; i-- > 0;)
        if (!spared || spared->low <= 0 || accumulator_at(trace, i)->commits > spared->low)
            g_ptr_array_remove_index(trace->accumulators, i);
}

void accumulator_read(Walk *walk, Term *address, Span span) {
    Trace *trace = walk->trace;
    for (guint i = accumulators_are_busy(trace) ? trace->accumulators->len : 0; i-- > 0;) {
        const Step *start = accumulator_at(trace, i)->start;
        if (accumulator_at(trace, i)->address == address &&
            trace_step(walk, (Step){.kind = STEP_EARLY_READ,
                                    .guard = start->guard,
                                    .multiply = start,
                                    .span = span}))
            g_ptr_array_remove_index(trace->accumulators, i);
    }
}
