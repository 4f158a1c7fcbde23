#include "lint/analysis/eval/stride_loops.h"

static bool awaits_label(const Walk *walk) {
    const GArray *jumps = walk->frame->jumps;
    for (guint i = walk->frame->first_jump; i < jumps->len; i++)
        if (g_array_index(jumps, Jump, i).target >= 0)
            return true;
    return false;
}

void execute_list(Walk *walk, IrStmt *const *list, int count) {
    for (int i = 0; i < count && !walk_is_exhausted(walk); i++) {
        execute(walk, list[i]);
        if (list[i]->kind == STMT_LABEL && list[i]->is_loop_head) {
            execute_goto_loop(walk, list[i], list + i + 1, count - i - 1);
            return;
        }
    }
}

static void execute_block(Walk *walk, const IrStmt *block) {
    execute_list(walk, block->children, block->child_count);
    // Variables that are out of scope need not be merged, nor followed round a loop.
    for (int i = 0; i < block->child_count && !walk_is_dead(walk); i++)
        if (block->children[i]->kind == STMT_DECLARE)
            variable_retire(walk, block->children[i]->variable->slot);
}

static void execute_if(Walk *walk, const IrStmt *stmt) {
    Term *condition =
        stmt->is_handler && walk->is_relaxed
            ? term_truth(walk->terms,
                         unknown_value(walk->analysis, &type_int, TRAIT_OPAQUE, NULL, 0))
            : state_decide(walk, truth_of(walk, evaluate(walk, stmt->expr), stmt->expr->type));
    State before = state_save(walk);
    state_assume(walk, condition);
    execute(walk, stmt->body);
    State after_body = state_save(walk);
    walk->state = before;
    state_assume(walk, term_not(walk->terms, condition));
    execute(walk, stmt->otherwise);
    State after_otherwise = state_save(walk);
    walk->state = after_body;
    state_join(walk, after_otherwise);
}

static void execute_kind(Walk *walk, const IrStmt *stmt) {
    switch (stmt->kind) {
    case STMT_BLOCK:
        execute_block(walk, stmt);
        break;
    case STMT_EXPR:
        walk->discarded = stmt->expr;
        evaluate(walk, stmt->expr);
        break;
    case STMT_DECLARE:
        variable_declare(walk, stmt->variable);
        break;
    case STMT_IF:
        execute_if(walk, stmt);
        break;
    case STMT_LOOP:
        execute_loop(walk, stmt);
        break;
    case STMT_BREAK:
    case STMT_CONTINUE:
        state_jump(walk, stmt->kind == STMT_BREAK ? JUMP_BREAK : JUMP_CONTINUE, NULL);
        break;
    case STMT_RETURN:
        stride_loop_note_return(walk, stmt);
        state_jump(walk, JUMP_RETURN, stmt->expr ? evaluate(walk, stmt->expr) : NULL);
        break;
    case STMT_GOTO:
        state_jump(walk, stmt->label, NULL);
        break;
    case STMT_LABEL:
        state_land(walk, stmt->label, walk->frame->first_jump, NULL);
        break;
    case STMT_THROW:
        state_end_path(walk);
        break;
    }
}

static bool is_status_test(const Term *test) {
    if (test->traits != TRAIT_OPAQUE || (test->kind != TERM_ZERO && test->kind != TERM_NONZERO))
        return false;
    const Term *value = test->args[0];
    return value->kind == TERM_SYMBOL && !value->count && !value->symbol->name;
}

// That a library call did not fail is not worth carrying along. A test of a size is.
static Term *lasting_conditions(const Walk *walk) {
    Term *path = walk->state.path, *kept = walk->terms->one;
    for (int i = 0; i < term_conjunct_count(path); i++)
        if (!is_status_test(term_conjunct(path, i)))
            kept = term_and(walk->terms, kept, term_conjunct(path, i));
    return kept;
}

void execute(Walk *walk, const IrStmt *stmt) {
    if (!stmt || walk_is_exhausted(walk))
        return;
    bool may_be_entered = awaits_label(walk);
    if (walk_is_dead(walk) && !may_be_entered)
        return;
    walk->steps++;
    Term *path = walk->state.path;
    unsigned ended_paths = walk->ended_paths;
    guint jumps = walk->frame->jumps->len;
    execute_kind(walk, stmt);
    // When every path came through, the merged condition says no more than the first did.
    if (may_be_entered || jumps != walk->frame->jumps->len || walk_is_dead(walk))
        return;
    if (ended_paths == walk->ended_paths)
        walk->state.path = path;
    else if (!walk->run && stmt->kind == STMT_IF)
        walk->state.path = term_and(walk->terms, path, lasting_conditions(walk));
}
