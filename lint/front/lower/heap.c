// `new` and `delete`.
#include "lint/front/lower/lowering.h"

// The children of a `new` do not say which is which, so its tokens must.
typedef struct {
    bool is_global, is_array, has_initializer;
    int placement_count;
} NewForm;

static int count_arguments(Tokens *tokens) {
    int count = 1;
    for (tokens_advance(tokens); *tokens->text && !tokens_at(tokens, ")"); tokens_skip(tokens))
        count += tokens_at(tokens, ",");
    tokens_advance(tokens);
    return count;
}

static bool continues_type(const Tokens *tokens) {
    return g_ascii_isalpha(*tokens->text) || *tokens->text == '_' || tokens_at(tokens, "::") ||
           tokens_at(tokens, "*") || tokens_at(tokens, "<");
}

static void skip_type(Tokens *tokens) {
    for (int angles = 0; *tokens->text && !tokens_at(tokens, ";");) {
        if (!angles && !continues_type(tokens))
            return;
        angles += tokens_at(tokens, "<") - tokens_at(tokens, ">") - 2 * tokens_at(tokens, ">>") -
                  3 * tokens_at(tokens, ">>>");
        if (tokens_at(tokens, "decltype"))
            tokens_advance(tokens);
        tokens_skip(tokens);
    }
}

static NewForm read_form(Lowering *l, CXCursor cursor) {
    Tokens tokens = tokens_from(&l->source, l->body->arena, cursor);
    NewForm form = {.is_global = tokens_at(&tokens, "::")};
    if (form.is_global)
        tokens_advance(&tokens);
    tokens_advance(&tokens);
    if (tokens_at(&tokens, "(")) {
        int count = count_arguments(&tokens);
        form.placement_count = continues_type(&tokens) ? count : 0;
    }
    skip_type(&tokens);
    for (; tokens_at(&tokens, "["); tokens_skip(&tokens))
        form.is_array = true;
    form.has_initializer = tokens_at(&tokens, "(") || tokens_at(&tokens, "{");
    return form;
}

static CXCursor find_allocator(Lowering *l, Type *type, const char *name, int parameter_count,
                               bool is_global) {
    CXCursor method = type->ir.kind == TYPE_STRUCT && !is_global
                          ? find_method(l, type, name, parameter_count)
                          : clang_getNullCursor();
    return is_function(method) ? method : find_free_operator(l, name, parameter_count, NULL);
}

static IrExpr *allocate(Lowering *l, NewForm form, Cursors parts, Type *type, IrExpr *count) {
    const char *name = form.is_array ? "operator new[]" : "operator new";
    CXCursor allocator = find_allocator(l, type, name, 1 + form.placement_count, form.is_global);
    Operand *operands = ARENA_ARRAY(l->body->arena, Operand, 1 + form.placement_count);
    for (int i = 0; i < form.placement_count; i++)
        operands[1 + i] = lower_operand(l, parts.items[i]);
    if (is_function(allocator)) {
        IrExpr *size = make_int(l, l->size_type, type->ir.size);
        size->is_sizeof = true;
        operands[0] =
            as_value(form.is_array ? make_operation(l, OP_MUL, l->size_type, count, size) : size);
        Operand memory =
            call_with(l, function_for(l, allocator), operands, 1 + form.placement_count);
        return convert_to(l, memory, pointer_to(l, type));
    }
    if (form.placement_count == 1 && operands[1].type->ir.kind == TYPE_POINTER)
        return convert_to(l, operands[1], pointer_to(l, type));
    IrExpr *fresh = make_unary(l, EXPR_NEW, pointer_to(l, type), count);
    fresh->subject = &type->ir;
    return fresh;
}

static IrExpr *initialize_elements(Lowering *l, IrVariable *first, IrVariable *count, Type *type,
                                   const CXCursor *initializer) {
    IrVariable *index = new_local(l, NULL, l->size_type);
    IrExpr *element = make_index(l, make_read(l, first), make_read(l, index));
    IrExpr *step = initializer && is_trivial(l, type, SPECIAL_CONSTRUCT)
                       ? make_clear(l, element, type)
                       : apply_special(l, SPECIAL_CONSTRUCT, type, element, NULL);
    IrExpr *effect = make_counted_loop(l, index, make_read(l, count), step);
    if (!initializer || initializer->kind != CXCursor_InitListExpr)
        return effect;
    Cursors items = expressions_of(l->body->arena, *initializer);
    g_autoptr(GPtrArray) steps = g_ptr_array_new();
    g_ptr_array_add(steps, effect);
    for (int i = 0; i < items.count; i++) {
        IrExpr *place = make_index(l, make_read(l, first), make_int(l, l->int_type, i));
        g_ptr_array_add(steps, initialize(l, place, type, items.items[i]));
    }
    return make_sequence(l, steps);
}

static IrExpr *store_in(Lowering *l, IrVariable *variable, IrExpr *value) {
    return make_store(l, make_address(l, variable), as_type(variable->type), value);
}

Operand lower_new(Lowering *l, CXCursor cursor) {
    Type *pointer = type_of(l, cursor);
    if (pointer->ir.kind != TYPE_POINTER)
        return as_value(make_unsupported(l, "this `new`", pointer));
    Type *type = element_of(pointer), *innermost = type;
    while (innermost->ir.kind == TYPE_ARRAY)
        innermost = element_of(innermost);
    NewForm form = read_form(l, cursor);
    Cursors parts = expressions_of(l->body->arena, cursor);
    bool is_constructed = form.has_initializer || (innermost->ir.kind == TYPE_STRUCT && !l->is_c);
    const CXCursor *initializer =
        is_constructed && parts.count ? &parts.items[--parts.count] : NULL;
    form.is_array &= parts.count > 0;
    form.placement_count = MIN(form.placement_count, parts.count - form.is_array);

    IrExpr *count = form.is_array ? lower_as(l, parts.items[parts.count - 1], l->size_type)
                                  : make_int(l, l->size_type, 1);
    if (!form.has_initializer && is_trivial(l, type, SPECIAL_CONSTRUCT))
        return as_value(allocate(l, form, parts, type, count));
    IrVariable *object = new_local(l, NULL, pointer);
    IrExpr *effect;
    if (form.is_array) {
        IrVariable *length = new_local(l, NULL, l->size_type);
        effect = store_in(l, object, allocate(l, form, parts, type, store_in(l, length, count)));
        effect = then(l, effect,
                      initialize_elements(l, object, length, type,
                                          form.has_initializer ? initializer : NULL));
    } else {
        effect = store_in(l, object, allocate(l, form, parts, type, count));
        if (initializer)
            effect = then(l, effect, initialize(l, make_read(l, object), type, *initializer));
    }
    return as_value(then(l, effect, make_read(l, object)));
}

static IrExpr *release(Lowering *l, IrExpr *pointer, Type *type, bool is_array, bool is_global) {
    const char *name = is_array ? "operator delete[]" : "operator delete";
    for (int count = 1; count <= 2; count++) {
        CXCursor releaser = find_allocator(l, type, name, count, is_global);
        Operand operands[] = {as_value(pointer),
                              as_value(make_int(l, l->size_type, type->ir.size))};
        if (is_function(releaser))
            return call_with(l, function_for(l, releaser), operands, count).expr;
    }
    return make_unary(l, EXPR_DELETE, l->void_type, pointer);
}

Operand lower_delete(Lowering *l, CXCursor cursor) {
    Cursors parts = expressions_of(l->body->arena, cursor);
    if (parts.count != 1)
        return as_value(make_unsupported(l, "this `delete`", l->void_type));
    Tokens tokens = tokens_from(&l->source, l->body->arena, cursor);
    bool is_global = tokens_at(&tokens, "::");
    if (is_global)
        tokens_advance(&tokens);
    tokens_advance(&tokens);
    bool is_array = tokens_at(&tokens, "[");
    Operand object = dereference(l, value_of(l, lower_operand(l, parts.items[0])));
    // The length of an array is not at hand, so its elements are not destroyed.
    if (is_array || is_trivial(l, object.type, SPECIAL_DESTROY))
        return as_value(release(l, object.expr, object.type, is_array, is_global));
    IrVariable *pointer = new_local(l, NULL, pointer_to(l, object.type));
    IrExpr *test = convert_to(l, as_value(store_in(l, pointer, object.expr)), l->bool_type);
    IrExpr *destroy = apply_special(l, SPECIAL_DESTROY, object.type, make_read(l, pointer), NULL);
    IrExpr *both =
        then(l, destroy, release(l, make_read(l, pointer), object.type, false, is_global));
    return as_value(make_choice(l, l->void_type, test, both, NULL));
}
