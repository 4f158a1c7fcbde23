#include "lint/front/compat/missing_macros.h"

#include <string.h>

typedef struct {
    Arena *arena;
    BranchSearch *search;
    const Scan *scan; // of `dialect`
    Dialect *dialect;
    GHashTable *missing;
} Supply;

static bool hides_work(const Scan *before, const Scan *after) {
    for (guint i = 0; i < before->sources->len; i++) {
        const Source *source = before->sources->pdata[i];
        for (int d = 0; d < source->directive_count; d++) {
            const Directive *directive = &source->directives[d];
            if ((directive->holds & HOLDS_KERNEL_WORK) && scan_is_live(before, directive) &&
                !scan_is_live(after, directive))
                return true;
        }
    }
    return false;
}

static bool adopt(Supply *supply, const Dialect *dialect, const Scan *scan) {
    if (!scan || hides_work(supply->scan, scan))
        return false;
    *supply->dialect = *dialect;
    supply->scan = scan;
    return true;
}

// Going by its neighbours: `float name;`, `struct name {`, or `{ name = 1,` outside a function.
static bool is_declarator(const Directive *stretch, Token before, Token after) {
    if (!before.size || !after.size || !strchr(";=([{,:}", *after.text))
        return false;
    if (lexer_is_name_part(*before.text))
        return !token_is(before, "return") && !token_is(before, "else") &&
               !token_is(before, "case") && !(*after.text == ':' && after.text[1] == ':');
    return strchr(stretch->is_in_function ? "*&" : "*&>{},", *before.text);
}

// Adds the missing names that the directive, or the text after it, declares.
static void find_declared(const Supply *supply, const Source *source, const Directive *stretch,
                          GPtrArray *names) {
    bool is_last = stretch == source->directives + source->directive_count - 1;
    const char *end = is_last ? source->text + source->size : stretch[1].start;
    void *known;
    if (stretch->kind == DIRECTIVE_DEFINE &&
        g_hash_table_lookup_extended(supply->missing, stretch->name, &known, NULL))
        g_ptr_array_add(names, known);
    Lexer lexer = {stretch->start ? stretch->start : source->text, MAX(stretch->line, 1)};
    Token before = {0}, token = {0};
    int depth = 0;
    for (lexer_skip_blanks(&lexer); lexer.at < end; lexer_skip_blanks(&lexer)) {
        Token after = lexer_take(&lexer);
        if (lexer.line <= stretch->end_line)
            continue;
        g_autofree char *name = depth <= 0 && is_declarator(stretch, before, after)
                                    ? g_strndup(token.text, token.size)
                                    : NULL;
        if (name && g_hash_table_lookup_extended(supply->missing, name, &known, NULL))
            g_ptr_array_add(names, known);
        depth += token_is(after, "(") - token_is(after, ")");
        before = token;
        token = after;
    }
}

// The same for a header that the parse did not include, whatever its own conditions say.
static void find_included(const Supply *supply, const Source *includer, const Directive *include,
                          GHashTable *seen, GPtrArray *names) {
    const Search *search = branch_search_headers(supply->search);
    const char *text = include->text + strspn(include->text, " \t");
    if (include->kind != DIRECTIVE_INCLUDE || (*text != '"' && *text != '<'))
        return;
    g_autofree char *name = g_strndup(text + 1, strcspn(text + 1, "\">"));
    const char *file = search_find(search, includer->file, name, *text == '"').file;
    const Source *source = file ? source_tree_read(search->sources, file) : NULL;
    if (!source || !g_hash_table_add(seen, (void *)source))
        return;
    for (int i = 0; i < source->directive_count; i++) {
        find_declared(supply, source, &source->directives[i], names);
        find_included(supply, source, &source->directives[i], seen, names);
    }
}

static void enable_declarations(Supply *supply, const Scan *parsed, const Source *source,
                                GHashTable *seen) {
    for (int i = 1; i < source->directive_count; i++) {
        const Directive *stretch = &source->directives[i];
        if (scan_is_live(parsed, stretch))
            continue;
        g_autoptr(GPtrArray) names = g_ptr_array_new();
        find_declared(supply, source, stretch, names);
        if (seen)
            find_included(supply, source, stretch, seen, names);
        Dialect dialect = *supply->dialect;
        if (names->len > 0 &&
            adopt(supply, &dialect, branch_search_reach(supply->search, &dialect, stretch)))
            for (guint n = 0; n < names->len; n++)
                g_hash_table_remove(supply->missing, names->pdata[n]);
    }
}

static void avoid_errors(Supply *supply, const Source *source) {
    for (int i = 1; supply->scan->error_count > 0 && i < source->directive_count; i++) {
        const Directive *directive = &source->directives[i];
        Dialect dialect = *supply->dialect;
        if (directive->kind == DIRECTIVE_ERROR && scan_is_live(supply->scan, directive))
            adopt(supply, &dialect, branch_search_avoid(supply->search, &dialect, directive));
    }
}

// #ifdef NVCC
// #define BOTH __host__ __device__
static void enable_qualifiers(Supply *supply, const Source *source) {
    for (int i = 1; i < source->directive_count; i++) {
        const Directive *define = &source->directives[i];
        if (define->kind != DIRECTIVE_DEFINE || !strstr(define->text, "__device__") ||
            scan_is_live(supply->scan, define))
            continue;
        const char *present = g_hash_table_lookup(supply->scan->macros, define->name);
        Dialect dialect = *supply->dialect;
        if (!present || !strstr(present, "__device__"))
            adopt(supply, &dialect, branch_search_reach(supply->search, &dialect, define));
    }
}

static void define_built_names(Supply *supply, const CompileFlags *flags) {
    g_autoptr(GList) names =
        g_list_sort(g_hash_table_get_keys(supply->missing), (GCompareFunc)strcmp);
    for (const GList *item = names; item; item = item->next) {
        const char *name = item->data, *value = branch_search_built_value(supply->search, name);
        if (!value || flags_name_macro(flags, name))
            continue;
        dialect_assume(supply->arena, supply->dialect,
                       arena_printf(supply->arena, "%s=%s", name, value));
        g_hash_table_remove(supply->missing, name);
    }
}

bool missing_macros_assume(Arena *arena, BranchSearch *search, const CompileFlags *flags,
                           const Scan *scan, const ParseErrors *errors, Dialect *dialect) {
    const GPtrArray *before = dialect->assumed;
    Supply supply = {arena, search, scan, dialect, arena_name_table(arena)};
    GHashTableIter names;
    g_hash_table_iter_init(&names, errors->missing_names);
    for (void *name; g_hash_table_iter_next(&names, &name, NULL);)
        g_hash_table_add(supply.missing, name);
    // The scan knows few of the system's macros, and may reach an #error that clang does not.
    for (int follows_build = 1; errors->directive_count > 0 && follows_build >= 0;
         follows_build--) {
        branch_search_follow_build(search, follows_build);
        for (guint i = 0; i < scan->sources->len; i++)
            avoid_errors(&supply, scan->sources->pdata[i]);
    }
    // What an #error asks for may supply the names too.
    if (dialect->assumed != before)
        return true;
    for (guint i = 0; errors->calls_host_function && i < scan->sources->len; i++)
        enable_qualifiers(&supply, scan->sources->pdata[i]);
    define_built_names(&supply, flags);
    for (int follows_build = 1; follows_build >= 0; follows_build--) {
        branch_search_follow_build(search, follows_build);
        for (guint i = 0; i < scan->sources->len && g_hash_table_size(supply.missing) > 0; i++)
            enable_declarations(&supply, scan, scan->sources->pdata[i], NULL);
    }
    // Whole headers come last, since they bring in the most.
    GHashTable *seen = arena_table(arena);
    for (guint i = 0; i < scan->sources->len; i++)
        g_hash_table_add(seen, scan->sources->pdata[i]);
    for (guint i = 0; i < scan->sources->len && dialect->assumed == before &&
                      g_hash_table_size(supply.missing) > 0;
         i++)
        enable_declarations(&supply, scan, scan->sources->pdata[i], seen);
    return dialect->assumed != before;
}
