// libcu++, cuda::pipeline with a shared state, in a trace. Each stage has one mbarrier that says it
// is filled, and one that says it is drained.
#include "lint/analysis/models/ordering_models.h"

#include <string.h>

// The cells of what a thread knows.
enum { STATE = 0, STAGES = 8, HEAD = 16, TAIL = 24 };
enum { FILLED = 0, DRAINED = 8, STAGE_BYTES = 16, MOST_STAGES = 32 };

static Term *cell(Walk *walk, int offset) {
    return term_plus(walk->terms, walk->trace->pipeline->base, offset);
}

static Term *cell_value(Walk *walk, int offset) {
    return place_load(walk, cell(walk, offset), &type_size, NULL);
}

static Step step_on(const Call *call, StepKind kind, Term *stage, int which, Term *count) {
    Walk *walk = call->walk;
    Terms *terms = walk->terms;
    Term *address = term_add_scaled(terms, term_plus(terms, cell_value(walk, STATE), which), stage,
                                    STAGE_BYTES);
    return (Step){.kind = kind,
                  .mbarrier = trace_place(walk, address),
                  .count = count,
                  .bytes = terms->zero,
                  .value = terms->zero,
                  .queue = QUEUE_COPY,
                  .domain = DOMAIN_BLOCK,
                  .memory_order = MEMORY_UNSTATED,
                  .span = call->expr->span};
}

// With no third argument every thread has both roles. Else it is a role, or a count of producers.
static void enlist(const Call *call, Term *stage) {
    Walk *walk = call->walk;
    Terms *terms = walk->terms;
    Term *produces = terms->one, *consumes = terms->one;
    if (call->count > 2) {
        produces = strstr(argument_type(call, 2)->spelling, "role")
                       ? term_eq(terms, argument(call, 2), terms->zero)
                       : term_lt(terms, walk->run->thread_rank, argument(call, 2));
        consumes = term_not(terms, produces);
    }
    trace_step(walk, step_on(call, STEP_ENLIST, stage, FILLED, produces));
    trace_step(walk, step_on(call, STEP_ENLIST, stage, DRAINED, consumes));
}

static bool make_pipeline(const Call *call) {
    Walk *walk = call->walk;
    Terms *terms = walk->terms;
    const IrType *state = parameter_type(call, 1)->element;
    const char *comma = state ? strrchr(state->spelling, ',') : NULL;
    int64_t stages = state ? state->size / STAGE_BYTES : 0;
    if (!comma || walk->trace->pipeline || stages < 1 || stages > MOST_STAGES ||
        !g_str_has_suffix(argument_type(call, 0)->spelling, "thread_block"))
        return false;
    Object *known = walk->trace->pipeline =
        object_new(walk->analysis, SPACE_THREAD, NULL, NULL, (Span){0});
    known->initial = contents_new(walk->store.arena, terms->zero);
    place_store(walk, cell(walk, STATE), &type_size, argument(call, 1), NULL);
    place_store(walk, cell(walk, STAGES), &type_size, term_constant(terms, stages), NULL);
    for (int64_t i = 0; i < 2 * stages; i++) {
        Step init = step_on(call, STEP_INIT, term_constant(terms, i / 2), i % 2 ? DRAINED : FILLED,
                            terms->zero);
        init.guard = term_eq(terms, walk->run->thread_rank, terms->zero);
        trace_step(walk, init);
    }
    meet_in_block(walk, call->function->name, call->expr->span);
    for (int64_t i = 0; i < stages; i++)
        enlist(call, term_constant(terms, i));
    meet_in_block(walk, call->function->name, call->expr->span);
    return true;
}

static bool pass_stage(const Call *call, const char *method) {
    static const IrType truth = {.kind = TYPE_BOOL, .size = 1};
    Walk *walk = call->walk;
    Terms *terms = walk->terms;
    bool produces = g_str_has_prefix(method, "producer");
    Term *batch = cell_value(walk, produces ? HEAD : TAIL), *stages = cell_value(walk, STAGES);
    if (stages->low < 1)
        return false;
    Term *stage = term_mod(terms, batch, stages);
    if (g_str_equal(method, "producer_acquire") || g_str_equal(method, "consumer_wait")) {
        Step test = step_on(call, STEP_TEST, stage, produces ? DRAINED : FILLED, NULL);
        test.index = term_plus(terms, term_div(terms, batch, stages), produces);
        guint first = walk->trace->steps->len;
        trace_retry(walk, first,
                    term_not(terms, trace_result(walk, trace_step(walk, test), &truth)),
                    call->expr->span);
        return true;
    }
    if (produces)
        trace_step(walk, step_on(call, STEP_ARRIVE_AFTER, stage, FILLED, terms->zero));
    trace_step(walk, step_on(call, STEP_ARRIVE, stage, produces ? FILLED : DRAINED, terms->one));
    place_store(walk, cell(walk, produces ? HEAD : TAIL), &type_size, term_plus(terms, batch, 1),
                NULL);
    return !strstr(method, "wait");
}

void trace_block_pipeline(const Call *call) {
    Walk *walk = call->walk;
    bool is_followed = call->function->is_method
                           ? walk->trace->pipeline && pass_stage(call, method_name(call))
                           : make_pipeline(call);
    if (!is_followed)
        trace_step(walk, (Step){.kind = STEP_LOST, .span = call->expr->span});
}
