// Loads, casts and the binding of references. libclang tells neither the kind of a cast nor whether
// an expression is an lvalue, so a place stays a place until something needs its value.
#include "lint/front/lower/lowering.h"

static IrExpr *make_cast(Lowering *l, IrExpr *value, Type *type) {
    IrExpr *cast = make_unary(l, EXPR_CAST, type->unqualified, value);
    cast->span = value->span;
    cast->is_implicit = true;
    return cast;
}

static IrExpr *load(Lowering *l, IrExpr *place, Type *type) {
    int last = place->operand_count - 1;
    if (place->kind == EXPR_CHOICE || place->kind == EXPR_SEQUENCE) {
        for (int i = place->kind == EXPR_CHOICE ? 1 : last; i <= last; i++)
            place->operands[i] = load(l, place->operands[i], type);
        place->type = &type->ir;
        return place;
    }
    IrExpr *value = make_unary(l, EXPR_LOAD, type, place);
    value->span = place->span;
    return value;
}

IrExpr *value_of(Lowering *l, Operand operand) {
    if (!operand.is_place || operand.type->ir.kind == TYPE_STRUCT)
        return operand.expr;
    if (operand.type->ir.kind == TYPE_ARRAY)
        return make_cast(l, operand.expr, decayed(l, operand.type));
    if (operand.type->ir.kind == TYPE_VOID)
        return then(l, operand.expr, make_nothing(l));
    return load(l, operand.expr, operand.type);
}

static int64_t wrap(int64_t value, const IrType *type) {
    if (type->kind == TYPE_BOOL)
        return value != 0;
    if (type->size <= 0 || type->size >= (int64_t)sizeof value)
        return value;
    uint64_t range = UINT64_C(1) << (type->size * CHAR_BIT);
    uint64_t low = (uint64_t)value & (range - 1);
    return (int64_t)(type->is_signed && low >= range / 2 ? low - range : low);
}

static IrExpr *convert_pointer(Lowering *l, IrExpr *value, Type *type) {
    Type *from = as_type(value->type->element), *to = element_of(type);
    if (from->unqualified == to->unqualified && from->ir.is_volatile == to->ir.is_volatile)
        return value;
    int64_t offset;
    if (find_base(l, from, to, &offset) && offset)
        return make_field(l, value, offset, NULL, to);
    if (find_base(l, to, from, &offset) && offset)
        return make_field(l, value, -offset, NULL, to);
    return make_cast(l, value, type);
}

static Function *find_conversion(Lowering *l, Type *from, Type *to) {
    const Record *record = record_of(l, from);
    Cursors methods = methods_of(l, record);
    const CXCursor *best = NULL;
    for (int i = 0; i < methods.count; i++)
        if (methods.items[i].kind == CXCursor_ConversionFunction &&
            (!best ||
             lower_type(l, clang_getCursorResultType(methods.items[i])) == to->unqualified))
            best = &methods.items[i];
    Function *conversion = best ? function_for(l, *best) : NULL;
    for (int i = 0; !conversion && i < record->member_count && record->members[i].is_base; i++)
        conversion = find_conversion(l, record->members[i].type, to);
    return conversion;
}

// Clang spells out a record's conversion everywhere but in a braced list.
static Operand convert_record(Lowering *l, Operand record, Type *type) {
    Function *conversion = find_conversion(l, record.type, type);
    if (conversion && !ir_is_aggregate(conversion->ir.result_type))
        return call_with(l, conversion, &record, 1);
    return as_value(make_cast(l, record.expr, l->unknown_type));
}

IrExpr *convert_to(Lowering *l, Operand operand, Type *type) {
    if (operand.type->ir.kind == TYPE_STRUCT && type->ir.kind != TYPE_VOID && !is_aggregate(type))
        operand = convert_record(l, operand, type);
    IrExpr *value = value_of(l, operand);
    const IrType *from = value->type;
    type = decayed(l, type);
    const IrType *to = &type->ir;
    if (as_type(from)->unqualified == type->unqualified || to->kind == TYPE_VOID)
        return value;
    if (value->kind == EXPR_INT && (is_integer(type) || to->kind == TYPE_POINTER)) {
        value->integer = wrap(value->integer, to);
        value->type = &type->unqualified->ir;
        return value;
    }
    if (from->kind == TYPE_POINTER && to->kind == TYPE_POINTER)
        return convert_pointer(l, value, type);
    if (from->kind == TYPE_INT && to->kind == TYPE_INT && from->size == to->size &&
        from->is_signed == to->is_signed)
        return value;
    return make_cast(l, value, is_aggregate(type) ? l->unknown_type : type);
}

IrExpr *address_of(Lowering *l, Operand operand) {
    IrExpr *value = operand.expr;
    if (operand.is_place)
        return value;
    // C++ makes an lvalue of an assignment, as in `return total += x;`.
    bool is_assignment = value->kind == EXPR_STORE || value->kind == EXPR_UPDATE;
    if (is_assignment && !value->yields_old) {
        IrVariable *target = new_local(l, NULL, as_type(value->operands[0]->type));
        value->operands[0] =
            make_store(l, make_address(l, target), as_type(target->type), value->operands[0]);
        return then(l, value, make_read(l, target));
    }
    Type *type = operand.type->ir.kind == TYPE_VOID ? l->unknown_type : operand.type;
    IrVariable *temporary = new_local(l, NULL, type);
    IrExpr *store = make_store(l, make_address(l, temporary), type, convert_to(l, operand, type));
    IrExpr *place = then(l, store, make_address(l, temporary));
    place->span = value->span;
    return place;
}

IrExpr *bind_reference(Lowering *l, Operand operand, Type *reference) {
    Type *target = element_of(reference);
    if (is_function_type(target))
        return value_of(l, operand);
    if (operand.is_place && operand.type->ir.kind == TYPE_STRUCT)
        return base_place(l, operand, target).expr;
    bool is_same =
        operand.type->ir.kind == target->ir.kind && operand.type->ir.size == target->ir.size;
    if (!is_same && !is_aggregate(target) && target->ir.kind != TYPE_OTHER)
        operand = as_value(convert_to(l, operand, target));
    return address_of(l, operand);
}

Operand dereference(Lowering *l, IrExpr *pointer) {
    if (pointer->type->kind != TYPE_POINTER)
        pointer = make_cast(l, pointer, pointer_to(l, l->unknown_type));
    Type *target = as_type(pointer->type->element);
    return is_function_type(target) ? as_value(pointer) : as_place(pointer, target);
}

static Operand reinterpret(Lowering *l, Operand operand, Type *type) {
    IrExpr *address = address_of(l, operand);
    if (address->type->kind != TYPE_POINTER)
        return as_place(make_cast(l, address, pointer_to(l, type)), type);
    return as_place(convert_pointer(l, address, pointer_to(l, type)), type);
}

static Operand lower_initializer_list(Lowering *l, CXCursor array, Type *type,
                                      IrExpr *destination) {
    Operand elements = lower_operand(l, array);
    IrExpr *place = place_for(l, destination, type);
    IrExpr *first = value_of(l, elements);
    Type *pointer = as_type(first->type);
    IrExpr *set_first =
        make_store(l, make_field(l, duplicate(l, place), 0, "begin", pointer), pointer, first);
    IrExpr *size = make_field(l, duplicate(l, place), pointer->ir.size, "size", l->size_type);
    IrExpr *set_size =
        make_store(l, size, l->size_type, make_int(l, l->size_type, elements.type->ir.count));
    return finish_object(l, then(l, set_first, set_size), place, destination);
}

static Operand lower_record_cast(Lowering *l, CXCursor inner, Type *type, IrExpr *destination) {
    Type *from = type_of(l, inner);
    if (from->unqualified == type->unqualified || inner.kind == CXCursor_InitListExpr)
        return lower_at(l, inner, destination);
    if (from->ir.kind == TYPE_ARRAY && is_library_type(type, "std::initializer_list"))
        return lower_initializer_list(l, inner, type, destination);
    Operand operand = lower_operand(l, inner);
    return operand.is_place ? base_place(l, operand, type) : reinterpret(l, operand, type);
}

Operand lower_implicit_cast(Lowering *l, CXCursor cursor, CXCursor inner, IrExpr *destination) {
    Type *type = type_of(l, cursor);
    if (type->ir.kind == TYPE_STRUCT)
        return lower_record_cast(l, inner, type, destination);
    Operand operand = lower_at(l, inner, type->ir.kind == TYPE_ARRAY ? destination : NULL);
    bool keeps_type = operand.type->unqualified == type->unqualified &&
                      operand.type->ir.is_volatile == type->ir.is_volatile;
    bool keeps_array = type->ir.kind == TYPE_ARRAY && operand.type->ir.kind == TYPE_ARRAY;
    if (keeps_type || keeps_array || type == l->unknown_type)
        return operand;
    if (operand.is_place && operand.type->unqualified == type->unqualified && type->ir.is_volatile)
        return as_place(operand.expr, type);
    return as_value(convert_to(l, operand, type));
}

// A cast to a value has an implicit load below it, and a cast to a reference has none.
static bool may_be_lvalue(Lowering *l, CXCursor inner) {
    while (inner.kind == CXCursor_ParenExpr) {
        Cursors parts = expressions_of(l->body->arena, inner);
        if (!parts.count)
            return false;
        inner = parts.items[0];
    }
    return inner.kind != CXCursor_UnexposedExpr && inner.kind != CXCursor_CStyleCastExpr &&
           inner.kind != CXCursor_CXXStaticCastExpr &&
           inner.kind != CXCursor_CXXFunctionalCastExpr && !l->body->is_pattern;
}

static void mark_explicit(Lowering *l, IrExpr *value, Type *type) {
    if (value->kind == EXPR_CAST && value->is_implicit &&
        as_type(value->type) == type->unqualified) {
        value->is_implicit = false;
        value->span = l->body->span;
    }
}

Span *place_in_macro(Lowering *l, CXCursor cursor) {
    CXFile file, used_file;
    unsigned line, column, offset, used_offset;
    CXSourceLocation location = clang_getCursorLocation(cursor);
    clang_getSpellingLocation(location, &file, &line, &column, &offset);
    clang_getFileLocation(location, &used_file, NULL, NULL, &used_offset);
    if (!file || (file == used_file && offset == used_offset) ||
        clang_Location_isInSystemHeader(clang_getLocationForOffset(l->source.parsed, file, offset)))
        return NULL;
    Span span = {path_of(&l->source, file), (int)line, (int)column, (int)line, (int)column + 1};
    return span.file ? arena_copy(l->unit->arena, &span, sizeof span) : NULL;
}

Operand lower_explicit_cast(Lowering *l, CXCursor cursor, IrExpr *destination) {
    Type *type = type_of(l, cursor);
    Cursors parts = expressions_of(l->body->arena, cursor);
    if (!parts.count)
        return as_value(make_unsupported(l, "this cast", type));
    CXCursor inner = parts.items[parts.count - 1];
    if (type->ir.kind == TYPE_VOID)
        return as_value(then(l, lower_effect(l, inner), make_nothing(l)));
    if (is_aggregate(type) && type_of(l, inner)->unqualified == type->unqualified)
        return lower_at(l, inner, destination);
    // Clang has not chosen the constructor yet.
    if (l->body->is_pattern && is_aggregate(type) && cursor.kind == CXCursor_CXXFunctionalCastExpr)
        return as_place(
            make_unsupported(l, "a constructor that depends on a template argument", type), type);
    Operand operand = lower_operand(l, inner);
    if (is_aggregate(type) || cursor.kind == CXCursor_BuiltinBitCastExpr ||
        (operand.is_place && may_be_lvalue(l, inner)))
        return reinterpret(l, operand, type);
    if (operand.is_place && operand.type->unqualified == type->unqualified)
        return type->ir.is_volatile ? as_place(operand.expr, type) : operand;
    IrExpr *value = convert_to(l, operand, type);
    mark_explicit(l, value, type);
    if (value->kind == EXPR_CAST && type->ir.kind == TYPE_POINTER &&
        type->ir.element->alignment > 1)
        value->in_macro = place_in_macro(l, cursor);
    return as_value(value);
}
