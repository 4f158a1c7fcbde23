#include "lint/engine/link/surroundings.h"

#include <limits.h>
#include <string.h>

#include "lint/engine/config/file_paths.h"
#include "lint/engine/inputs/project_index.h"
#include "lint/engine/inputs/reading_budget.h"
#include "lint/engine/link/candidates.h"
#include "lint/engine/link/involvement.h"
#include "lint/engine/link/linker.h"

struct Surroundings {
    Run *run;
    Roots *roots;
    GHashTable *searched;    // the symbols whose definers, or whose callers, have been looked for
    GHashTable *definitions; // for each job, a list of its symbols by identity
    GHashTable *wanted;      // a worth for each file that this round may take
};

// A walk along the calls from the jobs that are checked.
typedef struct {
    Surroundings *surroundings;
    const Linker *linker;
    GHashTable *seen; // of Symbol
    GArray *pending;  // of Step
} Descent;

typedef struct {
    const Job *root, *job;
    const Symbol *symbol;
} Step;

Surroundings *surroundings_new(Run *run, Roots *roots) {
    Arena *arena = run->arena;
    Surroundings surroundings = {run, roots, arena_table(arena), arena_table(arena),
                                 arena_table(arena)};
    return arena_copy(arena, &surroundings, sizeof surroundings);
}

static bool is_checked(const Job *job) {
    return job->symbols && (job->role != JOB_CONTEXT || job->is_consulted);
}

// Returns whether the file has a job that is yet to be parsed.
static bool take(Surroundings *surroundings, const char *file, Worth worth) {
    Run *run = surroundings->run;
    if (!g_hash_table_contains(run->job_of, file))
        file = roots_compiled_through(surroundings->roots, file);
    if (budget_admits(run, file, worth))
        job_add(run, file, JOB_CONTEXT);
    const Job *job = g_hash_table_lookup(run->job_of, file);
    return job && !job->is_parsed && !job->failure;
}

// Returns false if the file has been read or refused.
static bool want(Surroundings *surroundings, const char *file, Worth worth) {
    const Run *run = surroundings->run;
    if (g_hash_table_contains(run->job_of, file) || candidate_is_read(run, file) ||
        g_hash_table_contains(surroundings->searched, file))
        return false;
    Worth before = GPOINTER_TO_INT(g_hash_table_lookup(surroundings->wanted, file));
    g_hash_table_insert(surroundings->wanted, (void *)file, GINT_TO_POINTER(MAX(before, worth)));
    return true;
}

typedef struct {
    const char *file;
    Worth worth;
    double price; // its weight for its worth
} Offer;

static int cheapest_first(const void *a, const void *b) {
    const Offer *first = a, *second = b;
    return first->price != second->price ? (first->price > second->price ? 1 : -1)
                                         : strcmp(first->file, second->file);
}

static bool take_wanted(Surroundings *surroundings) {
    g_autoptr(GArray) offers = g_array_new(false, false, sizeof(Offer));
    GHashTableIter iterator;
    g_hash_table_iter_init(&iterator, surroundings->wanted);
    for (void *file, *worth; g_hash_table_iter_next(&iterator, &file, &worth);) {
        Offer offer = {file, GPOINTER_TO_INT(worth),
                       (double)budget_weigh(surroundings->run, file) / GPOINTER_TO_INT(worth)};
        g_array_append_val(offers, offer);
        g_hash_table_add(surroundings->searched, file);
    }
    g_hash_table_remove_all(surroundings->wanted);
    g_array_sort(offers, cheapest_first);
    for (guint i = 0; i < offers->len; i++)
        take(surroundings, g_array_index(offers, Offer, i).file,
             g_array_index(offers, Offer, i).worth);
    return offers->len > 0;
}

static const GPtrArray *definitions_of(Surroundings *surroundings, const Job *job,
                                       const char *identity) {
    Arena *arena = surroundings->run->arena;
    GHashTable *index = g_hash_table_lookup(surroundings->definitions, job);
    if (index)
        return g_hash_table_lookup(index, identity);
    g_hash_table_insert(surroundings->definitions, (void *)job, index = arena_name_table(arena));
    for (guint i = 0; i < job->symbols->len; i++) {
        Symbol *symbol = job->symbols->pdata[i];
        if (symbol->kind != SYMBOL_DEFINED)
            continue;
        if (!g_hash_table_contains(index, symbol->identity))
            g_hash_table_insert(index, (void *)symbol->identity, arena_list(arena));
        g_ptr_array_add(g_hash_table_lookup(index, symbol->identity), symbol);
    }
    return g_hash_table_lookup(index, identity);
}

static Worth worth_of_callee(const Run *run, Step step, const char *file) {
    if (step.root->role == JOB_CONTEXT)
        return WORTH_FAR_CALLEE;
    if (step.symbol->is_gpu_code ||
        project_index_has(run->index, file, NAME_USES_GPU, step.symbol->name))
        return WORTH_GPU_CALLEE;
    return step.job == step.root ? WORTH_CALLEE : WORTH_FAR_CALLEE;
}

// Wants the nearest files that seem to define the symbol, if they are no farther than `definer`.
// Returns whether there were any.
static bool want_definers(Surroundings *surroundings, Step step, const Job *definer) {
    const Run *run = surroundings->run;
    const char *from = step.job->file;
    int farthest = definer ? path_distance(from, definer->file) : INT_MAX;
    g_autoptr(GPtrArray) files =
        candidates_to_define(run, step.root, step.job, step.symbol, definer != NULL);
    bool is_waiting = false;
    for (guint i = 0; i < files->len && path_distance(from, files->pdata[i]) <= farthest; i++) {
        const char *file = files->pdata[i];
        if (candidate_is_read(run, file))
            continue;
        is_waiting |= want(surroundings, file, worth_of_callee(run, step, file));
        farthest = path_distance(from, file);
    }
    return is_waiting;
}

static void push(Descent *descent, const Job *root, const Job *job, const GPtrArray *symbols) {
    for (guint i = 0; symbols && i < symbols->len; i++)
        if (g_hash_table_add(descent->seen, symbols->pdata[i]))
            g_array_append_vals(descent->pending, &(Step){root, job, symbols->pdata[i]}, 1);
}

static void follow(Descent *descent, Step step) {
    Surroundings *surroundings = descent->surroundings;
    push(descent, step.root, step.job, step.symbol->uses);
    if (step.symbol->kind != SYMBOL_NEEDED)
        return;
    const char *identity = step.symbol->identity;
    const Job *definer = linker_definer(descent->linker, step.root, step.job->file, identity);
    if (!g_hash_table_contains(surroundings->searched, step.symbol) && definer != step.job &&
        want_definers(surroundings, step, definer))
        return;
    g_hash_table_add(surroundings->searched, (void *)step.symbol);
    if (definer)
        push(descent, step.root, definer, definitions_of(surroundings, definer, identity));
}

static void descend(Descent *descent, const Job *root, const GPtrArray *symbols) {
    g_array_set_size(descent->pending, 0);
    push(descent, root, root, symbols);
    for (guint i = 0; i < descent->pending->len; i++)
        follow(descent, g_array_index(descent->pending, Step, i));
}

// The job's functions that lead to the named files' GPU code, where `leading` has the identities of
// other jobs' that do.
static GPtrArray *symbols_that_lead(const Run *run, const Job *job, GHashTable *leading) {
    g_autoptr(GHashTable) ends = g_hash_table_new(NULL, NULL);
    for (guint i = 0; i < job->symbols->len; i++) {
        const Symbol *symbol = job->symbols->pdata[i];
        if (symbol->kind == SYMBOL_NEEDED
                ? g_hash_table_contains(leading, symbol->identity)
                : (symbol->is_gpu_code || run->is_widened) &&
                      g_hash_table_contains(run->input_of, symbol->extent.file))
            g_hash_table_add(ends, (void *)symbol);
    }
    return symbols_reaching(job->symbols, ends);
}

static void want_callers(Surroundings *surroundings, const Job *job, const Symbol *symbol) {
    if (!g_hash_table_add(surroundings->searched, (void *)symbol))
        return;
    g_autoptr(GPtrArray) files = candidates_to_call(surroundings->run, job, symbol);
    for (guint i = 0; i < files->len; i++)
        want(surroundings, files->pdata[i],
             i == 0 && job->role != JOB_CONTEXT ? WORTH_FIRST_CALLER : WORTH_FURTHER_CALLER);
}

// A fault that shows only under a caller's arguments is found by the check of that caller.
static void ascend(Descent *descent, Job *job, GHashTable *leading) {
    Surroundings *surroundings = descent->surroundings;
    g_autoptr(GPtrArray) symbols = symbols_that_lead(surroundings->run, job, leading);
    if (symbols->len > 0 && job->role == JOB_CONTEXT) {
        job->is_consulted = true;
        descend(descent, job, symbols);
    }
    for (guint i = 0; i < symbols->len && !job->has_main; i++) {
        const Symbol *symbol = symbols->pdata[i];
        if (!symbol_is_cuda_entry(symbol))
            continue;
        g_hash_table_add(leading, (void *)symbol->identity);
        want_callers(surroundings, job, symbol);
    }
}

// What the job sets up itself is what its check is most likely to ask about.
static void want_changers(Surroundings *surroundings, const Job *job) {
    enum { MOST_CHANGERS = 6 };
    for (guint i = 0; job->symbols && i < job->symbols->len; i++) {
        const Symbol *symbol = job->symbols->pdata[i];
        if (symbol->kind != SYMBOL_CHANGED ||
            !g_hash_table_add(surroundings->searched, (void *)symbol))
            continue;
        g_autoptr(GPtrArray) files =
            candidates_to_change(surroundings->run, job, symbol->identity, symbol->name);
        for (guint j = 0; j < files->len && files->len <= MOST_CHANGERS; j++)
            want(surroundings, files->pdata[j], WORTH_CHANGER);
    }
}

// A host file that an editor or a hook names, and that does not mention CUDA.
static bool take_host_files(Run *run) {
    guint count = run->jobs->len;
    for (guint i = 0; i < run->host_files->len; i++)
        if (project_index_leads_to_cuda(run->index, run->host_files->pdata[i]))
            job_add(run, run->host_files->pdata[i], JOB_RELATED);
    g_ptr_array_set_size(run->host_files, 0);
    return run->jobs->len > count;
}

bool surroundings_add_neighbours(Surroundings *surroundings) {
    Run *run = surroundings->run;
    if (take_host_files(run))
        return true;
    involvement_update(run);
    g_autoptr(GHashTable) seen = g_hash_table_new(NULL, NULL);
    g_autoptr(GArray) pending = g_array_new(false, false, sizeof(Step));
    Descent descent = {surroundings, linker_new(run), seen, pending};
    for (guint i = 0; i < run->jobs->len; i++) {
        const Job *job = run->jobs->pdata[i];
        if (job->role != JOB_CONTEXT || job->is_checked_whole)
            descend(&descent, job, job->symbols);
        if (job_is_asked_for(job))
            want_changers(surroundings, job);
    }
    g_autoptr(GHashTable) leading = g_hash_table_new(g_str_hash, g_str_equal);
    for (guint known = G_MAXUINT; known != g_hash_table_size(leading);) {
        known = g_hash_table_size(leading);
        for (guint i = 0; i < run->jobs->len; i++)
            if (((const Job *)run->jobs->pdata[i])->symbols)
                ascend(&descent, run->jobs->pdata[i], leading);
    }
    return take_wanted(surroundings);
}

// To read one means to check again, which is worth it only while all may still fit.
bool surroundings_add_changers(Surroundings *surroundings) {
    const Run *run = surroundings->run;
    bool may_take = run->result->unread->len == 0;
    for (guint i = 0; i < run->jobs->len; i++) {
        const Job *job = run->jobs->pdata[i];
        g_autoptr(GPtrArray) questions = linker_questions(job->links, LINK_UNREAD_CHANGER);
        for (guint j = 0; j < questions->len; j++) {
            char **parts = questions->pdata[j];
            // The question about any member only leads up to those about each.
            g_autoptr(GPtrArray) files =
                *parts[1] ? candidates_to_change(run, job, parts[0], parts[1]) : g_ptr_array_new();
            for (guint k = 0; k < files->len; k++)
                if (!may_take || !want(surroundings, files->pdata[k], WORTH_CHANGER))
                    run_leave_out(run, files->pdata[k]);
        }
    }
    return take_wanted(surroundings);
}

static bool holds_place(const Symbol *symbol, Span place) {
    return place.file == symbol->extent.file && place.line >= symbol->extent.line &&
           place.line <= symbol->extent.end_line;
}

// Adds the job's functions in which one of the finding's places lies.
static void add_holders(const Job *job, const Finding *finding, GHashTable *holders) {
    for (guint i = 0; i < job->symbols->len; i++) {
        bool holds = holds_place(job->symbols->pdata[i], finding->span);
        for (const Note *note = finding->notes; note && !holds; note = note->next)
            holds = note->span.file && holds_place(job->symbols->pdata[i], note->span);
        if (holds)
            g_hash_table_add(holders, job->symbols->pdata[i]);
    }
}

// The functions whose arguments may be behind a finding: those that lead to its places, and those
// that only set things up for others. NULL if the job has no finding for the named files.
static GHashTable *suspects_in(const Run *run, const Job *job) {
    g_autoptr(GHashTable) suspects = g_hash_table_new(NULL, NULL),
                          workers = g_hash_table_new(NULL, NULL);
    bool has_finding = false;
    for (guint i = 0; job->findings && i < job->findings->items->len; i++) {
        const Finding *finding = job->findings->items->pdata[i];
        if (finding_is_gap(finding) || (!job_is_asked_for(job) && !run_is_touched_by(run, finding)))
            continue;
        has_finding = true;
        add_holders(job, finding, suspects);
    }
    if (!has_finding)
        return NULL;
    for (guint i = 0; i < job->symbols->len; i++)
        if (((const Symbol *)job->symbols->pdata[i])->is_gpu_code)
            g_hash_table_add(workers, job->symbols->pdata[i]);
    g_ptr_array_unref(symbols_reaching(job->symbols, suspects));
    g_ptr_array_unref(symbols_reaching(job->symbols, workers));
    for (guint i = 0; i < job->symbols->len; i++)
        if (!g_hash_table_contains(workers, job->symbols->pdata[i]))
            g_hash_table_add(suspects, job->symbols->pdata[i]);
    return g_steal_pointer(&suspects);
}

// Takes the nearest that may be a caller. If none can be read, its arguments count as fixed.
static bool take_a_caller(Surroundings *surroundings, const Job *job, const Symbol *symbol) {
    Run *run = surroundings->run;
    g_autoptr(GPtrArray) files = candidates_to_call(run, job, symbol);
    bool has_unread = false;
    for (guint i = 0; i < files->len; i++) {
        if (candidate_is_read(run, files->pdata[i]))
            continue;
        if (take(surroundings, files->pdata[i], WORTH_JUDGE))
            return true;
        has_unread = true;
    }
    return has_unread && g_hash_table_add(run->budget.called_unseen, (void *)symbol->identity);
}

bool surroundings_confirm_findings(Surroundings *surroundings) {
    Run *run = surroundings->run;
    const Linker *linker = NULL;
    bool has_more = false;
    for (guint i = 0, count = run->jobs->len; i < count; i++) {
        const Job *job = run->jobs->pdata[i];
        g_autoptr(GHashTable) suspects = is_checked(job) ? suspects_in(run, job) : NULL;
        g_autoptr(GPtrArray) questions =
            linker_questions(suspects ? job->links : NULL, LINK_CALLERS);
        for (guint j = 0; j < questions->len; j++) {
            const char *identity = *(char **)questions->pdata[j];
            const GPtrArray *symbols = definitions_of(surroundings, job, identity);
            linker = linker ? linker : linker_new(run);
            if (symbols && g_hash_table_contains(suspects, symbols->pdata[0]) &&
                !linker_has_caller(linker, job, identity))
                has_more |= take_a_caller(surroundings, job, symbols->pdata[0]);
        }
    }
    return has_more;
}

static bool check_whole(Job *job) {
    bool is_new = !job_is_asked_for(job) && !job->is_checked_whole;
    if (is_new) {
        job->is_consulted = job->is_checked_whole = true;
        job->links = NULL;
    }
    return is_new;
}

bool surroundings_check_origins(Surroundings *surroundings) {
    const GPtrArray *jobs = surroundings->run->jobs;
    bool has_more = false;
    for (guint i = 0; i < jobs->len; i++) {
        const Job *job = jobs->pdata[i];
        for (guint j = 0;
             job->role != JOB_CONTEXT && job->findings && j < job->findings->items->len; j++) {
            const Note *origin = ((const Finding *)job->findings->items->pdata[j])->notes;
            for (guint k = 0; origin && origin->is_origin && k < jobs->len; k++)
                if (((const Job *)jobs->pdata[k])->role == JOB_CONTEXT &&
                    job_holds(jobs->pdata[k], origin->span.file))
                    has_more |= check_whole(jobs->pdata[k]);
        }
    }
    return has_more;
}

bool surroundings_widen(Surroundings *surroundings) {
    Run *run = surroundings->run;
    bool has_more = !run->is_widened;
    run->is_widened = true;
    for (guint i = 0; i < run->jobs->len; i++)
        if (is_checked(run->jobs->pdata[i]))
            has_more |= check_whole(run->jobs->pdata[i]);
    return has_more;
}
