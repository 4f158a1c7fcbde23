#include "lint/front/scan/sites.h"

#include <string.h>

#include "lint/front/scan/lexer.h"

// What a token stands for, directly or as a macro.
enum { MEANS_KEYWORD = 1, MEANS_KERNEL = 2, MEANS_LAUNCH = 4, MEANS_LAUNCH_CALL = 8 };

// Reads the code of a source, without its directives.
typedef struct {
    const Source *source;
    Lexer lexer;
    const Directive *stretch;
    int line; // of the last token
} Code;

static Token next_code(Code *code) {
    const Directive *last = code->source->directives + code->source->directive_count - 1;
    for (;;) {
        lexer_skip_blanks(&code->lexer);
        while (code->stretch < last && code->stretch[1].start <= code->lexer.at)
            code->stretch++;
        code->line = code->lexer.line;
        Token token = lexer_take(&code->lexer);
        if (!token.size || code->line > code->stretch->end_line)
            return token;
    }
}

static unsigned meaning_of(GHashTable *macros, Token token) {
    char name[128];
    if (token_is(token, "__global__"))
        return MEANS_KEYWORD;
    if (token_is(token, "<<<"))
        return MEANS_LAUNCH;
    if (token_launches(token))
        return MEANS_LAUNCH_CALL;
    if (!g_hash_table_size(macros) || !lexer_is_name_part(*token.text) || token.size >= sizeof name)
        return 0;
    memcpy(name, token.text, token.size);
    name[token.size] = '\0';
    return GPOINTER_TO_UINT(g_hash_table_lookup(macros, name));
}

static unsigned meaning_of_macro(GHashTable *macros, const Directive *definition) {
    unsigned meaning = 0;
    for (Lexer lexer = {definition->text, 1}; *lexer.at;) {
        Token token = lexer_next(&lexer);
        meaning |= meaning_of(macros, token);
        if (token_is(token, "{") && (meaning & MEANS_KEYWORD))
            meaning |= MEANS_KERNEL;
        if (token_is(token, "{") || token_is(token, ";"))
            meaning &= ~MEANS_KEYWORD;
    }
    return meaning;
}

// #define KERNEL __global__ void
static GHashTable *find_work_macros(const Scan *scan) {
    GHashTable *macros = g_hash_table_new(g_str_hash, g_str_equal);
    for (guint known = G_MAXUINT; known != g_hash_table_size(macros);) {
        known = g_hash_table_size(macros);
        for (guint i = 0; i < scan->events->len; i++) {
            const Directive *directive = ((const ScanEvent *)scan->events->pdata[i])->directive;
            unsigned meaning =
                directive->kind == DIRECTIVE_DEFINE ? meaning_of_macro(macros, directive) : 0;
            if (meaning)
                g_hash_table_insert(macros, (void *)directive->name, GUINT_TO_POINTER(meaning));
        }
    }
    return macros;
}

static Span span_of(const Code *code, Token token) {
    const char *text = code->source->text;
    const char *before = memrchr(text, '\n', (size_t)(token.text - text));
    int column = (int)(token.text - (before ? before + 1 : text)) + 1;
    return (Span){code->source->file, code->line, column, code->line, column + (int)token.size - 1};
}

static bool is_sought(const SiteLedger *ledger, Span span) {
    for (guint i = 0; ledger->sought && i < ledger->sought->len; i++)
        if (span_same_start(g_array_index(ledger->sought, Span, i), span))
            return true;
    return !ledger->sought;
}

static void add_site(SiteLedger *ledger, SiteKind kind, const Code *start, Span span) {
    char *key = arena_printf(ledger->arena, "%d %p %d %d", kind, (const void *)span.file, span.line,
                             span.column);
    if (!is_sought(ledger, span) || !g_hash_table_add(ledger->known, key))
        return;
    Site *site = ARENA_NEW(ledger->arena, Site);
    *site = (Site){.kind = kind, .span = span, .source = start->source, .stretch = start->stretch};
    g_ptr_array_add(ledger->sites, site);
    g_ptr_array_add((GPtrArray *)sites_in(ledger, span.file), site);
}

static Span up_to(Span span, const Code *code, Token last) {
    Span end = span_of(code, last);
    return (Span){span.file, span.line, span.column, end.end_line, end.end_column};
}

// `code` is just past the brace that opens a kernel's body.
static void add_main_branch(SiteLedger *ledger, Code code) {
    const Directive *around = directive_branch(code.stretch);
    g_autoptr(GHashTable) counts = g_hash_table_new(NULL, NULL);
    Code longest = code;
    guint total = 0, most = 0;
    Token token;
    for (int depth = 1; depth > 0 && (token = next_code(&code)).size; total++) {
        depth += token_is(token, "{") - token_is(token, "}");
        const Directive *branch = directive_branch(code.stretch);
        while (branch && branch->outer != around)
            branch = branch->outer;
        guint count = GPOINTER_TO_UINT(g_hash_table_lookup(counts, branch)) + 1;
        g_hash_table_insert(counts, (void *)branch, GUINT_TO_POINTER(count));
        if (branch && branch != around && count > most) {
            most = count;
            longest.stretch = branch;
        }
    }
    int line = longest.stretch->line;
    if (2 * most > total)
        add_site(ledger, SITE_BODY, &longest, (Span){code.source->file, line, 1, line, 2});
}

// A kernel counts only with a body.
static void add_kernel(SiteLedger *ledger, const Code *start, Token keyword) {
    Code code = *start;
    Token token;
    for (int depth = 0; depth >= 0 && (token = next_code(&code)).size && !token_is(token, ";");) {
        depth += token_is(token, "(") - token_is(token, ")");
        if (depth == 0 && token_is(token, "{")) {
            add_site(ledger, SITE_KERNEL, start, up_to(span_of(start, keyword), &code, token));
            add_main_branch(ledger, code);
            return;
        }
    }
}

static Span macro_use(const Code *start, Token name) {
    Code code = *start;
    Token token = next_code(&code);
    if (!token_is(token, "("))
        return span_of(start, name);
    for (int depth = 1; depth > 0 && token.size;) {
        token = next_code(&code);
        depth += token_is(token, "(") - token_is(token, ")");
    }
    return up_to(span_of(start, name), &code, token);
}

static void add_source(SiteLedger *ledger, const Source *source, GHashTable *macros) {
    if (!(source->holds & (HOLDS_KERNEL | HOLDS_LAUNCH)) && !g_hash_table_size(macros) &&
        !strstr(source->text, "Launch"))
        return;
    Code code = {source, {source->text, 1}, source->directives, 0};
    for (Token token; (token = next_code(&code)).size;) {
        unsigned meaning = meaning_of(macros, token);
        if (meaning & MEANS_KERNEL)
            add_site(ledger, SITE_KERNEL, &code, macro_use(&code, token));
        if (meaning & MEANS_KEYWORD)
            add_kernel(ledger, &code, token);
        if (meaning & (MEANS_LAUNCH | MEANS_LAUNCH_CALL))
            add_site(ledger, meaning & MEANS_LAUNCH ? SITE_LAUNCH : SITE_LAUNCH_CALL, &code,
                     span_of(&code, token));
    }
}

SiteLedger *sites_new(Arena *arena, const GArray *sought) {
    SiteLedger ledger = {arena, arena_list(arena), arena_table(arena), arena_name_table(arena),
                         sought};
    return arena_copy(arena, &ledger, sizeof ledger);
}

void sites_add(SiteLedger *ledger, const Scan *scan) {
    g_autoptr(GHashTable) macros = find_work_macros(scan);
    for (guint i = 0; i < scan->sources->len; i++)
        if (scan->sources->pdata[i] != scan->command_line)
            add_source(ledger, scan->sources->pdata[i], macros);
}

const GPtrArray *sites_in(SiteLedger *ledger, const char *file) {
    if (!g_hash_table_contains(ledger->of_file, file))
        g_hash_table_insert(ledger->of_file, (void *)file, arena_list(ledger->arena));
    return g_hash_table_lookup(ledger->of_file, file);
}

bool sites_in_main_by_macro(const Scan *scan) {
    g_autoptr(GHashTable) macros = find_work_macros(scan);
    Code code = {scan->main, {scan->main->text, 1}, scan->main->directives, 0};
    for (Token token; g_hash_table_size(macros) && (token = next_code(&code)).size;)
        if (meaning_of(macros, token) & ~MEANS_LAUNCH_CALL)
            return true;
    return false;
}
