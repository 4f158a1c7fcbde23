// The readings that supply what an inactive kernel or launch waits for: macros, or a newer target.
#include "lint/front/compat/branch_search.h"
#include "lint/front/parse/remedy.h"
#include "lint/front/reading_list.h"
#include "lint/front/scan/inline_source.h"

// For one command, besides those of its targets.
enum { ASSUMED_READING_LIMIT = 16 };

// The newer targets, and then those that toolkits have lately dropped.
GArray *readings_other_targets(Arena *arena, const Plan *plan) {
    static const int older[] = {70, 61, 60, 52, 35};
    const Toolkit *toolkit = &plan->search->toolkit;
    GArray *all = targets_new(arena), *others = targets_new(arena);
    if (!plan->dialect.target.arch)
        return others;
    targets_add_named(all, "all", toolkit->version);
    for (guint i = 0; i < all->len; i++) {
        int arch = g_array_index(all, GpuTarget, i).arch;
        if (arch > toolkit->default_target)
            targets_add(others, (GpuTarget){arch, 0});
        if (arch >= 90)
            targets_add(others, (GpuTarget){arch, 'a'});
    }
    for (size_t i = 0; i < G_N_ELEMENTS(older); i++)
        if (older[i] < toolkit->default_target)
            g_array_append_vals(others, &(GpuTarget){older[i], 0}, 1);
    return others;
}

// Its sites have a gap, or are in a branch that no build here compiles.
static void settle_stretch(Readings *readings, Inactive work) {
    const GPtrArray *sites = sites_in(readings->ledger, work.source->file);
    for (guint i = 0; i < sites->len; i++) {
        Site *site = sites->pdata[i];
        site->is_settled |= site->stretch == work.stretch && !site->was_compiled;
    }
}

static void add_unread_gap(Readings *readings, Inactive work) {
    IrUnit *unit = ((Reading *)readings->list->pdata[0])->unit;
    const Directive *branch = directive_branch(work.stretch);
    int line = (branch ? branch : work.stretch)->line;
    IrGap gap = {{work.source->file, line, 1, line, 2},
                 "the kernels or launches of this branch were not checked: the file has too many "
                 "configurations to try",
                 "pass the `-D` and `-U` flags of its build, or a compile database with `-p`"};
    settle_stretch(readings, work);
    g_ptr_array_add(unit->gaps, arena_copy(unit->arena, &gap, sizeof gap));
}

static bool add_assumed(Readings *readings, const Plan *plan, const Pass *pass, GError **error) {
    bool had_work = readings->has_work;
    Reading *reading = readings_add_pass(readings, plan, pass, error);
    if (!reading)
        return false;
    reading->is_extra = true;
    if (had_work || !readings->has_work)
        return true;
    // Other files link to the first reading, and this one is what the file is for.
    GPtrArray *list = readings->list;
    g_ptr_array_insert(list, 0, g_ptr_array_steal_index(list, list->len - 1));
    while (!readings->has_code && list->len > 1 && !((Reading *)list->pdata[1])->is_extra)
        ir_unit_free(((Reading *)g_ptr_array_steal_index(list, 1))->unit);
    return true;
}

static bool compiles_all(const Scan *scan, const GPtrArray *stretches) {
    for (guint i = 0; i < stretches->len; i++)
        if (!scan_is_live(scan, stretches->pdata[i]))
            return false;
    return true;
}

// Adds what enables the later inactive code too, as far as it goes together. That saves readings,
// and a program with all its steps enabled is less likely to read what no step wrote.
static bool enable_more(const Readings *readings, BranchSearch *search, guint first,
                        Dialect *dialect) {
    const Inactive *all = (const Inactive *)(void *)readings->inactive->data;
    const GPtrArray *before = dialect->assumed;
    g_autoptr(GPtrArray) enabled = g_ptr_array_new();
    g_ptr_array_add(enabled, (void *)all[first].stretch);
    int error_count = branch_search_reach(search, dialect, all[first].stretch)->error_count;
    for (guint i = first + 1; i < readings->inactive->len; i++) {
        if (g_hash_table_contains(readings->compiled, all[i].stretch))
            continue;
        Dialect more = *dialect;
        const Scan *scan = branch_search_reach(search, &more, all[i].stretch);
        if (!scan || scan->error_count > error_count || more.target.arch != dialect->target.arch ||
            more.pretended != dialect->pretended || !compiles_all(scan, enabled))
            continue;
        *dialect = more;
        g_ptr_array_add(enabled, (void *)all[i].stretch);
    }
    return dialect->assumed != before;
}

// A header's kernels may be for other includers, if this one does not compile with them.
static bool leave_to_others(Readings *readings, Inactive work, const Pass *pass) {
    if (!readings->has_work || work.source == pass->scan->main ||
        pass->errors.count <= readings->error_count)
        return false;
    const GPtrArray *sites = sites_in(readings->ledger, work.source->file);
    for (guint i = 0; i < sites->len; i++) {
        Site *site = sites->pdata[i];
        site->is_for_others |= site->stretch == work.stretch;
    }
    return true;
}

static bool read_assuming(Readings *readings, BranchSearch *search, guint index, Plan plan,
                          GError **error) {
    plan.edits = NULL;
    Plan wide = plan;
    // Where the whole file was inactive, the least that enables it stands for the default build.
    bool is_default = !readings->has_code && !readings->has_work;
    // The programs of a Python file do not go together.
    if (!is_default && !inline_source_is_python(plan.search->main_file) &&
        !readings->options_clash && !plan.dialect.pretended &&
        enable_more(readings, search, index, &wide.dialect)) {
        g_autoptr(Pass) pass = remedy_best_pass(readings->arena, &wide, NULL);
        if (pass && pass->errors.count <= readings->error_count)
            return add_assumed(readings, &wide, pass, error);
        readings->options_clash = true;
    }
    Inactive work = g_array_index(readings->inactive, Inactive, index);
    // A configuration that ends in an #error, or cannot be read, is none that the project builds.
    g_autoptr(Pass) pass = remedy_best_pass(readings->arena, &plan, NULL);
    if (pass && !(readings->has_work && pass->errors.directive_count > 0))
        return leave_to_others(readings, work, pass) || add_assumed(readings, &plan, pass, error);
    settle_stretch(readings, work);
    return true;
}

static bool is_same_build(const Dialect *one, const Dialect *other) {
    return one->assumed == other->assumed && one->pretended == other->pretended &&
           one->targets == other->targets;
}

// Changes `dialect` to one that compiles the stretch, if there is one.
static bool find_build(Readings *readings, BranchSearch *search, Inactive work, Dialect *dialect) {
    bool is_found = branch_search_reach(search, dialect, work.stretch);
    if (!is_found && dialect->assumed) {
        dialect->assumed = NULL;
        is_found = branch_search_reach(search, dialect, work.stretch);
    }
    if (!is_found || !is_same_build(dialect, &readings->base.dialect))
        return is_found;
    dialect->insisted = work.stretch;
    return !branch_names_platform(work.stretch);
}

bool readings_add_inactive(Readings *readings, GError **error) {
    const Plan *base = &readings->base;
    if (readings->inactive->len == 0)
        return true;
    const GArray *targets = readings_other_targets(readings->arena, base);
    bool is_target_open =
        readings->may_assume &&
        toolkit_targets(readings->arena, &base->search->toolkit, base->flags)->len == 0;
    BranchSearch *search = branch_search_new(readings->arena, base->search, base->flags, NULL);
    branch_search_widen(search, !readings->may_assume);
    int count = 0;
    for (guint i = 0; i < readings->inactive->len; i++) {
        Inactive work = g_array_index(readings->inactive, Inactive, i);
        if (!g_hash_table_add(readings->compiled, (void *)work.stretch))
            continue;
        // A kernel that is empty for every target that is given would pass unchecked.
        branch_search_set_targets(
            search, is_target_open || (work.stretch->holds & HOLDS_ONLY_BODY) ? targets : NULL);
        Plan plan = *base;
        bool is_found = find_build(readings, search, work, &plan.dialect);
        if (is_found
                ? !work.source->python && ++count > ASSUMED_READING_LIMIT
                : branch_search_is_spent(search) || branch_search_needs_many(search, work.stretch))
            add_unread_gap(readings, work);
        else if (!is_found)
            settle_stretch(readings, work);
        else if (!read_assuming(readings, search, i, plan, error))
            return false;
    }
    return true;
}
