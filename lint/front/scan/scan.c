#include "lint/front/scan/scan.h"

#include "lint/front/scan/torch_headers.h"

#include "lint/front/scan/condition.h"

#include <string.h>

typedef struct {
    Arena *arena;
    Scan *scan;
    const Search *search;
    GHashTable *reached;
    ConditionScope scope;
    GHashTable *seen, *once; // of Source
    GHashTable *headers;     // the names in events
    GHashTable *guessed;     // name, after its opening quote or bracket, to file
    const Source *source;
    int depth, steps, open_braces;
    bool has_seen_code, has_pretended;
    const Directive *insisted;
} Walk;

typedef enum { BRANCH_TAKEN, BRANCH_AWAITED, BRANCH_DONE } Branch;

static void walk_source(Walk *walk, const Source *source);

// The operand of an #include with its opening quote or bracket and no closing one; or NULL.
static const char *header_spelling(Walk *walk, const char *operand) {
    for (int hops = 0; operand && hops < 8; hops++) {
        operand += strspn(operand, " \t");
        if (*operand == '"' || *operand == '<') {
            const char *end = strchr(operand + 1, *operand == '"' ? '"' : '>');
            return end ? arena_printf(walk->arena, "%.*s", (int)(end - operand), operand) : NULL;
        }
        operand = g_hash_table_lookup(walk->scope.macros, operand);
    }
    return NULL;
}

static bool has_include(void *context, const char *operand) {
    Walk *walk = context;
    const char *spelling = header_spelling(walk, operand);
    if (!spelling)
        return false;
    HeaderKind kind =
        search_find(walk->search, walk->source->file, spelling + 1, *spelling == '"').kind;
    return kind == HEADER_USER || kind == HEADER_SYSTEM;
}

static void add_event(Walk *walk, const Directive *directive, const char *header) {
    ScanEvent event = {directive, header, walk->source == walk->scan->command_line,
                       walk->has_seen_code};
    g_ptr_array_add(walk->scan->events, arena_copy(walk->arena, &event, sizeof event));
}

// libclang is shown one file for each name, so the first guess stands.
static const char *settle_guess(Walk *walk, const char *spelling, const char *file) {
    const char *earlier = g_hash_table_lookup(walk->guessed, spelling);
    if (earlier)
        return earlier;
    g_hash_table_insert(walk->guessed, (void *)spelling, (void *)file);
    Guess guess = {spelling + 1, *spelling == '"', file};
    g_ptr_array_add(walk->scan->guesses, arena_copy(walk->arena, &guess, sizeof guess));
    return file;
}

static bool is_glm_header(const char *name) {
    return (g_str_has_prefix(name, "glm/") || strstr(name, "/glm/")) &&
           g_str_has_suffix(name, ".hpp");
}

static void include(Walk *walk, const Directive *directive) {
    const char *spelling = header_spelling(walk, directive->text);
    if (!spelling || g_hash_table_contains(walk->headers, spelling))
        return;
    Header header = search_find(walk->search, walk->source->file, spelling + 1, *spelling == '"');
    const char *stand_in =
        torch_stand_in(walk->search, spelling + 1, header, walk->scan->uses_torch);
    walk->scan->uses_torch |= stand_in != NULL;
    if (!stand_in)
        stand_in = tvm_stand_in(walk->search, spelling + 1, header);
    walk->scan->has_unread_tvm |=
        stand_in && header.kind != HEADER_MISSING && g_str_has_prefix(spelling + 1, "tvm/ffi/");
    const char *folder = stand_in ? TORCH_FOLDER : SHIPPED_ROOT "/sdk";
    if (header.kind == HEADER_MISSING && is_glm_header(spelling + 1))
        stand_in = "cudalint_glm.h";
    const char *file = stand_in ? arena_printf(walk->arena, "%s/%s", folder, stand_in) : NULL;
    if (!stand_in && header.kind == HEADER_MISSING)
        file = stand_in = search_in_toolkit(walk->search, spelling + 1);
    if (stand_in) {
        settle_guess(walk, spelling, file);
        // Files that differ only in which of a library's headers they name share a layer.
        spelling = arena_printf(walk->arena, "<%s", stand_in);
        header = (Header){.kind = HEADER_SYSTEM};
    }
    if (header.kind == HEADER_GUESSED)
        header.file = settle_guess(walk, spelling, header.file);
    if (header.file) {
        walk_source(walk, source_tree_read(walk->search->sources, header.file));
    } else if (header.kind == HEADER_SYSTEM && !header.is_unguarded && walk->open_braces <= 0) {
        const char *angled = arena_printf(walk->arena, "<%s", spelling + 1);
        if (g_hash_table_add(walk->headers, (void *)angled))
            add_event(walk, directive, spelling + 1);
    }
}

static void obey(Walk *walk, const Directive *directive) {
    if (directive->kind == DIRECTIVE_INCLUDE) {
        include(walk, directive);
    } else if (directive->kind == DIRECTIVE_DEFINE) {
        g_hash_table_insert(walk->scope.macros, (void *)directive->name, (void *)directive->text);
        add_event(walk, directive, NULL);
    } else if (directive->kind == DIRECTIVE_UNDEF) {
        g_hash_table_remove(walk->scope.macros, directive->name);
        add_event(walk, directive, NULL);
    } else if (directive->kind == DIRECTIVE_ONCE) {
        g_hash_table_add(walk->once, (void *)walk->source);
    } else if (directive->kind == DIRECTIVE_ERROR) {
        walk->scan->error_count++;
    }
}

static Branch *innermost(GArray *branches) {
    return branches->len ? &g_array_index(branches, Branch, branches->len - 1) : NULL;
}

static bool is_compiled(GArray *branches) {
    return !branches->len || *innermost(branches) == BRANCH_TAKEN;
}

static bool leads_to(const Directive *condition, const Directive *stretch) {
    for (const Directive *branch = directive_branch(stretch); branch; branch = branch->outer)
        for (const Directive *earlier = branch; earlier; earlier = earlier->earlier)
            if (earlier == condition)
                return true;
    return false;
}

static bool takes_branch(Walk *walk, const Directive *condition) {
    walk->has_pretended = walk->insisted && leads_to(condition, walk->insisted) &&
                          !g_str_equal(condition->text, "1 ");
    bool holds = condition_holds(&walk->scope, condition->text);
    if (walk->has_pretended)
        g_hash_table_add(walk->scan->forced, (void *)condition);
    return holds;
}

static void follow_condition(Walk *walk, GArray *branches, const Directive *directive) {
    if (directive->kind == DIRECTIVE_IF) {
        Branch branch = is_compiled(branches) ? BRANCH_AWAITED : BRANCH_DONE;
        g_array_append_val(branches, branch);
    }
    Branch *branch = innermost(branches);
    if (!branch)
        return;
    if (directive->kind == DIRECTIVE_ENDIF)
        g_array_set_size(branches, branches->len - 1);
    else if (*branch != BRANCH_AWAITED)
        *branch = BRANCH_DONE;
    else if (takes_branch(walk, directive))
        *branch = BRANCH_TAKEN;
}

static void walk_directives(Walk *walk, const Source *source) {
    g_autoptr(GArray) branches = g_array_new(false, false, sizeof(Branch));
    for (int i = 0; i < source->directive_count && !walk->scan->refusal; i++) {
        const Directive *directive = &source->directives[i];
        if (directive_is_conditional(directive->kind)) {
            char level[16];
            g_snprintf(level, sizeof level, "%d", walk->depth - 1);
            g_hash_table_insert(walk->scope.macros, "__INCLUDE_LEVEL__", level);
            follow_condition(walk, branches, directive);
            g_hash_table_remove(walk->scope.macros, "__INCLUDE_LEVEL__");
        }
        bool is_live = is_compiled(branches);
        if (walk->reached &&
            (directive->kind == DIRECTIVE_INCLUDE || directive->kind == DIRECTIVE_DEFINE))
            is_live = g_hash_table_contains(walk->reached, directive);
        if (!is_live)
            continue;
        g_hash_table_add(walk->scan->live, (void *)directive);
        obey(walk, directive);
        walk->open_braces += directive->brace_change;
        walk->has_seen_code |= directive->holds & HOLDS_CODE;
    }
}

// Spares the walk over a guarded header that is included again.
static bool is_guarded_now(const Walk *walk, const Source *source) {
    if (source->directive_count < 4)
        return false;
    const Directive *test = &source->directives[1];
    int depth = 0, i = 1;
    do {
        DirectiveKind kind = source->directives[i++].kind;
        depth += (kind == DIRECTIVE_IF) - (kind == DIRECTIVE_ENDIF);
        if (kind == DIRECTIVE_ELIF && depth == 1)
            return false;
    } while (depth > 0 && i < source->directive_count);
    return i == source->directive_count && g_str_has_prefix(test->text, "!defined") &&
           !condition_holds(&walk->scope, test->text);
}

static void walk_source(Walk *walk, const Source *source) {
    Scan *scan = walk->scan;
    scan->includes_main |= source == scan->main && walk->depth > 0;
    if (g_hash_table_add(walk->seen, (void *)source))
        g_ptr_array_add(scan->sources, (void *)source);
    else if (walk->reached || g_hash_table_contains(walk->once, source) ||
             is_guarded_now(walk, source))
        return;
    walk->steps += source->directive_count;
    if (source->refusal && source != scan->main)
        scan->refusal =
            arena_printf(walk->arena, "it includes %s, and %s", source->file, source->refusal);
    else if (walk->depth > SCAN_DEPTH_LIMIT)
        scan->refusal = arena_printf(walk->arena,
                                     "%s includes itself without end (past the limit of %d nested "
                                     "includes); add an include guard",
                                     source == scan->main ? "it" : source->file, SCAN_DEPTH_LIMIT);
    else if (walk->steps > SCAN_DIRECTIVE_LIMIT)
        scan->refusal = arena_printf(
            walk->arena, "its includes are past the limit of %d directives", SCAN_DIRECTIVE_LIMIT);
    const Source *includer = walk->source;
    walk->source = source;
    walk->depth++;
    walk_directives(walk, source);
    walk->depth--;
    walk->source = includer;
}

// The macros of the compiler and of system headers that users commonly test.
static void predefine(Walk *walk, const Dialect *dialect) {
    static const char *const flags[] = {"__linux__", "__linux",  "linux",
                                        "__unix__",  "__unix",   "unix",
                                        "__LP64__",  "__STDC__", "__has_include"};
    GHashTable *macros = walk->scope.macros;
    for (size_t i = 0; i < G_N_ELEMENTS(flags); i++)
        g_hash_table_insert(macros, (void *)flags[i], "1");
#ifdef __x86_64__
    g_hash_table_insert(macros, "__x86_64__", "1");
#endif
    int version = walk->search->toolkit.version;
    g_hash_table_insert(macros, "CUDART_VERSION", arena_printf(walk->arena, "%d", version));
    g_hash_table_insert(macros, "CUDA_VERSION", "CUDART_VERSION");
    if (dialect->language == LANGUAGE_C)
        return;
    g_hash_table_insert(macros, "__cplusplus",
                        strstr(dialect->standard, "++2") ? "202002" : "201703");
    g_hash_table_insert(macros, "_GNU_SOURCE", "1");
    if (dialect->language != LANGUAGE_CUDA)
        return;
    g_hash_table_insert(macros, "__CUDACC__", "1");
    g_hash_table_insert(macros, "__CUDA_RUNTIME_H__", "");
    g_hash_table_insert(macros, "__DRIVER_TYPES_H__", "");
    g_hash_table_insert(macros, "__CUDACC_VER_MAJOR__", "CUDART_VERSION / 1000");
    g_hash_table_insert(macros, "__CUDACC_VER_MINOR__", "CUDART_VERSION % 1000 / 10");
}

Scan *scan_new(Arena *arena, const Search *search, const Dialect *dialect,
               const Source *command_line, GHashTable *reached) {
    Scan *scan = ARENA_NEW(arena, Scan);
    *scan = (Scan){.command_line = command_line,
                   .main = source_tree_read(search->sources, search->main_file),
                   .sources = arena_list(arena),
                   .events = arena_list(arena),
                   .guesses = arena_list(arena),
                   .forced = arena_table(arena),
                   .live = arena_table(arena)};
    Walk walk = {.arena = arena,
                 .scan = scan,
                 .search = search,
                 .reached = reached,
                 .scope = {arena_name_table(arena), has_include, &walk, dialect->pretended,
                           &walk.has_pretended},
                 .insisted = dialect->insisted,
                 .seen = arena_table(arena),
                 .once = arena_table(arena),
                 .headers = arena_name_table(arena),
                 .guessed = arena_name_table(arena)};
    scan->macros = walk.scope.macros;
    scan->refusal = scan->main->refusal;
    predefine(&walk, dialect);
    walk_source(&walk, command_line);
    walk_source(&walk, scan->main);
    return scan;
}

Scan *scan_predict(Arena *arena, const Search *search, const Dialect *dialect,
                   const CompileFlags *flags) {
    return scan_new(arena, search, dialect,
                    dialect_command_line(arena, dialect, flags, &search->toolkit), NULL);
}

bool scan_compiles(const Scan *scan, const Source *source, unsigned holds) {
    for (int i = 0; i < source->directive_count; i++)
        if ((source->directives[i].holds & holds) && scan_is_live(scan, &source->directives[i]))
            return true;
    return false;
}
