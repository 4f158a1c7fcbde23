#include "lint/front/scan/python_holes.h"

#define NAME_PARTS G_CSET_a_2_z G_CSET_A_2_Z G_CSET_DIGITS "_"

Holes holes_of(const PythonText *python, const PythonToken *string) {
    Holes holes = {python, string, .replaced = arena_list(python->arena)};
    for (const PythonToken *at = NULL;
         !string->is_cell && (at = python_next_filler(python, string, at));) {
        const PythonToken **kind = python_is(at, "format")   ? &holes.format
                                   : python_is(at, "%")      ? &holes.percent
                                   : python_is(at, "render") ? &holes.render
                                   : python_is(at, "substitute") || python_is(at, "safe_substitute")
                                       ? &holes.substitute
                                       : NULL;
        if (kind && !*kind)
            *kind = at;
        if (python_is(at, "replace") && python_is(at + 1, "(") && at[2].is_string &&
            at[2].token.size && python_is(at + 3, ","))
            g_ptr_array_add(holes.replaced, (void *)(at + 2));
    }
    return holes;
}

static bool spells(const PythonToken *token, Token name) {
    return token->token.size == name.size && memcmp(token->token.text, name.text, name.size) == 0;
}

// Among a filler's arguments: `n=4` or `"n": 4`; or, for no name, the next in their order.
static const PythonToken *argument_of(Holes *holes, const PythonToken *filler, Token name) {
    const PythonToken *first = filler + 1;
    const PythonToken *table =
        python_is(filler, "%") ? python_value_of(holes->python, first->token, filler) : NULL;
    first = table && name.size ? table : first;
    if (name.size == 0 || g_ascii_isdigit(*name.text)) {
        int position = name.size ? (int)g_ascii_strtoll(name.text, NULL, 10) : holes->position++;
        for (first += python_is(first, "("); position-- > 0 && !python_is_end(first);
             first += python_is(first, ","))
            first = python_expression_end(first);
        return first;
    }
    for (const PythonToken *at = first, *end = python_expression_end(first); at < end; at++)
        if (spells(at, name) && python_is(at + 1, at->is_string ? ":" : "="))
            return at + 2;
    return NULL;
}

// def build(n): ... build(n=128), where the file gives the parameter no other value.
static const PythonToken *sole_keyword(const PythonText *python, Token name) {
    const PythonToken *found = NULL;
    for (const PythonToken *at = python->tokens; !python_is_end(at); at++) {
        if (at->is_string || at->depth == 0 || !spells(at, name) || !python_is(at + 1, "=") ||
            python_is(at + 2, "="))
            continue;
        if (found && !spells(found, at[2].token))
            return NULL;
        found = at + 2;
    }
    return found;
}

static const char *text_for(Holes *holes, const PythonToken *filler, Token name) {
    const PythonText *python = holes->python;
    const PythonToken *given = filler ? argument_of(holes, filler, name) : NULL;
    if (!given && name.size)
        given = python_value_of(python, name, holes->string);
    if (!given && name.size)
        given = sole_keyword(python, name);
    const PythonToken *value = python_literal(python, given, filler ? filler : holes->string);
    if (value && !memchr(value->token.text, '\n', value->token.size))
        return python_text(python->arena, value);
    // Such a string is part of the program, where it stands.
    if (value && !filler)
        return "";
    char *word = arena_printf(python->arena, "%s%.*s",
                              name.size && !g_ascii_isdigit(*name.text) ? "" : "hole",
                              (int)name.size, name.text);
    return g_strcanon(word, NAME_PARTS, '_');
}

// `opening` bytes, a name that ends before one of `stops`, and the rest up to `closer`.
static size_t fill_between(Holes *holes, const PythonToken *filler, const char *at, size_t opening,
                           const char *closer, const char **text) {
    const char *start = at + opening + strspn(at + opening, " "), *end = strstr(start, closer);
    if (!end || end >= holes->string->token.text + holes->string->token.size ||
        memchr(at, '\n', (size_t)(end - at)))
        return 0;
    Token name = {start, MIN(strcspn(start, ":!"), (size_t)(end - start))};
    while (name.size && name.text[name.size - 1] == ' ')
        name.size--;
    *text = text_for(holes, filler, name);
    return (size_t)(end - at) + strlen(closer);
}

static size_t fill_percent(Holes *holes, const char *at, const char **text) {
    if (at[1] == '%') {
        *text = "%";
        return 2;
    }
    size_t size = at[1] == '(' ? fill_between(holes, holes->percent, at, 2, ")", text) : 1;
    if (size == 1)
        *text = text_for(holes, holes->percent, (Token){"", 0});
    size += strspn(at + size, ".0123456789");
    return size && g_ascii_isalpha(at[size]) ? size + 1 : 0;
}

static size_t fill_replaced(Holes *holes, const char *at, const char **text) {
    for (guint i = 0; i < holes->replaced->len; i++) {
        const PythonToken *old = holes->replaced->pdata[i];
        const PythonToken *value = strncmp(at, old->token.text, old->token.size) == 0
                                       ? python_literal(holes->python, old + 2, old)
                                       : NULL;
        if (value && !memchr(value->token.text, '\n', value->token.size)) {
            *text = python_text(holes->python->arena, value);
            return old->token.size;
        }
    }
    return 0;
}

size_t holes_fill(Holes *holes, const char *at, const char **text) {
    bool has_fields = holes->string->is_format || holes->format;
    size_t size = fill_replaced(holes, at, text);
    if (size)
        return size;
    if (has_fields && strchr("{}", *at) && at[1] == *at) {
        *text = *at == '{' ? "{" : "}";
        return 2;
    }
    if (has_fields && *at == '{')
        return fill_between(holes, holes->string->is_format ? NULL : holes->format, at, 1, "}",
                            text);
    if (holes->render && g_str_has_prefix(at, "{{"))
        return fill_between(holes, holes->render, at, 2, "}}", text);
    if (holes->percent && *at == '%')
        return fill_percent(holes, at, text);
    if (holes->string->is_cell || *at != '$')
        return 0;
    if (at[1] == '{')
        return fill_between(holes, holes->substitute, at, 2, "}", text);
    size = strspn(at + 1, NAME_PARTS);
    *text = size ? text_for(holes, holes->substitute, (Token){at + 1, size}) : "$";
    return size + 1;
}
