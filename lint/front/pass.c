#include "lint/front/pass.h"

#include "lint/front/cache/preamble.h"

#include <string.h>

// Each round of corrections can uncover includes that the last one could not reach.
enum { CORRECTION_LIMIT = 4 };

typedef struct {
    const Search *search;
    const CompileFlags *flags;
    Dialect dialect;
    PreambleOptions options;
    const Source *command_line;
    GHashTable *reached; // by the last parse; NULL before the first
} Plan;

// What the preprocessor did, as the parse recorded it.
typedef struct {
    Pass *pass;
    const Plan *plan;
    GHashTable *reached, *included;
    CXFile file; // the last one seen, and its Source if it is the user's
    const Source *source;
} Record;

static const Source *user_source(Record *record, CXFile file, CXSourceLocation location) {
    if (file == record->file)
        return record->source;
    record->file = file;
    const char *name = invocation_file_name(file);
    if (g_strcmp0(name, COMMAND_LINE_FILE) == 0)
        return record->source = record->plan->command_line;
    if (!name || g_str_has_prefix(name, "/cudalint/") || clang_Location_isInSystemHeader(location))
        return record->source = NULL;
    return record->source = source_tree_read(record->plan->search->sources, name);
}

static void note_included(CXFile file, CXSourceLocation *stack, unsigned depth, CXClientData data) {
    (void)stack;
    Record *record = data;
    Pass *pass = record->pass;
    if (depth == 0)
        return;
    const Source *source =
        user_source(record, file, clang_getLocationForOffset(pass->parsed, file, 0));
    if (source && source != record->plan->command_line && source != pass->scan->main &&
        g_hash_table_add(record->included, (void *)source))
        g_ptr_array_add(pass->included, (void *)source->file);
}

static enum CXChildVisitResult note_directive(CXCursor cursor, CXCursor parent, CXClientData data) {
    (void)parent;
    Record *record = data;
    Pass *pass = record->pass;
    if (!clang_isPreprocessing(cursor.kind))
        return CXChildVisit_Continue;
    CXSourceLocation location = clang_getCursorLocation(cursor);
    CXFile file;
    unsigned line;
    clang_getFileLocation(location, &file, &line, NULL, NULL);
    const Source *source = user_source(record, file, location);
    if (!source)
        return CXChildVisit_Continue;
    const Directive *directive = source_directive_at(source, (int)line);
    if (cursor.kind != CXCursor_MacroExpansion) {
        g_hash_table_add(record->reached, (void *)directive);
    } else if (!directive) {
        CXString name = clang_getCursorSpelling(cursor);
        MacroUse use = {arena_strdup(pass->arena, clang_getCString(name)), source->file, (int)line};
        g_ptr_array_add(pass->macro_uses, arena_copy(pass->arena, &use, sizeof use));
        clang_disposeString(name);
    }
    return CXChildVisit_Continue;
}

// Fills in the pass, and returns the directives that were obeyed.
static GHashTable *read_record(Arena *arena, Pass *pass, const Plan *plan) {
    Record record = {pass, plan, arena_table(arena), arena_table(arena), NULL, NULL};
    clang_visitChildren(clang_getTranslationUnitCursor(pass->parsed), note_directive, &record);
    clang_getInclusions(pass->parsed, note_included, &record);
    return record.reached;
}

static bool has_new_source(const Scan *before, const Scan *after) {
    if (after->guesses->len > before->guesses->len)
        return true;
    for (guint i = 0; i < after->sources->len; i++) {
        const Source *source = after->sources->pdata[i];
        if ((source->differs_from_disk || source->refusal) &&
            !g_ptr_array_find(before->sources, source, NULL))
            return true;
    }
    return false;
}

// Whether the scan was wrong in a way that changed what libclang was given.
static bool was_misled(Pass *pass, const Plan *plan, const Preamble *preamble) {
    for (guint i = 0; i < preamble->assumed->len; i++)
        if (!g_hash_table_contains(plan->reached, preamble->assumed->pdata[i]))
            return true;
    bool has_new_include = false;
    GHashTableIter iterator;
    g_hash_table_iter_init(&iterator, plan->reached);
    for (void *key; g_hash_table_iter_next(&iterator, &key, NULL);) {
        const Directive *directive = key;
        if (!directive || g_hash_table_contains(pass->scan->live, directive))
            continue;
        if (directive->name && g_hash_table_contains(preamble->tested, directive->name))
            return true;
        has_new_include |= directive->kind == DIRECTIVE_INCLUDE;
    }
    return has_new_include &&
           has_new_source(pass->scan, scan_new(pass->arena, plan->search, &plan->dialect,
                                               plan->command_line, plan->reached));
}

static Pass *refuse(Pass *pass, const Plan *plan, const char *cause, GError **error) {
    g_set_error(error, FRONT_ERROR, 0, "cannot read %s: %s", plan->search->main_file, cause);
    pass_free(pass);
    return NULL;
}

static Pass *parse_once(const Plan *plan, Preamble *preamble, GError **error) {
    Arena *arena = arena_new();
    Pass *pass = ARENA_NEW(arena, Pass);
    *pass = (Pass){.arena = arena, .included = arena_list(arena), .macro_uses = arena_list(arena)};
    pass->scan = scan_new(arena, plan->search, &plan->dialect, plan->command_line, plan->reached);
    if (pass->scan->refusal)
        return refuse(pass, plan, pass->scan->refusal, error);
    CXIndex index = arena_adopt(arena, clang_createIndex(1, 0), clang_disposeIndex);
    // Another run may evict a layer just before libclang opens it.
    PreambleOptions options = plan->options;
    for (int tries = options.use_cache ? 2 : 1; tries > 0 && !pass->parsed; tries--) {
        *preamble = preamble_prepare(arena, plan->search, &plan->dialect, pass->scan, options);
        Invocation *invocation = invocation_new(arena, plan->search, &plan->dialect, true);
        if (preamble->path)
            invocation_add(invocation, "-include-pch", preamble->path);
        else if (plan->dialect.language == LANGUAGE_CUDA)
            invocation_add(invocation, "-include", PRELUDE_HEADER);
        invocation_add_user_code(invocation, plan->search, pass->scan);
        pass->parsed = invocation_parse(invocation, index, plan->search->main_file,
                                        CXTranslationUnit_DetailedPreprocessingRecord);
        options.use_cache = false;
    }
    return pass->parsed ? pass : refuse(pass, plan, "libclang failed on it", error);
}

static Pass *parse_as_predicted(Arena *arena, Plan *plan, Preamble *preamble, GError **error) {
    for (int round = 1;; round++) {
        Pass *pass = parse_once(plan, preamble, error);
        if (!pass)
            return NULL;
        plan->reached = read_record(arena, pass, plan);
        if (round == CORRECTION_LIMIT || !was_misled(pass, plan, preamble))
            return pass;
        pass_free(pass);
    }
}

typedef struct {
    int count;
    bool has_clash; // of two declarations
    bool is_too_deep;
} Errors;

static Errors errors_in(const Pass *pass) {
    Errors errors = {0};
    CXDiagnosticSet all = clang_getDiagnosticSetFromTU(pass->parsed);
    for (unsigned i = 0; i < clang_getNumDiagnosticsInSet(all); i++) {
        CXDiagnostic diagnostic = clang_getDiagnosticInSet(all, i);
        if (clang_getDiagnosticSeverity(diagnostic) < CXDiagnostic_Error ||
            clang_Location_isInSystemHeader(clang_getDiagnosticLocation(diagnostic)))
            continue;
        CXString spelling = clang_getDiagnosticSpelling(diagnostic);
        const char *message = clang_getCString(spelling);
        errors.count++;
        errors.has_clash |= strstr(message, "is ambiguous") || strstr(message, "redefinition");
        errors.is_too_deep |= g_str_has_prefix(message, "bracket nesting level exceeded");
        clang_disposeString(spelling);
    }
    return errors;
}

// Parses by the other plan, and keeps the result with fewer errors.
static Pass *better_of(Pass *pass, Arena *arena, Plan *plan, Plan other) {
    Preamble preamble;
    Pass *rival = parse_as_predicted(arena, &other, &preamble, NULL);
    if (!rival || errors_in(rival).count >= errors_in(pass).count) {
        pass_free(rival);
        return pass;
    }
    *plan = other;
    pass_free(pass);
    return rival;
}

static Pass *parse_best(Arena *arena, Plan *plan, GError **error) {
    Preamble preamble;
    Pass *pass = parse_as_predicted(arena, plan, &preamble, error);
    if (!pass)
        return NULL;
    // clang drops the rest of the file.
    if (errors_in(pass).is_too_deep)
        return refuse(pass, plan, "its brackets are nested past the limit of 256 levels", error);
    // A name of the user's may clash with a header that the file includes only later.
    if (errors_in(pass).has_clash && preamble.has_late_header) {
        Plan other = *plan;
        other.options.keeps_order = true;
        pass = better_of(pass, arena, plan, other);
    }
    // Or with one that C++17 added, such as std::byte.
    if (errors_in(pass).has_clash && strcmp(plan->dialect.standard, "gnu++17") == 0) {
        Plan other = *plan;
        other.dialect.standard = "gnu++14";
        pass = better_of(pass, arena, plan, other);
    }
    return pass;
}

Pass *pass_run(const Search *search, const CompileFlags *flags, int target, bool use_cache,
               GError **error) {
    Arena *arena = arena_new();
    Plan plan = {
        .search = search,
        .flags = flags,
        .dialect = dialect_of(source_tree_read(search->sources, search->main_file), flags, target),
        .options = {.use_cache = use_cache}};
    plan.command_line = dialect_command_line(arena, &plan.dialect, flags);
    Pass *pass = parse_best(arena, &plan, error);
    if (pass)
        arena_adopt(pass->arena, arena, (GDestroyNotify)arena_free);
    else
        arena_free(arena);
    return pass;
}

void pass_free(Pass *pass) {
    if (!pass)
        return;
    clang_disposeTranslationUnit(pass->parsed);
    arena_free(pass->arena);
}
