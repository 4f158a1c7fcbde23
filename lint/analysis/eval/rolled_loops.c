// A loop that is too long to unroll, or whose next step depends on what it has just polled, stays a
// loop in the trace. The variables that it changes become results, which the scheduler sets.
#include "lint/analysis/eval/tracing.h"

static Term *address_of(Walk *walk, const Induction *variable) {
    return term_plus(walk->terms, variable->object->base, variable->offset);
}

static bool is_carried(const Walk *walk, const Induction *variable) {
    return variable->type && variable->type->kind != TYPE_FLOAT &&
           variable->object != walk->analysis->phases &&
           !(term_sub(walk->terms, variable->initial, variable->base)->traits &
             (TRAIT_ADDRESS | TRAIT_GUESS | TRAIT_REAL));
}

static Step *add_assignment(Walk *walk, const IrType *type, Term *value) {
    Step *step = trace_step(walk, (Step){.kind = STEP_ASSIGN, .value = value});
    trace_result(walk, step, type->kind == TYPE_POINTER ? &type_size : type);
    return step;
}

static void enter(Walk *walk, LoopStudy *study, Step **heads) {
    induction_install_placeholders(study);
    for (guint i = 0; i < study->variables->len; i++) {
        const Induction *variable = &g_array_index(study->variables, Induction, i);
        if (!variable->type)
            continue;
        heads[i] = is_carried(walk, variable)
                       ? add_assignment(walk, variable->type,
                                        term_sub(walk->terms, variable->initial, variable->base))
                       : NULL;
        place_store(walk, address_of(walk, variable), variable->type,
                    heads[i] ? term_add(walk->terms, variable->base, heads[i]->result)
                             : unknown_value(walk->analysis, variable->type, TRAIT_GUESS,
                                             &walk->run->thread_rank, 1),
                    NULL);
    }
}

// All the new values are worked out before any is set.
static void carry_over(Walk *walk, const LoopStudy *study, Step **heads) {
    guint count = study->variables->len;
    g_autofree Step **values = g_new0(Step *, count + 1);
    for (guint i = 0; i < count; i++) {
        const Induction *variable = &g_array_index(study->variables, Induction, i);
        if (heads[i])
            values[i] = add_assignment(
                walk, variable->type,
                term_sub(walk->terms,
                         place_load(walk, address_of(walk, variable), variable->type, NULL),
                         variable->base));
    }
    for (guint i = 0; i < count; i++)
        if (values[i])
            heads[i]->carried_by = trace_step(
                walk, (Step){.kind = STEP_ASSIGN, .value = values[i]->result, .assigns = heads[i]});
}

// The walk is in an iteration whose test has passed.
void roll_loop(Walk *walk, const Loop *loop) {
    GPtrArray *steps = walk->trace->steps;
    g_autoptr(GArray) variables = g_array_new(FALSE, FALSE, sizeof(Induction));
    LoopStudy study = {.walk = walk, .variables = variables};
    study_loop(walk, loop, &study);
    g_autofree Step **heads = g_new0(Step *, variables->len + 1);
    enter(walk, &study, heads);
    guint first = steps->len;
    loop_body(walk, loop);
    loop_test(walk, loop);
    if (!walk_is_dead(walk)) {
        // Whether the thread goes on is settled before the variables change.
        Term *goes_on = walk->state.path;
        walk->state.path = study.entry.path;
        state_assume(walk, add_assignment(walk, &type_int, goes_on)->result);
        carry_over(walk, &study, heads);
    }
    trace_step(walk, (Step){.kind = STEP_RETRY, .target = (int)first, .span = loop->stmt->span});
    for (guint i = first; i < steps->len; i++)
        ((Step *)steps->pdata[i])->is_rolled = true;
    walk->state.path = walk->terms->zero;
}
