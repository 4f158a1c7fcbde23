// The translation units that supply what an inactive kernel or launch waits for: macros, or a newer
// target.
#include "lint/front/compat/branch_search.h"
#include "lint/front/parse/remedy.h"
#include "lint/front/scan/inline_source.h"
#include "lint/front/unit_list.h"

// For one command, besides those of its targets.
enum { ASSUMED_UNIT_LIMIT = 16 };

// The newer targets, and then those that toolkits have lately dropped.
GArray *units_other_targets(Arena *arena, const Plan *plan) {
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
static void settle_stretch(UnitList *units, Inactive work) {
    const GPtrArray *sites = sites_in(units->ledger, work.source->file);
    for (guint i = 0; i < sites->len; i++) {
        Site *site = sites->pdata[i];
        site->is_settled |= site->stretch == work.stretch && !site->was_compiled;
    }
}

static void add_unread_gap(UnitList *units, Inactive work) {
    IrUnit *unit = ((TranslationUnit *)units->list->pdata[0])->unit;
    const Directive *branch = directive_branch(work.stretch);
    int line = (branch ? branch : work.stretch)->line;
    IrGap gap = {{work.source->file, line, 1, line, 2},
                 "the kernels or launches of this branch were not checked: the file has too many "
                 "configurations to try",
                 "pass the `-D` and `-U` flags of its build, or a compile database with `-p`"};
    settle_stretch(units, work);
    g_ptr_array_add(unit->gaps, arena_copy(unit->arena, &gap, sizeof gap));
}

static bool add_assumed(UnitList *units, const Plan *plan, const Pass *pass, GError **error) {
    bool had_work = units->has_work;
    TranslationUnit *tu = units_add_pass(units, plan, pass, error);
    if (!tu)
        return false;
    tu->is_extra = true;
    if (had_work || !units->has_work)
        return true;
    // Other files link to the first translation unit, and this one is what the file is for.
    GPtrArray *list = units->list;
    g_ptr_array_insert(list, 0, g_ptr_array_steal_index(list, list->len - 1));
    while (!units->has_code && list->len > 1 && !((TranslationUnit *)list->pdata[1])->is_extra)
        ir_unit_free(((TranslationUnit *)g_ptr_array_steal_index(list, 1))->unit);
    return true;
}

static bool compiles_all(const Scan *scan, const GPtrArray *stretches) {
    for (guint i = 0; i < stretches->len; i++)
        if (!scan_is_live(scan, stretches->pdata[i]))
            return false;
    return true;
}

// Adds what enables the later inactive code too, as far as it goes together. That saves parses,
// and a program with all its steps enabled is less likely to read what no step wrote.
static bool enable_more(const UnitList *units, BranchSearch *search, guint first,
                        Dialect *dialect) {
    const Inactive *all = (const Inactive *)(void *)units->inactive->data;
    const GPtrArray *before = dialect->assumed;
    g_autoptr(GPtrArray) enabled = g_ptr_array_new();
    g_ptr_array_add(enabled, (void *)all[first].stretch);
    int error_count = branch_search_reach(search, dialect, all[first].stretch)->error_count;
    for (guint i = first + 1; i < units->inactive->len; i++) {
        if (g_hash_table_contains(units->compiled, all[i].stretch))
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
static bool leave_to_others(UnitList *units, Inactive work, const Pass *pass) {
    if (!units->has_work || work.source == pass->scan->main ||
        pass->errors.count <= units->error_count)
        return false;
    const GPtrArray *sites = sites_in(units->ledger, work.source->file);
    for (guint i = 0; i < sites->len; i++) {
        Site *site = sites->pdata[i];
        site->is_for_others |= site->stretch == work.stretch;
    }
    return true;
}

static bool read_assuming(UnitList *units, BranchSearch *search, guint index, Plan plan,
                          GError **error) {
    plan.edits = NULL;
    Plan wide = plan;
    // Where the whole file was inactive, the least that enables it stands for the default build.
    bool is_default = !units->has_code && !units->has_work;
    // The programs of a Python file do not go together.
    if (!is_default && !inline_source_is_python(plan.search->main_file) && !units->options_clash &&
        !plan.dialect.pretended && enable_more(units, search, index, &wide.dialect)) {
        g_autoptr(Pass) pass = remedy_best_pass(units->arena, &wide, NULL);
        if (pass && pass->errors.count <= units->error_count)
            return add_assumed(units, &wide, pass, error);
        units->options_clash = true;
    }
    Inactive work = g_array_index(units->inactive, Inactive, index);
    // A configuration that ends in an #error, or cannot be read, is none that the project builds.
    g_autoptr(Pass) pass = remedy_best_pass(units->arena, &plan, NULL);
    if (pass && !(units->has_work && pass->errors.directive_count > 0))
        return leave_to_others(units, work, pass) || add_assumed(units, &plan, pass, error);
    settle_stretch(units, work);
    return true;
}

static bool is_same_build(const Dialect *one, const Dialect *other) {
    return one->assumed == other->assumed && one->pretended == other->pretended &&
           one->targets == other->targets;
}

// Changes `dialect` to one that compiles the stretch, if there is one.
static bool find_build(UnitList *units, BranchSearch *search, Inactive work, Dialect *dialect) {
    bool is_found = branch_search_reach(search, dialect, work.stretch);
    if (!is_found && dialect->assumed) {
        dialect->assumed = NULL;
        is_found = branch_search_reach(search, dialect, work.stretch);
    }
    if (!is_found || !is_same_build(dialect, &units->base.dialect))
        return is_found;
    dialect->insisted = work.stretch;
    return !branch_names_platform(work.stretch);
}

// A kernel that is absent or empty for every target that is given would pass unchecked.
static bool hides_kernel(const UnitList *units, Inactive work) {
    const GPtrArray *sites = sites_in(units->ledger, work.source->file);
    for (guint i = 0; i < sites->len; i++) {
        const Site *site = sites->pdata[i];
        if (site->kind == SITE_KERNEL && site->stretch == work.stretch)
            return true;
    }
    return work.stretch->holds & HOLDS_ONLY_BODY;
}

bool units_add_inactive(UnitList *units, GError **error) {
    const Plan *base = &units->base;
    if (units->inactive->len == 0)
        return true;
    const GArray *targets = units_other_targets(units->arena, base);
    bool is_target_open =
        units->may_assume &&
        toolkit_targets(units->arena, &base->search->toolkit, base->flags)->len == 0;
    BranchSearch *search = branch_search_new(units->arena, base->search, base->flags, NULL);
    branch_search_widen(search, !units->may_assume);
    int count = 0;
    for (guint i = 0; i < units->inactive->len; i++) {
        Inactive work = g_array_index(units->inactive, Inactive, i);
        if (!g_hash_table_add(units->compiled, (void *)work.stretch))
            continue;
        branch_search_set_targets(search,
                                  is_target_open || hides_kernel(units, work) ? targets : NULL);
        Plan plan = *base;
        bool is_found = find_build(units, search, work, &plan.dialect);
        if (is_found
                ? !work.source->python && ++count > ASSUMED_UNIT_LIMIT
                : branch_search_is_spent(search) || branch_search_needs_many(search, work.stretch))
            add_unread_gap(units, work);
        else if (!is_found)
            settle_stretch(units, work);
        else if (!read_assuming(units, search, i, plan, error))
            return false;
    }
    return true;
}
