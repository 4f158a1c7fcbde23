#include "lint/engine/workers/dispatch.h"
#include "lint/engine/workers/shares.h"

#include <sched.h>

#include "lint/engine/inputs/reading_budget.h"
#include "lint/engine/link/involvement.h"
#include "lint/engine/link/symbols.h"
#include "lint/engine/workers/kept_replies.h"
#include "lint/engine/workers/process_pool.h"
#include "lint/engine/workers/wire.h"
#include "lint/engine/workers/worker_tasks.h"

// Jobs that are given to the workers together.
typedef struct {
    Run *run;
    GPtrArray *jobs;
    GPtrArray *tasks; // grows while they are done
    int done;
    Linker *linker; // set for checking
} Batch;

typedef struct {
    Job *job;
    GPtrArray *replies;
    int open_tasks;
} Progress;

typedef struct {
    Progress *progress;
    GVariant *share; // NULL for a job's first task
} Task;

static GVariant *work(void *context, void *data) {
    const Batch *batch = context;
    const Task *task = data;
    const Job *job = task->progress->job;
    const Run *run = batch->run;
    if (batch->linker)
        return task_check(run, job, batch->linker, task->share);
    if (run->request->dumps_ir)
        return task_dump(run, job);
    return task_parse(run, job);
}

// Lives as long as the run; NULL if the reply has no such key.
static GVariant *entry(Run *run, GVariant *reply, const char *key) {
    GVariant *value = g_variant_lookup_value(reply, key, NULL);
    return value ? arena_adopt(run->arena, value, (GDestroyNotify)g_variant_unref) : NULL;
}

static bool is_set(Run *run, GVariant *reply, const char *key) {
    return g_variant_get_boolean(entry(run, reply, key));
}

static void record_parse(Run *run, Job *job, GVariant *reply, GVariant *included) {
    job->is_parsed = true;
    job->is_cuda = is_set(run, reply, "is_cuda");
    job->included = arena_list(run->arena);
    g_autofree const char **files = g_variant_get_bytestring_array(included, NULL);
    for (const char **file = files; *file; file++)
        g_ptr_array_add(job->included, (void *)g_intern_string(*file));
    job->units = entry(run, reply, "units");
    if (!job->units)
        return;
    job->premises = entry(run, reply, "premises");
    job->digest = g_variant_get_uint64(entry(run, reply, "digest"));
    job->weight = g_variant_get_uint64(entry(run, reply, "weight"));
    job->tested = g_variant_get_bytestring(entry(run, reply, "tested"));
    job->settled_sites = arena_adopt(run->arena, wire_to_spans(entry(run, reply, "settled_sites")),
                                     (GDestroyNotify)g_array_unref);
    job->open_sites = arena_adopt(run->arena, wire_to_spans(entry(run, reply, "open_sites")),
                                  (GDestroyNotify)g_array_unref);
    job->has_main = is_set(run, reply, "has_main");
    job->symbols = symbols_decode(run->arena, entry(run, reply, "symbols"));
    job->translation_units = wire_to_units(run->arena, entry(run, reply, "readings"));
}

static void record_check(Run *run, Job *job, GVariant *reply, GVariant *findings) {
    job->findings =
        arena_adopt(run->arena, wire_to_findings(findings), (GDestroyNotify)findings_free);
    job->coverage = arena_adopt(run->arena, wire_to_coverage(entry(run, reply, "coverage")),
                                (GDestroyNotify)coverage_free);
    job->links = entry(run, reply, "links");
    job->check_count++;
}

static const char *with_shown_path(Run *run, const char *message, const char *file) {
    g_autoptr(GString) text = g_string_new(message);
    g_string_replace(text, file, run_shown(file), 1);
    return arena_strdup(run->arena, text->str);
}

static void record_reply(Run *run, Job *job, GVariant *reply) {
    GVariant *value;
    if ((value = entry(run, reply, "error")))
        job->failure = with_shown_path(run, g_variant_get_bytestring(value), job->file);
    if ((value = entry(run, reply, "included")))
        record_parse(run, job, reply, value);
    if ((value = entry(run, reply, "findings")))
        record_check(run, job, reply, value);
    if ((value = entry(run, reply, "dump")))
        job->dump = g_variant_get_bytestring(value);
}

static void show_progress(const Batch *batch) {
    const EngineRequest *request = batch->run->request;
    if (request->on_progress)
        request->on_progress(request->context, batch->linker ? "Checking" : "Reading", batch->done,
                             (int)batch->jobs->len);
}

static void add_task(Batch *batch, Progress *progress, GVariant *share) {
    progress->open_tasks++;
    g_ptr_array_add(batch->tasks,
                    arena_copy(batch->run->arena, &(Task){progress, share}, sizeof(Task)));
}

static void add_shares_left(Batch *batch, Progress *progress, GVariant *reply) {
    g_autoptr(GVariant) left = g_variant_lookup_value(reply, "left", NULL);
    for (gsize i = 0; left && i < g_variant_n_children(left); i++)
        add_task(batch, progress,
                 arena_adopt(batch->run->arena, g_variant_get_child_value(left, i),
                             (GDestroyNotify)g_variant_unref));
}

static void finish(void *context, void *task, GVariant *reply, const char *failure) {
    Batch *batch = context;
    Progress *progress = ((const Task *)task)->progress;
    Job *job = progress->job;
    if (reply) {
        g_ptr_array_add(progress->replies, g_variant_ref(reply));
        add_shares_left(batch, progress, reply);
    } else if (!job->failure) {
        job->failure =
            arena_printf(batch->run->arena, "%s: not checked: %s", run_shown(job->file), failure);
    }
    if (--progress->open_tasks > 0)
        return;
    if (!job->failure) {
        g_autoptr(GVariant) whole = shares_join(progress->replies);
        g_autoptr(GVariant) kept = kept_reply_put(batch->run, job, batch->linker, whole);
        record_reply(batch->run, job, kept);
    }
    g_ptr_array_unref(progress->replies);
    batch->done++;
    show_progress(batch);
}

// The cores that this process may use, which in a container can be few of the machine's.
static int count_cores(void) {
    cpu_set_t cores;
    if (sched_getaffinity(0, sizeof cores, &cores) != 0)
        return (int)g_get_num_processors();
    return CPU_COUNT(&cores);
}

static void answer_from_store(Batch *batch) {
    guint kept = 0;
    for (guint i = 0; i < batch->jobs->len; i++) {
        Job *job = batch->jobs->pdata[i];
        g_autoptr(GVariant) reply = kept_reply_get(batch->run, job, batch->linker);
        if (reply)
            record_reply(batch->run, job, reply);
        else
            batch->jobs->pdata[kept++] = job;
    }
    g_ptr_array_set_size(batch->jobs, (int)kept);
}

// A preview waits only for the parses that the inputs cannot do without, and for a few light ones.
static void put_off_heavy(Batch *batch) {
    enum { WEIGHT_FOR_PREVIEW = 200 };
    Run *run = batch->run;
    guint kept = 0;
    for (guint i = 0; i < batch->jobs->len; i++) {
        Job *job = batch->jobs->pdata[i];
        gsize weight =
            job->sought ? 0 : GPOINTER_TO_SIZE(g_hash_table_lookup(run->budget.paid, job->file));
        run->budget.previewed += weight;
        if (weight > 0 && run->budget.previewed > WEIGHT_FOR_PREVIEW) {
            job->failure = "it is left for the full check";
            run->result->is_abridged = true;
        } else {
            batch->jobs->pdata[kept++] = job;
        }
    }
    g_ptr_array_set_size(batch->jobs, (int)kept);
}

// An input that one includer fails on is still seen through another, or alone.
static bool is_dispensable(const Run *run, const Job *job) {
    if (job_is_asked_for(job) || job->sought)
        return false;
    for (guint i = 0; i < run->inputs->len; i++) {
        const Input *input = run->inputs->pdata[i];
        if (input->job == job ||
            (job->role == JOB_INCLUDER && !input->is_header && !input->is_settled))
            return false;
    }
    return true;
}

static void run_batch(Batch *batch) {
    answer_from_store(batch);
    if (batch->run->request->is_preview && !batch->linker)
        put_off_heavy(batch);
    if (batch->jobs->len == 0)
        return;
    const EngineRequest *request = batch->run->request;
    Workers workers = {
        .count = request->jobs ? request->jobs : count_cores(),
        .limits = {request->time_limit ? request->time_limit : DEFAULT_TIME_LIMIT,
                   request->memory_limit ? request->memory_limit : DEFAULT_MEMORY_LIMIT},
        .exiting = batch->run->exiting_workers,
        .context = batch,
        .work = work,
        .finish = finish,
    };
    batch->tasks = arena_list(batch->run->arena);
    for (guint i = 0; i < batch->jobs->len; i++) {
        Progress progress = {batch->jobs->pdata[i],
                             g_ptr_array_new_with_free_func((GDestroyNotify)g_variant_unref), 0};
        add_task(batch, arena_copy(batch->run->arena, &progress, sizeof progress), NULL);
    }
    show_progress(batch);
    workers_run(&workers, batch->tasks);
    // Only now, so that the order of the errors does not depend on the workers' speed.
    g_ptr_array_sort(batch->jobs, job_compare);
    for (guint i = 0; i < batch->jobs->len; i++) {
        const Job *job = batch->jobs->pdata[i];
        if (job->failure && is_dispensable(batch->run, job))
            run_leave_out(batch->run, job->file);
        else if (job->failure)
            run_fail(batch->run, "%s", job->failure);
    }
}

static void settle(Run *run, const Job *job, const char *file) {
    Input *input = g_hash_table_lookup(run->input_of, file);
    // Host C++ sees none of a header's device code.
    if (!input || (file != job->file && !job->is_cuda && front_holds_cuda(run->tree, file)))
        return;
    input->is_settled = true;
    if (!input->job || file == job->file)
        input->job = job;
}

void jobs_parse(Run *run) {
    g_autoptr(GPtrArray) jobs = g_ptr_array_new();
    for (guint i = 0; i < run->jobs->len; i++) {
        Job *job = run->jobs->pdata[i];
        if (!job->is_parsed && !job->failure)
            g_ptr_array_add(jobs, job);
    }
    g_autoptr(GPtrArray) waiting = g_ptr_array_copy(jobs, NULL, NULL);
    run_batch(&(Batch){.run = run, .jobs = waiting});
    for (guint i = 0; i < jobs->len; i++) {
        const Job *job = jobs->pdata[i];
        budget_settle(run, job);
        if (job->role == JOB_RELATED || job->role == JOB_CONTEXT || job->sought)
            continue;
        settle(run, job, job->file);
        for (guint j = 0; job->is_parsed && j < job->included->len; j++)
            settle(run, job, job->included->pdata[j]);
    }
}

static bool needs_check(const Linker *linker, const Job *job) {
    return job->units && !job->failure && job_is_involved(job) &&
           (job->role != JOB_CONTEXT || job->is_consulted) &&
           (!job->links || !linker_premises_hold(linker, job, job->links));
}

// So that no core is left with the largest job when the others are done.
static int largest_first(const void *a, const void *b) {
    gsize first = g_variant_get_size((*(const Job *const *)a)->units);
    gsize second = g_variant_get_size((*(const Job *const *)b)->units);
    return (first < second) - (first > second);
}

void jobs_check(Run *run) {
    involvement_update(run);
    Linker *linker = linker_new(run);
    g_autoptr(GPtrArray) jobs = g_ptr_array_new();
    for (guint i = 0; i < run->jobs->len; i++)
        if (needs_check(linker, run->jobs->pdata[i]))
            g_ptr_array_add(jobs, run->jobs->pdata[i]);
    g_ptr_array_sort(jobs, largest_first);
    run_batch(&(Batch){.run = run, .jobs = jobs, .linker = linker});
}
