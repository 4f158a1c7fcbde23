// libclang shows the argument of __launch_bounds__ only as printed text, with its macros expanded.
// This reads the usual forms: arithmetic on numbers, named constants and template parameters.
#include "lint/front/lower/lowering.h"

#include <string.h>

typedef struct {
    Lowering *lowering;
    CXCursor kernel;
    const char *next;
    int depth;
    bool has_failed;
} Reader;

static int64_t read_sum(Reader *reader);

static bool accept(Reader *reader, char mark) {
    reader->next += strspn(reader->next, " ");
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
    if (named && named->kind == CXCursor_EnumConstantDecl)
        return clang_getEnumConstantDeclValue(*named);
    int64_t value;
    return named && evaluate_integer(*named, &value) ? value : -1;
}

static int64_t read_factor(Reader *reader) {
    if (!accept(reader, '(') || ++reader->depth > LOWER_NESTING_LIMIT)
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

int launch_bound_of(Lowering *l, CXCursor kernel, const char *declaration) {
    static const char attribute[] = "launch_bounds(";
    const char *found = strstr(declaration, attribute);
    if (!found)
        return 0;
    Reader reader = {.lowering = l, .kernel = kernel, .next = found + strlen(attribute)};
    int64_t bound = read_sum(&reader);
    return (int)in_range(&reader, accept(&reader, ',') || accept(&reader, ')') ? bound : -1);
}
