#include "lint/test/unit/ir_check.h"

typedef struct {
    GString *report;
    const IrUnit *unit;
    GHashTable *listed;         // the unit's functions and globals
    GHashTable *seen;           // nodes, each of which must have one parent
    GHashTable *slots, *labels; // of the body at hand
    GPtrArray *jumps;
    const IrFunction *function;
    int local_count, loop_depth;
} Checker;

static void check_statement(Checker *checker, const IrStmt *statement, bool is_in_block);

static void require(Checker *checker, bool holds, Span span, const char *rule) {
    if (!holds)
        g_string_append_printf(checker->report, "%s:%d:%d: breaks %s\n", span.file, span.line,
                               span.column, rule);
}

#define REQUIRE(node, condition) require(checker, (condition), (node)->span, #condition)

static bool is_address(const IrExpr *expr) {
    return expr->type->kind == TYPE_POINTER && expr->type->element;
}

static bool agree(const IrType *a, const IrType *b) {
    if (a->kind == TYPE_OTHER || b->kind == TYPE_OTHER)
        return true;
    return a->kind == b->kind && a->size == b->size && a->is_signed == b->is_signed;
}

static void check_variable(Checker *checker, const IrVariable *variable) {
    if (variable->storage != STORAGE_LOCAL) {
        REQUIRE(variable, g_hash_table_contains(checker->listed, variable));
        return;
    }
    REQUIRE(variable, variable->slot >= 0 && variable->slot < checker->local_count);
    const void *owner = g_hash_table_lookup(checker->slots, GINT_TO_POINTER(variable->slot));
    REQUIRE(variable, !owner || owner == variable);
    g_hash_table_insert(checker->slots, GINT_TO_POINTER(variable->slot), (void *)variable);
}

static bool has_right_operand_count(const IrExpr *expr) {
    switch (expr->kind) {
    case EXPR_INT ... EXPR_BUILTIN:
        return expr->operand_count == 0;
    case EXPR_FIELD:
    case EXPR_LOAD:
    case EXPR_ZERO:
    case EXPR_UNARY:
    case EXPR_CAST:
    case EXPR_NEW:
    case EXPR_DELETE:
        return expr->operand_count == 1;
    case EXPR_CHOICE:
        return expr->operand_count == 3;
    case EXPR_SEQUENCE:
        return expr->operand_count >= 2;
    case EXPR_STATEMENTS:
        return expr->operand_count <= 1;
    case EXPR_CALL:
        return expr->operand_count >= (expr->function ? expr->function->parameter_count : 1);
    case EXPR_LAUNCH:
        return expr->operand_count >= LAUNCH_ARGUMENTS;
    case EXPR_ASM:
        return expr->operand_count >= expr->integer;
    case EXPR_OPAQUE:
        return true;
    default:
        return expr->operand_count == 2;
    }
}

static void check_arguments(Checker *checker, const IrFunction *callee, IrExpr *const *arguments,
                            int count) {
    for (int i = 0; i < MIN(callee->parameter_count, count); i++) {
        const IrType *wanted = callee->parameters[i]->type;
        const IrExpr *argument = arguments[i];
        REQUIRE(argument,
                ir_is_aggregate(wanted) ? is_address(argument) : agree(wanted, argument->type));
    }
}

static void check_types(Checker *checker, const IrExpr *expr) {
    IrExpr *const *operands = expr->operands;
    switch (expr->kind) {
    case EXPR_VARIABLE:
        check_variable(checker, expr->variable);
        break;
    case EXPR_FIELD:
    case EXPR_DELETE:
    case EXPR_LOAD:
        REQUIRE(expr, is_address(operands[0]));
        break;
    case EXPR_INDEX:
        REQUIRE(expr, is_address(operands[0]) && !is_address(operands[1]) && expr->integer);
        break;
    case EXPR_STORE:
        REQUIRE(expr, is_address(operands[0]) && agree(expr->type, operands[1]->type));
        break;
    case EXPR_UPDATE:
    case EXPR_ZERO:
        REQUIRE(expr, is_address(operands[0]) && expr->subject);
        break;
    case EXPR_COPY:
        REQUIRE(expr, is_address(operands[0]) && is_address(operands[1]) && expr->subject);
        break;
    case EXPR_BINARY:
        REQUIRE(expr, expr->op == OP_SHL || expr->op == OP_SHR ||
                          agree(operands[0]->type, operands[1]->type));
        break;
    case EXPR_AND:
    case EXPR_OR:
    case EXPR_CHOICE:
        REQUIRE(expr, operands[0]->type->kind == TYPE_BOOL);
        break;
    case EXPR_CALL:
        if (!expr->function)
            break;
        REQUIRE(expr, ir_is_aggregate(expr->function->result_type) == (expr->destination != NULL));
        check_arguments(checker, expr->function, operands, expr->operand_count);
        break;
    case EXPR_LAUNCH:
        REQUIRE(expr, is_address(operands[LAUNCH_GRID]) && is_address(operands[LAUNCH_BLOCK]));
        if (operands[LAUNCH_KERNEL]->function)
            check_arguments(checker, operands[LAUNCH_KERNEL]->function, operands + LAUNCH_ARGUMENTS,
                            expr->operand_count - LAUNCH_ARGUMENTS);
        break;
    case EXPR_ASM:
    case EXPR_OPAQUE:
        REQUIRE(expr, expr->text);
        break;
    default:
        break;
    }
}

static void check_expr(Checker *checker, const IrExpr *expr) {
    if (!expr)
        return;
    REQUIRE(expr, g_hash_table_add(checker->seen, (void *)expr));
    REQUIRE(expr, !ir_is_aggregate(expr->type));
    REQUIRE(expr, expr->span.file);
    REQUIRE(expr, !expr->function || g_hash_table_contains(checker->listed, expr->function));
    bool is_whole = has_right_operand_count(expr);
    for (int i = 0; i < expr->operand_count; i++) {
        is_whole &= expr->operands[i] != NULL;
        check_expr(checker, expr->operands[i]);
    }
    REQUIRE(expr, is_whole);
    if (is_whole)
        check_types(checker, expr);
    check_expr(checker, expr->destination);
    check_statement(checker, expr->statements, false);
}

static void check_statement(Checker *checker, const IrStmt *statement, bool is_in_block) {
    if (!statement)
        return;
    IrStmtKind kind = statement->kind;
    if (kind == STMT_DECLARE)
        check_variable(checker, statement->variable);
    if (kind == STMT_LABEL)
        REQUIRE(statement, is_in_block && g_hash_table_add(checker->labels,
                                                           GINT_TO_POINTER(statement->label)));
    if (kind == STMT_GOTO)
        g_ptr_array_add(checker->jumps, (void *)statement);
    if (kind == STMT_BREAK || kind == STMT_CONTINUE)
        REQUIRE(statement, checker->loop_depth > 0);
    if (kind == STMT_EXPR || kind == STMT_IF)
        REQUIRE(statement, statement->expr);
    if (kind == STMT_IF || kind == STMT_LOOP)
        REQUIRE(statement,
                statement->body && (!statement->expr || statement->expr->type->kind == TYPE_BOOL));
    if (kind == STMT_RETURN && statement->expr)
        REQUIRE(statement, agree(checker->function->result_type, statement->expr->type));
    check_expr(checker, statement->expr);
    check_expr(checker, statement->step);
    checker->loop_depth += kind == STMT_LOOP;
    check_statement(checker, statement->body, false);
    checker->loop_depth -= kind == STMT_LOOP;
    check_statement(checker, statement->otherwise, false);
    for (int i = 0; i < statement->child_count; i++)
        check_statement(checker, statement->children[i], true);
}

static void start_body(Checker *checker, const IrFunction *function, int local_count) {
    checker->function = function;
    checker->local_count = local_count;
    g_hash_table_remove_all(checker->slots);
    g_hash_table_remove_all(checker->labels);
    g_ptr_array_set_size(checker->jumps, 0);
}

static void check_function(Checker *checker, const IrFunction *function) {
    start_body(checker, function, function->local_count);
    REQUIRE(function, function->name && function->identity && function->unit == checker->unit);
    REQUIRE(function, !function->is_library || !function->body);
    REQUIRE(function, (function->body && ir_is_aggregate(function->result_type)) ==
                          (function->result != NULL));
    for (int i = 0; i < function->parameter_count; i++)
        check_variable(checker, function->parameters[i]);
    check_statement(checker, function->body, false);
    for (guint i = 0; i < checker->jumps->len; i++) {
        const IrStmt *jump = checker->jumps->pdata[i];
        REQUIRE(jump, g_hash_table_contains(checker->labels, GINT_TO_POINTER(jump->label)));
    }
}

char *ir_check(const IrUnit *unit) {
    Arena *arena = arena_new();
    Checker checker = {.report = g_string_new(NULL),
                       .unit = unit,
                       .listed = arena_table(arena),
                       .seen = arena_table(arena),
                       .slots = arena_table(arena),
                       .labels = arena_table(arena),
                       .jumps = arena_list(arena)};
    for (guint i = 0; i < unit->functions->len; i++)
        g_hash_table_add(checker.listed, unit->functions->pdata[i]);
    for (guint i = 0; i < unit->globals->len; i++)
        g_hash_table_add(checker.listed, unit->globals->pdata[i]);
    for (guint i = 0; i < unit->functions->len; i++)
        check_function(&checker, unit->functions->pdata[i]);
    for (guint i = 0; i < unit->globals->len; i++) {
        const IrVariable *global = unit->globals->pdata[i];
        start_body(&checker, NULL, global->initializer_local_count);
        check_expr(&checker, global->initializer);
    }
    arena_free(arena);
    return g_string_free(checker.report, FALSE);
}
