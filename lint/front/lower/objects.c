// Construction, assignment and destruction that the source does not spell.
#include "lint/front/lower/lowering.h"

#include <string.h>

static bool is_assignment(Special special) {
    return special == SPECIAL_COPY_ASSIGN || special == SPECIAL_MOVE_ASSIGN;
}

static bool has_source(Special special) {
    return special != SPECIAL_CONSTRUCT && special != SPECIAL_DESTROY;
}

Special special_of(CXCursor method) {
    if (method.kind == CXCursor_Destructor)
        return SPECIAL_DESTROY;
    if (clang_CXXConstructor_isCopyConstructor(method))
        return SPECIAL_COPY;
    if (clang_CXXConstructor_isMoveConstructor(method))
        return SPECIAL_MOVE;
    if (clang_CXXConstructor_isDefaultConstructor(method))
        return SPECIAL_CONSTRUCT;
    if (clang_CXXMethod_isCopyAssignmentOperator(method))
        return SPECIAL_COPY_ASSIGN;
    return clang_CXXMethod_isMoveAssignmentOperator(method) ? SPECIAL_MOVE_ASSIGN : SPECIAL_NONE;
}

static CXCursor find_special(Cursors methods, Special special) {
    for (int i = 0; i < methods.count; i++)
        if (is_function(methods.items[i]) && special_of(methods.items[i]) == special)
            return methods.items[i];
    return clang_getNullCursor();
}

// A class that declares a copy and no move is copied where it would be moved.
static Special effective(const Record *record, Special special) {
    if (special != SPECIAL_MOVE && special != SPECIAL_MOVE_ASSIGN)
        return special;
    Special copy = special == SPECIAL_MOVE ? SPECIAL_COPY : SPECIAL_COPY_ASSIGN;
    return !is_function(find_special(record->declarations, special)) &&
                   is_function(find_special(record->declarations, copy))
               ? copy
               : special;
}

static bool is_provided(const Record *record, Special special) {
    CXCursor declared = find_special(record->declarations, special);
    return is_function(declared) && !clang_CXXMethod_isDefaulted(declared) &&
           !clang_CXXMethod_isDeleted(declared);
}

// The bases of a library's templates can be seen only as patterns.
static bool pattern_has_destructor(Lowering *l, CXCursor pattern, int depth) {
    enum { DEEPEST_BASE = 4 };
    Cursors parts = children_of(l->body->arena, clang_getCursorDefinition(pattern));
    for (int i = 0; i < parts.count; i++) {
        CXCursor part = parts.items[i];
        if (part.kind == CXCursor_Destructor && !clang_CXXMethod_isDefaulted(part))
            return true;
        if (depth == DEEPEST_BASE ||
            (part.kind != CXCursor_CXXBaseSpecifier && part.kind != CXCursor_FieldDecl))
            continue;
        CXCursor inner = clang_getTypeDeclaration(clang_getCursorType(part));
        if ((is_struct(inner) || inner.kind == CXCursor_ClassTemplate) &&
            pattern_has_destructor(l, inner, depth + 1))
            return true;
    }
    return false;
}

static bool judge_trivial(Lowering *l, Record *record, Special special) {
    bool is_library = record->type->ir.library_name;
    if (is_provided(record, effective(record, special)))
        return false;
    if (is_library && clang_isPODType(record->type->clang))
        return true;
    if (is_library &&
        (special == SPECIAL_CONSTRUCT || pattern_has_destructor(l, record->pattern, 0)))
        return false;
    for (int i = 0; i < record->member_count; i++) {
        const Member *member = &record->members[i];
        if (special == SPECIAL_CONSTRUCT && !clang_Cursor_isNull(default_initializer(l, member)))
            return false;
        if (!record->is_union && !is_trivial(l, member->type, special))
            return false;
    }
    return true;
}

bool is_trivial(Lowering *l, Type *type, Special special) {
    while (type->ir.kind == TYPE_ARRAY)
        type = element_of(type);
    if (type->ir.kind != TYPE_STRUCT)
        return true;
    Record *record = record_of(l, type);
    if (!record->is_judged[special]) {
        record->is_judged[special] = record->is_trivial[special] = true;
        record->is_trivial[special] = judge_trivial(l, record, special);
    }
    return record->is_trivial[special];
}

const char *special_name(Lowering *l, const Record *record, Special special) {
    const char *owner = qualified_name(l->arena, record->cursor);
    const char *last = strrchr(owner, ':');
    if (is_assignment(special))
        return arena_printf(l->arena, "%s::operator=", owner);
    return arena_printf(l->arena, "%s::%s%s", owner, special == SPECIAL_DESTROY ? "~" : "",
                        last ? last + 1 : owner);
}

static Function *supply_special(Lowering *l, Record *record, Special special) {
    bool moves = special == SPECIAL_MOVE || special == SPECIAL_MOVE_ASSIGN;
    Type *type = record->type;
    Type *source = reference_to(l, moves ? type : qualified_copy(l, type, true, false));
    if (moves)
        source->ir.spelling = arena_printf(l->unit->arena, "%s&", source->ir.spelling);
    Type *parameters[] = {pointer_to(l, type), source};
    Function *function = new_function(l, special_name(l, record, special),
                                      is_assignment(special) ? reference_to(l, type) : l->void_type,
                                      parameters, has_source(special) ? 2 : 1);
    function->ir.is_method = true;
    function->ir.is_constructor =
        special == SPECIAL_CONSTRUCT || special == SPECIAL_COPY || special == SPECIAL_MOVE;
    function->ir.is_library = type->ir.library_name;
    function->ir.span = span_of_name(&l->source, record->cursor);
    function->ir.is_vendored =
        !function->ir.is_library && is_vendored_file(l, function->ir.span.file);
    if (!function->ir.is_library && !is_provided(record, special)) {
        function->owner = record;
        function->synthesis = special;
        g_queue_push_tail(&l->pending_functions, function);
    }
    return function;
}

static Function *special_function(Lowering *l, Record *record, Special special) {
    special = effective(record, special);
    if (!record->specials[special]) {
        CXCursor method = is_provided(record, special)
                              ? find_special(methods_of(l, record), special)
                              : clang_getNullCursor();
        record->specials[special] =
            is_function(method) ? function_for(l, method) : supply_special(l, record, special);
    }
    return record->specials[special];
}

static IrExpr *element_at(Lowering *l, IrVariable *first, IrVariable *index) {
    return make_index(l, make_read(l, first), make_read(l, index));
}

static IrExpr *keep_first_element(Lowering *l, IrExpr *array, Type *type, IrVariable **first) {
    *first = new_local(l, NULL, decayed(l, type));
    return make_store(l, make_address(l, *first), decayed(l, type),
                      value_of(l, as_place(array, type)));
}

static IrExpr *apply_to_elements(Lowering *l, Special special, Type *type, IrExpr *object,
                                 IrExpr *source) {
    IrVariable *index = new_local(l, NULL, l->size_type), *to, *from = NULL;
    IrExpr *start = keep_first_element(l, object, type, &to);
    if (source)
        start = then(l, start, keep_first_element(l, source, type, &from));
    IrExpr *step = apply_special(l, special, element_of(type), element_at(l, to, index),
                                 from ? element_at(l, from, index) : NULL);
    return then(l, start,
                make_counted_loop(l, index, make_int(l, l->size_type, type->ir.count), step));
}

// NULL if there is nothing to do. An assignment of a record yields its address.
IrExpr *apply_special(Lowering *l, Special special, Type *type, IrExpr *object, IrExpr *source) {
    if (is_trivial(l, type, special)) {
        if (!source)
            return without_result(object);
        return is_aggregate(type)
                   ? make_copy(l, object, source, type)
                   : make_store(l, object, type, value_of(l, as_place(source, type)));
    }
    if (type->ir.kind == TYPE_ARRAY)
        return apply_to_elements(l, special, type, object, source);
    Function *function = special_function(l, record_of(l, type), special);
    if (special == SPECIAL_CONSTRUCT && is_function(function->cursor))
        return call_constructor(l, function->cursor, object, (Cursors){0});
    return make_call(l, function, (IrExpr *[]){object, source}, source ? 2 : 1);
}

IrExpr *apply_to_members(Lowering *l, Special special, Record *record, IrVariable *source) {
    g_autoptr(GPtrArray) steps = g_ptr_array_new();
    for (int i = 0; i < record->member_count && !record->is_union; i++) {
        const Member *member =
            &record->members[special == SPECIAL_DESTROY ? record->member_count - 1 - i : i];
        IrExpr *from = source ? member_place(l, make_read(l, source), member).expr : NULL;
        IrExpr *to = member_place(l, lower_this(l), member).expr;
        g_ptr_array_add(steps, apply_special(l, special, member->type, to, from));
    }
    return make_sequence(l, steps);
}

// `T()` and `T{}` zero what `T x;` leaves unset, and libclang tells them apart only by their text.
bool has_empty_brackets(Lowering *l, CXCursor construction) {
    size_t length;
    const char *text = text_of_extent(&l->source, construction, &length);
    return length && (text[length - 1] == ')' || text[length - 1] == '}');
}

IrExpr *lower_construction(Lowering *l, CXCursor cursor, IrExpr *place, Type *type) {
    CXCursor constructor = clang_getCursorReferenced(cursor);
    Special special = special_of(constructor);
    if (special == SPECIAL_COPY || special == SPECIAL_MOVE) {
        Operand source = lower_operand(l, clang_Cursor_getArgument(cursor, 0));
        return apply_special(l, special, type, duplicate(l, place), address_of(l, source));
    }
    bool is_modelled = type->ir.library_name && !is_trivial(l, type, SPECIAL_CONSTRUCT);
    IrExpr *zeroing =
        clang_CXXMethod_isDefaulted(constructor) && !is_modelled && has_empty_brackets(l, cursor)
            ? make_clear(l, duplicate(l, place), type)
            : NULL;
    return then(l, zeroing, apply_special(l, SPECIAL_CONSTRUCT, type, duplicate(l, place), NULL));
}
