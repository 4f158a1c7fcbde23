#include "lint/front/scan/python_programs.h"

enum { DEEPEST_NAME = 32 };

static bool is_name(const PythonToken *token) {
    return !token->is_string && lexer_is_name_part(*token->token.text) &&
           !g_ascii_isdigit(*token->token.text);
}

static bool matches(const char *pattern, Token text) {
    g_autofree char *copy = g_strndup(text.text, text.size);
    return g_regex_match_simple(pattern, copy, G_REGEX_RAW | G_REGEX_MULTILINE, 0);
}

// A prompt or a manual quotes kernels too, amid Python or Markdown.
static bool holds_kernel(const PythonToken *token) {
    if (!token->is_string || token->is_cell)
        return token->is_cell && !matches("\\.(cuh|h|hpp)$", token->file);
    return memmem(token->token.text, token->token.size, "__global__", strlen("__global__")) &&
           matches("(__global__[\\s\\\\]+(\\w+(\\([^)]*\\))?\\s+)*void|void\\s+__global__)\\s[^;]*?"
                   "(\\{|\\z)",
                   token->token) &&
           !matches("```|^(import|from) \\w+( |\\.|$)", token->token);
}

static void index_statement(PythonText *python, const PythonToken *first) {
    const PythonToken *target = first;
    while (is_name(target) && python_is(target + 1, "."))
        target += 2;
    if (!is_name(target))
        return;
    const PythonToken *sign = target + 1;
    if (python_is(sign, "+") || python_is(sign, ":"))
        while (!sign->starts_statement && !python_is(sign, "="))
            sign++;
    if (!python_is(sign, "=") || python_is(sign + 1, "="))
        return;
    char *name = python_text(python->arena, target);
    if (!g_hash_table_contains(python->values, name))
        g_hash_table_insert(python->values, name, arena_list(python->arena));
    g_ptr_array_add(g_hash_table_lookup(python->values, name), (void *)(sign + 1));
    for (const PythonToken *at = sign + 1; !at->starts_statement; at++)
        if (at->is_string)
            g_hash_table_insert(python->variable_of, (void *)at, (void *)target);
}

const PythonToken *python_value_of(const PythonText *python, Token name, const PythonToken *use) {
    g_autofree char *key = g_strndup(name.text, name.size);
    const GPtrArray *values = g_hash_table_lookup(python->values, key);
    const PythonToken *value = NULL;
    for (guint i = 0; values && i < values->len; i++)
        if (!value || python_expression_end(values->pdata[i]) <= use)
            value = values->pdata[i];
    return value;
}

const PythonToken *python_literal(const PythonText *python, const PythonToken *expression,
                                  const PythonToken *use) {
    for (int hops = 0; expression && hops < DEEPEST_NAME; hops++) {
        if (python_is(expression, "str") && python_is(expression + 1, "("))
            expression += 2;
        if (python_is_end(expression) || python_expression_end(expression) != expression + 1)
            return NULL;
        if (!is_name(expression))
            return expression;
        expression = python_value_of(python, expression->token, use);
    }
    return NULL;
}

static const PythonToken *filler_after(const PythonToken *token) {
    while (token[1].is_string || python_is(token + 1, ")"))
        token++;
    if (token[1].starts_statement)
        return NULL;
    return python_is(token + 1, "%")                         ? token + 1
           : python_is(token + 1, ".") && is_name(token + 2) ? token + 2
                                                             : NULL;
}

const PythonToken *python_next_filler(const PythonText *python, const PythonToken *string,
                                      const PythonToken *after) {
    const PythonToken *variable = g_hash_table_lookup(python->variable_of, string);
    // source.replace("A", "4").replace("B", "8")
    const PythonToken *end = after && python_is(after + 1, "(") ? after + 2 : NULL;
    while (end && end->depth > after->depth && !python_is_end(end))
        end++;
    if (end && !python_is_end(end) && filler_after(end))
        return filler_after(end);
    for (const PythonToken *at = after ? after + 1 : string; !python_is_end(at); at++) {
        bool is_use = variable && is_name(at) && at->token.size == variable->token.size &&
                      memcmp(at->token.text, variable->token.text, at->token.size) == 0;
        if (is_use && python_is(at + 1, "=") && at->starts_statement)
            return NULL;
        if ((at == string || is_use) && filler_after(at))
            return filler_after(at);
    }
    return NULL;
}

typedef struct {
    const PythonText *python;
    GHashTable *strings, *followed;
    bool joins_lists;
} Gatherer;

static void gather(Gatherer *gatherer, const PythonToken *first);

static void gather_name(Gatherer *gatherer, Token name, const PythonToken *use) {
    const PythonToken *value = python_value_of(gatherer->python, name, use);
    if (!value || !g_hash_table_add(gatherer->followed, (void *)value))
        return;
    gather(gatherer, value);
    if (python_is(value - 2, "+"))
        gather_name(gatherer, name, value - 3);
}

// f"{helpers} ...", and an `#include` of what an earlier cell wrote.
static void gather_string(Gatherer *gatherer, const PythonToken *string) {
    if (!g_hash_table_add(gatherer->strings, (void *)string))
        return;
    const char *end = string->token.text + string->token.size;
    for (const char *at = string->token.text;
         string->is_format && (at = memchr(at, '{', (size_t)(end - at))); at++) {
        Token name = {at + 1, strspn(at + 1, G_CSET_a_2_z G_CSET_A_2_Z G_CSET_DIGITS "_")};
        const PythonToken *value =
            name.text[name.size] == '}' ? python_value_of(gatherer->python, name, string) : NULL;
        if (value && value->is_string && memchr(value->token.text, '\n', value->token.size))
            gather_name(gatherer, name, string);
    }
    for (const PythonToken *at = string; string->is_cell && at-- > gatherer->python->tokens;) {
        g_autofree char *include =
            at->file.size ? g_strdup_printf("#include \"%.*s\"", (int)at->file.size, at->file.text)
                          : NULL;
        if (include && memmem(string->token.text, string->token.size, include, strlen(include)))
            gather_string(gatherer, at);
    }
}

static const PythonToken *closing_of(const PythonToken *opening) {
    const PythonToken *at = opening + 1;
    while (at->depth > opening->depth && !python_is_end(at))
        at++;
    return python_is_end(at) ? at - 1 : at;
}

// The arguments of a call, such as open("a.cu"), and the items of a table are no part of its text.
static void gather(Gatherer *gatherer, const PythonToken *first) {
    const PythonToken *end = python_expression_end(first);
    for (const PythonToken *at = first; at < end && !python_is(at, "%"); at++) {
        bool is_call = is_name(at) && python_is(at + 1, "(");
        if (is_call && python_is(at, "join"))
            gatherer->joins_lists = true;
        if (at->is_string && !(python_is(at + 1, ".") && python_is(at + 2, "join")))
            gather_string(gatherer, at);
        else if (is_call && !python_is(at, "dedent") && !python_is(at, "join") &&
                 !python_is(at, "Template"))
            at = closing_of(at + 1);
        else if (python_is(at, "{") || (python_is(at, "[") && (!gatherer->joins_lists ||
                                                               (at > first && is_name(at - 1)))))
            at = closing_of(at);
        else if (is_name(at) && !python_is(at + 1, "="))
            gather_name(gatherer, at->token, at);
    }
}

static bool is_part_of(GHashTable *part, GHashTable *whole) {
    GHashTableIter iterator;
    g_hash_table_iter_init(&iterator, part);
    for (void *string; g_hash_table_iter_next(&iterator, &string, NULL);)
        if (!g_hash_table_contains(whole, string))
            return false;
    return true;
}

static gboolean is_in_set(void *string, G_GNUC_UNUSED void *value, void *set) {
    return g_hash_table_contains(set, string);
}

static void add_program(PythonText *python, const PythonToken *first, bool joins_lists,
                        GHashTable *kernels) {
    g_autoptr(GHashTable) strings = g_hash_table_new(NULL, NULL),
                          followed = g_hash_table_new(NULL, NULL);
    gather(&(Gatherer){python, strings, followed, joins_lists}, first);
    if (!g_hash_table_find(strings, is_in_set, kernels))
        return;
    for (guint i = python->programs->len; i-- > 0;) {
        if (is_part_of(strings, python->programs->pdata[i]))
            return;
        if (is_part_of(python->programs->pdata[i], strings))
            g_ptr_array_remove_index(python->programs, i);
    }
    g_ptr_array_add(python->programs, arena_adopt(python->arena, g_steal_pointer(&strings),
                                                  (GDestroyNotify)g_hash_table_unref));
}

static const PythonToken *inline_sources(const PythonToken *opening) {
    enum { POSITION = 2 };
    const PythonToken *at = opening + 1;
    for (int position = 0; at->depth > opening->depth && !python_is_end(at); position++) {
        bool is_named = python_is(at + 1, "=");
        if (is_named ? python_is(at, "cuda_sources") : position == POSITION)
            return is_named ? at + 2 : at;
        at = python_expression_end(at);
        at += python_is(at, ",");
    }
    return NULL;
}

// What load_inline compiles as CUDA counts without a kernel too.
static void add_inline_sources(PythonText *python, const PythonToken *call) {
    const PythonToken *sources = inline_sources(call + 1);
    g_autoptr(GHashTable) strings = g_hash_table_new(NULL, NULL),
                          followed = g_hash_table_new(NULL, NULL);
    if (sources)
        gather(&(Gatherer){python, strings, followed, true}, sources);
    if (sources)
        add_program(python, sources, true, strings);
}

static bool starts_expression(const PythonToken *at) {
    return !at->starts_statement && !python_is(at + 1, "=") &&
           (python_is(at - 1, "return") ||
            (!at[-1].is_string && strchr("=(,:[", *at[-1].token.text)));
}

PythonText python_programs_find(Arena *arena, const char *text) {
    PythonText python = {arena, python_tokens(arena, text), arena_name_table(arena),
                         arena_table(arena), arena_list(arena)};
    GHashTable *kernels = arena_table(arena);
    for (const PythonToken *at = python.tokens; !python_is_end(at); at++) {
        if (at->starts_statement)
            index_statement(&python, at);
        if (holds_kernel(at))
            g_hash_table_add(kernels, (void *)at);
    }
    for (const PythonToken *at = python.tokens; !python_is_end(at); at++) {
        if (python_is(at, "load_inline") && python_is(at + 1, "("))
            add_inline_sources(&python, at);
        else if (g_hash_table_size(kernels) > 0 && (at->is_cell || starts_expression(at)))
            add_program(&python, at, false, kernels);
    }
    return python;
}
