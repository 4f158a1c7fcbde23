// libclang shows the arguments of an attribute only as text. This reads the usual forms:
// arithmetic on numbers, macros, named constants and template parameters.
#include "lint/front/lower/attributes.h"

#include <string.h>

enum { DEEPEST = 16 };

typedef struct {
    Lowering *lowering;
    CXCursor kernel;
    const char *next;
    int depth;
    bool has_failed;
} Reader;

static int64_t read_sum(Reader *reader);
static int64_t read_factor(Reader *reader);

static const char *written(Lowering *l, CXCursor cursor) {
    size_t length;
    const char *text = text_of_extent(&l->source, cursor, &length);
    return arena_printf(l->arena, "%.*s", (int)length, text);
}

static bool accept(Reader *reader, char mark) {
    reader->next += strspn(reader->next, " \t\r\n");
    if (*reader->next != mark)
        return false;
    reader->next++;
    return true;
}

static int64_t in_range(Reader *reader, int64_t value) {
    reader->has_failed |= value < 0 || value > INT_MAX;
    return reader->has_failed ? 0 : value;
}

static int find_template_parameter(Lowering *l, CXCursor instance, const char *name) {
    Cursors parts = children_of(l->arena, clang_getSpecializedCursorTemplate(instance));
    for (int i = 0; i < parts.count; i++)
        if (parts.items[i].kind == CXCursor_NonTypeTemplateParameter &&
            is_named(parts.items[i], name))
            return i;
    return -1;
}

static int64_t read_macro(Reader *outer, CXCursor definition, size_t name_length) {
    const char *text = written(outer->lowering, definition);
    if (outer->depth >= DEEPEST || strlen(text) <= name_length)
        return -1;
    Reader reader = {outer->lowering, outer->kernel, text + name_length, outer->depth + 1, false};
    int64_t value = read_factor(&reader);
    return reader.has_failed || *reader.next ? -1 : value;
}

static int64_t read_constant(Reader *reader) {
    size_t length = strspn(reader->next, G_CSET_a_2_z G_CSET_A_2_Z G_CSET_DIGITS "_");
    g_autofree char *word = g_strndup(reader->next, length);
    reader->next += length;
    if (g_ascii_isdigit(*word))
        return g_ascii_strtoll(word, NULL, 10);
    int parameter = find_template_parameter(reader->lowering, reader->kernel, word);
    if (parameter >= 0)
        return clang_Cursor_getTemplateArgumentValue(reader->kernel, parameter);
    const CXCursor *named = g_hash_table_lookup(reader->lowering->named_globals, word);
    if (named && named->kind == CXCursor_MacroDefinition)
        return read_macro(reader, *named, length);
    if (named && named->kind == CXCursor_EnumConstantDecl)
        return clang_getEnumConstantDeclValue(*named);
    int64_t value;
    return named && evaluate_integer(*named, &value) ? value : -1;
}

static int64_t read_factor(Reader *reader) {
    if (!accept(reader, '(') || ++reader->depth > DEEPEST)
        return in_range(reader, read_constant(reader));
    int64_t value = read_sum(reader);
    return in_range(reader, accept(reader, ')') ? value : -1);
}

static int64_t read_product(Reader *reader) {
    for (int64_t value = read_factor(reader);;) {
        if (accept(reader, '*')) {
            value = in_range(reader, value * read_factor(reader));
        } else if (accept(reader, '/')) {
            int64_t divisor = read_factor(reader);
            value = in_range(reader, divisor ? value / divisor : -1);
        } else {
            return value;
        }
    }
}

static int64_t read_sum(Reader *reader) {
    for (int64_t value = read_product(reader);;) {
        if (accept(reader, '+'))
            value = in_range(reader, value + read_product(reader));
        else if (accept(reader, '-'))
            value = in_range(reader, value - read_product(reader));
        else
            return value;
    }
}

const char *printed_declaration(Lowering *l, CXCursor declaration) {
    CXPrintingPolicy policy = clang_getCursorPrintingPolicy(declaration);
    clang_PrintingPolicy_setProperty(policy, CXPrintingPolicy_TerseOutput, true);
    const char *text = take_string(l->arena, clang_getCursorPrettyPrinted(declaration, policy));
    clang_PrintingPolicy_dispose(policy);
    return text;
}

// The first argument of the attribute `name`; 0 if it is not there, or is not understood.
static int read_argument(Lowering *l, CXCursor kernel, const char *text, const char *name) {
    const char *attribute = strstr(text, name);
    const char *open = attribute ? strchr(attribute, '(') : NULL;
    if (!open)
        return 0;
    Reader reader = {.lowering = l, .kernel = kernel, .next = open + 1};
    int64_t bound = read_sum(&reader);
    return (int)in_range(&reader, accept(&reader, ',') || accept(&reader, ')') ? bound : -1);
}

int launch_bound_of(Lowering *l, CXCursor kernel, CXCursor attribute) {
    enum { LONGEST_ATTRIBUTE = 64 };
    // The prelude puts the bound in an array's length, which clang prints as a number.
    static const char opening[] = "launch_bounds(sizeof(char[";
    const char *declaration = printed_declaration(l, kernel), *bound = strstr(declaration, opening);
    if (bound)
        return (int)CLAMP(g_ascii_strtoll(bound + strlen(opening), NULL, 10) - 1, 0, INT_MAX);
    Tokens tokens = tokens_from_span(&l->source, l->arena, span_of_extent(&l->source, attribute));
    g_autoptr(GString) text = g_string_new(NULL);
    for (int i = 0; i < LONGEST_ATTRIBUTE && !tokens_at(&tokens, "{"); i++) {
        g_string_append(text, tokens.text);
        tokens_advance(&tokens);
    }
    return read_argument(l, kernel, text->str, "launch_bounds");
}

int declared_alignment(Lowering *l, CXCursor variable) {
    static const char *const spellings[] = {"aligned(", "alignas(", "_Alignas("};
    if (!has_child(variable, CXCursor_AlignedAttr))
        return 0;
    const char *text = printed_declaration(l, variable);
    int bytes = 0;
    for (size_t i = 0; i < G_N_ELEMENTS(spellings) && !bytes; i++)
        bytes = read_argument(l, clang_getCursorSemanticParent(variable), text, spellings[i]);
    return bytes ? bytes : -1;
}

// "(x, y, z)", where y and z may be left out. An extent that is not understood is -1.
static void read_extents(Reader *reader, int *extents) {
    accept(reader, '(');
    for (int axis = 0; axis < 3; axis++)
        extents[axis] = axis == 0 || accept(reader, ',') ? (int)read_sum(reader) : 1;
    reader->has_failed |= !accept(reader, ')');
    for (int axis = 0; axis < 3 && reader->has_failed; axis++)
        extents[axis] = -1;
}

void read_kernel_shape(Lowering *l, CXCursor kernel, CXCursor annotation, IrFunction *function) {
    const char *text = take_string(l->arena, clang_getCursorSpelling(annotation));
    Reader reader = {.lowering = l, .kernel = kernel, .next = text + strcspn(text, "(")};
    if (g_str_has_prefix(text, "cluster_dims(")) {
        read_extents(&reader, function->cluster);
    } else if (g_str_has_prefix(text, "block_size(") && accept(&reader, '(')) {
        read_extents(&reader, function->block);
        if (accept(&reader, ','))
            read_extents(&reader, function->cluster);
    }
}
