#include "lint/front/lower/simplify.h"

#include "lint/ir/visit.h"

typedef struct {
    Lowering *lowering;
    GHashTable *started; // of IrFunction
    GHashTable *pure;    // those that change nothing but their own locals and their result
} Simplifier;

// A leaf, an address or an operator: it touches no memory and calls nothing.
static bool only_computes(IrExprKind kind) {
    return kind <= EXPR_INDEX || (kind >= EXPR_UNARY && kind <= EXPR_SEQUENCE);
}

static void simplify_function(Simplifier *s, IrFunction *function);
static void simplify_statement(Simplifier *s, IrStmt *stmt);

static bool is_empty(const Simplifier *s, const IrType *type) {
    return type && is_empty_struct(s->lowering, as_type(type));
}

// Whether to drop it loses nothing. A read through a pointer may be an access, so it stays.
static bool is_inert(const IrExpr *expr) {
    if (expr->kind == EXPR_LOAD)
        return expr->operands[0]->kind == EXPR_VARIABLE &&
               expr->operands[0]->variable->storage == STORAGE_LOCAL;
    bool is_plain = only_computes(expr->kind);
    for (int i = 0; is_plain && i < expr->operand_count; i++)
        is_plain = is_inert(expr->operands[i]);
    return is_plain;
}

// The expression of a body that is one `return`; or NULL.
static const IrExpr *sole_result(const IrFunction *function) {
    const IrStmt *stmt = function->body;
    while (stmt->kind == STMT_BLOCK && stmt->child_count == 1)
        stmt = stmt->children[0];
    return stmt->kind == STMT_RETURN ? stmt->expr : NULL;
}

static bool does_nothing(const IrStmt *stmt) {
    for (int i = 0; i < stmt->child_count; i++)
        if (!does_nothing(stmt->children[i]))
            return false;
    return stmt->kind == STMT_BLOCK || stmt->kind == STMT_DECLARE ||
           (stmt->kind == STMT_RETURN && !stmt->expr);
}

static int parameter_read(const IrFunction *function, const IrExpr *expr) {
    for (int i = 0; expr->kind == EXPR_LOAD && i < function->parameter_count; i++)
        if (expr->operands[0]->kind == EXPR_VARIABLE &&
            expr->operands[0]->variable == function->parameters[i])
            return i;
    return -1;
}

// Whether it is arithmetic on the parameters' values, which it counts in `uses`.
static bool is_formula(const IrFunction *function, const IrExpr *expr, int *uses) {
    int parameter = parameter_read(function, expr);
    if (parameter >= 0)
        return ++uses[parameter];
    bool is_plain = expr->kind == EXPR_INT || expr->kind == EXPR_FIELD ||
                    expr->kind == EXPR_INDEX || expr->kind == EXPR_CAST ||
                    expr->kind == EXPR_UNARY || expr->kind == EXPR_BINARY;
    for (int i = 0; is_plain && i < expr->operand_count; i++)
        is_plain = is_formula(function, expr->operands[i], uses);
    return is_plain;
}

static IrExpr *with_arguments(Lowering *l, const IrExpr *call, const IrExpr *formula) {
    int parameter = parameter_read(call->function, formula);
    if (parameter >= 0)
        return call->operands[parameter];
    IrExpr *copy = arena_copy(l->unit->arena, formula, sizeof *formula);
    copy->span = call->span;
    copy->operands = ARENA_ARRAY(l->unit->arena, IrExpr *, formula->operand_count + 1);
    for (int i = 0; i < formula->operand_count; i++)
        copy->operands[i] = with_arguments(l, call, formula->operands[i]);
    return copy;
}

// The effects of the operands that `uses` leaves out, and then `result`.
static IrExpr *after_operands(Lowering *l, const IrExpr *call, const int *uses, IrExpr *result) {
    for (int i = call->operand_count; i-- > 0;)
        if (!(uses && uses[i]) && !is_inert(call->operands[i]))
            result = then(l, call->operands[i], result);
    return result;
}

static IrExpr *inlined(Lowering *l, const IrExpr *call) {
    enum { MOST_PARAMETERS = 8 };
    int uses[MOST_PARAMETERS] = {0}, effects = 0;
    const IrExpr *formula = sole_result(call->function);
    if (!formula || call->operand_count != call->function->parameter_count ||
        call->operand_count > MOST_PARAMETERS || !is_formula(call->function, formula, uses))
        return NULL;
    for (int i = 0; i < call->operand_count; i++) {
        if (uses[i] > 1)
            return NULL;
        effects += !is_inert(call->operands[i]);
    }
    // Two operands with effects must keep their order.
    return effects > 1 ? NULL : after_operands(l, call, uses, with_arguments(l, call, formula));
}

static IrExpr *simplify_call(Simplifier *s, IrExpr *call) {
    Lowering *l = s->lowering;
    IrFunction *callee = call->function;
    if (!callee || !callee->is_vendored || !callee->body || callee->is_damaged ||
        callee->is_noreturn)
        return call;
    simplify_function(s, callee);
    l->body->span = call->span;
    if (call->destination && is_empty(s, callee->result_type) &&
        g_hash_table_contains(s->pure, callee))
        return after_operands(l, call, NULL, call->destination);
    if (callee->result_type->kind == TYPE_VOID && does_nothing(callee->body))
        return after_operands(l, call, NULL, make_nothing(l));
    IrExpr *formula = inlined(l, call);
    return formula ? formula : call;
}

static IrExpr *simplify(Simplifier *s, IrExpr *expr) {
    if (!expr)
        return NULL;
    int kept = 0;
    for (int i = 0; i < expr->operand_count; i++) {
        IrExpr *operand = simplify(s, expr->operands[i]);
        if (expr->kind != EXPR_SEQUENCE || i == expr->operand_count - 1 || !is_inert(operand))
            expr->operands[kept++] = operand;
    }
    expr->operand_count = kept;
    simplify_statement(s, expr->statements);
    if (expr->kind == EXPR_FIELD && expr->operands[0]->kind == EXPR_FIELD &&
        !expr->operands[0]->text) {
        expr->integer += expr->operands[0]->integer;
        expr->operands[0] = expr->operands[0]->operands[0];
    }
    if (expr->kind == EXPR_SEQUENCE && kept == 1)
        return expr->operands[0];
    return expr->kind == EXPR_CALL ? simplify_call(s, expr) : expr;
}

static void simplify_statement(Simplifier *s, IrStmt *stmt) {
    if (!stmt)
        return;
    stmt->expr = simplify(s, stmt->expr);
    stmt->step = simplify(s, stmt->step);
    simplify_statement(s, stmt->body);
    simplify_statement(s, stmt->otherwise);
    int kept = 0;
    for (int i = 0; i < stmt->child_count; i++) {
        IrStmt *child = stmt->children[i];
        simplify_statement(s, child);
        if (!(child->kind == STMT_EXPR && is_inert(child->expr)) &&
            !(child->kind == STMT_BLOCK && child->child_count == 0))
            stmt->children[kept++] = child;
    }
    stmt->child_count = kept;
}

typedef struct {
    const Simplifier *simplifier;
    const IrFunction *function;
    bool is_pure;
} PurityTest;

// A local, the result, or what a constructor builds.
static bool is_own_place(const IrFunction *function, const IrExpr *place) {
    while (place->kind == EXPR_FIELD || place->kind == EXPR_CAST || place->kind == EXPR_INDEX)
        place = place->operands[0];
    if (place->kind == EXPR_LOAD && place->operands[0]->kind == EXPR_VARIABLE)
        return place->operands[0]->variable == function->result ||
               (function->is_constructor && parameter_read(function, place) == 0);
    return place->kind == EXPR_VARIABLE && place->variable->storage == STORAGE_LOCAL;
}

static bool test_purity(const IrExpr *expr, void *data) {
    PurityTest *test = data;
    if (expr->kind == EXPR_CALL)
        test->is_pure &=
            g_hash_table_contains(test->simplifier->pure, expr->function) &&
            (!expr->destination || is_own_place(test->function, expr->destination)) &&
            (!expr->function->is_constructor || is_own_place(test->function, expr->operands[0]));
    else if (expr_kind_writes(expr->kind))
        test->is_pure &= is_own_place(test->function, expr->operands[0]);
    else
        test->is_pure &=
            only_computes(expr->kind) || expr->kind == EXPR_LOAD || expr->kind == EXPR_STATEMENTS;
    return test->is_pure;
}

static void simplify_function(Simplifier *s, IrFunction *function) {
    if (!g_hash_table_add(s->started, function))
        return;
    simplify_statement(s, function->body);
    PurityTest test = {s, function, true};
    visit_expressions(function->body, test_purity, &test);
    if (test.is_pure && function->is_vendored)
        g_hash_table_add(s->pure, function);
}

static bool calls_vendored(const Function *function) {
    for (guint i = 0; i < function->callees->len; i++)
        if (((const Function *)function->callees->pdata[i])->ir.is_vendored)
            return true;
    return false;
}

void simplify_vendored(Lowering *l) {
    Simplifier s = {l, arena_table(l->arena), arena_table(l->arena)};
    Body body;
    begin_body(l, &body, NULL);
    for (guint i = 0; i < l->unit->functions->len; i++) {
        Function *function = l->unit->functions->pdata[i];
        if (function->ir.body && calls_vendored(function))
            simplify_function(&s, &function->ir);
    }
    end_body(l);
}

typedef struct {
    GPtrArray *list;
    GHashTable *set;
} Reached;

static void reach(Reached *reached, IrFunction *function) {
    if (function && g_hash_table_add(reached->set, function))
        g_ptr_array_add(reached->list, function);
}

static bool reach_callee(const IrExpr *expr, void *reached) {
    reach(reached, expr->function);
    return true;
}

void drop_unused_vendored(Lowering *l) {
    GPtrArray *functions = l->unit->functions;
    Reached reached = {arena_list(l->arena), arena_table(l->arena)};
    for (guint i = 0; i < functions->len; i++) {
        Function *function = functions->pdata[i];
        if (!function->ir.is_vendored || function->ir.is_kernel || function->does_gpu_work)
            reach(&reached, &function->ir);
    }
    if (reached.list->len == functions->len)
        return;
    for (guint i = 0; i < l->record_types->len; i++)
        reach(&reached, ((Type *)l->record_types->pdata[i])->ir.call_operator);
    for (guint i = 0; i < l->unit->globals->len; i++)
        visit_expression(((const IrVariable *)l->unit->globals->pdata[i])->initializer,
                         reach_callee, &reached);
    for (guint i = 0; i < reached.list->len; i++)
        visit_expressions(((const IrFunction *)reached.list->pdata[i])->body, reach_callee,
                          &reached);
    guint kept = 0;
    for (guint i = 0; i < functions->len; i++)
        if (g_hash_table_contains(reached.set, functions->pdata[i]))
            functions->pdata[kept++] = functions->pdata[i];
    g_ptr_array_set_size(functions, (int)kept);
}
