#include "lint/front/parse/pass.h"

#include "lint/front/compat/respell.h"
#include "lint/front/parse/unscanned_reads.h"

// Each round of corrections can uncover includes that the last one could not reach.
enum { CORRECTION_LIMIT = 4 };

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
static bool was_misled(const Pass *pass, const Plan *plan, const Preamble *preamble) {
    GHashTable *reached = pass->record.reached;
    for (guint i = 0; i < preamble->assumed->len; i++)
        if (!g_hash_table_contains(reached, preamble->assumed->pdata[i]))
            return true;
    bool has_new_include = false;
    GHashTableIter iterator;
    g_hash_table_iter_init(&iterator, reached);
    for (void *key; g_hash_table_iter_next(&iterator, &key, NULL);) {
        const Directive *directive = key;
        if (g_hash_table_contains(pass->scan->live, directive))
            continue;
        if (directive->name && g_hash_table_contains(preamble->tested, directive->name))
            return true;
        has_new_include |= directive->kind == DIRECTIVE_INCLUDE;
    }
    return has_new_include &&
           has_new_source(pass->scan, scan_new(pass->arena, plan->search, &plan->dialect,
                                               pass->scan->command_line, reached));
}

bool any_source_says(const Scan *scan, const char *word) {
    for (guint i = 0; i < scan->sources->len; i++)
        if (strstr(((const Source *)scan->sources->pdata[i])->text, word))
            return true;
    return false;
}

// At the end of a file, clang loads every device function of the layers to look for diagnostics,
// which is most of a small file's parse. Of what else it does there, only the instances of virtual
// methods matter, and C's tentative definitions.
static bool needs_end_of_file(const Plan *plan, const Scan *scan) {
    return plan->dialect.language == LANGUAGE_C ||
           (any_source_says(scan, "template") &&
            (any_source_says(scan, "virtual") || any_source_says(scan, "override")));
}

Invocation *plan_invocation(Arena *arena, const Plan *plan, const Scan *scan, bool use_cache,
                            Preamble *preamble) {
    *preamble = plan->reads_library_bodies
                    ? (Preamble){.assumed = arena_list(arena), .tested = arena_name_table(arena)}
                    : preamble_prepare(arena, plan->search, &plan->dialect, scan,
                                       (PreambleOptions){use_cache, plan->keeps_order});
    Invocation *invocation = invocation_new(arena, plan->search, &plan->dialect, REACH_USER_CODE);
    if (preamble->path)
        invocation_add(invocation, "-include-pch", preamble->path);
    else if (plan->dialect.language == LANGUAGE_CUDA)
        invocation_add(invocation, "-include", PRELUDE_HEADER);
    invocation_add_user_code(invocation, plan->search, scan);
    respell_apply(invocation, respell_force(arena, plan->edits, scan));
    if (plan->ignores_access)
        invocation_add(invocation, "-fno-access-control", NULL);
    return invocation;
}

static bool parse(Pass *pass, const Plan *plan, bool use_cache, Preamble *preamble) {
    Arena *arena = pass->arena;
    Invocation *invocation = plan_invocation(arena, plan, pass->scan, use_cache, preamble);
    if (pass->scan->includes_main)
        invocation_guard_main(invocation, pass->scan->main);
    unsigned options = CXTranslationUnit_DetailedPreprocessingRecord;
    if (!needs_end_of_file(plan, pass->scan)) {
        options |= CXTranslationUnit_Incomplete;
        invocation_add(invocation, "-fpch-instantiate-templates", NULL);
    }
    CXIndex index = arena_adopt(arena, clang_createIndex(1, 0), clang_disposeIndex);
    pass->parsed = invocation_parse(invocation, index, plan->search->main_file, options);
    return pass->parsed != NULL;
}

// Returns why the file cannot be read, or NULL.
static const char *run_once(Pass *pass, const Plan *plan, const Source *command_line,
                            GHashTable *reached, Preamble *preamble) {
    if (!plan->search->clang_folder)
        return "clang's own headers are not under " CUDALINT_LLVM_PREFIX
               "; on Debian and Ubuntu, install libclang-common-VERSION-dev";
    pass->scan = scan_new(pass->arena, plan->search, &plan->dialect, command_line, reached);
    if (pass->scan->refusal)
        return pass->scan->refusal;
    plan->search->sources->parse_count++;
    for (guint i = 0; i < pass->scan->sources->len; i++)
        plan->search->sources->parsed_bytes +=
            ((const Source *)pass->scan->sources->pdata[i])->size;
    gint64 started = g_get_real_time();
    // Another run may evict a layer just before libclang opens it.
    if (!parse(pass, plan, plan->use_cache, preamble) &&
        !(plan->use_cache && parse(pass, plan, false, preamble)))
        return "libclang failed on it";
    pass->record = record_read(pass->arena, pass->parsed, plan->search->sources, pass->scan);
    unscanned_reads_note(pass, plan->search, started);
    pass->errors = errors_in(pass->arena, pass->parsed);
    pass->has_late_header = preamble->has_late_header;
    if (pass->errors.lacks_standard_headers)
        return "the C and C++ standard headers are missing; install g++ (Debian, Ubuntu) or "
               "gcc-c++ (Fedora, RHEL, SUSE), or name their folders in CPLUS_INCLUDE_PATH";
    return pass->errors.is_too_deep ? "its brackets are nested past the limit of 256 levels" : NULL;
}

Pass *pass_run(const Plan *plan, GError **error) {
    Arena *arena = arena_new();
    Pass *pass = ARENA_NEW(arena, Pass);
    pass->arena = arena;
    const Source *command_line =
        dialect_command_line(arena, &plan->dialect, plan->flags, &plan->search->toolkit);
    for (int round = 1;; round++) {
        Preamble preamble;
        const char *refusal = run_once(pass, plan, command_line, pass->record.reached, &preamble);
        if (refusal) {
            g_set_error(error, FRONT_ERROR, 0, "cannot read %s: %s", plan->search->main_file,
                        refusal);
            pass_free(pass);
            return NULL;
        }
        if (round == CORRECTION_LIMIT || !was_misled(pass, plan, &preamble))
            return pass;
        clang_disposeTranslationUnit(g_steal_pointer(&pass->parsed));
    }
}

void pass_free(Pass *pass) {
    if (!pass)
        return;
    clang_disposeTranslationUnit(pass->parsed);
    arena_free(pass->arena);
}
