#include "lint/analysis/eval/synchronisation.h"

#include "lint/analysis/memory/warp_lanes.h"
#include "lint/cuda/arch.h"

// Counts are cells of one object, so that they merge and step as variables do. A Scope is one too.
typedef enum {
    CLOCK_EXCHANGES = SCOPE_COUNT,
    CLOCK_COMMITTED,
    CLOCK_AWAITED,      // by the last wait, which has a closed form in a loop
    CLOCK_EVER_AWAITED, // by any wait before; the study of a loop leaves it alone
} Clock;

static Term *clock_read(const Walk *walk, int clock) {
    return contents_read(walk->analysis, contents_of(walk, walk->analysis->phases),
                         clock * type_size.size, &type_size);
}

static void clock_set(Walk *walk, int clock, Term *value) {
    place_store(walk, term_plus(walk->terms, walk->analysis->phases->base, clock * type_size.size),
                &type_size, value, NULL);
}

static void clock_advance(Walk *walk, int clock, Term *amount) {
    clock_set(walk, clock, term_add(walk->terms, clock_read(walk, clock), amount));
}

Term *phase_of(const Walk *walk, Scope scope) {
    return clock_read(walk, (int)scope);
}

static Term *awaited(const Walk *walk) {
    return term_max(walk->terms, state_refine(walk, clock_read(walk, CLOCK_AWAITED)),
                    state_refine(walk, clock_read(walk, CLOCK_EVER_AWAITED)));
}

static Progress progress_of(const Walk *walk) {
    return (Progress){state_refine(walk, clock_read(walk, CLOCK_EXCHANGES)),
                      state_refine(walk, clock_read(walk, CLOCK_COMMITTED)), awaited(walk)};
}

static void read_phases(const Walk *walk, Term **phases) {
    for (Scope scope = 0; scope < SCOPE_COUNT; scope++)
        phases[scope] = state_refine(walk, phase_of(walk, scope));
}

void stamp_access(Walk *walk, Access *access) {
    const RunOrdering *ordering = &walk->run->ordering;
    read_phases(walk, access->phase);
    bool looks = access->is_volatile && access->kind == ACCESS_READ;
    access->ordering = (Ordering){.progress = progress_of(walk),
                                  .epoch = ordering->epoch,
                                  .purpose = looks ? PURPOSE_LOOK : PURPOSE_NONE,
                                  .follows_split_barrier = ordering->has_split_barrier};
    access->by_schedule = UNKNOWN_NOT_MODELLED;
}

static void advance_phase(Walk *walk, Scope scope, Term *amount) {
    // Threads that share a wider phase are compared in the narrower one, so one counter is enough.
    for (Scope counted = MIN(scope, SCOPE_BLOCK); counted <= scope; counted++)
        clock_advance(walk, (int)counted, amount);
}

// An unknown of its own, so that no count of other barriers can equal it by chance.
static Term *unknown_amount(Walk *walk) {
    Term *moment = term_constant(walk->terms, walk->steps++);
    return term_apply(walk->terms, walk->analysis->unknown_syncs, &moment, 1);
}

void record_possible_sync(Walk *walk, Scope scope) {
    if (walk->trace) {
        trace_step(walk, (Step){.kind = scope == SCOPE_WARP ? STEP_WARP_MEETING : STEP_LOST});
        return;
    }
    advance_phase(walk, scope, unknown_amount(walk));
}

void record_unseen_sync(Walk *walk, Scope scope) {
    if (walk->run->ordering.has_copies)
        await_all_copies(walk);
    record_fence(walk);
    record_possible_sync(walk, scope);
}

void record_possible_exchange(Walk *walk) {
    if (walk->trace)
        trace_step(walk, (Step){.kind = STEP_WARP_MEETING, .orders_no_store = true});
    else
        clock_advance(walk, CLOCK_EXCHANGES, unknown_amount(walk));
}

// Two lanes are ordered only by the barriers that they share, so those are what each counts.
static Term *shared_with_partner(Walk *walk, const Barrier *barrier) {
    Terms *terms = walk->terms;
    KernelRun *run = walk->run;
    if (barrier->group >= WARP_SIZE) {
        Term *named = mask_names(terms, run, barrier->mask, run->ordering.partner);
        return named ? named : unknown_amount(walk);
    }
    Term *size = term_constant(terms, barrier->group);
    return term_eq(terms, term_div(terms, run_lane(terms, run), size),
                   term_div(terms, run->ordering.partner, size));
}

static bool ends_with_call(const IrStmt *stmt, Span call) {
    if (!stmt)
        return false;
    if (stmt->kind == STMT_BLOCK)
        return stmt->child_count && ends_with_call(stmt->children[stmt->child_count - 1], call);
    if (stmt->kind == STMT_IF)
        return ends_with_call(stmt->body, call) || ends_with_call(stmt->otherwise, call);
    const IrExpr *expr = stmt->kind == STMT_EXPR || stmt->kind == STMT_RETURN ? stmt->expr : NULL;
    return expr && expr->kind == EXPR_CALL && span_same_start(expr->span, call);
}

// A return from the function that a kernel calls last leaves the kernel too.
static bool return_leaves_kernel(const Walk *walk, const Frame *frame) {
    return !frame->outer || frame->function == walk->run->launch->kernel ||
           (frame->calls && ends_with_call(frame->outer->function->body, frame->calls->span) &&
            return_leaves_kernel(walk, frame->outer));
}

static Term *has_exited(const Walk *walk) {
    Term *exited = walk->run->ordering.exited;
    for (const Frame *frame = walk->frame; frame; frame = frame->outer) {
        for (guint i = 0; i < frame->jumps->len; i++) {
            const Jump *jump = &g_array_index(frame->jumps, Jump, i);
            if (jump->target == JUMP_RETURN && return_leaves_kernel(walk, frame))
                exited = term_or(walk->terms, exited, jump->state.path);
        }
        if (frame->function == walk->run->launch->kernel)
            break;
    }
    return exited;
}

static Term *lanes_of_tile(const Walk *walk, int64_t size) {
    Terms *terms = walk->terms;
    Term *tile = term_div(terms, run_lane(terms, walk->run), term_constant(terms, size));
    return term_scale(terms, term_power_of_two(terms, term_scale(terms, tile, size)),
                      (INT64_C(1) << size) - 1);
}

// A tile of several warps gets a barrier of its own, past those that PTX numbers.
Step *trace_meeting(Walk *walk, const Barrier *meeting, Combination combination, Term *value) {
    Terms *terms = walk->terms;
    Step step = {.kind = STEP_BARRIER,
                 .index = terms->zero,
                 .combination = combination,
                 .value = value,
                 .orders_no_store = meeting->is_exchange,
                 .memory_order = MEMORY_UNSTATED,
                 .name = meeting->name,
                 .span = meeting->span};
    if (meeting->scope == SCOPE_GRID) {
        step.domain = DOMAIN_GRID;
        step.kind = STEP_GROUP_ARRIVE;
        trace_step(walk, step);
        step.kind = STEP_GROUP_WAIT;
    } else if (meeting->group > WARP_SIZE) {
        step.count = term_constant(terms, meeting->group);
        step.index =
            term_plus(terms, term_div(terms, walk->run->thread_rank, step.count), NAMED_BARRIERS);
    } else if (meeting->group) {
        step.kind = STEP_WARP_MEETING;
        step.mask = meeting->mask ? meeting->mask : lanes_of_tile(walk, meeting->group);
        step.index = meeting->source;
    }
    return trace_step(walk, step);
}

void record_barrier(Walk *walk, Barrier meeting) {
    KernelRun *run = walk->run;
    if (walk->trace) {
        trace_meeting(walk, &meeting, COMBINE_NOTHING, NULL);
        return;
    }
    meeting.phase = state_refine(walk, phase_of(walk, SCOPE_BLOCK));
    Term *amount = meeting.group ? shared_with_partner(walk, &meeting) : walk->terms->one;
    if (meeting.is_exchange) {
        clock_advance(walk, CLOCK_EXCHANGES, amount);
    } else {
        run->ordering.widest_group = MAX(run->ordering.widest_group, meeting.group);
        advance_phase(walk, meeting.scope, amount);
    }
    if (!walk_is_recording(walk))
        return;
    read_phases(walk, meeting.after);
    meeting.progress = progress_of(walk);
    meeting.guard = walk->state.path;
    meeting.presumed = walk->presumed;
    meeting.exited = has_exited(walk);
    meeting.trapped = run->ordering.trapped;
    meeting.order = walk->order++;
    meeting.calls = walk->frame->calls;
    g_ptr_array_add(run->barriers, arena_copy(run->arena, &meeting, sizeof meeting));
}

void record_fence(Walk *walk) {
    if (!walk_is_recording(walk))
        return;
    walk->run->ordering.epoch++;
    g_ptr_array_add(walk->run->ordering.fences, GINT_TO_POINTER(walk->order++));
}

void record_exit(Walk *walk) {
    RunOrdering *ordering = &walk->run->ordering;
    if (walk_is_recording(walk))
        ordering->exited = term_or(walk->terms, ordering->exited, walk->state.path);
    walk->ended_paths += !term_is_false(walk->state.path);
    walk->state.path = walk->terms->zero;
}

void commit_copies(Walk *walk) {
    trace_step(walk, (Step){.kind = STEP_COMMIT, .queue = QUEUE_COPY});
    clock_advance(walk, CLOCK_COMMITTED, walk->terms->one);
}

static void await_up_to(Walk *walk, Term *groups) {
    if (!walk->quiet)
        clock_set(walk, CLOCK_EVER_AWAITED, awaited(walk));
    clock_set(walk, CLOCK_AWAITED, groups);
}

void await_copies(Walk *walk, Term *spared) {
    trace_step(walk, (Step){.kind = STEP_AWAIT, .queue = QUEUE_COPY, .count = spared});
    await_up_to(walk, term_sub(walk->terms, clock_read(walk, CLOCK_COMMITTED), spared));
}

void await_next_copies(Walk *walk) {
    trace_step(walk, (Step){.kind = STEP_AWAIT, .queue = QUEUE_COPY});
    clock_advance(walk, CLOCK_AWAITED, walk->terms->one);
}

void await_all_copies(Walk *walk) {
    commit_copies(walk);
    await_copies(walk, walk->terms->zero);
}
