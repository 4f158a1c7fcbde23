#include "lint/analysis/models/child_launch.h"

static bool is_private(Walk *walk, Term *value) {
    Targets targets;
    pointer_targets(walk, value, &targets);
    for (int i = 0; i < targets.count; i++)
        if (targets.items[i].object->space == SPACE_THREAD ||
            targets.items[i].object->space == SPACE_SHARED)
            return true;
    return false;
}

static bool fix_record(Walk *walk, Substitution *thread, Term *address) {
    Object *structure = pointer_resolve(walk, address, NULL).object;
    const Contents *before = structure ? contents_of(walk, structure) : NULL, *after = before;
    for (int i = 0; before && i < before->count; i++) {
        Cell cell = before->cells[i];
        if (is_private(walk, cell.value))
            return false;
        cell.value = substitute(thread, cell.value);
        after = contents_write(walk->store.arena, after, cell);
    }
    if (structure)
        set_contents(walk, structure, after);
    return structure;
}

static void fix_variable(Substitution *thread, const Model *model, Term *variable) {
    substitution_bind(thread, variable, term_constant(thread->terms, model_value(model, variable)));
}

// A thread with something to launch is preferred.
static bool choose_thread(Walk *walk, const Launch *launch, Substitution *thread) {
    Terms *terms = walk->terms;
    const KernelRun *run = walk->run;
    Term *has_work = term_and(terms, term_lt(terms, terms->zero, launch->grid[0]),
                              term_lt(terms, terms->zero, launch->block[0]));
    Model model;
    if (SOLVE(walk->analysis->solver, &model, has_work, launch->path, walk->presumed) !=
            ANSWER_YES &&
        SOLVE(walk->analysis->solver, &model, launch->path, walk->presumed) != ANSWER_YES)
        return false;
    for (int axis = 0; axis < 3; axis++) {
        fix_variable(thread, &model, run->thread[axis]);
        fix_variable(thread, &model, run->block_index[axis]);
    }
    for (guint i = 0; i < run->counters->len; i++)
        fix_variable(thread, &model, run->counters->pdata[i]);
    return true;
}

bool launch_as_one_thread(Walk *walk, Launch *launch) {
    g_autoptr(Substitution) thread = substitution_new(walk->terms);
    bool is_usable = choose_thread(walk, launch, thread);
    for (int axis = 0; axis < 3; axis++) {
        launch->grid[axis] = substitute(thread, launch->grid[axis]);
        launch->block[axis] = substitute(thread, launch->block[axis]);
    }
    launch->shared_bytes = substitute(thread, launch->shared_bytes);
    launch->path = substitute(thread, launch->path);
    launch->nesting = walk->run->launch->nesting + 1;
    State before = state_save(walk);
    for (int i = 0; i < launch->kernel->parameter_count && is_usable; i++) {
        Term *value = launch->arguments[i] = substitute(thread, launch->arguments[i]);
        is_usable = ir_is_aggregate(launch->kernel->parameters[i]->type)
                        ? fix_record(walk, thread, value)
                        : !is_private(walk, value);
    }
    launch->memory = state_save(walk).memory;
    walk->state = before;
    return is_usable;
}
