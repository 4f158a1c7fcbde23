// Locals and temporaries, and when their destructors run.
#include "lint/front/lower/lowering.h"

IrVariable *new_local(Lowering *l, const char *name, Type *type) {
    IrVariable *variable = ARENA_NEW(l->unit->arena, IrVariable);
    *variable = (IrVariable){
        .name = name, .type = &type->ir, .span = l->body->span, .slot = l->body->local_count++};
    return variable;
}

IrExpr *place_for(Lowering *l, IrExpr *destination, Type *type) {
    return destination ? destination : make_address(l, new_local(l, NULL, type));
}

// `place` is from place_for, and `effect` builds the object in it.
Operand finish_object(Lowering *l, IrExpr *effect, IrExpr *place, const IrExpr *destination) {
    Type *type = as_type(place->type->element);
    if (!destination && !is_trivial(l, type, SPECIAL_DESTROY))
        g_ptr_array_add(l->body->temporaries, place->variable);
    Operand object = as_place(then(l, effect, duplicate(l, place)), type);
    object.is_built = destination;
    return object;
}

static IrExpr *destroy(Lowering *l, IrVariable *variable) {
    return apply_special(l, SPECIAL_DESTROY, as_type(variable->type), make_address(l, variable),
                         NULL);
}

IrExpr *end_full_expression(Lowering *l, guint first_temporary, IrExpr *expr) {
    GPtrArray *temporaries = l->body->temporaries;
    if (temporaries->len == first_temporary)
        return expr;
    g_autoptr(GPtrArray) steps = g_ptr_array_new();
    IrVariable *result = NULL;
    if (expr && expr->type->kind != TYPE_VOID) {
        result = new_local(l, NULL, as_type(expr->type)->unqualified);
        expr = make_store(l, make_address(l, result), as_type(result->type), expr);
    }
    g_ptr_array_add(steps, expr);
    while (temporaries->len > first_temporary)
        g_ptr_array_add(steps,
                        destroy(l, g_ptr_array_steal_index(temporaries, temporaries->len - 1)));
    g_ptr_array_add(steps, result ? make_read(l, result) : NULL);
    return make_sequence(l, steps);
}

void destroy_at_scope_exit(Lowering *l, IrVariable *variable) {
    Cleanup cleanup = {variable, l->body->scope};
    if (!is_trivial(l, as_type(variable->type), SPECIAL_DESTROY))
        g_array_append_val(l->body->cleanups, cleanup);
}

void extend_temporaries(Lowering *l, guint first_temporary) {
    GPtrArray *temporaries = l->body->temporaries;
    for (guint i = first_temporary; i < temporaries->len; i++)
        destroy_at_scope_exit(l, temporaries->pdata[i]);
    g_ptr_array_set_size(temporaries, (int)first_temporary);
}

void emit_destructors(Lowering *l, guint first_cleanup, const IrVariable *spared) {
    for (guint i = l->body->cleanups->len; i-- > first_cleanup;) {
        IrVariable *variable = g_array_index(l->body->cleanups, Cleanup, i).variable;
        if (variable != spared)
            emit_effect(l, destroy(l, variable));
    }
}

void end_scope(Lowering *l, guint first_cleanup) {
    Body *body = l->body;
    Span outer = body->span;
    body->span = body->scope;
    body->span.line = body->scope.end_line;
    body->span.column = MAX(body->scope.end_column - 1, 1);
    if (!has_left(l))
        emit_destructors(l, first_cleanup, NULL);
    body->span = outer;
    g_array_set_size(body->cleanups, first_cleanup);
}
