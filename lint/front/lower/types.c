// Clang's types as IR types.
#include "lint/front/lower/lowering.h"

#include <string.h>

// Lets an index through a pointer to a template parameter tell elements apart.
enum { NOMINAL_SIZE = 4, POINTER_SIZE = 8, BROKEN_RECORD_SIZE = 4096 };

static Type *new_type(Lowering *l, IrTypeKind kind, const char *spelling, int64_t size) {
    Type *type = ARENA_NEW(l->unit->arena, Type);
    type->ir = (IrType){.kind = kind, .spelling = spelling, .size = size};
    type->ir.alignment = kind == TYPE_OTHER ? 0 : size;
    type->unqualified = type;
    return type;
}

void create_basic_types(Lowering *l) {
    l->void_type = new_type(l, TYPE_VOID, "void", 0);
    l->bool_type = new_type(l, TYPE_BOOL, "bool", 1);
    l->char_type = new_type(l, TYPE_INT, "char", 1);
    l->int_type = new_type(l, TYPE_INT, "int", 4);
    l->char_type->ir.is_signed = l->int_type->ir.is_signed = true;
    l->size_type = new_type(l, TYPE_INT, "unsigned long", POINTER_SIZE);
    l->unknown_type = new_type(l, TYPE_OTHER, "<unknown>", NOMINAL_SIZE);
    l->bits_type = new_type(l, TYPE_OTHER, "<bit-field>", 1);
}

Type *pointer_to(Lowering *l, Type *type) {
    if (!type->pointer) {
        const char *name = type->ir.spelling, *qualifier = type->ir.is_const ? "const " : "";
        const char *spelling = type->ir.kind == TYPE_POINTER
                                   ? arena_printf(l->unit->arena, "%s%s*", name, qualifier)
                                   : arena_printf(l->unit->arena, "%s%s *", qualifier, name);
        type->pointer = new_type(l, TYPE_POINTER, spelling, POINTER_SIZE);
        type->pointer->ir.element = &type->ir;
    }
    return type->pointer;
}

Type *reference_to(Lowering *l, Type *type) {
    const char *spelling = arena_printf(l->unit->arena, "%s &", type->ir.spelling);
    Type *reference = new_type(l, TYPE_POINTER, spelling, POINTER_SIZE);
    reference->ir.element = &type->ir;
    reference->ir.is_reference = true;
    return reference;
}

bool is_function_type(const Type *type) {
    return type->clang.kind == CXType_FunctionProto || type->clang.kind == CXType_FunctionNoProto;
}

bool is_library_type(const Type *type, const char *name) {
    return g_strcmp0(type->ir.library_name, name) == 0;
}

Type *decayed(Lowering *l, Type *type) {
    if (type->ir.kind == TYPE_ARRAY)
        return pointer_to(l, element_of(type));
    return is_function_type(type) ? pointer_to(l, type) : type;
}

int64_t first_integer_argument(CXCursor instance) {
    int count = clang_Cursor_getNumTemplateArguments(instance);
    for (int i = 0; i < count; i++)
        if (clang_Cursor_getTemplateArgumentKind(instance, i) == CXTemplateArgumentKind_Integral)
            return clang_Cursor_getTemplateArgumentValue(instance, i);
    return 0;
}

static void describe_library_record(Lowering *l, Type *type, CXCursor declaration) {
    type->ir.library_name = arena_strdup(l->unit->arena, qualified_name(l->arena, declaration));
    type->ir.count = first_integer_argument(declaration);
    int count = clang_Type_getNumTemplateArguments(type->clang);
    for (int i = 0; i < count && !type->ir.element; i++) {
        CXType argument = clang_Type_getTemplateArgumentAsType(type->clang, i);
        if (argument.kind != CXType_Invalid)
            type->ir.element = &lower_type(l, argument)->ir;
    }
}

static void describe_array(Lowering *l, Type *type, Type *element) {
    type->ir.kind = TYPE_ARRAY;
    type->ir.element = &element->ir;
    type->ir.alignment = element->ir.alignment;
    type->ir.count = MAX(clang_getArraySize(type->clang), 0);
    if (element == l->unknown_type ||
        __builtin_mul_overflow(type->ir.count, element->ir.size, &type->ir.size))
        type->ir.size = 0;
}

static void describe(Lowering *l, Type *type) {
    CXType clang = type->clang;
    IrType *ir = &type->ir;
    switch (clang.kind) {
    case CXType_Char_U ... CXType_Int128:
        ir->kind = TYPE_INT;
        ir->is_signed = clang.kind >= CXType_Char_S;
        break;
    case CXType_Enum: {
        CXType base = clang_getEnumDeclIntegerType(clang_getTypeDeclaration(clang));
        ir->kind = TYPE_INT;
        ir->is_signed = lower_type(l, base)->ir.is_signed;
        break;
    }
    case CXType_Float ... CXType_LongDouble:
    case CXType_Float128 ... CXType_Float16:
    case CXType_BFloat16:
        ir->kind = TYPE_FLOAT;
        break;
    case CXType_NullPtr:
        ir->kind = TYPE_POINTER;
        ir->element = &l->void_type->ir;
        break;
    case CXType_LValueReference:
    case CXType_RValueReference:
        ir->kind = TYPE_POINTER;
        ir->is_reference = true;
        ir->element = &lower_type(l, clang_getPointeeType(clang))->ir;
        ir->size = ir->alignment = POINTER_SIZE;
        return;
    case CXType_ConstantArray:
    case CXType_IncompleteArray:
    case CXType_VariableArray:
    case CXType_DependentSizedArray:
    case CXType_Vector:
    case CXType_ExtVector:
        describe_array(l, type, lower_type(l, clang_getElementType(clang)));
        return;
    case CXType_Record: {
        CXCursor declaration = clang_getTypeDeclaration(clang);
        ir->kind = TYPE_STRUCT;
        if (is_in_library(declaration))
            describe_library_record(l, type, declaration);
        g_ptr_array_add(l->record_types, type);
        if (!clang_isInvalidDeclaration(declaration))
            break;
        // Large enough to keep the elements of an array apart.
        ir->size = BROKEN_RECORD_SIZE;
        ir->is_broken = true;
        return;
    }
    case CXType_MemberPointer:
    case CXType_Complex:
        break;
    default:
        ir->size = is_function_type(type) ? 0 : NOMINAL_SIZE;
        return;
    }
    ir->size = MAX(clang_Type_getSizeOf(clang), 0);
    ir->alignment = ir->size ? MAX(clang_Type_getAlignOf(clang), 0) : 0;
}

Type *qualified_copy(Lowering *l, Type *plain, bool is_const, bool is_volatile) {
    if (!is_const && !is_volatile)
        return plain;
    Type *type = arena_copy(l->unit->arena, plain, sizeof(Type));
    type->pointer = NULL;
    type->ir.is_const |= is_const;
    type->ir.is_volatile |= is_volatile;
    // Clang moves the qualifiers of elements to their array.
    if (type->ir.kind == TYPE_ARRAY)
        type->ir.element = &qualified_copy(l, element_of(type), is_const, is_volatile)->ir;
    if (type->ir.kind == TYPE_STRUCT)
        g_ptr_array_add(l->record_types, type);
    return type;
}

// Clang names a lambda or an unnamed struct by its path, which has no place in a message.
static const char *spell(Lowering *l, CXType type) {
    char *spelling = take_string(l->unit->arena, clang_getTypeSpelling(type));
    for (char *place = spelling; (place = strstr(place, " at /"));) {
        const char *end = place + 1;
        while (*end && !(*end == ')' && g_ascii_isdigit(end[-1])))
            end++;
        memmove(place, end, strlen(end) + 1);
    }
    return spelling;
}

static Type *translate(Lowering *l, CXType clang) {
    CXType plain = clang_getUnqualifiedType(clang);
    if (!clang_equalTypes(plain, clang))
        return qualified_copy(l, lower_type(l, plain), clang_isConstQualifiedType(clang),
                              clang_isVolatileQualifiedType(clang));
    switch (clang.kind) {
    case CXType_Void:
        return l->void_type;
    case CXType_Bool:
        return l->bool_type;
    case CXType_Int:
        return l->int_type;
    case CXType_Dependent:
        return l->unknown_type;
    case CXType_Pointer: {
        Type *pointer = pointer_to(l, lower_type(l, clang_getPointeeType(clang)));
        pointer->ir.spelling = spell(l, clang);
        return pointer;
    }
    default:
        break;
    }
    const char *spelling = spell(l, clang);
    Type *type = new_type(l, TYPE_OTHER, spelling, 0);
    type->clang = clang;
    describe(l, type);
    return type;
}

Type *lower_type(Lowering *l, CXType clang) {
    if (clang.kind == CXType_Invalid)
        return l->unknown_type;
    clang = clang_getCanonicalType(clang);
    Type *type = g_hash_table_lookup(l->types, clang.data[0]);
    if (!type) {
        type = translate(l, clang);
        g_hash_table_insert(l->types, clang.data[0], type);
    }
    return type;
}

// Clang puts `int` for a type that it does not know, and marks only the declaration that names it.
bool hides_unknown_type(CXType type) {
    for (;;) {
        if (type.kind == CXType_Elaborated) {
            type = clang_Type_getNamedType(type);
        } else if (type.kind == CXType_Typedef) {
            CXCursor alias = clang_getTypeDeclaration(type);
            if (clang_isInvalidDeclaration(alias))
                return true;
            type = clang_getTypedefDeclUnderlyingType(alias);
        } else {
            CXType inner = type.kind == CXType_ConstantArray ? clang_getElementType(type)
                                                             : clang_getPointeeType(type);
            // An `auto` that is yet to be deduced is its own pointee.
            if (inner.kind == CXType_Invalid || clang_equalTypes(inner, type))
                return false;
            type = inner;
        }
    }
}

Type *type_of(Lowering *l, CXCursor cursor) {
    return lower_type(l, clang_getCursorType(cursor));
}

Type *declared_type(Lowering *l, CXCursor declaration) {
    if (clang_isInvalidDeclaration(declaration) ||
        (l->errors->len && hides_unknown_type(clang_getCursorType(declaration))))
        return l->unknown_type;
    Type *type = type_of(l, declaration);
    // libclang gives a parameter's type as it is written.
    return declaration.kind == CXCursor_ParmDecl ? decayed(l, type) : type;
}

static bool shows_fields(const Record *record) {
    if (!record->type->ir.library_name)
        return true;
    for (int i = 0; i < record->member_count; i++)
        if (clang_getCXXAccessSpecifier(record->members[i].cursor) > CX_CXXPublic)
            return false;
    return true;
}

// Only the model of tuples reads these offsets, so they need not be the library's.
static void list_tuple_elements(Lowering *l, Type *tuple) {
    int count = MAX(clang_Type_getNumTemplateArguments(tuple->clang), 0);
    IrField *fields = ARENA_ARRAY(l->unit->arena, IrField, count);
    int64_t end = 0;
    for (int i = 0; i < count; i++) {
        const IrType *type =
            &lower_type(l, clang_Type_getTemplateArgumentAsType(tuple->clang, i))->ir;
        int64_t alignment = MAX(type->alignment, 1);
        fields[i] = (IrField){"", (end + alignment - 1) / alignment * alignment, .type = type};
        end = fields[i].offset + type->size;
    }
    tuple->ir.fields = fields;
    tuple->ir.field_count = end <= tuple->ir.size ? count : 0;
}

// Last of all, so that records which point to each other need no recursion.
void list_fields(Lowering *l) {
    for (guint i = 0; i < l->record_types->len; i++) {
        Type *type = l->record_types->pdata[i];
        if (type != type->unqualified) {
            type->ir.fields = type->unqualified->ir.fields;
            type->ir.field_count = type->unqualified->ir.field_count;
            type->ir.methods = type->unqualified->ir.methods;
            type->ir.method_count = type->unqualified->ir.method_count;
            type->ir.call_operator = type->unqualified->ir.call_operator;
            continue;
        }
        if (is_library_type(type, "std::tuple")) {
            list_tuple_elements(l, type);
            continue;
        }
        const Record *record = record_of(l, type);
        if (!shows_fields(record))
            continue;
        type->ir.fields = ARENA_ARRAY(l->unit->arena, IrField, record->member_count);
        for (int m = 0; m < record->member_count; m++) {
            const Member *member = &record->members[m];
            type->ir.fields[type->ir.field_count++] =
                (IrField){member->name, member->offset, .type = &member->type->ir};
        }
        seal_private_fields(l, record);
    }
}
