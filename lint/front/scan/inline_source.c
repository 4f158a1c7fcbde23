#include "lint/front/scan/inline_source.h"

#include "lint/front/scan/python_tokens.h"

enum { CUDA_SOURCES_POSITION = 2 };

typedef struct {
    Arena *arena;
    const char *text;
    const PythonToken *tokens;
    GHashTable *calls_of; // each string that is source, to a condition that picks its calls
    GHashTable *followed; // the names that were looked up for the current call
    int call_count;
    GString *result;
    const char *done; // the text up to here is in `result`
} Extractor;

bool inline_source_is_python(const char *file) {
    return g_str_has_suffix(file, ".py");
}

static bool is_same_name(const PythonToken *token, Token name) {
    return !token->is_string && token->token.size == name.size &&
           memcmp(token->token.text, name.text, name.size) == 0;
}

// What the last statement before `use` gives the name with `=` or `+=`; failing that, the first.
static const PythonToken *value_given(const Extractor *extractor, Token name,
                                      const PythonToken *use) {
    const PythonToken *value = NULL;
    for (const PythonToken *at = extractor->tokens; !python_is_end(at); at++) {
        if (!at->starts_statement || !is_same_name(at, name))
            continue;
        const PythonToken *sign = at + 1;
        if (python_is(sign, "+") || python_is(sign, ":"))
            while (!sign->starts_statement && !python_is(sign, "="))
                sign++;
        if (python_is(sign, "=") && (at < use || !value))
            value = sign + 1;
    }
    return value;
}

static void add_strings(Extractor *extractor, const PythonToken *first);

static void follow_name(Extractor *extractor, Token name, const PythonToken *use) {
    const PythonToken *value = value_given(extractor, name, use);
    if (!value || !g_hash_table_add(extractor->followed, (void *)value))
        return;
    add_strings(extractor, value);
    if (python_is(value - 2, "+"))
        follow_name(extractor, name, value - 3);
}

// The name in the `{name}` that starts at `brace`; it is empty if something else stands there.
static Token field_at(const char *brace) {
    size_t size = 0;
    while (lexer_is_name_part(brace[1 + size]))
        size++;
    return (Token){brace + 1, brace[1 + size] == '}' ? size : 0};
}

static void add_string(Extractor *extractor, const PythonToken *string) {
    const char *known = g_hash_table_lookup(extractor->calls_of, string);
    g_hash_table_insert(extractor->calls_of, (void *)string,
                        arena_printf(extractor->arena, "%s%sLOAD_INLINE == %d", known ? known : "",
                                     known ? " || " : "", extractor->call_count));
}

// Strings among the arguments of a function, such as open("a.cu"), are not the source.
static void add_strings(Extractor *extractor, const PythonToken *first) {
    const PythonToken *end = python_expression_end(first);
    for (const PythonToken *at = first; at < end; at++) {
        bool is_name = !at->is_string && lexer_is_name_part(*at->token.text);
        if (at->is_string) {
            add_string(extractor, at);
        } else if (is_name && python_is(at + 1, "(") && !python_is(at, "dedent") &&
                   !python_is(at, "join")) {
            int depth = at++->depth;
            while (at + 1 < end && at[1].depth > depth)
                at++;
        } else if (is_name) {
            follow_name(extractor, at->token, at);
        }
    }
}

static const PythonToken *sources_argument(const PythonToken *opening) {
    const PythonToken *at = opening + 1;
    for (int position = 0; at->depth > opening->depth && !python_is_end(at); position++) {
        bool is_named = python_is(at + 1, "=");
        if (is_named ? python_is(at, "cuda_sources") : position == CUDA_SOURCES_POSITION)
            return is_named ? at + 2 : at;
        at = python_expression_end(at);
        at += python_is(at, ",");
    }
    return NULL;
}

static void find_calls(Extractor *extractor) {
    for (const PythonToken *at = extractor->tokens; !python_is_end(at); at++) {
        const PythonToken *sources = python_is(at, "load_inline") && python_is(at + 1, "(")
                                         ? sources_argument(at + 1)
                                         : NULL;
        if (!sources)
            continue;
        extractor->followed = arena_table(extractor->arena);
        add_strings(extractor, sources);
        extractor->call_count++;
    }
}

static void blank_up_to(Extractor *extractor, const char *end) {
    for (; extractor->done < end; extractor->done++)
        g_string_append_c(extractor->result, *extractor->done == '\n' ? '\n' : ' ');
}

static void put(Extractor *extractor, size_t replaced, Token text) {
    g_string_append_printf(extractor->result, "%*.*s", (int)replaced, (int)text.size, text.text);
    extractor->done += replaced;
}

// A number or a word that a name is set to takes the field's place. Any other field stays as a
// name, whose error says what is missing.
static void put_field(Extractor *extractor, const PythonToken *string, Token name) {
    const PythonToken *value = value_given(extractor, name, string);
    bool is_plain = value && !python_is_end(value) && value[1].starts_statement &&
                    !memchr(value->token.text, '\n', value->token.size);
    g_string_append_printf(extractor->result, "%-*.*s",
                           lexer_is_name_part(name.text[name.size + 1]) ? 0 : (int)name.size + 2,
                           (int)(is_plain ? value->token : name).size,
                           (is_plain ? value->token : name).text);
    extractor->done += name.size + 2;
}

static void put_string(Extractor *extractor, const PythonToken *string) {
    bool is_format =
        string->is_format || (python_is(string + 1, ".") && python_is(string + 2, "format"));
    blank_up_to(extractor, string->token.text);
    while (extractor->done < string->token.text + string->token.size) {
        const char *at = extractor->done;
        bool is_escape = !string->is_raw && *at == '\\';
        if ((is_escape && strchr("\\\"'", at[1])) ||
            (is_format && strchr("{}", *at) && at[1] == *at))
            put(extractor, 2, (Token){at + 1, 1});
        else if (is_escape && (at[1] == 'n' || at[1] == 't'))
            put(extractor, 2, (Token){"", 0});
        else if (is_format && *at == '{' && field_at(at).size)
            put_field(extractor, string, field_at(at));
        else
            put(extractor, 1, (Token){at, 1});
    }
}

// The line at `index` if it is free, else its neighbour; NULL if neither is.
static char **free_line(char **lines, int index, int step) {
    for (int tries = 0; tries < 2 && index >= 0 && lines[index]; tries++, index += step)
        if (!lines[index][strspn(lines[index], " \t\r\\")])
            return &lines[index];
    return NULL;
}

static int line_of(const char *text, const char *at) {
    int line = 0;
    for (; (text = memchr(text, '\n', (size_t)(at - text))); text++)
        line++;
    return line;
}

static void guard_string(const Extractor *extractor, char **lines, const PythonToken *string) {
    const char *start = string->token.text;
    char **before = free_line(lines, line_of(extractor->text, start), -1);
    char **after = free_line(lines, line_of(extractor->text, start + string->token.size), 1);
    if (!before || !after || before == after)
        return;
    g_free(*before);
    g_free(*after);
    *before = g_strconcat("#if ", g_hash_table_lookup(extractor->calls_of, string), NULL);
    *after = g_strdup("#endif");
}

const char *inline_source_extract(Arena *arena, const char *text) {
    if (!strstr(text, "load_inline"))
        return "";
    g_autoptr(GString) result = g_string_new(NULL);
    Extractor extractor = {
        arena,       text, python_tokens(arena, text), arena_table(arena), .result = result,
        .done = text};
    find_calls(&extractor);
    for (const PythonToken *at = extractor.tokens; !python_is_end(at); at++)
        if (g_hash_table_contains(extractor.calls_of, at))
            put_string(&extractor, at);
    blank_up_to(&extractor, text + strlen(text));
    g_auto(GStrv) lines = g_strsplit(result->str, "\n", -1);
    for (const PythonToken *at = extractor.tokens; !python_is_end(at); at++)
        if (extractor.call_count > 1 && g_hash_table_contains(extractor.calls_of, at))
            guard_string(&extractor, lines, at);
    return arena_adopt(arena, g_strjoinv("\n", lines), g_free);
}
