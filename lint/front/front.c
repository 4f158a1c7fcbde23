#include "lint/front/front.h"

#include "lint/front/lower/lower.h"
#include "lint/front/sides.h"


typedef struct {
    Arena *arena;
    const Search *search;
    CompileFlags *flags; // the caller's, with the default target if they have none
} Setup;

static Setup setup_new(SourceTree *sources, const char *file, const CompileFlags *flags) {
    Setup setup = {.flags = flags_new()};
    setup.arena = setup.flags->arena;
    flags_merge(setup.flags, flags);
    g_autofree char *path = g_canonicalize_filename(file, NULL);
    setup.search = search_new(setup.arena, sources, g_intern_string(path), setup.flags);
    if (setup.flags->targets->len == 0)
        g_array_append_val(setup.flags->targets, setup.search->toolkit.default_target);
    return setup;
}

static void add_included(FrontResult *result, const Pass *pass) {
    for (guint i = 0; i < pass->included->len; i++)
        if (!g_ptr_array_find(result->included, pass->included->pdata[i], NULL))
            g_ptr_array_add(result->included, pass->included->pdata[i]);
}

typedef struct {
    bool target_matters, needs_host_pass;
} Needs;

static bool add_unit(FrontResult *result, const Setup *setup, int target, bool use_cache,
                     Needs *needs, GError **error) {
    g_autoptr(Pass) pass = pass_run(setup->search, setup->flags, target, use_cache, error);
    if (!pass)
        return false;
    IrUnit *unit = lower_unit(pass->parsed, setup->search->main_file, target);
    result->units[result->unit_count++] = unit;
    add_included(result, pass);
    result->is_cuda = dialect_of(pass->scan->main, setup->flags, target).language == LANGUAGE_CUDA;
    if (result->is_cuda) {
        needs->target_matters |= sides_target_matters(setup->search, pass);
        needs->needs_host_pass |= sides_need_host_pass(setup->search, setup->flags, pass, unit);
    }
    return true;
}

static bool add_host_passes(FrontResult *result, const Setup *setup, bool use_cache,
                            GError **error) {
    g_autoptr(Pass) pass = pass_run(setup->search, setup->flags, 0, use_cache, error);
    if (!pass)
        return false;
    add_included(result, pass);
    for (int i = 0; i < result->unit_count; i++)
        result->units[i]->host_pass =
            lower_unit(pass->parsed, setup->search->main_file, result->units[i]->arch);
    return true;
}

FrontResult *front_parse(SourceTree *sources, const char *file, const CompileFlags *flags,
                         bool use_cache, GError **error) {
    Setup setup = setup_new(sources, file, flags);
    FrontResult *result = g_new0(FrontResult, 1);
    GArray *targets = result->targets = g_array_copy(setup.flags->targets);
    result->included = g_ptr_array_new();
    int lowest = g_array_index(targets, int, 0),
        highest = g_array_index(targets, int, targets->len - 1);
    Needs needs = {0};
    bool is_done = add_unit(result, &setup, lowest, use_cache, &needs, error);
    if (is_done && needs.target_matters && highest != lowest)
        is_done = add_unit(result, &setup, highest, use_cache, &needs, error);
    if (is_done && needs.needs_host_pass)
        is_done = add_host_passes(result, &setup, use_cache, error);
    flags_free(setup.flags);
    if (is_done)
        return result;
    front_result_free(result);
    return NULL;
}

void front_result_free(FrontResult *result) {
    if (!result)
        return;
    for (int i = 0; i < result->unit_count; i++)
        if (result->units[i])
            ir_unit_free(result->units[i]);
    g_array_unref(result->targets);
    g_ptr_array_unref(result->included);
    g_free(result);
}

GPtrArray *front_includes(SourceTree *sources, const char *file, const CompileFlags *flags) {
    Setup setup = setup_new(sources, file, flags);
    Dialect dialect = dialect_of(source_tree_read(sources, setup.search->main_file), setup.flags,
                                 g_array_index(setup.flags->targets, int, 0));
    const Scan *scan = scan_new(setup.arena, setup.search, &dialect,
                                dialect_command_line(setup.arena, &dialect, setup.flags), NULL);
    GPtrArray *files = g_ptr_array_new();
    for (guint i = 0; i < scan->sources->len; i++) {
        const Source *source = scan->sources->pdata[i];
        if (source != scan->main && source != scan->command_line)
            g_ptr_array_add(files, (void *)source->file);
    }
    flags_free(setup.flags);
    return files;
}

bool front_holds_cuda(SourceTree *sources, const char *file) {
    return source_tree_read(sources, file)->holds & (HOLDS_DEVICE_CODE | HOLDS_LAUNCH);
}
