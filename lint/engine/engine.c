#include "lint/engine/engine.h"

#include "lint/engine/config/file_paths.h"
#include "lint/engine/config/project.h"
#include "lint/engine/inputs/compile_roots.h"
#include "lint/engine/inputs/inputs.h"
#include "lint/engine/inputs/open_sites.h"
#include "lint/engine/inputs/project_index.h"
#include "lint/engine/link/involvement.h"
#include "lint/engine/link/surroundings.h"
#include "lint/engine/results/baseline.h"
#include "lint/engine/results/baseline_file.h"
#include "lint/engine/results/cells.h"
#include "lint/engine/results/coverage_merge.h"
#include "lint/engine/results/grouping.h"
#include "lint/engine/results/merge.h"
#include "lint/engine/results/submodules.h"
#include "lint/engine/workers/dispatch.h"
#include "lint/engine/workers/process_pool.h"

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
    run->budget.left_out = arena_table(arena);
    run->budget.paid = arena_table(arena);
    run->budget.called_unseen = arena_name_table(arena);
    run->job_of = arena_table(arena);
    run->store = request->no_cache || request->dumps_ir || request->dumps_walks
                     ? NULL
                     : result_store_open(arena);
    run->answers =
        arena_adopt(arena, g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free),
                    (GDestroyNotify)g_hash_table_unref);
    run->exiting_workers = workers_exiting_new(arena);
    run->index = project_index_new(run);
}

static bool has_unsettled_input(const Run *run) {
    for (guint i = 0; i < run->inputs->len; i++)
        if (!((const Input *)run->inputs->pdata[i])->is_settled)
            return true;
    return false;
}

// Only a parse tells for certain what a file includes, so headers wait for the sources, and
// whatever no file turns out to include is parsed alone in the end.
static void parse_inputs(Run *run, Roots *roots) {
    roots_add_includers(roots, INCLUDERS_OF_FRAGMENTS);
    roots_add_inputs(roots, false);
    jobs_parse(run);
    roots_add_includers(roots, FIRST_INCLUDERS);
    jobs_parse(run);
    roots_add_includers(roots, FURTHER_INCLUDERS);
    jobs_parse(run);
    while (has_unsettled_input(run)) {
        roots_add_inputs(roots, true);
        jobs_parse(run);
    }
    open_sites_add_jobs(run);
    jobs_parse(run);
}

static void read_neighbours(Run *run, Surroundings *surroundings) {
    do
        jobs_parse(run);
    while (surroundings_add_neighbours(surroundings));
}

// A file that names a function may not call it. The next is tried at once, to spare a check each.
static bool read_callers_for_findings(Run *run, Surroundings *surroundings) {
    bool has_read = false;
    for (; surroundings_confirm_findings(surroundings); has_read = true)
        read_neighbours(run, surroundings);
    return has_read;
}

static void check_with_surroundings(Run *run, Roots *roots) {
    Surroundings *surroundings = surroundings_new(run, roots);
    do {
        read_neighbours(run, surroundings);
        // An editor stops a check at the next keystroke.
        project_index_save(run->index);
        jobs_check(run);
    } while (read_callers_for_findings(run, surroundings) ||
             surroundings_add_changers(surroundings) || surroundings_check_origins(surroundings) ||
             // A comment that seems dead may be needed in a part of a caller that was passed over.
             (merge_finds_dead_comment(run) && surroundings_widen(surroundings)));
}

static void check_inputs(Run *run) {
    Roots *roots = roots_new(run);
    parse_inputs(run, roots);
    while (involvement_add_related(run))
        jobs_parse(run);
    if (run->covers_projects || run->request->dumps_ir)
        jobs_check(run);
    else
        check_with_surroundings(run, roots);
    project_index_save(run->index);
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
    result->unread = g_ptr_array_new();
    result->relied_upon = g_ptr_array_new();
    result->ir_dump = g_string_new(NULL);
    Run run = {.request = request, .result = result};
    start_run(&run);
    if (check_baseline_files(&run) && project_start(&run)) {
        inputs_collect(&run);
        cells_show_code(&run);
        check_inputs(&run);
        merge_jobs(&run);
        use_baseline_files(&run);
        grouping_fold(result->findings);
        submodules_explain(result->findings);
        cells_name(&run);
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
    g_ptr_array_unref(result->unread);
    g_ptr_array_unref(result->relied_upon);
    g_string_free(result->ir_dump, TRUE);
    g_free(result);
}
