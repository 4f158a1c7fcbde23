// Inline PTX, run instruction by instruction. What an unmodelled one gives is unknown.
#include "lint/analysis/models/ptx_operands.h"

#include "lint/analysis/memory/warp_lanes.h"
#include "lint/cuda/arch.h"

#include <string.h>

// `index` counts the operands besides the barrier's number and the count of its threads.
static void run_barrier(Assembly *assembly, const SyncModel *model) {
    bool has_count = assembly->now->operand_count > 1 + model->index;
    meet_in_block(assembly->walk, assembly->now->opcode, has_count, assembly->expr->span);
    if (model->index)
        ptx_set_result(assembly, NULL);
}

static void run_unmodelled(Assembly *assembly, const SyncModel *model) {
    SyncEffect effect = model ? model->effect : SYNC_NOTHING;
    if (effect != SYNC_PREFETCH)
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
        // A proxy fence orders two ways of reaching memory, and hands nothing to another thread.
        if (!ptx_has(assembly, "proxy"))
            record_fence(walk, ptx_has(assembly, "cta") ? SCOPE_BLOCK : SCOPE_GRID, span);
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
    else if (effect >= SYNC_ATOMIC_LOAD && effect <= SYNC_ATOMIC_UPDATE)
        ptx_atomic(assembly, effect);
    else if (effect == SYNC_LOAD_MATRIX || effect == SYNC_STORE_MATRIX)
        ptx_move_matrices(assembly, effect == SYNC_LOAD_MATRIX);
    else if (effect == SYNC_COPY)
        ptx_copy(assembly);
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

// `arrivals` has the condition under which a jump leads to each instruction.
static void run_instructions(Assembly *assembly, const GPtrArray *instructions) {
    Walk *walk = assembly->walk;
    Terms *terms = walk->terms;
    g_autofree Term **arrivals = g_new0(Term *, instructions->len + 1);
    Term *reached = terms->one;
    for (guint i = 0; i < instructions->len && !walk_is_dead(walk); i++) {
        const PtxInstruction *now = assembly->now = instruction_at(instructions, i);
        reached = arrivals[i] ? term_or(terms, reached, arrivals[i]) : reached;
        Term *test = now->predicate
                         ? term_truth(terms, ptx_register_value(assembly, now->predicate))
                         : terms->one;
        assembly->runs = term_and(terms, reached, test);
        if (!is_branch(now->model)) {
            run_where_it_runs(assembly, now->model);
            continue;
        }
        reached = term_and(terms, reached, term_not(terms, test));
        Term **arrival = &arrivals[now->target];
        *arrival = *arrival ? term_or(terms, *arrival, assembly->runs) : assembly->runs;
    }
}

// A jump back is followed by no model, so code with one is as good as unseen.
static bool is_followed(const GPtrArray *instructions) {
    for (guint i = 0; i < instructions->len; i++) {
        const PtxInstruction *instruction = instruction_at(instructions, i);
        if (is_branch(instruction->model) && instruction->target <= (int)i)
            return false;
    }
    return instructions->len > 0;
}

static void run_unseen(Assembly *assembly) {
    Walk *walk = assembly->walk;
    const IrExpr *expr = assembly->expr;
    for (int i = (int)expr->integer; i < expr->operand_count; i++)
        surrender(walk, assembly->operands[i], false, false, expr->span);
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

void evaluate_asm(Walk *walk, const IrExpr *expr) {
    g_autofree Term **operands = g_new0(Term *, expr->operand_count + 1);
    g_autoptr(GHashTable) registers = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    Assembly assembly = {.walk = walk, .expr = expr, .operands = operands, .registers = registers};
    for (int i = 0; i < expr->operand_count; i++) {
        operands[i] = evaluate(walk, expr->operands[i]);
        if (i >= expr->integer && assembly.input_count < MOST_ASM_INPUTS)
            assembly.inputs[assembly.input_count++] = operands[i];
    }
    const GPtrArray *instructions = walk->run ? instructions_of(walk->analysis, expr) : NULL;
    if (walk->run)
        assembly.inputs[assembly.input_count++] = value_of_thread(walk, TRAIT_COLLECTIVE);
    if (instructions && is_followed(instructions))
        run_instructions(&assembly, instructions);
    else
        run_unseen(&assembly);
    store_outputs(&assembly);
}
