#include "lint/front/readings.h"

#include "lint/front/compat/extension_flags.h"
#include "lint/front/compat/makefile_folders.h"
#include "lint/front/parse/remedy.h"
#include "lint/front/parse/sides.h"
#include "lint/front/reading_list.h"
#include "lint/ir/codec.h"

Plan readings_first_plan(Arena *arena, SourceTree *sources, const char *file,
                         const CompileFlags *flags) {
    g_autofree char *path = g_canonicalize_filename(file, NULL);
    flags = extension_flags_add(arena, sources, path, flags);
    flags = makefile_folders_add(arena, sources, path, flags);
    const Search *search = search_new(arena, sources, g_intern_string(path), flags);
    GArray *targets = toolkit_targets(arena, &search->toolkit, flags);
    if (targets->len == 0)
        targets_add(targets, (GpuTarget){search->toolkit.default_target, 0});
    return (Plan){search, flags, dialect_of(source_tree_read(sources, path), flags, targets),
                  .use_cache = false};
}

static Reading *read_plan(Readings *readings, Plan *plan, GError **error) {
    g_autoptr(Pass) pass = remedy_best_pass(readings->arena, plan, error);
    if (!pass)
        return NULL;
    readings->may_assume |= pass_may_assume(pass, plan);
    readings->error_count = MAX(readings->error_count, pass->errors.count);
    readings->has_code |= scan_compiles(pass->scan, pass->scan->main, HOLDS_CODE);
    return readings_add_pass(readings, plan, pass, error);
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
        reading_add_target(readings->list->pdata[like], own.dialect.target.arch);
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
        for (guint t = 0; !reading->is_extra && t < reading->targets->len; t++)
            reading_add_target(all->pdata[i], g_array_index(reading->targets, int, t));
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
    bool is_done = read_targets(&readings, error) &&
                   (!readings.may_assume || readings_add_inactive(&readings, error));
    for (guint i = 0; i < readings.list->len; i++)
        add_unless_known(result->readings, readings.list->pdata[i]);
    pass_free(readings.host);
    return is_done;
}
