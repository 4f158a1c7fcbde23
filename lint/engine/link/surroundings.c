#include "lint/engine/link/surroundings.h"

#include <limits.h>
#include <string.h>

#include "lint/engine/config/file_paths.h"
#include "lint/engine/inputs/project_index.h"
#include "lint/engine/inputs/reading_budget.h"
#include "lint/engine/link/involvement.h"
#include "lint/engine/link/linker.h"
#include "lint/engine/link/symbols.h"

// For one name. A name that more files use is in most of the project.
enum { MOST_CALLERS = 16, MOST_CHANGERS = 16, MOST_INCLUDERS = 4 };

struct Surroundings {
    Run *run;
    Roots *roots;
    GHashTable *searched;    // the symbols whose definers, or whose callers, are all taken
    GHashTable *asked;       // by a text that names the job and the subject
    GHashTable *definitions; // for each job, a list of its symbols by identity
    guint consulted_count;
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
    Surroundings surroundings = {run, roots, arena_table(arena), arena_name_table(arena),
                                 .definitions = arena_table(arena)};
    return arena_copy(arena, &surroundings, sizeof surroundings);
}

// Two programs share nothing.
static bool is_candidate(const Run *run, const Job *root, const char *file) {
    FileKind kind = path_kind(file);
    return (kind == FILE_CUDA_SOURCE || kind == FILE_HOST_SOURCE) && file != root->file &&
           !(root->has_main && project_index_has(run->index, file, NAME_FUNCTION, "main"));
}

// NULL if the file is past the budget.
static Job *take(Surroundings *surroundings, const char *file, bool is_urgent) {
    Run *run = surroundings->run;
    if (!g_hash_table_contains(run->job_of, file) &&
        g_ptr_array_find(run->result->unread, file, NULL) && !is_urgent)
        return NULL;
    if (!budget_admits(run, file, is_urgent))
        return NULL;
    if (!g_hash_table_contains(run->job_of, file))
        file = roots_compiled_through(surroundings->roots, file);
    if (!g_hash_table_contains(run->job_of, file))
        job_add(run, file, JOB_CONTEXT);
    return g_hash_table_lookup(run->job_of, file);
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

// As in a folder, plain host code counts only next to CUDA code or on the way to some.
static bool may_define(const Run *run, Step step, const char *file, GHashTable *includers) {
    return is_candidate(run, step.root, file) &&
           (file_may_define(run, file, step.symbol) || g_hash_table_contains(includers, file)) &&
           (job_is_involved(step.job) || project_index_is_cuda(run->index, file) ||
            project_index_leads_to_cuda(run->index, file));
}

// A definition may stand in a header or a fragment that only its one source file includes.
static GHashTable *includers_of_definition(const Run *run, Step step) {
    GHashTable *found = g_hash_table_new(NULL, NULL);
    const GPtrArray *files = project_index_files(run->index, step.job->file);
    for (guint i = 0; step.symbol->is_function && i < files->len; i++) {
        const char *file = files->pdata[i];
        if (!project_index_has(run->index, file, NAME_FUNCTION, step.symbol->name) ||
            is_candidate(run, step.root, file) || !file_may_define(run, file, step.symbol) ||
            job_holds(step.job, file))
            continue;
        GHashTable *includers = project_index_includers(run->index, file);
        GHashTableIter iterator;
        g_hash_table_iter_init(&iterator, includers);
        for (void *includer; g_hash_table_size(includers) <= MOST_INCLUDERS &&
                             g_hash_table_iter_next(&iterator, &includer, NULL);)
            g_hash_table_add(found, includer);
    }
    return found;
}

// Takes the nearest files that seem to define the symbol, if they are no farther than `definer`.
// Returns whether any is yet to be parsed.
static bool take_definers(Surroundings *surroundings, Step step, const Job *definer) {
    Run *run = surroundings->run;
    const char *from = step.job->file;
    int least = definer ? path_distance(from, definer->file) : INT_MAX;
    g_autoptr(GHashTable) includers =
        definer ? g_hash_table_new(NULL, NULL) : includers_of_definition(run, step);
    g_autoptr(GPtrArray) nearest = g_ptr_array_new();
    const GPtrArray *files;
    for (int height = 0;
         height <= least / PATH_MAX && (files = project_index_around(run->index, from, height));
         height++) {
        for (guint i = 0; i < files->len; i++) {
            const char *file = files->pdata[i];
            int distance = path_distance(from, file);
            if (distance / PATH_MAX != height || distance > least ||
                !may_define(run, step, file, includers))
                continue;
            const Job *job =
                g_hash_table_lookup(run->job_of, roots_compiled_through(surroundings->roots, file));
            if (job && (job->is_parsed || job->failure))
                continue;
            if (distance < least)
                g_ptr_array_set_size(nearest, 0);
            least = distance;
            g_ptr_array_add(nearest, (void *)file);
        }
    }
    bool is_waiting = false;
    for (guint i = 0; i < nearest->len; i++)
        is_waiting |= take(surroundings, nearest->pdata[i], false) != NULL;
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
        take_definers(surroundings, step, definer))
        return;
    g_hash_table_add(surroundings->searched, (void *)step.symbol);
    if (definer)
        push(descent, step.root, definer, definitions_of(surroundings, definer, identity));
}

// A host file that an editor or a hook names, and that does not mention CUDA.
static void take_host_files(Run *run) {
    for (guint i = 0; i < run->host_files->len; i++)
        if (project_index_leads_to_cuda(run->index, run->host_files->pdata[i]))
            job_add(run, run->host_files->pdata[i], JOB_RELATED);
    g_ptr_array_set_size(run->host_files, 0);
}

bool surroundings_add_callees(Surroundings *surroundings) {
    Run *run = surroundings->run;
    guint count = run->jobs->len;
    take_host_files(run);
    involvement_update(run);
    g_autoptr(GHashTable) seen = g_hash_table_new(NULL, NULL);
    g_autoptr(GArray) pending = g_array_new(false, false, sizeof(Step));
    Descent descent = {surroundings, linker_new(run), seen, pending};
    for (guint i = 0; i < count; i++) {
        const Job *job = run->jobs->pdata[i];
        if (job->role != JOB_CONTEXT || job->is_consulted)
            push(&descent, job, job, job->symbols);
    }
    for (guint i = 0; i < pending->len; i++)
        follow(&descent, g_array_index(pending, Step, i));
    return run->jobs->len > count;
}

static int compare_nearness(const void *a, const void *b, void *from) {
    return path_distance(from, *(const char *const *)a) -
           path_distance(from, *(const char *const *)b);
}

// The nearest come first.
static GPtrArray *files_that_mention(const Run *run, const Job *job, const char *name,
                                     GHashTable *others) {
    GPtrArray *found = g_ptr_array_new();
    const GPtrArray *files = project_index_files(run->index, job->file);
    for (guint i = 0; i < files->len; i++)
        if (is_candidate(run, job, files->pdata[i]) &&
            (project_index_has(run->index, files->pdata[i], NAME_MENTIONED, name) ||
             (others && g_hash_table_contains(others, files->pdata[i]))))
            g_ptr_array_add(found, files->pdata[i]);
    g_ptr_array_sort_with_data(found, compare_nearness, (void *)job->file);
    return found;
}

static GPtrArray *likely_callers(const Run *run, const Job *job, const Symbol *symbol) {
    GPtrArray *files = files_that_mention(
        run, job, symbol_call_name(symbol),
        project_index_callers_through_headers(run->index, job->file, symbol->owner, symbol->name));
    for (guint i = files->len; i-- > 0;)
        if (!file_may_call(run, files->pdata[i], job, symbol))
            g_ptr_array_remove_index(files, i);
    return files;
}

static void take_callers(Surroundings *surroundings, const Job *job, const Symbol *symbol) {
    g_autoptr(GPtrArray) files = likely_callers(surroundings->run, job, symbol);
    // With no caller in sight any argument would be free, which gives findings that a caller rules
    // out.
    for (guint i = 0; i < MIN(files->len, MOST_CALLERS); i++)
        take(surroundings, files->pdata[i], i == 0);
}

// The key of a global is its identity, and that of a struct starts with its type.
static char *name_in_key(const Run *run, const char *key) {
    for (guint i = 0; i < run->jobs->len; i++) {
        const GPtrArray *symbols = ((const Job *)run->jobs->pdata[i])->symbols;
        for (guint j = 0; symbols && j < symbols->len && !strchr(key, ' '); j++) {
            const Symbol *symbol = symbols->pdata[j];
            if (symbol->kind != SYMBOL_CHANGED && g_str_equal(symbol->identity, key))
                return g_strdup(symbol->name);
        }
    }
    g_autoptr(GRegex) last_name =
        g_regex_new("^(?:struct |class |union )?(?:\\w+::)*(\\w*)", G_REGEX_RAW, 0, NULL);
    g_autoptr(GMatchInfo) match = NULL;
    g_regex_match(last_name, key, 0, &match);
    return g_match_info_fetch(match, 1);
}

// Of the files that name a widespread class, only those with a constructor or a destructor count.
static void take_changers(Surroundings *surroundings, const Job *job, const char *key) {
    const Run *run = surroundings->run;
    g_autofree char *name = name_in_key(run, key);
    g_autoptr(GPtrArray) files = files_that_mention(run, job, name, NULL);
    for (guint i = 0, count = 0; i < files->len && count < MOST_CHANGERS; i++) {
        if (files->len > MOST_CHANGERS &&
            !project_index_has(run->index, files->pdata[i], NAME_FUNCTION, name))
            continue;
        count++;
        if (!take(surroundings, files->pdata[i], false))
            g_hash_table_add(run->budget.unread_keys, arena_strdup(run->arena, key));
    }
}

static bool is_new_subject(Surroundings *surroundings, const Job *job, LinkQuestion kind,
                           const char *subject) {
    return g_hash_table_add(surroundings->asked, arena_printf(surroundings->run->arena, "%p %c %s",
                                                              (const void *)job, kind, subject));
}

static void take_asked(Surroundings *surroundings, const Job *job) {
    g_autoptr(GPtrArray) functions = linker_subjects(job->links, LINK_CALLERS);
    for (guint i = 0; i < functions->len; i++) {
        const GPtrArray *symbols = definitions_of(surroundings, job, functions->pdata[i]);
        if (symbols && is_new_subject(surroundings, job, LINK_CALLERS, functions->pdata[i]))
            take_callers(surroundings, job, symbols->pdata[0]);
    }
    g_autoptr(GPtrArray) keys = linker_subjects(job->links, LINK_CHANGERS);
    for (guint i = 0; i < keys->len; i++)
        if (is_new_subject(surroundings, job, LINK_CHANGERS, keys->pdata[i]))
            take_changers(surroundings, job, keys->pdata[i]);
}

bool surroundings_add_asked(Surroundings *surroundings) {
    const GPtrArray *jobs = surroundings->run->jobs;
    GHashTable *unread_keys = surroundings->run->budget.unread_keys;
    guint count = jobs->len, key_count = g_hash_table_size(unread_keys);
    for (guint i = 0; i < count; i++)
        if (((const Job *)jobs->pdata[i])->links)
            take_asked(surroundings, jobs->pdata[i]);
    return jobs->len > count || g_hash_table_size(unread_keys) > key_count;
}

static bool consult(Job *job) {
    bool is_new = job && job->role == JOB_CONTEXT && !job->is_consulted;
    if (is_new)
        job->is_consulted = true;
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
                if (job_holds(jobs->pdata[k], origin->span.file))
                    has_more |= consult(jobs->pdata[k]);
        }
    }
    return has_more;
}

static bool consult_callers(Surroundings *surroundings, const Job *job) {
    Run *run = surroundings->run;
    bool has_more = false;
    for (guint i = 0; i < job->symbols->len && !job->has_main; i++) {
        const Symbol *symbol = job->symbols->pdata[i];
        if (!symbol_is_cuda_entry(symbol) ||
            !g_hash_table_add(surroundings->searched, (void *)symbol))
            continue;
        g_autoptr(GPtrArray) files = likely_callers(run, job, symbol);
        for (guint j = 0; j < files->len && run_has_room(run, surroundings->consulted_count); j++) {
            if (consult(take(surroundings, files->pdata[j], false))) {
                surroundings->consulted_count++;
                has_more = true;
            }
        }
    }
    return has_more;
}

bool surroundings_check_callers(Surroundings *surroundings, GHashTable *files) {
    const GPtrArray *jobs = surroundings->run->jobs;
    bool has_more = false;
    for (guint i = 0, count = jobs->len; i < count && g_hash_table_size(files) > 0; i++) {
        const Job *job = jobs->pdata[i];
        bool matters = job->is_consulted || g_hash_table_contains(files, job->file);
        for (guint j = 0; job->role != JOB_CONTEXT && job->is_parsed && j < job->included->len; j++)
            matters |= g_hash_table_contains(files, job->included->pdata[j]);
        if (matters && job->symbols)
            has_more |= consult_callers(surroundings, job);
    }
    return has_more;
}
