// The layout and the members of records.
#include "lint/front/lower/lowering.h"

#include "lint/front/scan/lexer.h"

#include <string.h>

static bool lists_members(Cursors declarations) {
    for (int i = 0; i < declarations.count; i++) {
        CXCursor child = declarations.items[i];
        if (clang_isDeclaration(child.kind) || child.kind == CXCursor_CXXBaseSpecifier)
            return true;
    }
    return false;
}

// template <> struct tuple<> {};
static bool is_specialization(Lowering *l, CXCursor record) {
    size_t length;
    const char *text = text_of_extent(&l->source, record, &length);
    Lexer lexer = {text, 1};
    return length && token_is(lexer_next(&lexer), "template") &&
           token_is(lexer_next(&lexer), "<") && token_is(lexer_next(&lexer), ">");
}

static void find_pattern(Lowering *l, Record *record) {
    record->pattern = record->cursor;
    record->declarations = children_of(l->arena, record->cursor);
    if (lists_members(record->declarations) || is_specialization(l, record->cursor))
        return;
    for (CXCursor outer = clang_getSpecializedCursorTemplate(record->cursor);
         !clang_Cursor_isNull(outer); outer = clang_getSpecializedCursorTemplate(outer)) {
        CXCursor definition = clang_getCursorDefinition(outer);
        if (clang_Cursor_isNull(definition))
            continue;
        record->is_instance = true;
        record->pattern = definition;
        record->declarations = children_of(l->arena, definition);
        return;
    }
}

static enum CXVisitorResult add_member(CXCursor cursor, void *members) {
    Member member = {.cursor = cursor, .is_base = cursor.kind == CXCursor_CXXBaseSpecifier};
    g_array_append_val((GArray *)members, member);
    return CXVisit_Continue;
}

static void add_bases(Lowering *l, const Record *record, GArray *members) {
    if (!record->type->ir.library_name)
        clang_visitCXXBaseClasses(record->type->clang, add_member, members);
    for (guint i = members->len; i-- > 0;) {
        Member *base = &g_array_index(members, Member, i);
        base->type = type_of(l, base->cursor);
        if (base->type->ir.kind != TYPE_STRUCT)
            g_array_remove_index(members, i);
        else if (!record->is_broken)
            base->offset = MAX(clang_getOffsetOfBase(record->cursor, base->cursor), 0) / CHAR_BIT;
    }
}

static enum CXVisitorResult find_data(CXCursor member, void *has_data) {
    if (member.kind != CXCursor_CXXBaseSpecifier)
        *(bool *)has_data = true;
    clang_visitCXXBaseClasses(clang_getCanonicalType(clang_getCursorType(member)), find_data,
                              has_data);
    clang_Type_visitFields(clang_getCanonicalType(clang_getCursorType(member)), find_data,
                           has_data);
    return *(bool *)has_data ? CXVisit_Break : CXVisit_Continue;
}

// struct Tag {}; struct Extent : Tag { int n; };
// The byte of an empty base is its sibling's too, so building or copying one must write nothing.
bool is_empty_struct(Lowering *l, Type *type) {
    return type->ir.kind == TYPE_STRUCT && record_of(l, type)->is_empty;
}

static void add_fields(Lowering *l, Record *record, GArray *members) {
    guint first = members->len;
    clang_Type_visitFields(record->type->clang, add_member, members);
    for (int i = 0; record->is_broken && !record->is_instance && i < record->declarations.count;
         i++)
        if (record->declarations.items[i].kind == CXCursor_FieldDecl)
            add_member(record->declarations.items[i], members);
    int64_t next = 0;
    for (guint i = first; i < members->len; i++) {
        Member *field = &g_array_index(members, Member, i);
        field->name = take_string(l->unit->arena, clang_getCursorSpelling(field->cursor));
        if (strchr(field->name, '('))
            field->name = "";
        field->is_bit_field = clang_Cursor_isBitField(field->cursor);
        field->type = field->is_bit_field ? l->bits_type : declared_type(l, field->cursor);
        // A record with a field of unknown type has no layout, but its fields are still distinct.
        int64_t bits = record->is_broken ? -1 : clang_Cursor_getOffsetOfField(field->cursor);
        field->offset = bits >= 0 ? bits / CHAR_BIT : next;
        next = field->offset + MAX(field->type->ir.size, 1);
    }
}

Record *record_of(Lowering *l, Type *type) {
    type = type->unqualified;
    if (type->record)
        return type->record;
    Record *record = type->record = ARENA_NEW(l->arena, Record);
    record->type = type;
    record->cursor = record->pattern = clang_getTypeDeclaration(type->clang);
    if (type->ir.kind != TYPE_STRUCT)
        return record;
    record->is_broken = clang_isInvalidDeclaration(record->cursor);
    record->is_union = record->cursor.kind == CXCursor_UnionDecl;
    record->is_closure =
        g_str_has_prefix(take_string(l->arena, clang_getCursorSpelling(record->cursor)), "(lambda");
    find_pattern(l, record);
    g_autoptr(GArray) members = g_array_new(FALSE, FALSE, sizeof(Member));
    add_bases(l, record, members);
    add_fields(l, record, members);
    bool has_data = record->is_broken || type->ir.size == 0;
    clang_Type_visitFields(type->clang, find_data, &has_data);
    clang_visitCXXBaseClasses(type->clang, find_data, &has_data);
    record->is_empty = !has_data;
    record->members = arena_copy(l->arena, members->data, sizeof(Member) * members->len);
    record->member_count = (int)members->len;
    return record;
}

bool find_base(Lowering *l, Type *derived, Type *base, int64_t *offset) {
    *offset = 0;
    if (derived->unqualified == base->unqualified)
        return true;
    if (derived->ir.kind != TYPE_STRUCT || derived->ir.library_name)
        return false;
    const Record *record = record_of(l, derived);
    for (int i = 0; i < record->member_count && record->members[i].is_base; i++) {
        if (find_base(l, record->members[i].type, base, offset)) {
            *offset += record->members[i].offset;
            return true;
        }
    }
    return false;
}

const Member *find_member(const Record *record, CXCursor field) {
    for (int i = 0; i < record->member_count; i++)
        if (clang_equalCursors(record->members[i].cursor, field))
            return &record->members[i];
    return NULL;
}

// Whether all code that can name a private member is a method, which is lowered where it is
// defined. Without a constructor of its own, `T()` would give zeros.
static bool is_sealed(const Record *record) {
    bool has_constructor = false;
    for (int i = 0; i < record->declarations.count; i++) {
        CXCursor child = record->declarations.items[i];
        if (clang_isInvalidDeclaration(child) || child.kind == CXCursor_FriendDecl ||
            child.kind == CXCursor_FunctionTemplate || child.kind == CXCursor_ClassTemplate ||
            child.kind == CXCursor_ClassDecl || child.kind == CXCursor_StructDecl ||
            (clang_CXXConstructor_isDefaultConstructor(child) &&
             clang_CXXMethod_isDefaulted(child)))
            return false;
        has_constructor |= child.kind == CXCursor_Constructor &&
                           !clang_CXXMethod_isDeleted(child) && !clang_CXXMethod_isDefaulted(child);
    }
    return has_constructor && !record->is_instance && !record->is_broken && !record->is_union;
}

void seal_private_fields(Lowering *l, const Record *record) {
    IrType *type = &record->type->ir;
    if (type->library_name || !is_sealed(record))
        return;
    bool has_any = false;
    for (int i = 0; i < record->member_count; i++) {
        const Member *member = &record->members[i];
        if (member->is_base || member->is_bit_field || ir_is_aggregate(&member->type->ir) ||
            clang_getCXXAccessSpecifier(member->cursor) != CX_CXXPrivate)
            continue;
        type->fields[i].sealed = span_of_name(&l->source, member->cursor);
        has_any = true;
    }
    for (int i = 0; has_any && i < record->declarations.count; i++) {
        CXCursor method = record->declarations.items[i];
        if (!is_function(method) || clang_CXXMethod_isPureVirtual(method) ||
            clang_CXXMethod_isDefaulted(method) || clang_CXXMethod_isDeleted(method))
            continue;
        if (!type->methods)
            type->methods = ARENA_ARRAY(l->unit->arena, const char *, record->declarations.count);
        type->methods[type->method_count++] =
            take_string(l->unit->arena, clang_getCursorUSR(method));
    }
}

// For a template instance, the methods that have been instantiated.
Cursors methods_of(Lowering *l, const Record *record) {
    if (!record->is_instance)
        return record->declarations;
    GArray *methods = g_hash_table_lookup(l->instance_methods, declaration_key(record->cursor));
    return methods ? (Cursors){(CXCursor *)methods->data, (int)methods->len} : (Cursors){0};
}

CXCursor find_method(Lowering *l, Type *type, const char *name, int parameter_count) {
    const Record *record = record_of(l, type);
    Cursors methods = methods_of(l, record);
    for (int i = 0; i < methods.count; i++)
        if (is_function(methods.items[i]) && is_named(methods.items[i], name) &&
            clang_Cursor_getNumArguments(methods.items[i]) == parameter_count)
            return methods.items[i];
    for (int i = 0; i < record->member_count && record->members[i].is_base; i++) {
        CXCursor inherited = find_method(l, record->members[i].type, name, parameter_count);
        if (!clang_Cursor_isNull(inherited))
            return inherited;
    }
    return clang_getNullCursor();
}

// Array bounds and template arguments are children of a field too, but do not end it.
CXCursor default_initializer(Lowering *l, const Member *member) {
    if (member->is_base || member->is_bit_field)
        return clang_getNullCursor();
    Cursors parts = expressions_of(l->body->arena, member->cursor);
    if (!parts.count)
        return clang_getNullCursor();
    CXCursor last = parts.items[parts.count - 1];
    bool ends_field =
        clang_equalLocations(clang_getRangeEnd(clang_getCursorExtent(last)),
                             clang_getRangeEnd(clang_getCursorExtent(member->cursor)));
    bool is_bound = member->type->ir.kind == TYPE_ARRAY && is_integer(type_of(l, last));
    return ends_field && !is_bound ? last : clang_getNullCursor();
}

Operand member_place(Lowering *l, IrExpr *object, const Member *member) {
    return as_place(make_field(l, object, member->offset, member->name, member->type),
                    member->type);
}

Operand base_place(Lowering *l, Operand object, Type *base) {
    int64_t offset;
    if (object.type->unqualified != base->unqualified && find_base(l, object.type, base, &offset))
        return as_place(make_field(l, object.expr, offset, NULL, base), base);
    return as_place(object.expr, base);
}

Operand field_place(Lowering *l, Operand object, CXCursor field) {
    CXCursor parent = clang_getCursorSemanticParent(field);
    Type *owner = type_of(l, parent);
    const Member *member = find_member(record_of(l, owner), field);
    if (!member)
        return dereference(l,
                           make_damaged(l, l->body->span, pointer_to(l, declared_type(l, field))));
    if (record_of(l, owner)->is_broken)
        note_damage(l, l->body->span);
    // libclang hides the step into an anonymous struct or union.
    if (object.type->unqualified != owner && clang_Cursor_isAnonymousRecordDecl(parent)) {
        const Record *outer = record_of(l, type_of(l, clang_getCursorSemanticParent(parent)));
        for (int i = 0; i < outer->member_count; i++)
            if (outer->members[i].type->unqualified == owner)
                object = field_place(l, object, outer->members[i].cursor);
    }
    return member_place(l, base_place(l, object, owner).expr, member);
}
