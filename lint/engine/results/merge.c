#include "lint/engine/results/merge.h"

#include <string.h>

#include "lint/engine/results/coverage_merge.h"
#include "lint/engine/results/grouping.h"
#include "lint/engine/results/suppress.h"

static bool is_input(const Run *run, Span span) {
    return g_hash_table_contains(run->input_of, span.file);
}

static bool touches_input(const Run *run, const Finding *finding) {
    for (const Note *note = finding->notes; note && !finding_is_gap(finding); note = note->next)
        if (is_input(run, note->span))
            return true;
    return is_input(run, finding->span);
}

// Every file that was read, except the system's headers.
static GHashTable *list_user_files(const Run *run) {
    GHashTable *files = g_hash_table_new(NULL, NULL);
    for (guint i = 0; i < run->jobs->len; i++) {
        const Job *job = run->jobs->pdata[i];
        g_hash_table_add(files, (void *)job->file);
        for (guint j = 0; job->is_parsed && j < job->included->len; j++)
            g_hash_table_add(files, job->included->pdata[j]);
    }
    return files;
}

// Which of a job's results the user has asked for.
typedef struct {
    const Run *run;
    const Job *job;
    GHashTable *user_files;
} Scope;

static bool is_in_scope(const Scope *scope, Span span) {
    return is_input(scope->run, span) ||
           (g_hash_table_contains(scope->user_files, span.file) &&
            !settings_excludes(scope->job->project->settings, span.file));
}

static bool is_counted(const void *context, Span span) {
    const Scope *scope = context;
    return scope->job->role == JOB_INCLUDER ? is_input(scope->run, span) : is_in_scope(scope, span);
}

static void gather_findings(const Scope *scope, GHashTable *trails) {
    const Job *job = scope->job;
    for (guint i = 0; i < job->findings->items->len; i++) {
        const Finding *finding = job->findings->items->pdata[i];
        if (is_in_scope(scope, finding->span) &&
            (job->role != JOB_INCLUDER || touches_input(scope->run, finding)) &&
            g_hash_table_add(trails, finding_trail(finding)))
            findings_add_copy(scope->run->result->findings, finding);
    }
}

// A comment is dead only if the run saw all that could keep it alive. Other files may include a
// header differently, or define what this one calls.
static bool is_seen_whole(const Run *run, const Input *input, GHashTable *files_with_gaps) {
    const Job *job = input->job;
    if (!job || !job->findings || job->role != JOB_WANTED ||
        g_hash_table_contains(files_with_gaps, input->file))
        return false;
    return run->has_folders || (job->file == input->file && !job->calls_unseen_code);
}

static void apply_suppressions(Run *run) {
    Findings *findings = run->result->findings;
    Suppressions *suppressions = suppressions_new(run->result->sources);
    suppressions_apply(suppressions, findings);
    grouping_drop_orphans(findings);
    g_autoptr(GHashTable) files_with_gaps = g_hash_table_new(NULL, NULL);
    for (guint i = 0; i < findings->items->len; i++) {
        const Finding *finding = findings->items->pdata[i];
        if (finding_is_gap(finding))
            g_hash_table_add(files_with_gaps, (void *)finding->span.file);
    }
    for (guint i = 0; run->result->errors->len == 0 && i < run->inputs->len; i++) {
        const Input *input = run->inputs->pdata[i];
        if (is_seen_whole(run, input, files_with_gaps))
            suppressions_report_unused(suppressions, input->file, input->project->enabled,
                                       findings);
    }
    suppressions_free(suppressions);
}

// A file that was named or included was read after all.
static void drop_read_files(GPtrArray *files, GHashTable *user_files) {
    guint kept = 0;
    for (guint i = 0; i < files->len; i++)
        if (!g_hash_table_contains(user_files, files->pdata[i]))
            files->pdata[kept++] = files->pdata[i];
    g_ptr_array_set_size(files, (int)kept);
}

void merge_jobs(Run *run) {
    EngineResult *result = run->result;
    g_autoptr(GHashTable) user_files = list_user_files(run);
    g_autoptr(GHashTable) trails = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    CoverageMerger *merger = coverage_merger_new(result->coverage.arena);
    for (guint i = 0; i < run->jobs->len; i++) {
        const Job *job = run->jobs->pdata[i];
        if (job->dump)
            g_string_append(result->ir_dump, job->dump);
        if (!job->findings)
            continue;
        Scope scope = {run, job, user_files};
        gather_findings(&scope, trails);
        coverage_merger_add(merger, job->coverage, is_counted, &scope);
        result->file_count += job->role == JOB_RELATED;
    }
    for (guint i = 0; i < run->inputs->len; i++) {
        const Input *input = run->inputs->pdata[i];
        result->file_count += input->job && input->job->findings;
    }
    result->coverage = coverage_merger_finish(merger);
    drop_read_files(result->ignored, user_files);
    GHashTableIter files;
    g_hash_table_iter_init(&files, user_files);
    for (void *file; g_hash_table_iter_next(&files, &file, NULL);)
        g_ptr_array_add(result->relied_upon, file);
    apply_suppressions(run);
}
