#include "lint/front/translation_units.h"

#include "lint/front/compat/extension_flags.h"
#include "lint/front/compat/makefile_folders.h"
#include "lint/front/parse/remedy.h"
#include "lint/front/parse/sides.h"
#include "lint/front/unit_list.h"
#include "lint/ir/codec.h"

Plan units_first_plan(Arena *arena, SourceTree *sources, const char *file,
                      const CompileFlags *flags) {
    g_autofree char *path = g_canonicalize_filename(file, NULL);
    flags = extension_flags_add(arena, sources, path, flags);
    flags = makefile_folders_add(arena, sources, path, flags);
    const Search *search = search_new(arena, sources, g_intern_string(path), flags);
    GArray *targets = toolkit_targets(arena, &search->toolkit, flags);
    if (targets->len == 0)
        targets_add(targets, (GpuTarget){search->toolkit.default_target, 0});
    Dialect dialect = dialect_of(source_tree_read(sources, path), flags, targets);
    if (dialect.language != LANGUAGE_CUDA && flags->language == LANGUAGE_BY_NAME) {
        CompileFlags as_cuda = *flags;
        as_cuda.language = LANGUAGE_CUDA;
        // A header for both compilers defines its macros away for the host's, so only a command can
        // tell.
        Dialect cuda = dialect_of(source_tree_read(sources, path), &as_cuda, targets);
        if (sites_in_main_by_macro(
                scan_predict(arena, search, flags->is_from_build ? &dialect : &cuda, flags)))
            dialect = cuda;
    }
    return (Plan){search, flags, dialect, .use_cache = false};
}

static TranslationUnit *read_plan(UnitList *units, Plan *plan, GError **error) {
    g_autoptr(Pass) pass = remedy_best_pass(units->arena, plan, error);
    if (!pass)
        return NULL;
    units->may_assume |= pass_may_assume(pass, plan);
    units->error_count = MAX(units->error_count, pass->errors.count);
    units->has_code |= scan_compiles(pass->scan, pass->scan->main, HOLDS_CODE);
    return units_add_pass(units, plan, pass, error);
}

// Targets that take the same branches share a translation unit.
static bool read_targets(UnitList *units, GError **error) {
    Plan *plan = &units->base;
    const GArray *targets = plan->dialect.targets;
    if (!read_plan(units, plan, error))
        return false;
    g_autoptr(GPtrArray) scans = g_ptr_array_new(); // of each translation unit
    for (guint i = 0; i < targets->len; i++) {
        Plan own = *plan;
        own.dialect.target = g_array_index(targets, GpuTarget, i);
        guint like = 0;
        if (units->target_matters && targets->len > 1) {
            Scan *scan = scan_predict(units->arena, own.search, &own.dialect, own.flags);
            while (like < scans->len && !sides_read_alike(scans->pdata[like], scan))
                like++;
            if (like == scans->len)
                g_ptr_array_add(scans, scan);
        }
        if (like == units->list->len && !read_plan(units, &own, error))
            return false;
        unit_add_target(units->list->pdata[like], own.dialect.target.arch);
    }
    return true;
}

static GBytes *encode_code(const IrUnit *unit) {
    IrUnit code = *unit, host_code = unit->host_pass ? *unit->host_pass : *unit;
    code.arch = host_code.arch = 0;
    code.host_pass = unit->host_pass ? &host_code : NULL;
    return ir_encode(&code);
}

static bool is_same_code(const TranslationUnit *one, const TranslationUnit *other) {
    if (one->per_thread_default_stream != other->per_thread_default_stream ||
        one->unit->functions->len != other->unit->functions->len)
        return false;
    g_autoptr(GBytes) code = encode_code(one->unit), other_code = encode_code(other->unit);
    return g_bytes_equal(code, other_code);
}

static void add_unless_known(GPtrArray *all, TranslationUnit *tu) {
    for (guint i = 0; i < all->len; i++) {
        if (!is_same_code(all->pdata[i], tu))
            continue;
        for (guint t = 0; !tu->is_extra && t < tu->targets->len; t++)
            unit_add_target(all->pdata[i], g_array_index(tu->targets, int, t));
        ir_unit_free(tu->unit);
        return;
    }
    g_ptr_array_add(all, tu);
}

static void add_gap(IrUnit *unit, const Site *site) {
    static const char *const subjects[] = {[SITE_KERNEL] = "this kernel",
                                           [SITE_LAUNCH] = "this launch",
                                           [SITE_LAUNCH_CALL] = "this launch",
                                           [SITE_BODY] = "this branch of a kernel"};
    IrGap gap = {
        site->span,
        arena_printf(unit->arena, "%s was not checked: %s", subjects[site->kind],
                     site->cause ? site->cause : "no flags were found that compile it"),
        arena_strdup(
            unit->arena,
            site->cause
                ? site->cure
                : "pass the `-D` and `-U` flags of its build, or a compile database with `-p`")};
    gap.span.end_line = gap.span.line;
    gap.span.end_column = gap.span.column + 1;
    g_ptr_array_add(unit->gaps, arena_copy(unit->arena, &gap, sizeof gap));
}

// A header's templates may have their instances in other files, so the engine decides about those.
static void close_ledger(const UnitList *units) {
    for (guint i = 0; i < units->ledger->sites->len; i++) {
        const Site *site = units->ledger->sites->pdata[i];
        bool is_main = site->span.file == units->base.search->main_file;
        bool is_left =
            !site->is_settled && !site->is_own &&
            (site->was_compiled || site->is_for_others ||
             (search_is_lowered_library(units->base.search->main_file, site->span.file) &&
              !units->ledger->sought));
        if (!site->is_settled && !is_left &&
            (is_main || g_ptr_array_find(units->result->included, site->span.file, NULL)))
            add_gap(((TranslationUnit *)units->list->pdata[0])->unit, site);
        if (site->was_compiled || is_left)
            g_array_append_val(is_left ? units->result->open_sites : units->result->settled_sites,
                               site->span);
    }
}

bool units_add(Arena *arena, const Plan *plan, const GArray *sought, FrontResult *result,
               GError **error) {
    g_autoptr(GArray) inactive = g_array_new(false, false, sizeof(Inactive));
    g_autoptr(GArray) stubs = g_array_new(false, false, sizeof(Inactive));
    UnitList units = {arena,
                      result,
                      arena_list(arena),
                      *plan,
                      .compiled = arena_table(arena),
                      .ledger = sites_new(arena, sought),
                      .made_up = arena_list(arena),
                      .inactive = inactive,
                      .stubs = stubs};
    bool is_done = read_targets(&units, error) && units_add_for_stubs(&units, error) &&
                   units_add_inactive(&units, error);
    if (is_done)
        close_ledger(&units);
    g_ptr_array_extend(units.list, units.made_up, NULL, NULL);
    for (guint i = 0; i < units.list->len; i++)
        add_unless_known(result->translation_units, units.list->pdata[i]);
    pass_free(units.host);
    return is_done;
}
