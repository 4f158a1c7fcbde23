#include "lint/ir/changes.h"

#include "lint/ir/visit.h"

#include <inttypes.h>
#include <string.h>

static bool is_const_view(const IrType *type) {
    return type->kind == TYPE_POINTER && type->element->is_const;
}

static void add_change(GArray *changes, IrChange change) {
    change.place = without_casts(change.place);
    if (change.place->type->kind == TYPE_POINTER &&
        (!change.place->variable || change.place->variable->storage != STORAGE_LOCAL))
        g_array_append_val(changes, change);
}

static bool may_change_argument(const IrFunction *callee, int index) {
    if (!callee || index >= callee->parameter_count)
        return true;
    // These take a device variable by a host address that they do not write through.
    if (g_str_has_prefix(callee->name, "cudaMemcpyToSymbol") ||
        g_str_equal(callee->name, "cudaGetSymbolAddress"))
        return index == (callee->name[4] == 'G');
    const IrType *type = callee->parameters[index]->type;
    return type->kind == TYPE_POINTER && !is_const_view(type);
}

static void add_registration(GArray *changes, const IrExpr *call) {
    const IrExpr *pointer = without_casts(call->operands[0]);
    if (pointer->operand_count && (pointer->kind == EXPR_LOAD || pointer->kind == EXPR_CALL))
        add_change(changes, (IrChange){pointer->operands[0], .is_registration = true});
}

static bool note_change(const IrExpr *expr, void *changes) {
    const IrExpr *value = expr->kind == EXPR_STORE ? without_casts(expr->operands[1]) : NULL;
    if (expr->kind == EXPR_UPDATE || expr->kind == EXPR_COPY ||
        (value && (value->kind != EXPR_INT || value->integer)))
        add_change(changes, (IrChange){expr->operands[0], .value = value});
    // An address that is kept may be written through later.
    if (value && (value->kind == EXPR_FIELD || value->kind == EXPR_VARIABLE) &&
        !is_const_view(expr->type))
        add_change(changes, (IrChange){.place = value});
    if (expr->kind == EXPR_CALL && expr->function && expr->operand_count &&
        strstr(expr->function->name, "HostRegister"))
        add_registration(changes, expr);
    if (expr->destination)
        add_change(changes, (IrChange){.place = expr->destination});
    for (int i = 0; i < expr->operand_count; i++)
        if (expr->kind == EXPR_OPAQUE ||
            (expr->kind == EXPR_CALL && may_change_argument(expr->function, i)))
            add_change(changes, (IrChange){expr->operands[i], expr->function, .argument = i});
    return true;
}

void list_changes_of(const IrFunction *function, GArray *changes) {
    visit_expressions(function->body, note_change, changes);
}

static bool has_product(const IrExpr *value) {
    value = without_casts(value);
    if (value->kind != EXPR_BINARY || value->type->kind != TYPE_INT)
        return false;
    const IrExpr *a = without_casts(value->operands[0]), *b = without_casts(value->operands[1]);
    return (value->op == OP_MUL && a->kind != EXPR_INT && b->kind != EXPR_INT) || has_product(a) ||
           has_product(b);
}

bool stores_product(const IrChange *change) {
    return change->value && has_product(change->value);
}

static bool is_array_element(const IrExpr *place) {
    return place->kind == EXPR_CALL && place->function && place->operand_count == 2 &&
           (g_str_equal(place->function->name, "std::array::operator[]") ||
            g_str_equal(place->function->name, "std::array::at"));
}

bool next_holder(IrHolder *holder) {
    const IrExpr *place = holder->base;
    if (holder->global)
        return false;
    // An element stands for its whole array.
    while (place->kind == EXPR_INDEX || place->kind == EXPR_CAST || is_array_element(place)) {
        holder->offset = holder->size = 0;
        place = place->operands[0];
    }
    if (!holder->size && place->type->kind == TYPE_POINTER)
        holder->size = MAX(place->type->element->size, 1);
    holder->base = place;
    if (place->kind == EXPR_FIELD && place->operands[0]->type->kind == TYPE_POINTER) {
        holder->offset += place->integer;
        holder->base = place->operands[0];
        holder->structure = holder->base->type->element;
        return true;
    }
    holder->structure = NULL;
    holder->global = place->kind == EXPR_VARIABLE && place->variable->storage != STORAGE_LOCAL &&
                             place->variable->identity
                         ? place->variable
                         : NULL;
    return holder->global;
}

const char *holder_key(const IrHolder *holder) {
    if (holder->global)
        return g_intern_string(holder->global->identity);
    // Unrelated programs in one folder may use the same name.
    const IrType *type = holder->structure;
    const char *last = type->field_count ? type->fields[type->field_count - 1].name : NULL;
    g_autofree char *key =
        g_strdup_printf("%s %" PRId64 " %s", type->spelling, type->size, last ? last : "");
    return g_intern_string(key);
}
