#include "lint/front/front.h"

#include "lint/front/lower/lower.h"
#include "lint/front/parse/remedy.h"
#include "lint/front/parse/sides.h"

// The plan for the lowest target. It lives as long as `own`, which starts empty and becomes the
// caller's flags with the default target if they have none.
static Plan first_plan(SourceTree *sources, const char *file, const CompileFlags *flags,
                       CompileFlags *own) {
    flags_merge(own, flags);
    g_autofree char *path = g_canonicalize_filename(file, NULL);
    const Search *search = search_new(own->arena, sources, g_intern_string(path), own);
    if (own->targets->len == 0)
        g_array_append_val(own->targets, search->toolkit.default_target);
    int lowest = g_array_index(own->targets, int, 0);
    return (Plan){search, own, dialect_of(source_tree_read(sources, path), own, lowest),
                  .use_cache = false};
}

static void add_included(FrontResult *result, const Pass *pass) {
    const GPtrArray *files = pass->record.included;
    for (guint i = 0; i < files->len; i++)
        if (!g_ptr_array_find(result->included, files->pdata[i], NULL))
            g_ptr_array_add(result->included, files->pdata[i]);
}

typedef struct {
    Arena *arena;
    Plan plan;
    FrontResult *result;
    bool target_matters, needs_host_pass;
} Job;

static bool add_unit(Job *job, int target, GError **error) {
    FrontResult *result = job->result;
    job->plan.dialect.target = result->is_cuda ? target : 0;
    g_autoptr(Pass) pass = remedy_best_pass(job->arena, &job->plan, error);
    if (!pass)
        return false;
    IrUnit *unit = lower_unit(pass->parsed, job->plan.search->main_file, target);
    result->units[result->unit_count++] = unit;
    add_included(result, pass);
    if (result->is_cuda && sides_target_matters(&job->plan, pass)) {
        job->target_matters = true;
        job->needs_host_pass |= sides_need_host_pass(&job->plan, pass, unit);
    }
    return true;
}

static bool add_host_passes(Job *job, GError **error) {
    job->plan.dialect.target = 0;
    g_autoptr(Pass) pass = remedy_best_pass(job->arena, &job->plan, error);
    if (!pass)
        return false;
    add_included(job->result, pass);
    for (int i = 0; i < job->result->unit_count; i++) {
        IrUnit *unit = job->result->units[i];
        unit->host_pass = lower_unit(pass->parsed, unit->file, unit->arch);
    }
    return true;
}

FrontResult *front_parse(SourceTree *sources, const char *file, const CompileFlags *flags,
                         bool use_cache, GError **error) {
    CompileFlags *own = flags_new();
    FrontResult *result = g_new0(FrontResult, 1);
    Job job = {own->arena, first_plan(sources, file, flags, own), .result = result};
    job.plan.use_cache = use_cache;
    result->targets = g_array_copy(own->targets);
    result->included = g_ptr_array_new();
    result->is_cuda = job.plan.dialect.language == LANGUAGE_CUDA;
    int lowest = g_array_index(own->targets, int, 0);
    int highest = g_array_index(own->targets, int, own->targets->len - 1);
    bool is_done = add_unit(&job, lowest, error);
    if (is_done && job.target_matters && highest != lowest)
        is_done = add_unit(&job, highest, error);
    if (is_done && job.needs_host_pass)
        is_done = add_host_passes(&job, error);
    flags_free(own);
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
    CompileFlags *own = flags_new();
    Plan plan = first_plan(sources, file, flags, own);
    const Source *command_line = dialect_command_line(own->arena, &plan.dialect, own);
    const Scan *scan = scan_new(own->arena, plan.search, &plan.dialect, command_line, NULL);
    GPtrArray *files = g_ptr_array_new();
    for (guint i = 0; i < scan->sources->len; i++) {
        const Source *source = scan->sources->pdata[i];
        if (source != scan->main && source != command_line)
            g_ptr_array_add(files, (void *)source->file);
    }
    flags_free(own);
    return files;
}

bool front_holds_cuda(SourceTree *sources, const char *file) {
    return source_tree_read(sources, file)->holds & (HOLDS_DEVICE_CODE | HOLDS_LAUNCH);
}
