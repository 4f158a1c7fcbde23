// accumulator(7) // a CuTe tensor: dozens of calls turn the coordinate into an offset
// Such a call is walked once for each set of numbers that it is given.
#include "lint/analysis/eval/call.h"
#include "lint/ir/visit.h"

enum { MOST_INPUTS = 32 };

typedef enum { NOT_ASKED, IMPURE, PURE } Purity;

static Memo arithmetic_memo; // a function, to whether it and its callees only compute
static Memo pure_memo;       // a function, to whether its arguments also hold only integers

typedef struct {
    Analysis *analysis;
    bool only_computes;
} Scan;

typedef struct {
    int count;
    Term *values[MOST_INPUTS + 1];
} Inputs;

static bool only_computes(Analysis *analysis, const IrFunction *function);

// -1 if it holds anything else, such as a pointer.
static int count_integers(const IrType *type) {
    if (type->kind == TYPE_INT || type->kind == TYPE_BOOL)
        return type->is_volatile ? -1 : 1;
    int count = type->kind == TYPE_STRUCT && !type->library_name && !type->is_broken ? 0 : -1;
    for (int i = 0; i < type->field_count && count >= 0; i++) {
        int inner = count_integers(type->fields[i].type);
        count = inner < 0 ? -1 : count + inner;
    }
    return count;
}

static bool scan_expression(const IrExpr *expr, void *data) {
    Scan *scan = data;
    if (expr->kind == EXPR_CALL)
        scan->only_computes &= expr->function && only_computes(scan->analysis, expr->function);
    else if (expr->variable && expr->variable->storage != STORAGE_LOCAL)
        scan->only_computes &= count_integers(expr->variable->type) == 0;
    else
        scan->only_computes &= expr->kind != EXPR_ASM && expr->kind != EXPR_OPAQUE &&
                               expr->kind != EXPR_LAUNCH && expr->kind != EXPR_NEW &&
                               expr->kind != EXPR_STATEMENTS;
    return scan->only_computes;
}

static bool is_straight(const IrStmt *stmt) {
    for (int i = 0; i < stmt->child_count; i++)
        if (!is_straight(stmt->children[i]))
            return false;
    return stmt->kind == STMT_BLOCK || stmt->kind == STMT_EXPR || stmt->kind == STMT_DECLARE ||
           stmt->kind == STMT_RETURN;
}

static bool only_computes(Analysis *analysis, const IrFunction *function) {
    GHashTable *known = analysis_memo(analysis, &arithmetic_memo);
    Purity purity = GPOINTER_TO_INT(g_hash_table_lookup(known, function));
    if (purity != NOT_ASKED)
        return purity == PURE;
    g_hash_table_insert(known, (void *)function, GINT_TO_POINTER(IMPURE));
    Scan scan = {analysis, function->is_vendored && function->body && is_straight(function->body)};
    if (scan.only_computes)
        visit_expressions(function->body, scan_expression, &scan);
    if (scan.only_computes)
        g_hash_table_insert(known, (void *)function, GINT_TO_POINTER(PURE));
    return scan.only_computes;
}

static bool only_reads_integers(const IrFunction *function) {
    int count = 0;
    for (int i = 0; i < function->parameter_count; i++) {
        const IrType *type = function->parameters[i]->type;
        int inner = count_integers(type->is_reference ? type->element : type);
        if (inner < 0 || (inner > 0 && type->is_reference && !type->element->is_const))
            return false;
        count += inner;
    }
    return count <= MOST_INPUTS;
}

static bool is_pure(Analysis *analysis, const IrFunction *function) {
    if (!function->is_vendored || function->result_type->kind != TYPE_INT)
        return false;
    GHashTable *known = analysis_memo(analysis, &pure_memo);
    Purity purity = GPOINTER_TO_INT(g_hash_table_lookup(known, function));
    if (purity == NOT_ASKED) {
        purity = only_reads_integers(function) && only_computes(analysis, function) ? PURE : IMPURE;
        g_hash_table_insert(known, (void *)function, GINT_TO_POINTER(purity));
    }
    return purity == PURE;
}

// False if reading it is an access that other threads could race with.
static bool load_inputs(Walk *walk, Term *address, const IrType *type, Inputs *inputs) {
    for (int i = 0; i < type->field_count; i++)
        if (!load_inputs(walk, term_plus(walk->terms, address, type->fields[i].offset),
                         type->fields[i].type, inputs))
            return false;
    if (type->kind == TYPE_STRUCT)
        return true;
    Pointer pointer = pointer_resolve(walk, address, NULL);
    if (!pointer.object || is_communal(walk, pointer.object) || !term_is_constant(pointer.offset))
        return false;
    const Cell *cell =
        contents_cell(contents_of(walk, pointer.object), pointer.offset->value, type);
    if (cell)
        inputs->values[inputs->count++] = cell->value;
    return cell;
}

// NULL if the call has to be walked in any case.
static Term *key_of(const Call *call) {
    Walk *walk = call->walk;
    const IrFunction *function = call->function;
    if (!is_pure(walk->analysis, function) || call->count != function->parameter_count)
        return NULL;
    Inputs inputs = {0};
    for (int i = 0; i < call->count; i++) {
        const IrType *type = function->parameters[i]->type;
        if (!type->is_reference && !ir_is_aggregate(type))
            inputs.values[inputs.count++] = argument(call, i);
        else if (!load_inputs(walk, argument(call, i), argument_type(call, i), &inputs))
            return NULL;
    }
    // What is made of an unknown depends on the path condition, and may have to be recorded.
    for (int i = 0; i < inputs.count; i++)
        if (!term_is_constant(inputs.values[i]))
            return NULL;
    return unknown_function(walk->analysis, function, &type_size, TRAIT_GUESS, inputs.values,
                            inputs.count);
}

Term *call_in_kernel(const Call *call) {
    Walk *walk = call->walk;
    Term *key = key_of(call);
    Term *value = key ? g_hash_table_lookup(walk->pure_results, key) : NULL;
    if (value)
        return value;
    value = call_function(walk, call->function, call->arguments, call->count, call->destination,
                          call->expr->span);
    if (key && term_is_constant(value) && !walk_is_dead(walk))
        g_hash_table_insert(walk->pure_results, key, value);
    return value;
}
