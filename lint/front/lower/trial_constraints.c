// What a template asks of its arguments: its assertions, a legal block, and quotients that come out
// even. The templates that it calls count too, for the parameters that they name alike.
#include "lint/front/lower/lowering.h"

#include "lint/front/scan/lexer.h"

enum {
    WEIGHT_ASSERTION = 10000,
    WEIGHT_LIKELY_ERROR = 1000,
    WEIGHT_ODD = 30,
    LARGEST_EXPR = 400, // nodes, with the constants that it names spelled out
};

typedef struct Binding {
    CXCursor parameter;
    const ConstantExpr *value;
    const struct Binding *next;
} Binding;

typedef struct {
    Lowering *lowering;
    InstanceSpace *space;
    TemplateUses *uses;
    const Binding *bindings;  // of the constexpr function that is being read
    const ConstantExpr *path; // the tests of the `if`s around
    int weight, nodes_left, depth;
} Reader;

static const ConstantExpr *make(const Reader *reader, ConstantExpr expr) {
    for (size_t i = 0; i < G_N_ELEMENTS(expr.operands); i++)
        expr.parameters |= expr.operands[i] ? expr.operands[i]->parameters : 0;
    return arena_copy(reader->lowering->account->arena, &expr, sizeof expr);
}

static const ConstantExpr *number(const Reader *reader, int64_t value) {
    return make(reader, (ConstantExpr){.kind = CONSTANT_NUMBER, .value = value});
}

static const ConstantExpr *choice(const Reader *reader, const ConstantExpr *test,
                                  const ConstantExpr *yes, const ConstantExpr *no) {
    return make(reader, (ConstantExpr){.kind = CONSTANT_CHOICE, .operands = {test, yes, no}});
}

static const ConstantExpr *binary(const Reader *reader, enum CXBinaryOperatorKind op,
                                  const ConstantExpr *a, const ConstantExpr *b) {
    if (op == CXBinaryOperator_LAnd)
        return choice(reader, a, b, number(reader, 0));
    if (op == CXBinaryOperator_LOr)
        return choice(reader, a, number(reader, 1), b);
    return make(reader, (ConstantExpr){.kind = CONSTANT_BINARY, .value = op, .operands = {a, b}});
}

static const ConstantExpr *compare(const Reader *reader, const ConstantExpr *a,
                                   enum CXBinaryOperatorKind op, int64_t b) {
    return binary(reader, op, a, number(reader, b));
}

static const ConstantExpr *parameter_named(const Reader *reader, const char *name) {
    for (guint i = 0; *name && i < reader->space->parameters->len; i++) {
        const TemplateParameter *parameter = reader->space->parameters->pdata[i];
        if (g_str_equal(parameter->name, name))
            return make(reader, (ConstantExpr){.kind = parameter->kind == PARAMETER_OTHER
                                                           ? CONSTANT_UNKNOWN
                                                           : CONSTANT_PARAMETER,
                                               .value = i,
                                               .parameters = (ParameterSet)1 << i});
    }
    return NULL;
}

static const ConstantExpr *read_expr(Reader *reader, CXCursor cursor);

static const ConstantExpr *read_declaration(Reader *reader, CXCursor declaration) {
    Lowering *l = reader->lowering;
    for (const Binding *binding = reader->bindings; binding; binding = binding->next)
        if (clang_equalCursors(binding->parameter, declaration))
            return binding->value;
    if (declaration.kind == CXCursor_VarDecl) {
        CXCursor initializer = clang_Cursor_getVarDeclInitializer(declaration);
        return clang_isConstQualifiedType(clang_getCursorType(declaration)) &&
                       !clang_Cursor_isNull(initializer)
                   ? read_expr(reader, initializer)
                   : NULL;
    }
    if (declaration.kind != CXCursor_NonTypeTemplateParameter &&
        declaration.kind != CXCursor_TemplateTypeParameter)
        return NULL;
    const ConstantExpr *own =
        parameter_named(reader, take_string(l->arena, clang_getCursorSpelling(declaration)));
    Cursors defaults = expressions_of(l->arena, declaration);
    return own || !defaults.count ? own : read_expr(reader, defaults.items[0]);
}

static const Binding *bind(Reader *reader, Cursors parameters, const CXCursor *arguments) {
    const Binding *bindings = NULL;
    for (int i = 0; i < parameters.count; i++)
        bindings =
            arena_copy(reader->lowering->arena,
                       &(Binding){parameters.items[i], read_expr(reader, arguments[i]), bindings},
                       sizeof(Binding));
    return bindings;
}

// ceil_div(ROWS, 32), where the function is one `return`.
static const ConstantExpr *read_call(Reader *reader, Cursors parts) {
    Lowering *l = reader->lowering;
    CXCursor callee = clang_getCursorReferenced(unwrapped(l->arena, parts.items[0]));
    if (callee.kind == CXCursor_OverloadedDeclRef)
        callee = clang_getOverloadedDecl(callee, 0);
    if (callee.kind != CXCursor_FunctionDecl && callee.kind != CXCursor_FunctionTemplate)
        return NULL;
    Cursors parameters = parameters_of(l, callee), body = children_of(l->arena, callee);
    for (int depth = 0; depth < 2 && body.count; depth++)
        body = children_of(l->arena, body.items[body.count - 1]).count == 1
                   ? children_of(l->arena, body.items[body.count - 1])
                   : (Cursors){0};
    if (parameters.count != parts.count - 1 || !body.count)
        return NULL;
    const Binding *outer = reader->bindings;
    reader->bindings = bind(reader, parameters, parts.items + 1);
    const ConstantExpr *result = read_expr(reader, body.items[0]);
    reader->bindings = outer;
    return result;
}

// NULL if it is not understood.
static const ConstantExpr *read_kind(Reader *reader, CXCursor cursor, Cursors parts) {
    switch (cursor.kind) {
    case CXCursor_DeclRefExpr:
    case CXCursor_TypeRef:
        return read_declaration(reader, clang_getCursorReferenced(cursor));
    case CXCursor_BinaryOperator: {
        enum CXBinaryOperatorKind op = clang_getCursorBinaryOperatorKind(cursor);
        const ConstantExpr *left = read_expr(reader, parts.items[0]);
        if (op == CXBinaryOperator_Div || op == CXBinaryOperator_Rem)
            reader->uses->large |= left->kind == CONSTANT_PARAMETER ? left->parameters : 0;
        return binary(reader, op, left, read_expr(reader, parts.items[parts.count - 1]));
    }
    case CXCursor_UnaryOperator:
        return clang_getCursorUnaryOperatorKind(cursor) == CXUnaryOperator_LNot
                   ? compare(reader, read_expr(reader, parts.items[0]), CXBinaryOperator_EQ, 0)
                   : NULL;
    case CXCursor_ConditionalOperator:
        return parts.count == 3
                   ? choice(reader, read_expr(reader, parts.items[0]),
                            read_expr(reader, parts.items[1]), read_expr(reader, parts.items[2]))
                   : NULL;
    case CXCursor_CallExpr:
        return read_call(reader, parts);
    case CXCursor_ParenExpr:
    case CXCursor_UnexposedExpr:
    case CXCursor_CStyleCastExpr:
    case CXCursor_CXXStaticCastExpr:
    case CXCursor_CXXFunctionalCastExpr:
        return parts.count == 1 ? read_expr(reader, parts.items[0]) : NULL;
    default:
        return NULL;
    }
}

static const ConstantExpr *read_expr(Reader *reader, CXCursor cursor) {
    int64_t value;
    if (reader->nodes_left-- <= 0)
        return make(reader, (ConstantExpr){0});
    if (evaluate_integer(cursor, &value))
        return number(reader, value);
    Cursors parts = expressions_of(reader->lowering->arena, cursor);
    const ConstantExpr *expr = parts.count || cursor.kind == CXCursor_DeclRefExpr
                                   ? read_kind(reader, cursor, parts)
                                   : NULL;
    return expr ? expr : make(reader, (ConstantExpr){0});
}

static const ConstantExpr *read_whole(Reader *reader, CXCursor cursor) {
    reader->nodes_left = LARGEST_EXPR;
    return read_expr(reader, cursor);
}

static bool is_known(const ConstantExpr *expr) {
    for (size_t i = 0; i < G_N_ELEMENTS(expr->operands); i++)
        if (expr->operands[i] && !is_known(expr->operands[i]))
            return false;
    return expr->kind != CONSTANT_UNKNOWN;
}

static void require(const Reader *reader, const ConstantExpr *test, int weight) {
    if (!test->parameters)
        return;
    Constraint constraint = {
        reader->path ? choice(reader, reader->path, test, number(reader, 1)) : test, weight};
    g_array_append_val(reader->space->constraints, constraint);
}

static void read_arithmetic(Reader *reader, CXCursor cursor) {
    enum { MOST_SHARED_BYTES = 227 << 10 };
    const ConstantExpr *expr = read_whole(reader, cursor);
    if (expr->kind != CONSTANT_BINARY || !is_known(expr->operands[1]))
        return;
    const ConstantExpr *a = expr->operands[0], *b = expr->operands[1];
    if (expr->value == CXBinaryOperator_Mul) {
        if (is_known(a))
            require(reader, compare(reader, expr, CXBinaryOperator_LE, MOST_SHARED_BYTES),
                    WEIGHT_ODD);
        return;
    }
    require(reader, compare(reader, b, CXBinaryOperator_GT, 0), WEIGHT_LIKELY_ERROR);
    if (expr->value != CXBinaryOperator_Div || !is_known(a))
        return;
    require(reader, binary(reader, CXBinaryOperator_GE, a, b), WEIGHT_ODD);
    // (n + 31) / 32 is meant to leave a remainder.
    if (a->kind != CONSTANT_BINARY ||
        (a->value != CXBinaryOperator_Add && a->value != CXBinaryOperator_Sub))
        require(reader,
                compare(reader, binary(reader, CXBinaryOperator_Rem, a, b), CXBinaryOperator_EQ, 0),
                WEIGHT_ODD);
}

static enum CXChildVisitResult add_sources(CXCursor cursor, CXCursor parent, void *data) {
    (void)parent;
    Reader *reader = ((void **)data)[0];
    ParameterSet *all = ((void **)data)[1];
    if (cursor.kind == CXCursor_DeclRefExpr || cursor.kind == CXCursor_TypeRef) {
        const ParameterSet *sources = g_hash_table_lookup(
            reader->space->sources,
            take_string(reader->lowering->arena,
                        clang_getCursorSpelling(clang_getCursorReferenced(cursor))));
        *all |= sources ? *sources : 0;
    }
    return CXChildVisit_Recurse;
}

static void note_sources(Reader *reader, CXCursor declaration) {
    Arena *arena = reader->lowering->account->arena;
    char *name = take_string(arena, clang_getCursorSpelling(declaration));
    const ConstantExpr *own = parameter_named(reader, name);
    ParameterSet *all = g_hash_table_lookup(reader->space->sources, name);
    if (!all)
        g_hash_table_insert(reader->space->sources, name, all = ARENA_NEW(arena, ParameterSet));
    *all |= own ? own->parameters : 0;
    clang_visitChildren(declaration, add_sources, (void *[]){reader, all});
}

static enum CXChildVisitResult read_part(CXCursor cursor, CXCursor parent, void *data);

static bool is_trap(CXCursor cursor) {
    if (cursor.kind == CXCursor_CallExpr)
        return is_named(cursor, "__assert_fail") || is_named(cursor, "__trap");
    if (cursor.kind != CXCursor_GCCAsmStmt)
        return false;
    CXString text = clang_Cursor_getGCCAssemblyTemplate(cursor);
    bool traps = g_str_has_prefix(clang_getCString(text), "trap");
    clang_disposeString(text);
    return traps;
}

static bool is_branch(CXCursor cursor) {
    return cursor.kind == CXCursor_IfStmt || cursor.kind == CXCursor_ConditionalOperator;
}

// Layout rows(WIDTH); // whose constructor asserts that the width is even
static void read_callee(const Reader *outer, CXCursor call) {
    enum { DEEPEST = 2, MOST_ARGUMENTS = 16 };
    Lowering *l = outer->lowering;
    CXCursor callee = clang_getCursorDefinition(clang_getCursorReferenced(call));
    int count = clang_Cursor_getNumArguments(call);
    if (outer->depth == DEEPEST || !is_function(callee) || is_in_library(callee) ||
        count > MOST_ARGUMENTS || count != clang_Cursor_getNumArguments(callee))
        return;
    CXCursor arguments[MOST_ARGUMENTS];
    for (int i = 0; i < count; i++)
        arguments[i] = clang_Cursor_getArgument(call, (unsigned)i);
    Reader reader = *outer;
    reader.depth++;
    reader.nodes_left = LARGEST_EXPR;
    reader.bindings = bind(&reader, parameters_of(l, callee), arguments);
    const Binding *binding = reader.bindings;
    while (binding && !binding->value->parameters)
        binding = binding->next;
    if (binding)
        clang_visitChildren(callee, read_part, &reader);
}

static void read_branches(Reader *reader, Cursors parts) {
    const ConstantExpr *outer = reader->path, *test = read_whole(reader, parts.items[0]);
    for (int i = 0; i < parts.count; i++) {
        const ConstantExpr *taken = i == 1 ? test : compare(reader, test, CXBinaryOperator_EQ, 0);
        reader->path = outer;
        if (i > 0 && test->parameters && contains(parts.items[i], is_trap) &&
            !contains(parts.items[i], is_branch))
            require(reader, compare(reader, taken, CXBinaryOperator_EQ, 0), WEIGHT_LIKELY_ERROR);
        if (i > 0 && is_known(test))
            reader->path = outer ? binary(reader, CXBinaryOperator_LAnd, outer, taken) : taken;
        if (read_part(parts.items[i], parts.items[i], reader) == CXChildVisit_Recurse)
            clang_visitChildren(parts.items[i], read_part, reader);
    }
    reader->path = outer;
}

static enum CXChildVisitResult read_part(CXCursor cursor, CXCursor parent, void *data) {
    (void)parent;
    Reader *reader = data;
    Lowering *l = reader->lowering;
    enum CXBinaryOperatorKind op = cursor.kind == CXCursor_BinaryOperator
                                       ? clang_getCursorBinaryOperatorKind(cursor)
                                       : CXBinaryOperator_Invalid;
    if (is_branch(cursor)) {
        read_branches(reader, children_of(l->arena, cursor));
        return CXChildVisit_Continue;
    }
    if (cursor.kind == CXCursor_StaticAssert) {
        Cursors parts = expressions_of(l->arena, cursor);
        const ConstantExpr *test = parts.count ? read_whole(reader, parts.items[0]) : NULL;
        if (test)
            require(reader, test, reader->weight);
        if (test && reader->weight == WEIGHT_ASSERTION)
            reader->uses->asserted |= test->parameters;
    } else if (cursor.kind == CXCursor_CallExpr) {
        read_callee(reader, cursor);
    } else if (op == CXBinaryOperator_Mul || op == CXBinaryOperator_Div ||
               op == CXBinaryOperator_Rem) {
        read_arithmetic(reader, cursor);
    } else if (cursor.kind == CXCursor_NonTypeTemplateParameter ||
               cursor.kind == CXCursor_TemplateTypeParameter ||
               cursor.kind == CXCursor_TypeAliasDecl || cursor.kind == CXCursor_TypedefDecl ||
               (cursor.kind == CXCursor_VarDecl &&
                clang_isConstQualifiedType(clang_getCursorType(cursor)))) {
        note_sources(reader, cursor);
    }
    return CXChildVisit_Recurse;
}

// libclang shows an attribute only as text. This reads a sum of products.
static const ConstantExpr *read_bound(Reader *reader, CXCursor kernel, Lexer lexer) {
    Lowering *l = reader->lowering;
    Cursors parts = children_of(l->arena, kernel);
    const ConstantExpr *sum = number(reader, 0), *product = number(reader, 1);
    for (int depth = 0; depth >= 0;) {
        Token token = lexer_next(&lexer);
        depth += token_is(token, "(") - token_is(token, ")");
        if (!token.size || depth < 0 || token_is(token, ",") || token_is(token, "+")) {
            sum = binary(reader, CXBinaryOperator_Add, sum, product);
            product = number(reader, 1);
            depth = token_is(token, "+") ? depth : -1;
        } else if (!strchr("()*", *token.text)) {
            const char *name = arena_printf(l->arena, "%.*s", (int)token.size, token.text);
            const ConstantExpr *factor =
                g_ascii_isdigit(*name) ? number(reader, g_ascii_strtoll(name, NULL, 0)) : NULL;
            reader->nodes_left = LARGEST_EXPR;
            for (int i = 0; i < parts.count && !factor; i++)
                if (is_named(parts.items[i], name))
                    factor = read_declaration(reader, parts.items[i]);
            if (!factor)
                return NULL;
            product = binary(reader, CXBinaryOperator_Mul, product, factor);
        }
    }
    return sum;
}

static void read_launch_bounds(Reader *reader, CXCursor kernel) {
    enum { WARP = 32, USUAL_BLOCK = 128, LARGEST_BLOCK = 1024, DEGREES = 8 };
    static const char opening[] = "__cudalint_first(";
    const char *text = strstr(printed_declaration(reader->lowering, kernel), opening);
    const ConstantExpr *bound =
        text ? read_bound(reader, kernel, (Lexer){text + strlen(opening), 1}) : NULL;
    if (!bound)
        return;
    // In degrees, so that each step towards the limit counts.
    for (int i = 0; i < DEGREES; i++)
        require(reader, compare(reader, bound, CXBinaryOperator_LE, LARGEST_BLOCK << i),
                WEIGHT_LIKELY_ERROR);
    require(reader, compare(reader, bound, CXBinaryOperator_GE, USUAL_BLOCK), WEIGHT_ODD);
    require(
        reader,
        compare(reader, compare(reader, bound, CXBinaryOperator_Rem, WARP), CXBinaryOperator_EQ, 0),
        WEIGHT_LIKELY_ERROR);
}

TemplateUses read_constraints(Lowering *l, const GArray *templates, InstanceSpace *space) {
    TemplateUses uses = {0};
    for (guint i = 0; i < templates->len; i++) {
        CXCursor template = g_array_index(templates, CXCursor, i);
        Reader reader = {l, space, &uses, .weight = i ? WEIGHT_LIKELY_ERROR : WEIGHT_ASSERTION};
        clang_visitChildren(template, read_part, &reader);
        if (has_child(template, CXCursor_CUDAGlobalAttr))
            read_launch_bounds(&reader, template);
    }
    return uses;
}
