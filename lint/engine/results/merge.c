#include "lint/engine/results/merge.h"

#include <string.h>

#include <stdlib.h>

#include "lint/engine/config/file_paths.h"
#include "lint/engine/link/candidates.h"
#include "lint/engine/results/coverage_merge.h"
#include "lint/engine/results/grouping.h"
#include "lint/engine/results/suppress.h"
#include "lint/front/premises.h"

static bool is_input(const Run *run, Span span) {
    return g_hash_table_contains(run->input_of, span.file);
}

// Every file that those jobs have read, except the system's headers.
static GHashTable *list_user_files(const Run *run, bool with_context) {
    GHashTable *files = g_hash_table_new(NULL, NULL);
    for (guint i = 0; i < run->jobs->len; i++) {
        const Job *job = run->jobs->pdata[i];
        if (job->role == JOB_CONTEXT && !with_context)
            continue;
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
    return job_is_asked_for(scope->job) ? is_in_scope(scope, span) : is_input(scope->run, span);
}

static bool is_shown(const Scope *scope, const Finding *finding) {
    // A fault that shows under a caller's arguments is the caller's finding, with a note in the
    // input.
    if (scope->job->role == JOB_CONTEXT)
        return run_is_touched_by(scope->run, finding) &&
               (is_input(scope->run, finding->span) ||
                !settings_excludes(scope->job->project->settings, finding->span.file));
    return is_in_scope(scope, finding->span) &&
           (job_is_asked_for(scope->job) || run_is_touched_by(scope->run, finding));
}

// The findings of a run while they are sifted.
typedef struct {
    const Run *run;
    Findings *findings;
    GHashTable *trails;
    // Those that the user has not asked for. They may keep a comment alive, or be the origin of one
    // that is shown.
    GHashTable *bystanders;
} Sieve;

static void gather_findings(Sieve *sieve, const Scope *scope, bool wants_shown) {
    const GPtrArray *items = scope->job->findings->items;
    for (guint i = 0; i < items->len; i++) {
        if (is_shown(scope, items->pdata[i]) != wants_shown ||
            (!wants_shown && scope->job->role != JOB_CONTEXT) ||
            !g_hash_table_add(sieve->trails, finding_trail(items->pdata[i])))
            continue;
        Finding *copy = findings_add_copy(sieve->findings, items->pdata[i]);
        if (!wants_shown)
            g_hash_table_add(sieve->bystanders, copy);
    }
}

static GPtrArray *list_checked_jobs(const Run *run) {
    GPtrArray *jobs = g_ptr_array_new();
    for (guint i = 0; i < run->jobs->len; i++)
        if (((const Job *)run->jobs->pdata[i])->findings)
            g_ptr_array_add(jobs, run->jobs->pdata[i]);
    g_ptr_array_sort(jobs, job_compare);
    return jobs;
}

// A comment is dead only if the run saw all that could keep it alive.
static bool has_seen_all(const Run *run) {
    for (guint i = 0; i < run->jobs->len; i++)
        if (((const Job *)run->jobs->pdata[i])->failure)
            return false;
    return run->result->errors->len == 0 && !run->result->is_abridged &&
           run->result->unread->len == 0;
}

static void report_dead_comments(const Sieve *sieve, Suppressions *suppressions) {
    const Run *run = sieve->run;
    g_autoptr(GHashTable) files_with_gaps = g_hash_table_new(NULL, NULL);
    for (guint i = 0; i < sieve->findings->items->len; i++) {
        const Finding *finding = sieve->findings->items->pdata[i];
        if (finding_is_gap(finding))
            g_hash_table_add(files_with_gaps, (void *)finding->span.file);
    }
    for (guint i = 0; i < run->inputs->len; i++) {
        const Input *input = run->inputs->pdata[i];
        if (input->job && input->job->findings &&
            !g_hash_table_contains(files_with_gaps, input->file))
            suppressions_report_unused(suppressions, input->file, input->project->enabled,
                                       sieve->findings);
    }
}

// A finding that was moved to a caller goes if the file that it came from has it for its own.
static void drop_bystanders(const Sieve *sieve) {
    GPtrArray *items = sieve->findings->items;
    g_autoptr(GHashTable) places = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    for (guint i = 0; i < items->len; i++) {
        const Finding *finding = items->pdata[i];
        if (g_hash_table_contains(sieve->bystanders, finding) && !finding->effect_of)
            g_hash_table_add(places, finding_place(finding->rule, finding->span));
    }
    guint kept = 0;
    for (guint i = 0; i < items->len; i++) {
        Finding *finding = items->pdata[i];
        const Note *origin = finding->notes;
        g_autofree char *place =
            origin && origin->is_origin ? finding_place(finding->rule, origin->span) : NULL;
        if (!g_hash_table_contains(sieve->bystanders, finding) &&
            !(place && g_hash_table_contains(places, place)))
            items->pdata[kept++] = finding;
    }
    g_ptr_array_set_size(items, (int)kept);
}

// The findings that would have been shown of those in `before` that are gone.
static int count_removed(const Sieve *sieve, GPtrArray *before) {
    const GPtrArray *left = sieve->findings->items;
    g_autoptr(GPtrArray) removed = g_ptr_array_new();
    for (guint i = 0, next = 0; i < before->len; i++) {
        Finding *finding = before->pdata[i];
        if (next < left->len && left->pdata[next] == finding)
            next++;
        else if (!finding->effect_of && !g_hash_table_contains(sieve->bystanders, finding))
            g_ptr_array_add(removed, finding);
    }
    g_autoptr(GHashTable) leaders = grouping_leaders(removed);
    int count = 0;
    for (guint i = 0; i < removed->len; i++)
        count += g_hash_table_lookup(leaders, removed->pdata[i]) == removed->pdata[i];
    return count;
}

// Returns how many findings comments have silenced.
static int sift(const Run *run, Findings *findings) {
    g_autoptr(GHashTable) user_files = list_user_files(run, false);
    g_autoptr(GHashTable) trails = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    g_autoptr(GHashTable) bystanders = g_hash_table_new(NULL, NULL);
    Sieve sieve = {run, findings, trails, bystanders};
    g_autoptr(GPtrArray) jobs = list_checked_jobs(run);
    for (int wants_shown = 1; wants_shown >= 0; wants_shown--)
        for (guint i = 0; i < jobs->len; i++)
            gather_findings(&sieve, &(Scope){run, jobs->pdata[i], user_files}, wants_shown);
    Suppressions *suppressions = suppressions_new(run->result->sources);
    g_autoptr(GPtrArray) before = g_ptr_array_copy(findings->items, NULL, NULL);
    suppressions_apply(suppressions, findings);
    int suppressed = count_removed(&sieve, before);
    drop_bystanders(&sieve);
    grouping_drop_orphans(findings);
    if (has_seen_all(run))
        report_dead_comments(&sieve, suppressions);
    suppressions_free(suppressions);
    return suppressed;
}

// A file that was refused for one purpose may have been read for another.
static void forget_read(const Run *run) {
    GPtrArray *unread = run->result->unread;
    for (guint i = unread->len; i-- > 0;)
        if (candidate_is_read(run, unread->pdata[i]))
            g_ptr_array_remove_index(unread, i);
}

bool merge_finds_dead_comment(const Run *run) {
    forget_read(run);
    g_autoptr(Findings) findings = findings_new();
    sift(run, findings);
    for (guint i = 0; i < findings->items->len; i++)
        if (g_str_equal(((const Finding *)findings->items->pdata[i])->rule, UNUSED_RULE))
            return true;
    return false;
}

static void count_checked(const Run *run) {
    EngineResult *result = run->result;
    g_autoptr(GHashTable) user_files = list_user_files(run, false);
    g_autoptr(GPtrArray) jobs = list_checked_jobs(run);
    CoverageMerger *merger = coverage_merger_new(result->coverage.arena);
    for (guint i = 0; i < jobs->len; i++) {
        const Job *job = jobs->pdata[i];
        coverage_merger_add(merger, job->coverage, is_counted, &(Scope){run, job, user_files});
        result->file_count += job->role == JOB_RELATED;
    }
    result->coverage = coverage_merger_finish(merger);
    for (guint i = 0; i < run->inputs->len; i++) {
        const Input *input = run->inputs->pdata[i];
        result->file_count += input->job && input->job->findings;
    }
}

// An ignored file that was named or included was read after all.
static void list_files(const Run *run) {
    g_autoptr(GHashTable) user_files = list_user_files(run, true);
    GPtrArray *ignored = run->result->ignored;
    guint kept = 0;
    for (guint i = 0; i < ignored->len; i++)
        if (!g_hash_table_contains(user_files, ignored->pdata[i]))
            ignored->pdata[kept++] = ignored->pdata[i];
    g_ptr_array_set_size(ignored, (int)kept);
    GHashTableIter files;
    g_hash_table_iter_init(&files, user_files);
    for (void *file; g_hash_table_iter_next(&files, &file, NULL);)
        g_ptr_array_add(run->result->relied_upon, file);
    // An editor's one file may lack a header that the build is yet to write.
    const Input *only = run->inputs->len == 1 ? run->inputs->pdata[0] : NULL;
    if (only && only->job && only->job->premises)
        premises_list_absent(only->job->premises, run->result->relied_upon);
}

// The top of the project that holds the file or the folder, with links resolved.
static const char *real_root(const char *path) {
    g_autofree char *real = realpath(path, NULL);
    const char *place = path_intern(real ? real : path);
    return path_project_root(g_file_test(place, G_FILE_TEST_IS_DIR) ? place : path_folder(place));
}

// A submodule or a neighbouring repository is not the user's to change, unless it is named.
static void keep_fixes_at_home(const Run *run) {
    g_autoptr(GHashTable) roots = g_hash_table_new(NULL, NULL);
    const char *const *paths = run->request->paths;
    for (const char *const *path = paths; path && *path; path++)
        g_hash_table_add(roots, (void *)real_root(*path));
    if (!paths || !*paths) {
        g_hash_table_add(roots, (void *)real_root("."));
        g_hash_table_add(roots, (void *)real_root(
                                    run->request->build_folder ? run->request->build_folder : "."));
    }
    for (guint i = 0; i < run->result->findings->items->len; i++) {
        Finding *finding = run->result->findings->items->pdata[i];
        for (const Edit *edit = finding->fix; edit; edit = edit->next) {
            const char *root = real_root(edit->span.file);
            // Where nothing marks a project, a file that is checked for its own sake is the user's.
            if (!g_hash_table_contains(roots, root) &&
                (path_has_entry(root, ".git") || path_has_entry(root, ".hg") ||
                 !is_input(run, edit->span)))
                finding->is_fix_unsure = true;
        }
    }
}

void merge_jobs(Run *run) {
    for (guint i = 0; i < run->jobs->len; i++)
        if (((const Job *)run->jobs->pdata[i])->dump)
            g_string_append(run->result->ir_dump, ((const Job *)run->jobs->pdata[i])->dump);
    forget_read(run);
    count_checked(run);
    list_files(run);
    run->result->suppressed_count = sift(run, run->result->findings);
    keep_fixes_at_home(run);
}
