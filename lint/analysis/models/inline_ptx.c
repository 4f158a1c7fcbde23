// Inline PTX, run instruction by instruction. What an unmodelled one gives is unknown.
#include "lint/analysis/models/ptx_operands.h"

#include "lint/analysis/memory/warp_lanes.h"
#include "lint/cuda/arch.h"

#include <string.h>

// bar.sync number{, threads};  bar.red.and.pred result, number{, threads}, vote;
static void run_barrier(Assembly *assembly, const SyncModel *model) {
    Walk *walk = assembly->walk;
    bool votes = model->index;
    int count = assembly->now->operand_count;
    Step *step = meet_at_barrier(
        walk,
        (Step){.kind = ptx_has(assembly, "arrive") ? STEP_BARRIER_ARRIVE : STEP_BARRIER,
               .index = ptx_operand_value(assembly, votes),
               .count = count > 1 + model->index ? ptx_operand_value(assembly, votes + 1) : NULL,
               .combination = !votes                     ? COMBINE_NOTHING
                              : ptx_has(assembly, "and") ? COMBINE_ALL
                              : ptx_has(assembly, "or")  ? COMBINE_ANY
                                                         : COMBINE_COUNT,
               .value = votes ? ptx_operand_value(assembly, count - 1) : NULL,
               .name = assembly->now->opcode,
               .span = assembly->expr->span});
    if (votes)
        ptx_set_result(assembly, walk->trace ? trace_result(walk, step, &type_int) : NULL);
}

// The same lane of a mask is elected each time. Which one is not specified, so a schedule takes the
// first, and a symbolic walk does not know.
static void elect(Assembly *assembly) {
    Walk *walk = assembly->walk;
    const Term *mask = ptx_operand_value(assembly, 1);
    record_possible_exchange(walk);
    ptx_set_result(assembly, NULL);
    g_auto(GStrv) names = ptx_registers(ptx_operand(assembly, 0));
    if (!walk->trace || !term_is_true(mask) || g_strv_length(names) != 2)
        return;
    Term *first = term_constant(walk->terms, g_bit_nth_lsf((gulong)mask->value, -1));
    ptx_set_register(assembly, names[0], first);
    ptx_set_register(assembly, names[1],
                     term_eq(walk->terms, run_lane(walk->terms, walk->run), first));
}

// A proxy fence orders two ways of reaching memory, and hands nothing to another thread.
static void run_fence(Assembly *assembly) {
    Walk *walk = assembly->walk;
    Span span = assembly->expr->span;
    if (ptx_has(assembly, "async") || ptx_has(assembly, "async::generic"))
        trace_step(walk, (Step){.kind = STEP_PROXY_FENCE, .span = span});
    else if (!ptx_has(assembly, "proxy") && !ptx_has(assembly, "mbarrier_init"))
        perform_fence(walk, ptx_domain(assembly, DOMAIN_GRID), span);
}

static void run_unmodelled(Assembly *assembly, const SyncModel *model) {
    SyncEffect effect = model ? model->effect : SYNC_NOTHING;
    if (effect != SYNC_HINT)
        ptx_give_up_addresses(assembly);
    if (effect == SYNC_POSSIBLE_BARRIER)
        record_possible_sync(assembly->walk, model->scope);
    else if (effect == SYNC_SPLIT_BARRIER)
        meet_in_halves(assembly->walk, model->scope);
    else if (effect == SYNC_REDUCE || effect == SYNC_MATCH)
        record_possible_exchange(assembly->walk);
    if (effect == SYNC_SPLIT_BARRIER)
        record_unseen_sync(assembly->walk, model->scope);
    ptx_set_result(assembly, NULL);
}

static bool run_synchronisation(Assembly *assembly, const SyncModel *model) {
    Walk *walk = assembly->walk;
    Span span = assembly->expr->span;
    switch (model->effect) {
    case SYNC_BARRIER:
        run_barrier(assembly, model);
        return true;
    case SYNC_WARP_BARRIER:
        record_barrier(walk, (Barrier){.name = assembly->now->opcode,
                                       .scope = SCOPE_WARP,
                                       .group = WARP_SIZE,
                                       .mask = ptx_operand_value(assembly, 0),
                                       .span = span});
        return true;
    case SYNC_FENCE:
        run_fence(assembly);
        return true;
    case SYNC_ELECT:
        elect(assembly);
        return true;
    case SYNC_COMMIT:
        commit_copies(walk);
        return true;
    case SYNC_WAIT_PRIOR:
        await_copies(walk, ptx_operand_value(assembly, 0));
        return true;
    case SYNC_WAIT_ALL:
        await_all_copies(walk);
        return true;
    case SYNC_DEPENDENCY_WAIT:
        walk->run->ordering.awaits_predecessor = true;
        trace_step(walk, (Step){.kind = STEP_DEPENDENCY_WAIT, .span = span});
        return true;
    case SYNC_EXIT:
        record_exit(walk);
        return true;
    case SYNC_TRAP:
        state_end_path(walk);
        return true;
    default:
        return false;
    }
}

static void run_instruction(Assembly *assembly, const SyncModel *model) {
    SyncEffect effect = model ? model->effect : SYNC_NOTHING;
    if (effect == SYNC_LOAD || effect == SYNC_STORE)
        ptx_load_or_store(assembly, effect == SYNC_LOAD);
    else if (sync_is_ptx_atomic(effect))
        ptx_atomic(assembly, effect);
    else if (effect == SYNC_LOAD_MATRIX || effect == SYNC_STORE_MATRIX)
        ptx_move_matrices(assembly, effect == SYNC_LOAD_MATRIX);
    else if (effect == SYNC_COPY)
        ptx_copy(assembly);
    else if (sync_is_ptx_pipeline(effect))
        ptx_pipeline(assembly, model);
    else if (effect == SYNC_COMPUTE)
        ptx_compute(assembly);
    else if (effect == SYNC_COMPARE)
        ptx_compare(assembly);
    else if (!model || !run_synchronisation(assembly, model))
        run_unmodelled(assembly, model);
}

static void run_where_it_runs(Assembly *assembly, const SyncModel *model) {
    Walk *walk = assembly->walk;
    if (term_is_true(assembly->runs)) {
        run_instruction(assembly, model);
        return;
    }
    State before = state_save(walk);
    state_assume(walk, assembly->runs);
    if (!walk_is_dead(walk))
        run_instruction(assembly, model);
    bool goes_on = !walk_is_dead(walk);
    State after = state_save(walk);
    walk->state = before;
    state_assume(walk, term_not(walk->terms, assembly->runs));
    state_join(walk, after);
    if (goes_on)
        walk->state.path = before.path;
}

static const PtxInstruction *instruction_at(const GPtrArray *instructions, guint index) {
    return instructions->pdata[index];
}

static bool is_branch(const SyncModel *model) {
    return model && model->effect == SYNC_BRANCH;
}

// The instruction that ends the loop which starts at `head`; 0 if none does.
static guint loop_end(const GPtrArray *instructions, guint head) {
    for (guint i = instructions->len; i-- > head + 1;)
        if (is_branch(instruction_at(instructions, i)->model) &&
            instruction_at(instructions, i)->target == (int)head)
            return i;
    return 0;
}

// Where a thread that jumps back from `end` comes out, once its wait is over.
static guint loop_exit(const GPtrArray *instructions, guint end) {
    for (guint i = (guint)instruction_at(instructions, end)->target; i < end; i++)
        if (is_branch(instruction_at(instructions, i)->model) &&
            instruction_at(instructions, i)->target > (int)end)
            return (guint)instruction_at(instructions, i)->target;
    return end + 1;
}

// A symbolic walk stands for every attempt of a wait, so what the attempts compute is not known.
static void enter_loop(Assembly *assembly, const GPtrArray *instructions, guint head) {
    guint end = assembly->walk->trace ? 0 : loop_end(instructions, head);
    for (guint i = head; i < end; i++) {
        assembly->now = instruction_at(instructions, i);
        if (assembly->now->model && assembly->now->model->effect == SYNC_COMPUTE)
            ptx_set_result(assembly, NULL);
    }
}

static void jump_back(Assembly *assembly, const GPtrArray *instructions, guint first_step) {
    const SyncModel *poll = instruction_at(instructions, (guint)assembly->now->target)->model;
    if (assembly->walk->trace)
        trace_retry(assembly->walk, first_step, assembly->runs, assembly->expr->span);
    else if (!poll || poll->effect != SYNC_MBARRIER_TEST)
        order_by_schedule(assembly->walk, SCOPE_GRID);
}

// `arrivals` has the condition under which a jump leads to each instruction.
static void run_instructions(Assembly *assembly, const GPtrArray *instructions) {
    Walk *walk = assembly->walk;
    Terms *terms = walk->terms;
    g_autofree Term **arrivals = g_new0(Term *, instructions->len + 1);
    g_autofree guint *first_steps = g_new0(guint, instructions->len);
    Term *reached = terms->one;
    for (guint i = 0; i < instructions->len && !walk_is_dead(walk); i++) {
        assembly->runs = reached = arrivals[i] ? term_or(terms, reached, arrivals[i]) : reached;
        enter_loop(assembly, instructions, i);
        first_steps[i] = walk->trace ? walk->trace->steps->len : 0;
        const PtxInstruction *now = assembly->now = instruction_at(instructions, i);
        Term *test = now->predicate
                         ? term_truth(terms, ptx_register_value(assembly, now->predicate))
                         : terms->one;
        assembly->runs = term_and(terms, reached, test);
        if (!is_branch(now->model)) {
            run_where_it_runs(assembly, now->model);
            continue;
        }
        if (now->target <= (int)i)
            jump_back(assembly, instructions, first_steps[now->target]);
        reached = term_and(terms, reached, term_not(terms, test));
        Term **arrival =
            &arrivals[now->target > (int)i ? (guint)now->target : loop_exit(instructions, i)];
        *arrival = *arrival ? term_or(terms, *arrival, assembly->runs) : assembly->runs;
    }
}

static bool only_waits(const GPtrArray *instructions, guint head, guint end) {
    bool polls = false;
    for (guint i = head; i < end; i++) {
        const PtxInstruction *instruction = instruction_at(instructions, i);
        SyncEffect effect = instruction->model ? instruction->model->effect : SYNC_NOTHING;
        bool looks = effect == SYNC_MBARRIER_TEST || effect == SYNC_ATOMIC_COMPARE ||
                     effect == SYNC_ATOMIC_EXCHANGE ||
                     (effect == SYNC_LOAD && (ptx_has_modifier(instruction, "acquire") ||
                                              ptx_has_modifier(instruction, "relaxed") ||
                                              ptx_has_modifier(instruction, "volatile")));
        if (!looks && effect != SYNC_NOTHING && effect != SYNC_FENCE &&
            !sync_is_jump_or_arithmetic(effect))
            return false;
        polls |= looks;
    }
    return polls;
}

// A jump back is followed if its loop only waits. Code with any other is as good as unseen.
static bool is_followed(const GPtrArray *instructions) {
    for (guint i = 0; i < instructions->len; i++) {
        const PtxInstruction *jump = instruction_at(instructions, i);
        if (is_branch(jump->model) && jump->target <= (int)i &&
            (jump->target < 0 || !only_waits(instructions, (guint)jump->target, i)))
            return false;
    }
    return instructions->len > 0;
}

static void run_unseen(Assembly *assembly) {
    Walk *walk = assembly->walk;
    const IrExpr *expr = assembly->expr;
    for (int i = (int)expr->integer; i < expr->operand_count; i++)
        havoc_reachable(walk, assembly->operands[i], false, false, expr->span);
    if (walk->run && expr->text && *expr->text) {
        meet_in_halves(walk, SCOPE_GRID);
        record_unseen_sync(walk, SCOPE_GRID);
    }
}

static const GPtrArray *instructions_of(Analysis *analysis, const IrExpr *expr) {
    GPtrArray *instructions = g_hash_table_lookup(analysis->models, expr);
    if (!instructions) {
        instructions = ptx_instructions(analysis->arena, expr->text ? expr->text : "");
        g_hash_table_insert(analysis->models, (void *)expr, instructions);
    }
    return instructions;
}

static void store_outputs(Assembly *assembly) {
    Walk *walk = assembly->walk;
    for (int i = 0; i < assembly->expr->integer; i++) {
        char name[16];
        g_snprintf(name, sizeof name, "%%%d", i);
        const IrType *type = assembly->expr->operands[i]->type->element;
        Term *value = g_hash_table_lookup(assembly->registers, name);
        if (!type || ir_is_aggregate(type))
            place_forget(walk, assembly->operands[i], NULL, NULL);
        else
            place_store(walk, assembly->operands[i], type,
                        !value                   ? ptx_unknown(assembly, type)
                        : type->kind == TYPE_INT ? convert(walk, value, &type_size, type)
                                                 : value,
                        NULL);
    }
}

static void run_statement(Assembly *assembly) {
    Walk *walk = assembly->walk;
    const IrExpr *expr = assembly->expr;
    for (int i = (int)expr->integer; i < MIN(expr->operand_count, expr->integer + MOST_ASM_INPUTS);
         i++)
        assembly->inputs[assembly->input_count++] = assembly->operands[i];
    const GPtrArray *instructions = walk->run ? instructions_of(walk->analysis, expr) : NULL;
    if (walk->run)
        assembly->inputs[assembly->input_count++] = value_of_thread(walk, TRAIT_COLLECTIVE);
    if (instructions && is_followed(instructions))
        run_instructions(assembly, instructions);
    else
        run_unseen(assembly);
}

Term *run_for_result(Walk *walk, const IrExpr *statement, Term **operands) {
    g_autoptr(GHashTable) registers = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    Assembly assembly = {
        .walk = walk, .expr = statement, .operands = operands, .registers = registers};
    g_hash_table_insert(registers, g_strdup("%0"), walk->terms->zero);
    run_statement(&assembly);
    return g_hash_table_lookup(registers, "%0");
}

void evaluate_asm(Walk *walk, const IrExpr *expr) {
    g_autofree Term **operands = g_new0(Term *, expr->operand_count + 1);
    g_autoptr(GHashTable) registers = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    Assembly assembly = {.walk = walk, .expr = expr, .operands = operands, .registers = registers};
    for (int i = 0; i < expr->operand_count; i++)
        operands[i] = evaluate(walk, expr->operands[i]);
    run_statement(&assembly);
    store_outputs(&assembly);
}
