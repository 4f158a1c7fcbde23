#include "lint/analysis/driver/caller_arguments.h"

#include "lint/cuda/torch_api.h"
#include "lint/ir/visit.h"

static Memo callers_memo; // an IrUnit, to its index of calls
static Memo given_memo;   // a parameter, to one more than what it is given at each depth

enum { DEEPEST_SOURCE = 6 };

// How much the code says about a number, from the least.
typedef enum { NUMBER_FREE, NUMBER_LIMITED, NUMBER_CHOSEN, NUMBER_UNUSED } Number;

typedef struct {
    Analysis *analysis;
    const IrFunction *within; // the function being read
    const IrFunction *callee;
    int index;
    const IrVariable *variable;
    int depth;
    Number least, tested;
} ArgumentScan;

static Number given_to(Analysis *analysis, const IrFunction *function, int index, int depth);
static Number number_of(const ArgumentScan *search, const IrExpr *expr);

static bool is_load_of(const IrExpr *expr, const IrVariable *variable) {
    expr = without_casts(expr);
    return expr->kind == EXPR_LOAD && expr->operands[0]->variable == variable;
}

static bool note_use(const IrExpr *expr, void *data) {
    ArgumentScan *search = data;
    if (expr->kind == EXPR_STORE && expr->operands[0]->variable == search->variable)
        search->least = MIN(search->least, number_of(search, expr->operands[1]));
    for (int i = 0; expr->kind == EXPR_CALL && i < expr->operand_count; i++)
        if (without_casts(expr->operands[i])->variable == search->variable)
            search->least = NUMBER_FREE;
    if (expr->kind != EXPR_BINARY || !is_load_of(expr->operands[0], search->variable))
        return true;
    if (expr->op == OP_REM || expr->op == OP_BIT_AND)
        search->tested = NUMBER_CHOSEN;
    else if (op_is_comparison(expr->op) && (without_casts(expr->operands[1])->kind != EXPR_INT ||
                                            without_casts(expr->operands[1])->integer > 1))
        search->tested = MAX(search->tested, NUMBER_LIMITED);
    return true;
}

static Number number_in(const ArgumentScan *outer, const IrVariable *variable) {
    if (variable->storage != STORAGE_LOCAL)
        return variable->type->is_const || variable->initializer ? NUMBER_CHOSEN : NUMBER_FREE;
    if (outer->depth > DEEPEST_SOURCE || variable == outer->variable)
        return NUMBER_LIMITED;
    ArgumentScan search = {.analysis = outer->analysis,
                           .within = outer->within,
                           .variable = variable,
                           .depth = outer->depth + 1,
                           .least = NUMBER_UNUSED};
    visit_expressions(search.within->body, note_use, &search);
    for (int i = 0; i < search.within->parameter_count; i++)
        if (search.within->parameters[i] == variable)
            search.least =
                MIN(search.least, given_to(search.analysis, search.within, i, search.depth + 1));
    return MAX(search.least == NUMBER_UNUSED ? NUMBER_FREE : search.least, search.tested);
}

typedef struct {
    const IrVariable *variable;
    const IrExpr *source;
} Origin;

static bool find_origin(const IrExpr *expr, void *data) {
    Origin *origin = data;
    if (expr->kind == EXPR_STORE && expr->operands[0]->variable == origin->variable)
        origin->source = expr->operands[1];
    if (expr->kind == EXPR_CALL && expr->function && expr->function->is_constructor &&
        expr->operand_count > 1 && expr->operands[0]->variable == origin->variable &&
        expr->function->parameter_count > 1 &&
        g_strcmp0(expr->function->parameters[1]->type->library_name, "std::initializer_list") == 0)
        origin->source = expr;
    return true;
}

// for (int side : {64, 128, 512}), or an element of such a vector or of a constant array.
static bool is_in_list(const ArgumentScan *search, const IrExpr *place, int depth) {
    while (!place->variable && place->operand_count &&
           (!place->function || place->function->is_library) &&
           (place->kind != EXPR_FIELD || !place->text ||
            place->operands[0]->type->element->library_name))
        place = place->operands[place->kind == EXPR_SEQUENCE ? place->operand_count - 1 : 0];
    Origin origin = {place->variable, NULL};
    if (!origin.variable || depth > DEEPEST_SOURCE)
        return false;
    const IrType *type = origin.variable->type;
    if ((type->kind == TYPE_ARRAY && (type->element->is_const || origin.variable->initializer)) ||
        g_strcmp0(type->library_name, "std::initializer_list") == 0)
        return true;
    visit_expressions(search->within->body, find_origin, &origin);
    return origin.source &&
           (type->kind == TYPE_STRUCT || is_in_list(search, origin.source, depth + 1));
}

static Number number_of(const ArgumentScan *search, const IrExpr *expr) {
    expr = without_casts(expr);
    if (expr->kind == EXPR_INT)
        return NUMBER_CHOSEN;
    if (expr->kind == EXPR_LOAD && expr->operands[0]->kind == EXPR_VARIABLE)
        return number_in(search, expr->operands[0]->variable);
    if (expr->kind == EXPR_LOAD && is_in_list(search, expr->operands[0], 0))
        return NUMBER_CHOSEN;
    // What a function in sight returns may be rounded or capped.
    if (expr->kind == EXPR_CHOICE ||
        (expr->kind == EXPR_CALL && expr->function && expr->function->body))
        return NUMBER_LIMITED;
    if (expr->kind != EXPR_BINARY)
        return NUMBER_FREE;
    Number left = number_of(search, expr->operands[0]),
           right = number_of(search, expr->operands[1]);
    return expr->op == OP_MUL || expr->op == OP_SHL || expr->op == OP_BIT_AND ? MAX(left, right)
                                                                              : MIN(left, right);
}

static bool is_same_function(const IrFunction *a, const IrFunction *b) {
    return a == b || (a && a->is_external && g_strcmp0(a->identity, b->identity) == 0);
}

static bool note_call(const IrExpr *expr, void *data) {
    ArgumentScan *search = data;
    if (expr->kind == EXPR_CALL && is_same_function(expr->function, search->callee) &&
        search->index < expr->operand_count)
        search->least =
            MIN(search->least, search->callee->parameters[search->index]->type->kind == TYPE_INT
                                   ? number_of(search, expr->operands[search->index])
                                   : NUMBER_LIMITED);
    // Code that did not parse is presumed to call what it names.
    for (int i = 0; expr->kind == EXPR_OPAQUE && i < expr->operand_count; i++)
        if (is_same_function(expr->operands[i]->function, search->callee))
            search->least = MIN(search->least, NUMBER_LIMITED);
    return true;
}

static bool add_caller(const IrExpr *expr, void *data) {
    void **both = data;
    if (expr->function && expr->function->identity) {
        GPtrArray *callers = g_hash_table_lookup(both[0], expr->function->identity);
        if (!callers)
            g_hash_table_insert(both[0], (void *)expr->function->identity,
                                callers = g_ptr_array_new());
        if (!callers->len || callers->pdata[callers->len - 1] != both[1])
            g_ptr_array_add(callers, both[1]);
    }
    return true;
}

const GPtrArray *callers_in(Analysis *analysis, const IrUnit *unit, const IrFunction *callee) {
    GHashTable *index = g_hash_table_lookup(analysis_memo(analysis, &callers_memo), unit);
    if (!index) {
        index = arena_adopt(
            analysis->arena,
            g_hash_table_new_full(g_str_hash, g_str_equal, NULL, (GDestroyNotify)g_ptr_array_unref),
            (GDestroyNotify)g_hash_table_unref);
        g_hash_table_insert(analysis_memo(analysis, &callers_memo), (void *)unit, index);
        for (guint i = 0; i < unit->functions->len; i++)
            visit_expressions(((const IrFunction *)unit->functions->pdata[i])->body, add_caller,
                              (void *[]){index, unit->functions->pdata[i]});
    }
    return callee->identity ? g_hash_table_lookup(index, callee->identity) : NULL;
}

// NULL if a file that was not read may call it. The caller frees the list.
static GPtrArray *units_that_may_name(Analysis *analysis, const IrFunction *function) {
    const AnalysisOptions *options = analysis->options;
    GPtrArray *units = g_ptr_array_new();
    g_ptr_array_add(units, (void *)function->unit);
    if (function_is_own(analysis, function) && function->is_external && !function->is_inline &&
        function->identity && options->find_callers &&
        !options->find_callers(options->context, function->identity, units))
        g_clear_pointer(&units, g_ptr_array_unref);
    return units;
}

static Number scan_callers(Analysis *analysis, const IrFunction *function, int index, int depth) {
    g_autoptr(GPtrArray) units = units_that_may_name(analysis, function);
    if (!units)
        return NUMBER_CHOSEN;
    ArgumentScan search = {.analysis = analysis,
                           .callee = function,
                           .index = index,
                           .depth = depth,
                           .least = NUMBER_UNUSED};
    for (guint i = 0; i < units->len; i++) {
        const GPtrArray *callers = callers_in(analysis, units->pdata[i], function);
        for (guint j = 0; callers && j < callers->len && search.least != NUMBER_FREE; j++) {
            search.within = callers->pdata[j];
            visit_expressions(search.within->body, note_call, &search);
        }
    }
    // The callers of another file's function are not looked for.
    return search.least == NUMBER_UNUSED && !function_is_own(analysis, function) && depth
               ? NUMBER_LIMITED
               : search.least;
}

static Number given_to(Analysis *analysis, const IrFunction *function, int index, int depth) {
    GHashTable *memo = analysis_memo(analysis, &given_memo);
    enum { DEPTHS = DEEPEST_SOURCE + 3 }; // a call goes two deeper than the last variable
    guint8 *known = g_hash_table_lookup(memo, function->parameters[index]);
    if (!known)
        g_hash_table_insert(memo, function->parameters[index],
                            known = ARENA_ARRAY(analysis->arena, guint8, DEPTHS));
    if (!known[depth])
        known[depth] = (guint8)(scan_callers(analysis, function, index, depth) + 1);
    return (Number)(known[depth] - 1);
}

static unsigned traits_for(Number number) {
    return number == NUMBER_CHOSEN    ? TRAIT_OPAQUE | TRAIT_FIXED
           : number == NUMBER_LIMITED ? TRAIT_OPAQUE
                                      : TRAIT_PARAMETER;
}

// Sets `*data` to NULL on finding the function that it points to, outside a binding.
static bool find_unbound_use(const IrExpr *expr, void *data) {
    const IrFunction **wanted = data;
    if (*wanted && is_same_function(expr->function, *wanted))
        *wanted = NULL;
    return *wanted && !(expr->function && is_torch_binder(expr->function->name));
}

bool is_called_by_python_alone(Analysis *analysis, const IrFunction *function) {
    g_autoptr(GPtrArray) units = units_that_may_name(analysis, function);
    const IrFunction *unused = units ? function : NULL;
    for (guint i = 0; units && i < units->len; i++) {
        const GPtrArray *callers = callers_in(analysis, units->pdata[i], function);
        for (guint j = 0; callers && j < callers->len; j++)
            visit_expressions(((const IrFunction *)callers->pdata[j])->body, find_unbound_use,
                              &unused);
    }
    return unused;
}

unsigned argument_traits(Analysis *analysis, const IrFunction *function, int index) {
    return traits_for(given_to(analysis, function, index, 0));
}

unsigned setter_argument_traits(Analysis *analysis, const IrFunction *function, int index) {
    Number number = given_to(analysis, function, index, 0);
    return traits_for(number == NUMBER_FREE ? NUMBER_LIMITED : number);
}
