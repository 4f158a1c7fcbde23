#include "lint/front/parse/remedy.h"

#include "lint/front/compat/build_macros.h"
#include "lint/front/compat/respell.h"

#include <string.h>

// Changes the plan, or returns false if the errors give no reason to.
typedef bool Remedy(Arena *arena, const Pass *pass, Plan *plan);

// As when a whole file stands inside `#ifdef USE_CUDA`.
static bool hides_every_kernel(const Scan *scan) {
    unsigned all = 0, live = 0;
    for (int i = 0; i < scan->main->directive_count; i++) {
        const Directive *directive = &scan->main->directives[i];
        all |= directive->holds;
        live |= g_hash_table_contains(scan->live, directive) ? directive->holds : 0;
    }
    return (all & HOLDS_KERNEL) && !(live & HOLDS_KERNEL);
}

static int badness(const Pass *pass) {
    return (hides_every_kernel(pass->scan) ? G_MAXINT / 2 : 0) + pass->errors.count;
}

static bool define_build_macros(Arena *arena, const Pass *pass, Plan *plan) {
    if (hides_every_kernel(pass->scan))
        g_hash_table_add(pass->errors.missing_names, "__global__");
    if (plan->flags->is_from_build || g_hash_table_size(pass->errors.missing_names) == 0)
        return false;
    GPtrArray *macros = build_macros_for(arena, pass->scan, pass->errors.missing_names);
    if (macros->len == 0)
        return false;
    CompileFlags *flags = arena_copy(arena, plan->flags, sizeof *flags);
    g_ptr_array_extend(macros, flags->macros, NULL, NULL);
    flags->macros = macros;
    plan->flags = flags;
    return true;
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

// Places in a text that is already edited would not be those of the source.
static bool respell(Arena *arena, const Pass *pass, Plan *plan) {
    if (plan->edits)
        return false;
    plan->edits = respell_find(arena, pass->parsed, plan->search->sources);
    return plan->edits->len > 0;
}

Pass *remedy_best_pass(Arena *arena, Plan *plan, GError **error) {
    static Remedy *const remedies[] = {define_build_macros, use_newer_standard, keep_header_order,
                                       use_older_standard, respell};
    Pass *best = pass_run(plan, error);
    for (size_t i = 0; best && badness(best) > 0 && i < G_N_ELEMENTS(remedies); i++) {
        Plan other = *plan;
        Pass *rival = remedies[i](arena, best, &other) ? pass_run(&other, NULL) : NULL;
        if (rival && badness(rival) < badness(best)) {
            pass_free(best);
            best = rival;
            *plan = other;
        } else {
            pass_free(rival);
        }
    }
    return best;
}
