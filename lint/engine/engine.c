#include "lint/engine/engine.h"

#include "lint/engine/config/file_paths.h"
#include "lint/engine/config/project.h"
#include "lint/engine/inputs/compile_roots.h"
#include "lint/engine/inputs/inputs.h"
#include "lint/engine/inputs/text_scan.h"
#include "lint/engine/link/symbols.h"
#include "lint/engine/results/baseline.h"
#include "lint/engine/results/baseline_file.h"
#include "lint/engine/results/coverage_merge.h"
#include "lint/engine/results/grouping.h"
#include "lint/engine/results/merge.h"
#include "lint/engine/workers/dispatch.h"

static void start_run(Run *run) {
    const EngineRequest *request = run->request;
    Arena *arena = run->arena = arena_new();
    UnsavedFile *unsaved = ARENA_ARRAY(arena, UnsavedFile, request->buffer_count + 1);
    for (int i = 0; i < request->buffer_count; i++) {
        const EngineBuffer *buffer = &request->buffers[i];
        unsaved[i] = (UnsavedFile){path_intern(buffer->path), buffer->text, buffer->length};
        sources_set(run->result->sources, unsaved[i].file, buffer->text, buffer->length);
    }
    run->tree = arena_adopt(arena, source_tree_new(unsaved, request->buffer_count),
                            (GDestroyNotify)source_tree_free);
    run->inputs = arena_list(arena);
    run->jobs = arena_list(arena);
    run->host_files = arena_list(arena);
    run->input_of = arena_table(arena);
    run->job_of = arena_table(arena);
}

static bool has_unsettled_input(const Run *run) {
    for (guint i = 0; i < run->inputs->len; i++)
        if (!((const Input *)run->inputs->pdata[i])->is_settled)
            return true;
    return false;
}

// Only a parse tells for certain what a file includes, so headers wait for the sources, and
// whatever no file turns out to include is parsed alone in the end.
static void parse_inputs(Run *run) {
    Roots *roots = roots_new(run);
    roots_add_includers(roots, false);
    roots_add_inputs(roots, false);
    jobs_parse(run, NULL);
    roots_add_includers(roots, true);
    jobs_parse(run, NULL);
    while (has_unsettled_input(run)) {
        roots_add_inputs(roots, true);
        jobs_parse(run, NULL);
    }
}

static void add_shared_names(const Job *job, GHashTable *cuda_entries, GHashTable *needed) {
    for (guint i = 0; job->symbols && i < job->symbols->len; i++) {
        const Symbol *symbol = job->symbols->pdata[i];
        if (symbol->kind == SYMBOL_CUDA_ENTRY && !g_str_equal(symbol->name, "main"))
            g_hash_table_add(cuda_entries, (void *)symbol->name);
        else if (symbol->kind == SYMBOL_NEEDED)
            g_hash_table_add(needed, (void *)symbol->name);
    }
}

// Host files that never mention CUDA matter if they call into it, through however many files, or
// define something that such code calls. The rest of a project is never parsed.
static void parse_related_files(Run *run) {
    g_autoptr(GHashTable) cuda_entries = g_hash_table_new(g_str_hash, g_str_equal);
    g_autoptr(GHashTable) needed = g_hash_table_new(g_str_hash, g_str_equal);
    for (guint known = 0; known < run->jobs->len && run->host_files->len > 0;) {
        for (; known < run->jobs->len; known++)
            if (job_is_involved(run->jobs->pdata[known]))
                add_shared_names(run->jobs->pdata[known], cuda_entries, needed);
        guint kept = 0;
        for (guint i = 0; i < run->host_files->len; i++) {
            void *file = run->host_files->pdata[i];
            g_autoptr(GBytes) text = run_read(run, file);
            if (scan_shares_name(text, cuda_entries, needed))
                job_add(run, file, JOB_RELATED);
            else
                run->host_files->pdata[kept++] = file;
        }
        g_ptr_array_set_size(run->host_files, (int)kept);
        jobs_parse(run, cuda_entries);
    }
}

// So that a wrong name is refused before a long run, not after it.
static bool check_baseline_files(Run *run) {
    const EngineRequest *request = run->request;
    g_autoptr(GError) error = NULL;
    if (request->baseline)
        baseline_file_read(run->arena, request->baseline, &(BaselineFile){0}, &error);
    else if (request->new_baseline)
        baseline_file_may_be_replaced(request->new_baseline, &error);
    if (error)
        run_fail(run, "%s", error->message);
    return !error;
}

static void use_baseline_files(Run *run) {
    const EngineRequest *request = run->request;
    EngineResult *result = run->result;
    g_autoptr(GError) error = NULL;
    if (request->baseline)
        result->hidden_count =
            baseline_apply(request->baseline, result->findings, result->sources, &error);
    else if (request->new_baseline && result->errors->len > 0)
        run_fail(run, "%s: not written, since it would be partial", request->new_baseline);
    else if (request->new_baseline && !request->dumps_ir)
        baseline_write(request->new_baseline, result->findings, result->sources, &error);
    if (error)
        run_fail(run, "%s", error->message);
}

EngineResult *engine_run(const EngineRequest *request) {
    EngineResult *result = g_new0(EngineResult, 1);
    result->findings = findings_new();
    result->sources = sources_new();
    result->errors = g_ptr_array_new_with_free_func(g_free);
    result->coverage = coverage_merger_finish(coverage_merger_new(arena_new()));
    result->ignored = g_ptr_array_new();
    result->relied_upon = g_ptr_array_new();
    result->ir_dump = g_string_new(NULL);
    Run run = {.request = request, .result = result};
    start_run(&run);
    if (check_baseline_files(&run) && project_start(&run)) {
        inputs_collect(&run);
        parse_inputs(&run);
        parse_related_files(&run);
        jobs_check(&run);
        merge_jobs(&run);
        use_baseline_files(&run);
        grouping_fold(result->findings);
    }
    arena_free(run.arena);
    return result;
}

int engine_flag_length(const char *const *words, GError **error) {
    CompileFlags *flags = flags_new();
    int taken = flags_take(flags, words, path_intern("."), error);
    flags_free(flags);
    return taken;
}

void engine_result_free(EngineResult *result) {
    findings_free(result->findings);
    sources_free(result->sources);
    g_ptr_array_unref(result->errors);
    arena_free(result->coverage.arena);
    g_ptr_array_unref(result->ignored);
    g_ptr_array_unref(result->relied_upon);
    g_string_free(result->ir_dump, TRUE);
    g_free(result);
}
