#include "lint/analysis/eval/call.h"
#include "lint/analysis/eval/runtime_state.h"
#include "lint/analysis/eval/synchronisation.h"
#include "lint/analysis/eval/unset_values.h"

static Term *operand(Walk *walk, const IrExpr *expr, int index) {
    return evaluate(walk, expr->operands[index]);
}

static Term *test_of(Walk *walk, const IrExpr *expr) {
    return state_decide(walk, truth_of(walk, evaluate(walk, expr), expr->type));
}

// An arm is an expression, or where that is NULL a fixed value.
typedef struct {
    const IrExpr *expr;
    Term *value;
} Arm;

static Term *evaluate_arm(Walk *walk, Arm arm, bool is_test) {
    return !arm.expr ? arm.value : is_test ? test_of(walk, arm.expr) : evaluate(walk, arm.expr);
}

static Term *evaluate_branch(Walk *walk, const IrExpr *test, Arm yes, Arm no, bool is_test) {
    Term *condition = test_of(walk, test);
    if (term_is_constant(condition))
        return evaluate_arm(walk, condition->value ? yes : no, is_test);
    State before = state_save(walk);
    unsigned ended_paths = walk->ended_paths;
    guint jumps = walk->frame->jumps->len;
    state_assume(walk, condition);
    Term *yes_value = evaluate_arm(walk, yes, is_test);
    State after_yes = state_save(walk);
    walk->state = before;
    state_assume(walk, term_not(walk->terms, condition));
    Term *no_value = evaluate_arm(walk, no, is_test);
    if (ended_paths == walk->ended_paths && jumps == walk->frame->jumps->len) {
        walk->state =
            (State){memory_merge(&walk->store, condition, after_yes.memory, walk->state.memory),
                    before.path};
        return term_choice(walk->terms, condition, yes_value, no_value);
    }
    return term_choice(walk->terms, state_join(walk, after_yes), no_value, yes_value);
}

static Term *evaluate_update(Walk *walk, const IrExpr *expr) {
    Term *amount = operand(walk, expr, 1), *address = operand(walk, expr, 0);
    Term *old = place_load(walk, address, expr->type, expr), *updated;
    note_unset_update(walk, address, old, expr);
    const IrType *subject = expr->subject ? expr->subject : expr->type;
    if (expr->type->kind == TYPE_POINTER) {
        updated = term_add_scaled(walk->terms, old, amount,
                                  expr->op == OP_SUB ? -expr->integer : expr->integer);
        if (walk->host && !walk->quiet)
            g_hash_table_insert(walk->host->moves, updated, (void *)&expr->span);
    } else {
        if (expr->op != OP_SHL && expr->op != OP_SHR)
            amount = convert(walk, amount, expr->operands[1]->type, subject);
        updated =
            apply_operator(walk, expr, subject, convert(walk, old, expr->type, subject), amount);
        updated = convert(walk, updated, subject, expr->type);
    }
    place_store(walk, address, expr->type, updated, expr);
    return expr->yields_old ? old : updated;
}

static Term *evaluate_builtin(Walk *walk, const IrExpr *expr) {
    const KernelRun *run = walk->run;
    int axis = (int)CLAMP(expr->integer, 0, 2);
    if (!run)
        return unknown_value(walk->analysis, expr->type, TRAIT_OPAQUE, NULL, 0);
    if (expr->builtin == BUILTIN_THREAD_IDX || expr->builtin == BUILTIN_BLOCK_IDX)
        return (expr->builtin == BUILTIN_THREAD_IDX ? run->thread : run->block_index)[axis];
    return expr->builtin == BUILTIN_GRID_DIM ? run_grid_extent(walk->terms, run, axis)
                                             : term_constant(walk->terms, run->block[axis]);
}

static Term *evaluate_string(Walk *walk, const IrExpr *expr) {
    GHashTable *known = walk->analysis->variables[walk->run != NULL];
    Object *object = g_hash_table_lookup(known, expr);
    if (!object) {
        object = object_new(walk->analysis, walk->run ? SPACE_CONSTANT : SPACE_HOST, NULL, NULL,
                            expr->span);
        object->origin = "a string literal";
        g_hash_table_insert(known, (void *)expr, object);
    }
    return object->base;
}

// The number that an operand of unparsed code reads or points to; NULL if it is something else.
static Term *number_named(Walk *walk, const IrExpr *named, Term *value) {
    const IrType *type = named->variable ? named->variable->type : NULL;
    return named->type->kind == TYPE_INT    ? value
           : type && type->kind == TYPE_INT ? place_load(walk, value, type, NULL)
                                            : NULL;
}

static bool is_guessed_about(Walk *walk, const Term *value) {
    Term *path = walk->state.path;
    for (int i = 0; i < term_conjunct_count(path); i++)
        if ((term_conjunct(path, i)->traits & TRAIT_GUESS) &&
            term_contains(walk->terms, term_conjunct(path, i), value))
            return true;
    return false;
}

// What is done only for a size that is no multiple may be its refusal.
static void may_refuse_remainders(Walk *walk) {
    Term *path = walk->state.path;
    for (int i = 0; i < term_conjunct_count(path); i++) {
        Term *test = term_conjunct(path, i);
        if (test->kind != TERM_NONZERO || (test->traits & TRAIT_GUESS))
            continue;
        g_autoptr(GPtrArray) pieces = term_pieces(walk->terms, test, TRAITS_FREE | TRAIT_OPAQUE);
        for (guint j = 0; j < pieces->len; j++) {
            Term *piece = pieces->pdata[j];
            if (piece->kind == TERM_MOD && !is_guessed_about(walk, piece)) {
                state_assume(walk,
                             unknown_value(walk->analysis, &type_int, TRAIT_GUESS, &piece, 1));
                walk->ended_paths++;
            }
        }
    }
}

// Code that did not parse may be a barrier, may change anything that it names, and may be the check
// of a size.
static Term *evaluate_opaque(Walk *walk, const IrExpr *expr) {
    bool is_statement = !walk->run && walk->discarded == expr;
    for (int i = 0; i < expr->operand_count; i++) {
        Term *address = operand(walk, expr, i);
        const Term *number = is_statement ? number_named(walk, expr->operands[i], address) : NULL;
        havoc_reachable(walk, address, false, true, expr->span);
        if (number && (number->traits & TRAITS_FREE)) {
            Term *size = number_named(walk, expr->operands[i], address);
            state_assume(walk, unknown_value(walk->analysis, &type_int, TRAIT_GUESS, &size, 1));
            walk->ended_paths++;
        }
    }
    if (is_statement)
        may_refuse_remainders(walk);
    if (walk->run) {
        record_unseen_sync(walk, SCOPE_GRID);
        record_unchecked(walk, expr->text, expr->span);
    } else {
        record_event(walk, EVENT_SYNC, expr->span)->presumption = PRESUMED_UNSEEN_CODE;
        record_event(walk, EVENT_ALLOW_PEERS, expr->span);
        forget_device(walk);
        if (walk->host && walk->starts_at_main)
            walk->host->has_skipped_code = true;
    }
    Term *thread = walk->run ? value_of_thread(walk, TRAIT_GUESS) : NULL;
    return unknown_value(walk->analysis, expr->type, TRAIT_GUESS, &thread, thread != NULL);
}

static Term *evaluate_zero(Walk *walk, const IrExpr *expr) {
    Term *address = operand(walk, expr, 0);
    record_access(walk, ACCESS_WRITE, address, expr->subject->size, walk->terms->zero, expr);
    place_zero(walk, address, term_constant(walk->terms, expr->subject->size));
    return address;
}

// An unknown number is called after the first variable or member that the host reads it from.
static Term *name_value(Walk *walk, Term *value, const IrExpr *load) {
    const IrExpr *place = load->operands[0];
    if (place->kind == EXPR_LOAD && place->operands[0]->variable &&
        place->operands[0]->variable->type->is_reference)
        place = place->operands[0];
    const char *name = place->kind == EXPR_FIELD ? place->text
                       : place->variable         ? place->variable->name
                                                 : NULL;
    if (!walk->run && name && value->kind == TERM_SYMBOL && !value->symbol->name &&
        !g_hash_table_contains(walk->analysis->names, value))
        g_hash_table_insert(walk->analysis->names, value, (void *)name);
    return value;
}

static Term *evaluate_memory(Walk *walk, const IrExpr *expr) {
    Term *second = expr->operand_count > 1 ? operand(walk, expr, 1) : NULL;
    Term *address = operand(walk, expr, 0);
    switch (expr->kind) {
    case EXPR_LOAD: {
        Term *value = place_load(walk, address, expr->type, expr);
        if (walk->tensors && !walk->run)
            value = walk->analysis->library->loaded(walk, expr, address, value);
        return name_value(walk, value, expr);
    }
    case EXPR_STORE:
        place_store(walk, address, expr->type, second, expr);
        if (!walk->run && expr->type->kind == TYPE_POINTER)
            name_allocation(walk, second, expr->operands[0], expr->type);
        return second;
    default:
        place_copy(walk, address, second, expr->subject, expr);
        return address;
    }
}

// The length of the row or the member array that is subscripted; 0 for any other pointer. Indexing
// on from the first row, and an array of one element, are idioms for going through the whole.
static int64_t part_length(const IrExpr *pointer) {
    const IrExpr *array =
        pointer->kind == EXPR_CAST && pointer->is_implicit ? pointer->operands[0] : NULL;
    const IrType *type = array ? array->type->element : NULL;
    if (!type || type->kind != TYPE_ARRAY || type->count < 2)
        return 0;
    bool is_row = array->kind == EXPR_INDEX &&
                  (array->operands[1]->kind != EXPR_INT || array->operands[1]->integer);
    return is_row || (array->kind == EXPR_FIELD && array->text) ? type->count : 0;
}

static void note_subscript(Walk *walk, const IrExpr *expr, Term *index) {
    Terms *terms = walk->terms;
    int64_t length = expr->integer > 0 ? part_length(expr->operands[0]) : 0;
    if (!length || (!walk->subscripts && index->low >= 0 && index->high < length))
        return;
    if (!walk->subscripts)
        walk->subscripts = arena_table(walk->store.arena);
    g_hash_table_insert(walk->subscripts, (void *)expr,
                        term_or(terms, term_lt(terms, index, terms->zero),
                                term_le(terms, term_constant(terms, length), index)));
}

static Term *evaluate_operator(Walk *walk, const IrExpr *expr) {
    Term *a = operand(walk, expr, 0), *b = expr->kind == EXPR_UNARY ? NULL : operand(walk, expr, 1);
    if (expr->kind == EXPR_INDEX && walk->run && !walk->quiet)
        note_subscript(walk, expr, b);
    if (expr->kind == EXPR_INDEX)
        return term_add_scaled(walk->terms, a, b, expr->integer);
    return apply_operator(walk, expr, expr->operands[0]->type, a, b);
}

Term *evaluate(Walk *walk, const IrExpr *expr) {
    Terms *terms = walk->terms;
    Term *value = terms->zero;
    walk->steps++;
    if (walk_is_dead(walk))
        return value;
    switch (expr->kind) {
    case EXPR_INT:
        value = term_constant(terms, expr->integer);
        if (expr->is_sizeof)
            g_hash_table_add(walk->scaled, value);
        return value;
    case EXPR_FLOAT:
        return term_real(terms, expr->real);
    case EXPR_STRING:
        return evaluate_string(walk, expr);
    case EXPR_VARIABLE:
        return variable_address(walk, expr->variable);
    case EXPR_FUNCTION:
        return function_address(walk->analysis, expr->function);
    case EXPR_BUILTIN:
        return evaluate_builtin(walk, expr);
    case EXPR_FIELD:
        return term_plus(terms, operand(walk, expr, 0), expr->integer);
    case EXPR_LOAD:
    case EXPR_STORE:
    case EXPR_COPY:
        return evaluate_memory(walk, expr);
    case EXPR_UPDATE:
        return evaluate_update(walk, expr);
    case EXPR_ZERO:
        return evaluate_zero(walk, expr);
    case EXPR_INDEX:
    case EXPR_UNARY:
    case EXPR_BINARY:
        return evaluate_operator(walk, expr);
    case EXPR_AND:
        return evaluate_branch(walk, expr->operands[0], (Arm){expr->operands[1], NULL},
                               (Arm){NULL, terms->zero}, true);
    case EXPR_OR:
        return evaluate_branch(walk, expr->operands[0], (Arm){NULL, terms->one},
                               (Arm){expr->operands[1], NULL}, true);
    case EXPR_CHOICE:
        return evaluate_branch(walk, expr->operands[0], (Arm){expr->operands[1], NULL},
                               (Arm){expr->operands[2], NULL}, false);
    case EXPR_CAST:
        return evaluate_cast(walk, expr);
    case EXPR_STATEMENTS:
    case EXPR_SEQUENCE:
        if (expr->statements && expr->statements->kind == STMT_BLOCK)
            execute_list(walk, expr->statements->children, expr->statements->child_count);
        else if (expr->statements)
            execute(walk, expr->statements);
        for (int i = 0; i < expr->operand_count; i++)
            value = operand(walk, expr, i);
        return value;
    case EXPR_CALL:
        return evaluate_call(walk, expr);
    case EXPR_LAUNCH:
        walk->analysis->library->launch(walk, expr);
        return value;
    case EXPR_NEW: {
        Term *bytes = term_scale(terms, operand(walk, expr, 0), expr->subject->size);
        Object *object = allocate(walk, SPACE_HOST, bytes, "new", expr->span);
        leave_struct_unset(walk, object, expr->subject);
        return object->base;
    }
    case EXPR_DELETE:
        release(walk, operand(walk, expr, 0), expr->operands[0], SPACE_HOST, "delete", expr->span);
        return value;
    case EXPR_ASM:
        walk->analysis->library->assembly(walk, expr);
        return value;
    default:
        return evaluate_opaque(walk, expr);
    }
}
