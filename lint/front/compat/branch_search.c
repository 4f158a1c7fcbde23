#include "lint/front/compat/branch_search.h"

#include "lint/front/compat/build_macros.h"
#include "lint/front/scan/condition.h"

#include <string.h>

enum { TRY_LIMIT = 2000, TRIES_FOR_A_BRANCH = 150, MOST_CHANGES = 4 };

struct BranchSearch {
    Arena *arena;
    const Search *search;
    const CompileFlags *flags;
    const GArray *other_targets;
    GHashTable *built_values; // read when first needed
    int tries;
    bool follows_build, keeps_macros, pretends;
};

// One macro's value, or a target.
typedef struct {
    const char *name; // interned
    const char *macro;
    GpuTarget target;
    bool is_pretended;
} Change;

// The search for one branch.
typedef struct {
    BranchSearch *owner;
    const Scan *start;
    const Directive *goal;
    bool wants_live;
    GHashTable *seen; // the directives whose names were looked at
    GArray *changes;
    int tries;
} Attempt;

BranchSearch *branch_search_new(Arena *arena, const Search *search, const CompileFlags *flags,
                                const GArray *other_targets) {
    BranchSearch result = {arena, search, flags, .other_targets = other_targets};
    return arena_copy(arena, &result, sizeof result);
}

const char *branch_search_built_value(BranchSearch *search, const char *name) {
    if (!search->built_values)
        search->built_values =
            build_macros_read(search->arena, search->search->sources, search->search->main_file);
    return g_hash_table_lookup(search->built_values, name);
}

const Search *branch_search_headers(const BranchSearch *search) {
    return search->search;
}

void branch_search_follow_build(BranchSearch *search, bool follows) {
    search->follows_build = follows;
}

void branch_search_widen(BranchSearch *search, bool keeps_macros) {
    search->pretends = true;
    search->keeps_macros = keeps_macros;
}

void branch_search_set_targets(BranchSearch *search, const GArray *other_targets) {
    search->other_targets = other_targets;
}

bool branch_search_is_spent(const BranchSearch *search) {
    return search->tries >= TRY_LIMIT;
}

// Such a macro says which compiler or system builds the file, and that is nvcc on this one.
static bool is_platform(const char *name) {
    return g_regex_match_simple(
        "^_B(clang|llvm|GNU|NV|CUDA)|^_M(SC|SVC)?_|^__(CUDA_ARCH|CUDACC_(_|VER|RTC)|CUDANVVM|"
        "NVCOMP|"
        "HCC|INTEL|PGI|IBM|CYGWIN|MINGW|MACH|ANDROID|QNX|FreeBSD|EMSCRIPTEN|aarch64|arm|ARM|"
        "powerpc|"
        "PPC|i386|x86|AVX|SSE|gfx|cpp_|has_|STDC)|(^|_)(HIP(CC|BLAS|IFY)?|ROCM|AMD(GCN)?|MUSA(CC)?|"
        "SYCL|OPENCL|WIN(32|64|DOWS)|APPLE|DOXYGEN|DEVICE_EMULATION)(_|$)",
        name, G_REGEX_RAW, 0);
}

// What the toolkit, a library or the language standard answers, and no -D could.
static bool is_pretended(const char *test) {
    return strchr(test, '(') ||
           g_regex_match_simple("^__c(plusplus|pp_)|^_*(CUDA(RT|CC|_API)?|CU[A-Z]+|CCCL|THRUST|"
                                "TORCH|NCCL)_(VER|MAJOR|MINOR)",
                                test, G_REGEX_RAW, 0);
}

// __has_include(<hip/hip_runtime.h>), __has_feature(address_sanitizer), __GNUC_PREREQ(4, 8)
static bool is_foreign(const char *test) {
    return g_regex_match_simple("^__has_(?!include)|GNU|\\b(hip|rocm|musa|sycl|windows)", test,
                                G_REGEX_RAW, 0);
}

// A macro that is defined under a test of itself, as after `#ifndef TILE`, invites a -D. An include
// guard has no value.
static bool is_default(const Directive *definition) {
    const Directive *test = definition->outer;
    while (test && test->earlier)
        test = test->earlier;
    return test && *definition->text && *definition->text != '(' && strstr(test->text, "defined") &&
           strstr(test->text, definition->name);
}

static void add_change(Attempt *attempt, Change change) {
    for (guint i = 0; i < attempt->changes->len; i++) {
        const Change *known = &g_array_index(attempt->changes, Change, i);
        if (g_strcmp0(known->macro, change.macro) == 0 &&
            known->target.arch == change.target.arch &&
            known->target.suffix == change.target.suffix)
            return;
    }
    g_array_append_val(attempt->changes, change);
}

static void add_value(Attempt *attempt, const char *name, const char *value) {
    add_change(attempt, (Change){g_intern_string(name),
                                 arena_printf(attempt->owner->arena, "%s=%s", name, value),
                                 {0},
                                 is_pretended(name)});
}

// The build's value first; then what the condition compares it with.
static void add_values(Attempt *attempt, const char *name, const char *condition) {
    const char *built = branch_search_built_value(attempt->owner, name);
    if (built)
        add_value(attempt, name, built);
    if (attempt->owner->follows_build)
        return;
    add_value(attempt, name, "1");
    if (!strpbrk(condition, "<>=") && !g_hash_table_contains(attempt->start->macros, name))
        return;
    for (char *word; (word = lexer_next_name(&condition)); g_free(word)) {
        if (g_ascii_isdigit(*word)) {
            add_value(attempt, name, word);
            add_value(attempt, name, arena_printf(attempt->owner->arena, "(%s+1)", word));
        } else if (strcmp(word, name) != 0 && g_hash_table_contains(attempt->start->macros, word)) {
            add_value(attempt, name, word);
        }
    }
    add_value(attempt, name, "0");
}

// #if CUDART_VERSION >= 12080
static void add_versions(Attempt *attempt, const char *name, const char *condition) {
    add_value(attempt, name, "1");
    for (char *word; (word = lexer_next_name(&condition)); g_free(word))
        for (int step = 0; g_ascii_isdigit(*word) && step < 3; step++)
            add_value(attempt, name,
                      arena_printf(attempt->owner->arena, "%" G_GINT64_FORMAT,
                                   g_ascii_strtoll(word, NULL, 0) + (step == 2 ? -1 : step)));
    add_value(attempt, name, "0");
}

static void add_changes_for_names(Attempt *attempt, const Directive *directive);

static void add_changes_for_branch(Attempt *attempt, const Directive *branch) {
    for (; branch; branch = branch->earlier)
        add_changes_for_names(attempt, branch);
}

// False if the source defines it, and so has the last word.
static bool follow_definitions(Attempt *attempt, const char *name) {
    bool is_open = !g_hash_table_contains(attempt->start->macros, name), has_own = false;
    for (guint i = 0; i < attempt->start->sources->len; i++) {
        const Source *source = attempt->start->sources->pdata[i];
        for (int d = 0; d < source->directive_count; d++) {
            const Directive *definition = &source->directives[d];
            if (definition->kind != DIRECTIVE_DEFINE || strcmp(definition->name, name) != 0)
                continue;
            if (source == attempt->start->command_line || is_default(definition))
                is_open = true;
            else
                has_own = true;
            add_changes_for_names(attempt, definition);
            for (const Directive *branch = definition->outer; branch; branch = branch->outer)
                add_changes_for_branch(attempt, branch);
        }
    }
    return is_open && !has_own;
}

static void add_changes_for_names(Attempt *attempt, const Directive *directive) {
    const BranchSearch *owner = attempt->owner;
    if (!g_hash_table_add(attempt->seen, (void *)directive))
        return;
    const char *cursor = directive->text;
    for (char *name; (name = lexer_next_name(&cursor)); g_free(name)) {
        bool is_target = g_str_has_prefix(name, "__CUDA_ARCH");
        for (guint i = 0; is_target && owner->other_targets && i < owner->other_targets->len; i++)
            add_change(attempt,
                       (Change){.target = g_array_index(owner->other_targets, GpuTarget, i)});
        if (g_ascii_isdigit(*name) || g_str_equal(name, "defined") || condition_is_operator(name) ||
            flags_name_macro(owner->flags, name))
            continue;
        const char *start = cursor - strlen(name);
        g_autofree char *test = g_strndup(start, condition_test_length(start));
        if (owner->pretends && is_pretended(test) && !strchr(test, '=') && !is_foreign(test)) {
            add_versions(attempt, test, strchr(test, '(') ? "" : directive->text);
            cursor = start + strlen(test);
        } else if (!is_platform(name) && !is_pretended(name) && follow_definitions(attempt, name) &&
                   directive->kind != DIRECTIVE_DEFINE && !owner->keeps_macros) {
            add_values(attempt, name, directive->text);
        }
    }
}

static void apply(Arena *arena, Dialect *dialect, const Change *change) {
    if (change->macro) {
        (change->is_pretended ? dialect_pretend : dialect_assume)(arena, dialect, change->macro);
        return;
    }
    GArray *targets = targets_new(arena);
    targets_add(targets, change->target);
    dialect->target = change->target;
    dialect->targets = targets;
}

static bool meets_goal(Attempt *attempt, const Dialect *dialect) {
    BranchSearch *owner = attempt->owner;
    attempt->tries++;
    owner->tries++;
    Arena *arena = arena_new();
    const Scan *scan = scan_predict(arena, owner->search, dialect, owner->flags);
    bool is_met = !scan->refusal && scan_is_live(scan, attempt->goal) == attempt->wants_live;
    arena_free(arena);
    return is_met;
}

// Tries each `count` of the changes from `first` on. Those of one name mostly stand together.
static bool try_changes(Attempt *attempt, Dialect *dialect, guint first, int count) {
    if (count == 0)
        return meets_goal(attempt, dialect);
    const Change *changes = (const Change *)(void *)attempt->changes->data;
    for (guint i = first; i < attempt->changes->len; i++) {
        if (attempt->tries >= TRIES_FOR_A_BRANCH || branch_search_is_spent(attempt->owner))
            return false;
        guint next = i;
        while (next < attempt->changes->len && changes[next].name == changes[i].name)
            next++;
        Dialect changed = *dialect;
        apply(attempt->owner->arena, &changed, &changes[i]);
        if (try_changes(attempt, &changed, next, count - 1)) {
            *dialect = changed;
            return true;
        }
    }
    return false;
}

static const Scan *predict(const BranchSearch *search, const Dialect *dialect) {
    return scan_predict(search->arena, search->search, dialect, search->flags);
}

// With the fewest changes.
static const Scan *turn_branch(BranchSearch *search, Dialect *dialect, const Scan *start,
                               const Directive *branch, bool wants_live) {
    g_autoptr(GHashTable) seen = g_hash_table_new(NULL, NULL);
    g_autoptr(GArray) changes = g_array_new(false, false, sizeof(Change));
    Attempt attempt = {search, start, branch, wants_live, seen, changes, 0};
    add_changes_for_branch(&attempt, branch);
    for (int count = 1; count <= MOST_CHANGES; count++)
        if (try_changes(&attempt, dialect, 0, count))
            return predict(search, dialect);
    return NULL;
}

const Scan *branch_search_reach(BranchSearch *search, Dialect *dialect, const Directive *goal) {
    Dialect changed = *dialect;
    const Scan *scan = predict(search, &changed);
    while (scan && !scan_is_live(scan, goal)) {
        const Directive *outermost = NULL;
        for (const Directive *branch = directive_branch(goal); branch; branch = branch->outer)
            outermost = scan_is_live(scan, branch) ? outermost : branch;
        scan = outermost ? turn_branch(search, &changed, scan, outermost, true) : NULL;
    }
    if (scan)
        *dialect = changed;
    return scan;
}

const Scan *branch_search_avoid(BranchSearch *search, Dialect *dialect, const Directive *goal) {
    const Scan *scan = predict(search, dialect);
    if (!scan_is_live(scan, goal))
        return scan;
    const Directive *branch = directive_branch(goal);
    return branch ? turn_branch(search, dialect, scan, branch, false) : NULL;
}

bool branch_names_platform(const Directive *stretch) {
    bool is_named = false;
    for (const Directive *branch = directive_branch(stretch); branch;
         branch = branch->earlier ? branch->earlier : branch->outer) {
        const char *cursor = branch->text;
        for (char *name; (name = lexer_next_name(&cursor)); g_free(name))
            is_named |= is_platform(name);
    }
    return is_named;
}

bool branch_search_needs_many(const BranchSearch *search, const Directive *stretch) {
    for (const Directive *branch = directive_branch(stretch); branch && !search->keeps_macros;
         branch = branch->outer) {
        int count = 1;
        for (const char *at = branch->text; (at = strstr(at, "&&")); at++)
            count++;
        if (count > MOST_CHANGES && !branch_names_platform(stretch))
            return true;
    }
    return false;
}
