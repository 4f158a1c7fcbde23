#include "lint/front/readings.h"

#include "lint/front/compat/branch_search.h"
#include "lint/front/compat/extension_flags.h"
#include "lint/front/lower/lower.h"
#include "lint/front/parse/functor_instances.h"
#include "lint/front/parse/remedy.h"
#include "lint/front/parse/sides.h"
#include "lint/ir/codec.h"

#include <string.h>

// For one command, besides those of its targets.
enum { ASSUMED_READING_LIMIT = 16 };

// A kernel or a launch that no reading has compiled when it was found.
typedef struct {
    const Source *source;
    const Directive *stretch;
} Inactive;

typedef struct {
    Arena *arena;
    FrontResult *result;
    GPtrArray *list; // of Reading
    Plan base;       // with the remedies that its first reading needed
    bool may_assume, target_matters;
    bool options_clash;   // enabling several branches at once gave errors
    int error_count;      // the most that a reading for the targets has
    bool has_code;        // one of those has some of the main file
    bool has_work;        // some reading has a kernel or a launch of the main file
    GHashTable *compiled; // the directives whose text some reading has
    GArray *inactive;
    Pass *host; // the last host pass, and the macros that it assumed
    const GPtrArray *host_assumed;
} Readings;

Plan readings_first_plan(Arena *arena, SourceTree *sources, const char *file,
                         const CompileFlags *flags) {
    g_autofree char *path = g_canonicalize_filename(file, NULL);
    flags = extension_flags_add(arena, sources, path, flags);
    const Search *search = search_new(arena, sources, g_intern_string(path), flags);
    GArray *targets = toolkit_targets(arena, &search->toolkit, flags);
    if (targets->len == 0)
        targets_add(targets, (GpuTarget){search->toolkit.default_target, 0});
    return (Plan){search, flags, dialect_of(source_tree_read(sources, path), flags, targets),
                  .use_cache = false};
}

static void note_pass(Readings *readings, const Pass *pass) {
    const GPtrArray *files = pass->record.included;
    for (guint i = 0; i < files->len; i++)
        if (!g_ptr_array_find(readings->result->included, files->pdata[i], NULL))
            g_ptr_array_add(readings->result->included, files->pdata[i]);
    for (guint i = 0; i < pass->scan->sources->len; i++) {
        const Source *source = pass->scan->sources->pdata[i];
        for (int d = 0; d < source->directive_count; d++) {
            Inactive work = {source, &source->directives[d]};
            if (!(work.stretch->holds & HOLDS_KERNEL_WORK))
                continue;
            if (scan_is_live(pass->scan, work.stretch) ||
                !record_skips(pass->parsed, source, work.stretch)) {
                g_hash_table_add(readings->compiled, (void *)work.stretch);
                readings->has_work |= source == pass->scan->main;
            } else {
                g_array_append_val(readings->inactive, work);
            }
        }
    }
}

static bool add_host_pass(Readings *readings, Plan plan, IrUnit *unit, GError **error) {
    if (!readings->host || readings->host_assumed != plan.dialect.assumed) {
        pass_free(readings->host);
        readings->host_assumed = plan.dialect.assumed;
        plan.dialect.target = (GpuTarget){0};
        readings->host = remedy_best_pass(readings->arena, &plan, error);
        if (!readings->host)
            return false;
        note_pass(readings, readings->host);
    }
    unit->host_pass = lower_host_pass(readings->host->parsed, unit->file, unit->arch);
    return true;
}

static void add_target(Reading *reading, int arch) {
    GArray *targets = reading->targets;
    guint i = 0;
    while (i < targets->len && g_array_index(targets, int, i) < arch)
        i++;
    if (i == targets->len || g_array_index(targets, int, i) != arch)
        g_array_insert_val(targets, i, arch);
    reading->unit->arch = g_array_index(targets, int, 0);
}

static Reading *lower_pass(Readings *readings, const Plan *plan, const Pass *pass, GError **error) {
    int arch = plan->dialect.target.arch ? plan->dialect.target.arch
                                         : g_array_index(plan->dialect.targets, GpuTarget, 0).arch;
    IrUnit *unit = lower_unit(pass->parsed, plan->search->main_file, arch);
    Plan own = *plan;
    g_autoptr(Pass) fuller = functor_instances_pass(readings->arena, unit, pass, &own);
    if (fuller) {
        ir_unit_free(unit);
        unit = lower_unit(fuller->parsed, plan->search->main_file, arch);
    }
    unit->is_arch_open =
        toolkit_targets(readings->arena, &plan->search->toolkit, plan->flags)->len == 0;
    Reading *reading = ARENA_NEW(unit->arena, Reading);
    *reading = (Reading){unit,
                         arena_adopt(unit->arena, g_array_new(false, false, sizeof(int)),
                                     (GDestroyNotify)g_array_unref),
                         flags_have_per_thread_stream(plan->flags), ""};
    add_target(reading, arch);
    g_ptr_array_add(readings->list, reading);
    note_pass(readings, pass);
    bool matters = plan->dialect.language == LANGUAGE_CUDA && sides_target_matters(plan, pass);
    readings->target_matters |= matters;
    if (matters && sides_need_host_pass(plan, pass, unit) &&
        !add_host_pass(readings, own, unit, error))
        return NULL;
    return reading;
}

static Reading *read_plan(Readings *readings, Plan *plan, GError **error) {
    g_autoptr(Pass) pass = remedy_best_pass(readings->arena, plan, error);
    if (!pass)
        return NULL;
    readings->may_assume |= pass_may_assume(pass, plan);
    readings->error_count = MAX(readings->error_count, pass->errors.count);
    readings->has_code |= scan_compiles(pass->scan, pass->scan->main, HOLDS_CODE);
    return lower_pass(readings, plan, pass, error);
}

// Targets that take the same branches share a reading.
static bool read_targets(Readings *readings, GError **error) {
    Plan *plan = &readings->base;
    const GArray *targets = plan->dialect.targets;
    if (!read_plan(readings, plan, error))
        return false;
    g_autoptr(GPtrArray) scans = g_ptr_array_new(); // of each reading
    for (guint i = 0; i < targets->len; i++) {
        Plan own = *plan;
        own.dialect.target = g_array_index(targets, GpuTarget, i);
        guint like = 0;
        if (readings->target_matters && targets->len > 1) {
            Scan *scan = scan_predict(readings->arena, own.search, &own.dialect, own.flags);
            while (like < scans->len && !sides_read_alike(scans->pdata[like], scan))
                like++;
            if (like == scans->len)
                g_ptr_array_add(scans, scan);
        }
        if (like == readings->list->len && !read_plan(readings, &own, error))
            return false;
        add_target(readings->list->pdata[like], own.dialect.target.arch);
    }
    return true;
}

// The newer targets, when the flags give none.
static GArray *open_targets(Arena *arena, const Plan *plan) {
    const Toolkit *toolkit = &plan->search->toolkit;
    GArray *all = targets_new(arena), *open = targets_new(arena);
    if (plan->dialect.target.arch && toolkit_targets(arena, toolkit, plan->flags)->len == 0)
        targets_add_named(all, "all", toolkit->version);
    for (guint i = 0; i < all->len; i++) {
        int arch = g_array_index(all, GpuTarget, i).arch;
        if (arch > toolkit->default_target)
            targets_add(open, (GpuTarget){arch, 0});
        if (arch >= 90)
            targets_add(open, (GpuTarget){arch, 'a'});
    }
    return open;
}

// As flags: "-arch=sm_80 -DUSE_GPU=1".
static const char *describe_assumptions(Arena *arena, const Dialect *dialect, GpuTarget usual) {
    g_autoptr(GString) text = g_string_new(NULL);
    if (dialect->target.arch > usual.arch)
        g_string_append_printf(text, " -arch=sm_%d%.1s", dialect->target.arch,
                               &dialect->target.suffix);
    for (guint i = 0; dialect->assumed && i < dialect->assumed->len; i++) {
        const char *macro = dialect->assumed->pdata[i];
        if (g_str_has_prefix(macro, "__CUDALINT_"))
            continue;
        if (!strchr(macro, '(') || strchr(macro, '=') < strchr(macro, '('))
            g_string_append_printf(text, " -D%.*s",
                                   (int)strlen(macro) - 2 * g_str_has_suffix(macro, "=1"), macro);
    }
    return arena_strdup(arena, g_strchug(text->str));
}

static void add_unread_gap(Readings *readings, Inactive work) {
    IrUnit *unit = ((Reading *)readings->list->pdata[0])->unit;
    const Directive *branch = directive_branch(work.stretch);
    int line = (branch ? branch : work.stretch)->line;
    IrGap gap = {{work.source->file, line, 1, line, 2},
                 "the kernels or launches of this branch were not checked: the file has too many "
                 "configurations to try",
                 "pass the `-D` and `-U` flags of its build, or a compile database with `-p`"};
    g_ptr_array_add(unit->gaps, arena_copy(unit->arena, &gap, sizeof gap));
}

static bool add_assumed(Readings *readings, const Plan *plan, const Pass *pass, GError **error) {
    bool had_work = readings->has_work;
    Reading *reading = lower_pass(readings, plan, pass, error);
    if (!reading)
        return false;
    GpuTarget usual = g_array_index(readings->base.dialect.targets, GpuTarget, 0);
    reading->assumptions = describe_assumptions(reading->unit->arena, &plan->dialect, usual);
    if (had_work || !readings->has_work)
        return true;
    // Other files link to the first reading, and this one is what the file is for.
    GPtrArray *list = readings->list;
    g_ptr_array_insert(list, 0, g_ptr_array_steal_index(list, list->len - 1));
    while (!readings->has_code && list->len > 1 && !*((Reading *)list->pdata[1])->assumptions)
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
            !compiles_all(scan, enabled))
            continue;
        *dialect = more;
        g_ptr_array_add(enabled, (void *)all[i].stretch);
    }
    return dialect->assumed != before;
}

static bool read_assuming(Readings *readings, BranchSearch *search, guint index, Plan plan,
                          GError **error) {
    plan.edits = NULL;
    Plan wide = plan;
    if (!readings->options_clash && enable_more(readings, search, index, &wide.dialect)) {
        g_autoptr(Pass) pass = remedy_best_pass(readings->arena, &wide, NULL);
        if (pass && pass->errors.count <= readings->error_count)
            return add_assumed(readings, &wide, pass, error);
        readings->options_clash = true;
    }
    // A configuration that ends in an #error, or cannot be read, is none that the project builds.
    g_autoptr(Pass) pass = remedy_best_pass(readings->arena, &plan, NULL);
    return !pass || (readings->has_work && pass->errors.directive_count > 0) ||
           add_assumed(readings, &plan, pass, error);
}

static bool read_inactive(Readings *readings, GError **error) {
    const Plan *base = &readings->base;
    BranchSearch *search = branch_search_new(readings->arena, base->search, base->flags,
                                             open_targets(readings->arena, base));
    int count = 0;
    for (guint i = 0; i < readings->inactive->len; i++) {
        Inactive work = g_array_index(readings->inactive, Inactive, i);
        if (!g_hash_table_add(readings->compiled, (void *)work.stretch))
            continue;
        Plan plan = *base;
        bool is_found = branch_search_reach(search, &plan.dialect, work.stretch);
        if (!is_found && plan.dialect.assumed) {
            plan.dialect.assumed = NULL;
            is_found = branch_search_reach(search, &plan.dialect, work.stretch);
        }
        if (is_found ? ++count > ASSUMED_READING_LIMIT : branch_search_is_spent(search))
            add_unread_gap(readings, work);
        else if (is_found && !read_assuming(readings, search, i, plan, error))
            return false;
    }
    return true;
}

static GBytes *encode_code(const IrUnit *unit) {
    IrUnit code = *unit, host_code = unit->host_pass ? *unit->host_pass : *unit;
    code.arch = host_code.arch = 0;
    code.host_pass = unit->host_pass ? &host_code : NULL;
    return ir_encode(&code);
}

static bool is_same_code(const Reading *one, const Reading *other) {
    if (one->per_thread_default_stream != other->per_thread_default_stream ||
        one->unit->functions->len != other->unit->functions->len)
        return false;
    g_autoptr(GBytes) code = encode_code(one->unit), other_code = encode_code(other->unit);
    return g_bytes_equal(code, other_code);
}

static void add_unless_known(GPtrArray *all, Reading *reading) {
    for (guint i = 0; i < all->len; i++) {
        if (!is_same_code(all->pdata[i], reading))
            continue;
        for (guint t = 0; !*reading->assumptions && t < reading->targets->len; t++)
            add_target(all->pdata[i], g_array_index(reading->targets, int, t));
        ir_unit_free(reading->unit);
        return;
    }
    g_ptr_array_add(all, reading);
}

bool readings_add(Arena *arena, const Plan *plan, FrontResult *result, GError **error) {
    g_autoptr(GArray) inactive = g_array_new(false, false, sizeof(Inactive));
    Readings readings = {arena,
                         result,
                         arena_list(arena),
                         *plan,
                         .compiled = arena_table(arena),
                         .inactive = inactive};
    bool is_done =
        read_targets(&readings, error) && (!readings.may_assume || read_inactive(&readings, error));
    for (guint i = 0; i < readings.list->len; i++)
        add_unless_known(result->readings, readings.list->pdata[i]);
    pass_free(readings.host);
    return is_done;
}
