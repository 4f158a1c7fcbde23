// The initialization of objects. libclang shows a braced list only as it is written, so elided
// braces, designators and the constructors of its elements are worked out here.
#include "lint/front/lower/lowering.h"

#include <string.h>

enum { LARGEST_TABLE = 256 };

typedef struct {
    Cursors items;
    int next;
    GPtrArray *steps;
} List;

static bool is_list(CXCursor cursor) {
    return cursor.kind == CXCursor_InitListExpr || cursor.kind == CXCursor_CXXParenListInitExpr;
}

static bool is_designated(Lowering *l, CXCursor item) {
    return item.kind == CXCursor_UnexposedExpr && type_of(l, item) == l->void_type;
}

// Whether a list gives its members their values, rather than a constructor its arguments.
static bool takes_members(Lowering *l, Type *type) {
    if (type->ir.kind != TYPE_STRUCT)
        return type->ir.kind == TYPE_ARRAY;
    Cursors declarations = record_of(l, type)->declarations;
    for (int i = 0; i < declarations.count; i++) {
        CXCursor part = declarations.items[i];
        if ((part.kind == CXCursor_Constructor && !clang_CXXMethod_isDefaulted(part)) ||
            clang_getTemplateCursorKind(part) == CXCursor_Constructor)
            return false;
    }
    return true;
}

static bool takes_initializer_list(Lowering *l, Type *type) {
    Cursors declarations = record_of(l, type)->declarations;
    for (int i = 0; i < declarations.count; i++) {
        CXCursor part = declarations.items[i];
        if (part.kind == CXCursor_Constructor &&
            strstr(take_string(l->body->arena, clang_getCursorDisplayName(part)),
                   "initializer_list<"))
            return true;
    }
    return false;
}

// How well the arguments suit the constructor; negative if they do not.
static int suitability(Lowering *l, CXCursor constructor, Cursors arguments) {
    int count = clang_Cursor_getNumArguments(constructor), score = 0;
    if (count < arguments.count)
        return -1;
    for (int i = 0; i < count; i++) {
        CXCursor parameter = clang_Cursor_getArgument(constructor, i);
        if (i >= arguments.count)
            return clang_Cursor_isNull(clang_Cursor_getVarDeclInitializer(parameter)) ? -1 : score;
        Type *wanted = declared_type(l, parameter);
        Type *given = decayed(l, type_of(l, arguments.items[i]));
        wanted = wanted->ir.is_reference ? element_of(wanted) : wanted;
        if (wanted->ir.kind == TYPE_STRUCT && given->ir.kind != TYPE_STRUCT &&
            !is_list(arguments.items[i]))
            return -1;
        score += (wanted->ir.kind == given->ir.kind) + (wanted->unqualified == given->unqualified);
    }
    return score;
}

static IrExpr *construct_with(Lowering *l, IrExpr *place, Type *type, Cursors arguments) {
    if (!arguments.count)
        return apply_special(l, SPECIAL_CONSTRUCT, type, duplicate(l, place), NULL);
    Cursors methods = methods_of(l, record_of(l, type));
    int best = -1, best_score = -1;
    for (int i = 0; i < methods.count; i++) {
        if (methods.items[i].kind != CXCursor_Constructor)
            continue;
        int score = suitability(l, methods.items[i], arguments);
        if (score > best_score) {
            best = i;
            best_score = score;
        }
    }
    if (best >= 0)
        return call_constructor(l, methods.items[best], place, arguments);
    Operand *operands = ARENA_ARRAY(l->body->arena, Operand, 1 + arguments.count);
    operands[0] = as_place(duplicate(l, place), type);
    for (int i = 0; i < arguments.count; i++) {
        CXCursor argument = arguments.items[i];
        operands[1 + i] = is_list(argument) && type_of(l, argument) == l->void_type
                              ? variable_place(l, new_local(l, NULL, l->unknown_type))
                              : lower_operand(l, argument);
    }
    return call_with(l, unseen_constructor(l, type), operands, 1 + arguments.count).expr;
}

static IrExpr *element_place(Lowering *l, const IrExpr *array, Type *type, int64_t index) {
    return make_index(l, value_of(l, as_place(duplicate(l, array), type)),
                      make_int(l, l->int_type, index));
}

static void fill_from(Lowering *l, List *list, IrExpr *place, Type *type, bool is_braced);

static bool initializes_whole(Lowering *l, CXCursor item, Type *type) {
    if (is_list(item) || !takes_members(l, type))
        return true;
    Type *given = type_of(l, item);
    int64_t offset;
    return type->ir.kind == TYPE_ARRAY
               ? given->ir.kind == TYPE_ARRAY && element_of(type)->ir.kind == TYPE_INT
               : given == l->unknown_type || find_base(l, given, type, &offset);
}

static void fill_one(Lowering *l, List *list, IrExpr *place, Type *type) {
    CXCursor item = list->items.items[list->next];
    int first = list->next;
    if (!initializes_whole(l, item, type)) {
        fill_from(l, list, place, type, false);
        list->next = MAX(list->next, first + 1);
        return;
    }
    list->next++;
    g_ptr_array_add(list->steps, initialize(l, place, type, item));
}

// Returns the index, within `type`, of the part that the first designator names.
static int64_t fill_designated(Lowering *l, List *list, IrExpr *place, Type *type) {
    Cursors parts = children_of(l->body->arena, list->items.items[list->next++]);
    Operand target = as_place(duplicate(l, place), type);
    int64_t position = 0;
    for (int i = 0; i < parts.count - 1; i++) {
        int64_t index = 0;
        if (parts.items[i].kind == CXCursor_MemberRef) {
            CXCursor field = clang_getCursorReferenced(parts.items[i]);
            const Member *member = find_member(record_of(l, target.type), field);
            index = member ? member - record_of(l, target.type)->members : 0;
            target = field_place(l, target, field);
        } else if (target.type->ir.kind == TYPE_ARRAY && evaluate_integer(parts.items[i], &index)) {
            target = dereference(l, element_place(l, target.expr, target.type, index));
        }
        position = i == 0 ? index : position;
    }
    if (parts.count)
        g_ptr_array_add(list->steps,
                        initialize(l, target.expr, target.type, parts.items[parts.count - 1]));
    return position;
}

static void fill_from(Lowering *l, List *list, IrExpr *place, Type *type, bool is_braced) {
    const Record *record = type->ir.kind == TYPE_STRUCT ? record_of(l, type) : NULL;
    int64_t count = record ? record->member_count : type->ir.count;
    bool *is_given = ARENA_ARRAY(l->body->arena, bool, record ? count + 1 : 1);
    int64_t limit = record && record->is_union ? MIN(count, 1) : count;
    for (int64_t position = 0; list->next < list->items.count; position++) {
        bool has_designator = is_designated(l, list->items.items[list->next]);
        if (has_designator ? !is_braced : position >= limit)
            break;
        if (has_designator) {
            position = fill_designated(l, list, place, type);
        } else if (record) {
            const Member *member = &record->members[position];
            fill_one(l, list, member_place(l, duplicate(l, place), member).expr, member->type);
        } else {
            fill_one(l, list, element_place(l, place, type, position), element_of(type));
        }
        if (record && position >= 0 && position < count)
            is_given[position] = true;
    }
    for (int i = 0; record && !record->is_union && i < count; i++)
        if (!is_given[i])
            g_ptr_array_add(list->steps, initialize_by_default(l, place, &record->members[i]));
}

static bool gives_every_part(Lowering *l, Cursors items, Type *type) {
    const Record *record = type->ir.kind == TYPE_STRUCT ? record_of(l, type) : NULL;
    if (items.count != (record ? record->member_count : type->ir.count) ||
        (record && record->is_union))
        return false;
    for (int i = 0; i < items.count; i++)
        if (is_designated(l, items.items[i]) ||
            !initializes_whole(l, items.items[i],
                               record ? record->members[i].type : element_of(type)))
            return false;
    return true;
}

static bool holds_only_numbers(Lowering *l, Type *type) {
    while (type->ir.kind == TYPE_ARRAY)
        type = element_of(type);
    if (type->ir.kind != TYPE_STRUCT)
        return type->ir.kind != TYPE_POINTER;
    const Record *record = record_of(l, type);
    for (int i = 0; i < record->member_count; i++)
        if (!holds_only_numbers(l, record->members[i].type))
            return false;
    return true;
}

static enum CXChildVisitResult count_items(CXCursor item, CXCursor parent, void *count) {
    (void)parent;
    if (is_list(item))
        return CXChildVisit_Recurse;
    return ++*(int *)count > LARGEST_TABLE ? CXChildVisit_Break : CXChildVisit_Continue;
}

bool is_large_table(Lowering *l, Type *type, CXCursor initializer) {
    int count = 0;
    return is_list(initializer) && clang_visitChildren(initializer, count_items, &count) &&
           holds_only_numbers(l, type);
}

IrExpr *lower_list(Lowering *l, CXCursor cursor, IrExpr *destination, Type *type) {
    if (is_large_table(l, type, cursor))
        return NULL;
    Cursors items = expressions_of(l->body->arena, cursor);
    if (!is_aggregate(type))
        return items.count ? initialize(l, destination, type, items.items[0])
                           : make_clear(l, duplicate(l, destination), type);
    if (items.count == 1 && !is_list(items.items[0]) &&
        (takes_members(l, type) ? initializes_whole(l, items.items[0], type)
                                : type_of(l, items.items[0])->unqualified == type->unqualified))
        return initialize(l, destination, type, items.items[0]);
    // Its elements must not pass for a container's size, so its contents are left unknown.
    if (items.count && type->ir.library_name && takes_initializer_list(l, type)) {
        Operand operands[] = {as_place(duplicate(l, destination), type),
                              variable_place(l, new_local(l, NULL, l->unknown_type))};
        return call_with(l, unseen_constructor(l, type), operands, 2).expr;
    }
    if (!takes_members(l, type) && !is_library_type(type, "std::pair"))
        return construct_with(l, destination, type, items);
    g_autoptr(GPtrArray) steps = g_ptr_array_new();
    if (!gives_every_part(l, items, type)) {
        g_ptr_array_add(steps, make_clear(l, duplicate(l, destination), type));
        if (type->ir.kind == TYPE_ARRAY)
            g_ptr_array_add(
                steps, apply_special(l, SPECIAL_CONSTRUCT, type, duplicate(l, destination), NULL));
    }
    fill_from(l, &(List){.items = items, .steps = steps}, destination, type, true);
    return make_sequence(l, steps);
}

IrExpr *initialize_from(Lowering *l, IrExpr *destination, Type *type, Operand source) {
    IrExpr *place = duplicate(l, destination);
    if (type->ir.is_reference)
        return make_store(l, place, type, bind_reference(l, source, type));
    if (!is_aggregate(type))
        return make_store(l, place, type, convert_to(l, source, type));
    if (!is_aggregate(source.type))
        return then(l, without_result(source.expr),
                    make_copy(l, place, make_address(l, new_local(l, NULL, type)), type));
    if (type->ir.kind == TYPE_STRUCT)
        return apply_special(l, SPECIAL_COPY, type, place, base_place(l, source, type).expr);
    if (source.type->ir.size >= type->ir.size)
        return make_copy(l, place, source.expr, type);
    return then(l, make_clear(l, duplicate(l, place), type),
                make_copy(l, place, source.expr, source.type));
}

IrExpr *initialize(Lowering *l, IrExpr *destination, Type *type, CXCursor initializer) {
    if (is_list(initializer) && !type->ir.is_reference) {
        if (l->body->depth >= LOWER_NESTING_LIMIT)
            return make_too_deep(l, l->void_type);
        l->body->depth++;
        IrExpr *effect = lower_list(l, initializer, destination, type);
        l->body->depth--;
        return effect;
    }
    Type *given = type_of(l, initializer);
    if (type->ir.kind == TYPE_STRUCT && given != l->unknown_type && !takes_members(l, type) &&
        given->unqualified != type->unqualified)
        return construct_with(l, destination, type, (Cursors){&initializer, 1});
    bool fits = is_aggregate(type) && given->unqualified == type->unqualified;
    Operand source = lower_at(l, initializer, fits ? destination : NULL);
    return source.is_built ? without_result(source.expr)
                           : initialize_from(l, destination, type, source);
}

IrExpr *initialize_by_default(Lowering *l, IrExpr *object, const Member *member) {
    IrExpr *place = member_place(l, duplicate(l, object), member).expr;
    CXCursor initializer = default_initializer(l, member);
    if (clang_Cursor_isNull(initializer))
        return apply_special(l, SPECIAL_CONSTRUCT, member->type, place, NULL);
    IrExpr *outer = l->body->self;
    Record *closure = l->body->closure;
    l->body->self = object;
    l->body->closure = NULL;
    IrExpr *effect = initialize(l, place, member->type, initializer);
    l->body->self = outer;
    l->body->closure = closure;
    return effect;
}
