#include "lint/front/compat/check_wrappers.h"

typedef enum { USE_WRAPS_CALL = 1, USE_LACKS_SEMICOLON = 2 } Use;

static bool is_library_call(Token name, Token after) {
    g_autofree char *text = token_is(after, "(") ? g_strndup(name.text, name.size) : NULL;
    return text && g_regex_match_simple("^(cu(da|blas|dnn|fft|rand|sparse|solver)?|nccl)[A-Z]",
                                        text, G_REGEX_RAW, 0);
}

// `lexer` is just past the name.
static unsigned read_use(Lexer lexer) {
    unsigned use = 0;
    Token token = lexer_next(&lexer);
    if (!token_is(token, "("))
        return 0;
    for (int depth = 1; depth > 0 && token.size;) {
        Token before = token;
        token = lexer_next(&lexer);
        use |= depth == 1 && is_library_call(before, token) ? USE_WRAPS_CALL : 0;
        depth += token_is(token, "(") - token_is(token, ")");
    }
    token = lexer_next(&lexer);
    return use |
           (lexer_is_name_part(*token.text) || token_is(token, "}") ? USE_LACKS_SEMICOLON : 0);
}

static void find_uses(const Source *source, GHashTable *missing, GHashTable *uses) {
    Lexer lexer = {source->text, 1};
    for (Token token; (token = lexer_next(&lexer)).size;) {
        g_autofree char *name = g_strndup(token.text, token.size);
        void *known;
        if (g_hash_table_lookup_extended(missing, name, &known, NULL))
            g_hash_table_insert(uses, known,
                                GUINT_TO_POINTER(GPOINTER_TO_UINT(g_hash_table_lookup(uses, name)) |
                                                 read_use(lexer)));
    }
}

bool check_wrappers_assume(Arena *arena, const Scan *scan, GHashTable *missing, Dialect *dialect) {
    const GPtrArray *before = dialect->assumed;
    GHashTable *uses = arena_name_table(arena);
    for (guint i = 0; i < scan->sources->len && g_hash_table_size(missing) > 0; i++)
        find_uses(scan->sources->pdata[i], missing, uses);
    GHashTableIter iterator;
    g_hash_table_iter_init(&iterator, uses);
    for (void *name, *value; g_hash_table_iter_next(&iterator, &name, &value);) {
        unsigned use = GPOINTER_TO_UINT(value);
        if (use & USE_WRAPS_CALL)
            dialect_assume(arena, dialect,
                           arena_printf(arena, "%s(...)=(void)(__VA_ARGS__)%s", (char *)name,
                                        use & USE_LACKS_SEMICOLON ? ";" : ""));
    }
    return dialect->assumed != before;
}
