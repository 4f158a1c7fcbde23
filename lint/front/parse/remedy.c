#include "lint/front/parse/remedy.h"

#include "lint/front/compat/check_wrappers.h"
#include "lint/front/compat/installed_torch.h"
#include "lint/front/compat/missing_macros.h"
#include "lint/front/compat/respell.h"

#include <string.h>

// Changes the plan, or returns false if the errors give no reason to.
typedef bool Remedy(Arena *arena, const Pass *pass, Plan *plan);

enum { ROUND_LIMIT = 5 };

// An #error weighs more than the errors in the code that getting past it brings in.
static bool is_better(const Pass *pass, const Pass *other) {
    if (pass->errors.directive_count != other->errors.directive_count)
        return pass->errors.directive_count < other->errors.directive_count;
    return pass->errors.count < other->errors.count;
}

static bool assume_macros(Arena *arena, const Pass *pass, Plan *plan) {
    return pass_may_assume(pass, plan) &&
           missing_macros_assume(arena, branch_search_new(arena, plan->search, plan->flags, NULL),
                                 plan->flags, pass->scan, &pass->errors, &plan->dialect);
}

static bool assume_wrappers(Arena *arena, const Pass *pass, Plan *plan) {
    return check_wrappers_assume(arena, pass->scan, pass->errors.missing_names, &plan->dialect);
}

// PyTorch's headers include many others, which the shipped ones leave out until a file needs them.
static bool include_torch_libraries(Arena *arena, const Pass *pass, Plan *plan) {
    dialect_assume(arena, &plan->dialect, "__CUDALINT_TORCH_LIBRARIES__=1");
    return pass->scan->uses_torch &&
           (pass->errors.lacks_library_name || !pass->errors.lacks_header);
}

// They take ten seconds, which would be in vain for a file that also lacks another library.
static bool use_installed_torch(Arena *arena, const Pass *pass, Plan *plan) {
    if (!pass->scan->uses_torch || !pass->errors.concerns_torch || pass->errors.lacks_header)
        return false;
    plan->search = installed_torch_search(arena, plan->search, plan->flags);
    if (plan->search && installed_torch_needs_cxx20(plan->search) &&
        strcmp(plan->dialect.standard, "gnu++20") < 0)
        plan->dialect.standard = "gnu++20";
    return plan->search != NULL;
}

// A build's -I puts the project's <error.h> before the C library's.
static bool prefer_project_headers(Arena *arena, const Pass *pass, Plan *plan) {
    Search *search = arena_copy(arena, plan->search, sizeof(Search));
    search->prefers_project = true;
    search->found = arena_name_table(arena);
    plan->search = search;
    for (guint i = 0; i < pass->scan->events->len; i++) {
        const char *header = ((const ScanEvent *)pass->scan->events->pdata[i])->header;
        if (header && !g_str_has_prefix(header, "cudalint") &&
            search_find(search, search->main_file, header, false).kind == HEADER_GUESSED)
            return true;
    }
    return false;
}

static bool use_installed_tvm(Arena *arena, const Pass *pass, Plan *plan) {
    Search *search = arena_copy(arena, plan->search, sizeof(Search));
    search->has_real_tvm = true;
    plan->search = search;
    return pass->scan->has_unread_tvm;
}

// Standard headers include each other in different ways from one compiler to the next.
static bool include_standard_library(Arena *arena, const Pass *pass, Plan *plan) {
    (void)arena;
    bool is_new = !plan->dialect.has_standard_library;
    plan->dialect.has_standard_library = true;
    return is_new && pass->errors.lacks_standard_name && plan->dialect.language != LANGUAGE_C;
}

static bool include_removed_cccl(Arena *arena, const Pass *pass, Plan *plan) {
    (void)arena;
    const Toolkit *toolkit = &plan->search->toolkit;
    bool is_new = !plan->dialect.has_removed_cccl;
    plan->dialect.has_removed_cccl = true;
    return is_new && pass->errors.lacks_cccl_name && toolkit->include_folder &&
           toolkit->version >= 13000;
}

static bool include_removed_calls(Arena *arena, const Pass *pass, Plan *plan) {
    (void)arena;
    bool is_new = !plan->dialect.has_removed_calls;
    plan->dialect.has_removed_calls = true;
    return is_new && pass->errors.lacks_removed_call && plan->search->toolkit.include_folder;
}

static bool use_newer_standard(Arena *arena, const Pass *pass, Plan *plan) {
    (void)arena;
    plan->dialect.standard = "gnu++20";
    return pass->errors.wants_newer_standard && !plan->flags->standard &&
           plan->dialect.language != LANGUAGE_C;
}

// A name of the user's may clash with a header that the file includes only later.
static bool keep_header_order(Arena *arena, const Pass *pass, Plan *plan) {
    (void)arena;
    plan->keeps_order = true;
    return pass->errors.has_clash && pass->has_late_header;
}

// Or with one that C++17 added, such as std::byte.
static bool use_older_standard(Arena *arena, const Pass *pass, Plan *plan) {
    (void)arena;
    bool is_default = strcmp(plan->dialect.standard, "gnu++17") == 0;
    plan->dialect.standard = "gnu++14";
    return pass->errors.has_clash && is_default;
}

static bool respell(Arena *arena, const Pass *pass, Plan *plan) {
    plan->edits = respell_find(arena, pass->parsed, plan->search->sources, plan->edits);
    return plan->edits;
}

static void try_remedy(Arena *arena, Remedy *remedy, Pass **best, Plan *plan) {
    Plan other = *plan;
    g_autoptr(Pass) rival =
        (*best)->errors.count > 0 && remedy(arena, *best, &other) ? pass_run(&other, NULL) : NULL;
    if (!rival || !is_better(rival, *best))
        return;
    pass_free(*best);
    *best = g_steal_pointer(&rival);
    *plan = other;
}

// The code that one macro enables may need the next, so the errors may grow before they shrink.
static void try_macros(Arena *arena, Pass **best, Plan *plan) {
    Plan other = *plan;
    g_autoptr(Pass) worse = NULL;
    for (int round = 0; round < ROUND_LIMIT; round++) {
        const Pass *last = worse ? worse : *best;
        Pass *rival = last->errors.count > 0 && assume_macros(arena, last, &other)
                          ? pass_run(&other, NULL)
                          : NULL;
        if (!rival)
            return;
        g_clear_pointer(&worse, pass_free);
        if (is_better(rival, *best)) {
            pass_free(*best);
            *best = rival;
            *plan = other;
        } else {
            worse = rival;
        }
    }
}

static bool has_new_error(const Pass *pass, const Plan *plan) {
    GHashTableIter messages;
    g_hash_table_iter_init(&messages, pass->errors.messages);
    for (void *message; g_hash_table_iter_next(&messages, &message, NULL);)
        if (!plan->incurable || !g_hash_table_contains(plan->incurable, message))
            return true;
    return false;
}

// The file's other targets and its host side start from this plan, and mostly meet the same errors.
static void note_incurable(Arena *arena, const Pass *pass, Plan *plan) {
    plan->incurable = arena_name_table(arena);
    GHashTableIter messages;
    g_hash_table_iter_init(&messages, pass->errors.messages);
    for (void *message; g_hash_table_iter_next(&messages, &message, NULL);)
        g_hash_table_add(plan->incurable, arena_strdup(arena, message));
}

Pass *remedy_best_pass(Arena *arena, Plan *plan, GError **error) {
    static Remedy *const remedies[] = {prefer_project_headers,
                                       assume_wrappers,
                                       include_removed_cccl,
                                       include_removed_calls,
                                       use_newer_standard,
                                       keep_header_order,
                                       use_older_standard,
                                       use_installed_torch,
                                       include_standard_library,
                                       use_installed_tvm,
                                       respell};
    Pass *best = pass_run(plan, error);
    if (!best || !has_new_error(best, plan))
        return best;
    try_remedy(arena, include_torch_libraries, &best, plan);
    try_macros(arena, &best, plan);
    for (size_t i = 0; i < G_N_ELEMENTS(remedies); i++)
        try_remedy(arena, remedies[i], &best, plan);
    note_incurable(arena, best, plan);
    return best;
}
