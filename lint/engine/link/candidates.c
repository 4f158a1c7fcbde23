#include "lint/engine/link/candidates.h"

#include <string.h>

#include "lint/engine/config/file_paths.h"
#include "lint/engine/inputs/project_index.h"
#include "lint/engine/link/involvement.h"

// Of a header that holds a definition. With more, it is no one file's part.
enum { MOST_INCLUDERS = 4 };

// Two programs share nothing.
static bool is_candidate(const Run *run, const Job *root, const char *file) {
    FileKind kind = path_kind(file);
    return (kind == FILE_CUDA_SOURCE || kind == FILE_HOST_SOURCE) && file != root->file &&
           !(root->has_main && project_index_has(run->index, file, NAME_FUNCTION, "main"));
}

bool candidate_is_read(const Run *run, const char *file) {
    const Job *own = g_hash_table_lookup(run->job_of, file);
    if (own)
        return own->is_parsed && !own->failure;
    for (guint i = 0; i < run->jobs->len; i++)
        if (job_holds(run->jobs->pdata[i], file))
            return true;
    return false;
}

static int compare_nearness(const void *a, const void *b, void *from) {
    const char *first = *(const char *const *)a, *second = *(const char *const *)b;
    int order = path_distance(from, first) - path_distance(from, second);
    return order ? order : strcmp(first, second);
}

static GPtrArray *nearest_first(GHashTable *files, const Job *job) {
    GPtrArray *list = g_ptr_array_new();
    GHashTableIter iterator;
    g_hash_table_iter_init(&iterator, files);
    for (void *file; g_hash_table_iter_next(&iterator, &file, NULL);)
        g_ptr_array_add(list, file);
    g_ptr_array_sort_with_data(list, compare_nearness, (void *)job->file);
    return list;
}

// A definition may stand in a header or a fragment that only its one source file includes.
static void add_includers(const Run *run, const char *file, GHashTable *found) {
    GHashTable *includers = project_index_includers(run->index, file);
    GHashTableIter iterator;
    g_hash_table_iter_init(&iterator, includers);
    for (void *includer; g_hash_table_size(includers) <= MOST_INCLUDERS &&
                         g_hash_table_iter_next(&iterator, &includer, NULL);)
        g_hash_table_add(found, includer);
}

GPtrArray *candidates_to_define(const Run *run, const Job *root, const Job *job,
                                const Symbol *symbol, bool is_known) {
    ProjectIndex *index = run->index;
    g_autoptr(GHashTable) named = g_hash_table_new(NULL, NULL),
                          found = g_hash_table_new(NULL, NULL);
    project_index_find(index, job->file, symbol->is_function ? NAME_FUNCTION : NAME_VARIABLE,
                       symbol->name, named);
    if (symbol->is_function)
        project_index_find(index, job->file, NAME_MAYBE_DEFINED, symbol->name, named);
    if (*symbol->owner)
        project_index_find(index, job->file, NAME_MAYBE_DEFINED, symbol->owner, named);
    GHashTableIter iterator;
    g_hash_table_iter_init(&iterator, named);
    for (void *file; g_hash_table_iter_next(&iterator, &file, NULL);) {
        if (!file_may_define(run, file, symbol))
            continue;
        if (is_candidate(run, root, file))
            g_hash_table_add(found, file);
        else if (!is_known && symbol->is_function && !job_holds(job, file) &&
                 project_index_has(index, file, NAME_FUNCTION, symbol->name))
            add_includers(run, file, found);
    }
    // As in a folder, plain host code counts only next to CUDA code or on the way to some.
    bool is_involved = job_is_involved(job);
    g_hash_table_iter_init(&iterator, found);
    for (void *file; g_hash_table_iter_next(&iterator, &file, NULL);)
        if (!is_candidate(run, root, file) || !(is_involved || project_index_is_cuda(index, file) ||
                                                project_index_leads_to_cuda(index, file)))
            g_hash_table_iter_remove(&iterator);
    return nearest_first(found, job);
}

GPtrArray *candidates_to_call(const Run *run, const Job *job, const Symbol *symbol) {
    g_autoptr(GHashTable) found = g_hash_table_new(NULL, NULL);
    project_index_find(run->index, job->file, NAME_MENTIONED, symbol_call_name(symbol), found);
    GHashTableIter iterator;
    g_hash_table_iter_init(&iterator, project_index_callers_through_headers(
                                          run->index, job->file, symbol->owner, symbol->name));
    for (void *file; g_hash_table_iter_next(&iterator, &file, NULL);)
        g_hash_table_add(found, file);
    g_hash_table_iter_init(&iterator, found);
    for (void *file; g_hash_table_iter_next(&iterator, &file, NULL);)
        if (!is_candidate(run, job, file) || !file_may_call(run, file, job, symbol))
            g_hash_table_iter_remove(&iterator);
    return nearest_first(found, job);
}

// "struct grid::Cells<float> 16 count" names `Cells`.
static char *struct_in_key(const char *key) {
    static const char *const tags[] = {"struct ", "class ", "union ", "(anonymous namespace)::"};
    for (size_t i = 0; i < G_N_ELEMENTS(tags); i++)
        key += g_str_has_prefix(key, tags[i]) ? strlen(tags[i]) : 0;
    const char *end = key + strcspn(key, "< "), *colon = memrchr(key, ':', (size_t)(end - key));
    key = colon ? colon + 1 : key;
    return g_strndup(key, (gsize)(end - key));
}

GPtrArray *candidates_to_change(const Run *run, const Job *job, const char *key, const char *name) {
    // The key of a global is its identity, which has no blank.
    g_autofree char *subject = strchr(key, ' ') ? struct_in_key(key) : g_strdup(name);
    g_autoptr(GHashTable) found = g_hash_table_new(NULL, NULL);
    project_index_find(run->index, job->file, NAME_MENTIONED, subject, found);
    GHashTableIter iterator;
    g_hash_table_iter_init(&iterator, found);
    for (void *file; g_hash_table_iter_next(&iterator, &file, NULL);)
        if (!is_candidate(run, job, file) ||
            (*name && !project_index_has(run->index, file, NAME_MENTIONED, name)) ||
            candidate_is_read(run, file))
            g_hash_table_iter_remove(&iterator);
    return nearest_first(found, job);
}
