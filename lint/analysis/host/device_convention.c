#include "lint/analysis/host/device_convention.h"

#include "lint/analysis/eval/function_summary.h"

#include <string.h>

static Memo structs_without_device_memo; // types through which no function selects a device

enum { FEWEST_SIBLINGS = 2 };

typedef struct {
    Analysis *analysis;
    const IrVariable *owner;
    const IrExpr *found;
    bool launches;
} Scan;

static const IrType *record_of(const IrVariable *parameter) {
    const IrType *type = parameter->type;
    type = type->kind == TYPE_POINTER ? type->element : type;
    // Closures are all spelled alike, and no two are of one type.
    bool is_struct = type && type->kind == TYPE_STRUCT && !strstr(type->spelling, "(lambda");
    return is_struct && type->size > 0 ? type : NULL;
}

static const IrVariable *parameter_of_type(const IrFunction *function, const IrType *structure) {
    for (int i = 0; i < function->parameter_count; i++) {
        const IrType *type = record_of(function->parameters[i]);
        if (type && g_str_equal(type->spelling, structure->spelling))
            return function->parameters[i];
    }
    return NULL;
}

static bool find_owner(const IrExpr *expr, void *data) {
    Scan *scan = data;
    if (expr->variable == scan->owner)
        scan->found = expr;
    return !scan->found;
}

static bool names_owner(const IrExpr *call, const IrVariable *owner) {
    Scan scan = {.owner = owner};
    visit_expression(call, find_owner, &scan);
    return scan.found;
}

static bool is_selection(Analysis *analysis, const IrFunction *function) {
    const CallModel *model = function ? function_model(analysis, function) : NULL;
    return model && model->effect == CALL_SET_DEVICE;
}

static bool find_runtime_call(const IrExpr *expr, void *data) {
    Scan *scan = data;
    if (is_selection(scan->analysis, expr->function))
        scan->found = expr;
    return !scan->found;
}

// The runtime's call, or a helper or a guard that makes it.
static bool selects_device(Analysis *analysis, const IrFunction *function) {
    const GPtrArray *functions = functions_reached(analysis, function);
    Scan scan = {.analysis = analysis};
    for (guint i = 0; i < functions->len && !scan.found; i++)
        visit_expressions(((const IrFunction *)functions->pdata[i])->body, find_runtime_call,
                          &scan);
    return scan.found || is_selection(analysis, function);
}

static bool find_selection(const IrExpr *expr, void *data) {
    Scan *scan = data;
    scan->launches |= expr->kind == EXPR_LAUNCH;
    // A factory selects the device only for as long as it allocates.
    if (!scan->found && !scan->launches && expr->kind == EXPR_CALL && expr->function &&
        !expr->function->result && names_owner(expr, scan->owner) &&
        selects_device(scan->analysis, expr->function))
        scan->found = expr;
    return true;
}

static const IrExpr *selection_through(Analysis *analysis, const IrFunction *entry,
                                       const IrType *structure) {
    if (g_hash_table_contains(analysis_memo(analysis, &structs_without_device_memo), structure))
        return NULL;
    const GPtrArray *functions = entry->unit->functions;
    // A helper relies on the choice that its callers make.
    g_autoptr(GHashTable) helpers = functions_named_in(entry->unit);
    g_autoptr(GHashTable) lines = g_hash_table_new(NULL, NULL);
    const IrExpr *example = NULL;
    int selecting = 0, others = 0;
    for (guint i = 0; i < functions->len; i++) {
        const IrFunction *function = functions->pdata[i];
        Scan scan = {analysis,
                     function->body && function->is_host ? parameter_of_type(function, structure)
                                                         : NULL,
                     NULL, false};
        // The instances of a template count once.
        if (!scan.owner || function == entry || strchr(function->name, '~') ||
            !g_hash_table_add(lines, GINT_TO_POINTER(function->span.line)))
            continue;
        visit_expressions(function->body, find_selection, &scan);
        selecting += scan.found != NULL;
        others += scan.launches && !scan.found && !g_hash_table_contains(helpers, function);
        example = scan.found && (scan.launches || !example) ? scan.found : example;
    }
    // At most this entry point selects, which is too few for any other too.
    if (!selecting)
        g_hash_table_add(analysis_memo(analysis, &structs_without_device_memo), (void *)structure);
    return selecting >= FEWEST_SIBLINGS && selecting > 2 * others &&
                   !g_hash_table_contains(helpers, entry)
               ? example
               : NULL;
}

typedef struct {
    Analysis *analysis;
    const char *name;
    int copies, others;
} StreamUses;

static bool is_load_of(const IrExpr *expr, const char *name) {
    const IrExpr *place = expr->kind == EXPR_LOAD ? expr->operands[0] : NULL;
    while (place && place->kind != EXPR_FIELD && !place->variable && place->operand_count)
        place = place->operands[0];
    return place && g_strcmp0(place->variable ? place->variable->name : place->text, name) == 0;
}

static bool count_stream_use(const IrExpr *expr, void *data) {
    StreamUses *uses = data;
    const CallModel *model = expr->function ? function_model(uses->analysis, expr->function) : NULL;
    uses->others += is_load_of(expr, uses->name);
    for (int i = 0; model && !call_effect_launches(model->effect) && i < expr->operand_count; i++) {
        if (is_load_of(without_casts(expr->operands[i]), uses->name)) {
            uses->others--;
            uses->copies += g_str_has_prefix(model->name, "cudaMemcpy");
        }
    }
    return true;
}

bool stream_carries_only_copies(Analysis *analysis, const IrUnit *unit, const char *name) {
    StreamUses uses = {analysis, name, 0, 0};
    for (guint i = 0; name && i < unit->functions->len; i++)
        visit_expressions(((const IrFunction *)unit->functions->pdata[i])->body, count_stream_use,
                          &uses);
    return uses.copies > 0 && uses.others == 0;
}

const IrExpr *selection_by_siblings(Analysis *analysis, const IrFunction *entry) {
    const IrExpr *selection = NULL;
    // One that selects on some of its paths has made its choice for the others.
    if (selects_device(analysis, entry))
        return NULL;
    for (int i = 0; i < entry->parameter_count && !selection; i++)
        if (record_of(entry->parameters[i]))
            selection = selection_through(analysis, entry, record_of(entry->parameters[i]));
    return selection;
}
