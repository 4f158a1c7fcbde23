#include "lint/analysis/driver/unset_members.h"

#include "lint/analysis/driver/state_changers.h"
#include "lint/analysis/eval/unset_values.h"
#include "lint/ir/visit.h"

static Memo never_set_memo; // an IrField, to whether nothing sets it

typedef struct {
    const IrType *structure;
    const IrField *field;
    bool is_in_method, may_be_set;
} Stores;

static bool points_to(const IrType *pointer, const IrType *structure) {
    return pointer->kind == TYPE_POINTER && pointer->element->kind == TYPE_STRUCT &&
           g_str_equal(pointer->element->spelling, structure->spelling);
}

static bool is_member(const IrExpr *expr, const IrType *structure) {
    return expr->kind == EXPR_FIELD && points_to(expr->operands[0]->type, structure);
}

// memset(this, 0, sizeof *this); fread(&first, 1, bytes, file);
static bool exposes_bytes(const Stores *stores, const IrExpr *cast) {
    const IrType *bytes = cast->type->kind == TYPE_POINTER ? cast->type->element : NULL;
    const IrExpr *place = cast->operands[0];
    if (!bytes || bytes->is_const)
        return false;
    if (is_member(place, stores->structure))
        return bytes->size <= 1 && place->integer <= stores->field->offset;
    return points_to(place->type, stores->structure) && bytes->kind != TYPE_STRUCT;
}

// float &operator[](int i) { return (&x)[i]; }
static bool starts_array(const Stores *stores, const IrExpr *expr) {
    const IrExpr *first = expr->kind == EXPR_INDEX   ? expr->operands[0]
                          : expr->kind == EXPR_STORE ? expr->operands[1]
                                                     : NULL;
    return first && is_member(first, stores->structure) && first->integer < stores->field->offset &&
           g_str_equal(first->type->element->spelling, stores->field->type->spelling);
}

// Any use of the member's address but a load may set it.
static bool find_store(const IrExpr *expr, void *data) {
    Stores *stores = data;
    if (expr->kind == EXPR_LOAD && is_member(expr->operands[0], stores->structure)) {
        visit_expression(expr->operands[0]->operands[0], find_store, stores);
        return false;
    }
    stores->may_be_set |=
        (is_member(expr, stores->structure) && expr->integer == stores->field->offset) ||
        (expr->kind == EXPR_CAST && exposes_bytes(stores, expr)) || starts_array(stores, expr) ||
        (expr->kind == EXPR_OPAQUE && stores->is_in_method);
    return !stores->may_be_set;
}

static void search_unit(Stores *stores, const IrUnit *unit) {
    for (guint i = 0; i < unit->functions->len && !stores->may_be_set; i++) {
        const IrFunction *function = unit->functions->pdata[i];
        stores->is_in_method = function->is_method && function->parameter_count &&
                               points_to(function->parameters[0]->type, stores->structure);
        stores->may_be_set = stores->is_in_method && function->is_damaged;
        visit_expressions(function->body, find_store, stores);
    }
    if (unit->host_pass)
        search_unit(stores, unit->host_pass);
}

static bool has_changer(Analysis *analysis, const IrType *structure, const IrField *field) {
    g_autoptr(GPtrArray) changers = changers_of(analysis, &(IrHolder){.structure = structure});
    for (guint i = 0; i < changers->len; i++) {
        const Changer *changer = changers->pdata[i];
        if (changer->offset <= field->offset && field->offset < changer->offset + changer->size)
            return true;
    }
    return false;
}

// One that is defined in its class has a body only in the files that use it.
static const IrFunction *find_method(const Analysis *analysis, const char *identity) {
    const AnalysisOptions *options = analysis->options;
    const IrUnit *unit = analysis->unit;
    for (const IrUnit *pass = unit; pass; pass = pass->host_pass) {
        for (guint i = 0; i < pass->functions->len; i++) {
            const IrFunction *function = pass->functions->pdata[i];
            if (function->body && g_strcmp0(function->identity, identity) == 0)
                return function;
        }
    }
    return options->find_function ? options->find_function(options->context, unit, identity) : NULL;
}

// The changers rule out most members at no cost, but they leave out zeros and raw bytes. So the
// rest need every method of the class in sight.
static bool is_never_set(Analysis *analysis, const IrType *structure, const IrField *field) {
    Stores stores = {structure, field, .may_be_set = has_changer(analysis, structure, field)};
    g_autoptr(GHashTable) searched = g_hash_table_new(NULL, NULL);
    search_unit(&stores, analysis->unit);
    for (int i = 0; i < structure->method_count && !stores.may_be_set; i++) {
        const IrFunction *method = find_method(analysis, structure->methods[i]);
        if (!method || !method->body)
            return false;
        if (g_hash_table_add(searched, (void *)method->unit))
            search_unit(&stores, method->unit);
    }
    return !stores.may_be_set;
}

void leave_members_unset(Walk *walk, const IrType *structure, Term *address) {
    GHashTable *known = analysis_memo(walk->analysis, &never_set_memo);
    for (int i = 0; i < structure->field_count; i++) {
        const IrField *field = &structure->fields[i];
        if (field->type->kind == TYPE_STRUCT && !field->type->library_name)
            leave_members_unset(walk, field->type, term_plus(walk->terms, address, field->offset));
        if (!field->sealed.file)
            continue;
        if (!g_hash_table_contains(known, field))
            g_hash_table_insert(known, (void *)field,
                                GINT_TO_POINTER(is_never_set(walk->analysis, structure, field)));
        if (g_hash_table_lookup(known, field))
            place_store(walk, term_plus(walk->terms, address, field->offset), field->type,
                        unset_member(walk, field), NULL);
    }
}
