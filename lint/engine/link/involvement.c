#include "lint/engine/link/involvement.h"

#include "lint/engine/inputs/compile_roots.h"
#include "lint/engine/inputs/project_index.h"
#include "lint/engine/link/symbols.h"

static void add_entries(const Job *job, GHashTable *cuda_entries) {
    symbols_mark_cuda(job->symbols, job->is_plain && !job->is_cuda ? cuda_entries : NULL);
    for (guint i = 0; i < job->symbols->len; i++) {
        const Symbol *symbol = job->symbols->pdata[i];
        if (symbol_is_cuda_entry(symbol) && !g_str_equal(symbol->name, "main"))
            g_hash_table_add(cuda_entries, (void *)symbol->identity);
    }
}

void involvement_update(const Run *run) {
    g_autoptr(GHashTable) cuda_entries = g_hash_table_new(g_str_hash, g_str_equal);
    for (guint known = G_MAXUINT; known != g_hash_table_size(cuda_entries);) {
        known = g_hash_table_size(cuda_entries);
        for (guint i = 0; i < run->jobs->len; i++)
            if (((const Job *)run->jobs->pdata[i])->symbols)
                add_entries(run->jobs->pdata[i], cuda_entries);
    }
}

bool job_is_involved(const Job *job) {
    for (guint i = 0; job->is_plain && job->symbols && i < job->symbols->len; i++)
        if (symbol_is_cuda_entry(job->symbols->pdata[i]))
            return true;
    return (!job->is_plain || job->is_cuda) && job->is_parsed;
}

// A symbol that may tie a host file to the CUDA code.
typedef struct {
    const Job *job;
    const Symbol *symbol;
} Tie;

static void add_all(GHashTable *set, GHashTable *more) {
    GHashTableIter iterator;
    g_hash_table_iter_init(&iterator, more);
    for (void *item; g_hash_table_iter_next(&iterator, &item, NULL);)
        g_hash_table_add(set, item);
}

static GArray *list_ties(const Run *run, GHashTable *codes, GHashTable *through_headers) {
    GArray *ties = g_array_new(false, false, sizeof(Tie));
    g_autoptr(GHashTable) listed = g_hash_table_new(g_str_hash, g_str_equal);
    for (guint i = 0; i < run->jobs->len; i++) {
        const Job *job = run->jobs->pdata[i];
        const GPtrArray *symbols = job_is_involved(job) ? job->symbols : NULL;
        for (guint j = 0; symbols && j < symbols->len; j++) {
            const Symbol *symbol = symbols->pdata[j];
            bool is_needed = symbol->kind == SYMBOL_NEEDED;
            if (is_needed ? !g_hash_table_add(listed, (void *)symbol->identity)
                          : !symbol_is_cuda_entry(symbol) || g_str_equal(symbol->name, "main"))
                continue;
            g_array_append_vals(ties, &(Tie){job, symbol}, 1);
            g_hash_table_add(codes, GUINT_TO_POINTER(scan_name_code(
                                        is_needed ? NAME_MAYBE_DEFINED : NAME_MENTIONED,
                                        is_needed ? symbol->name : symbol_call_name(symbol))));
            if (!is_needed)
                add_all(through_headers, project_index_callers_through_headers(
                                             run->index, job->file, symbol->owner, symbol->name));
        }
    }
    return ties;
}

// Whether the file shares a header with the job that puts the symbol's name to that use.
static bool sees(const Run *run, const char *file, const Job *job, const Symbol *symbol,
                 NameUse use) {
    for (guint i = 0; i < job->included->len; i++) {
        const char *header = job->included->pdata[i];
        if ((!*symbol->owner ||
             project_index_has(run->index, header, NAME_MENTIONED, symbol->owner)) &&
            project_index_has(run->index, header, use, symbol->name) &&
            g_hash_table_contains(project_index_includers(run->index, header), file))
            return true;
    }
    return false;
}

// A file that defines the function, itself or in a header, calls its own. Many classes have a
// method of one name, so a caller must include a header that declares this one.
bool file_may_call(const Run *run, const char *file, const Job *job, const Symbol *symbol) {
    if (g_hash_table_contains(project_index_callers_through_headers(run->index, job->file,
                                                                    symbol->owner, symbol->name),
                              file))
        return true;
    // template void run<float>(float *);
    if (project_index_has(run->index, file, NAME_MAYBE_DEFINED, symbol->name) && !*symbol->owner &&
        !project_index_has(run->index, file, NAME_CALLED, symbol->name) &&
        project_index_has(run->index, file, NAME_MENTIONED, "template"))
        return false;
    return project_index_has(run->index, file, NAME_MENTIONED, symbol_call_name(symbol)) &&
           !(symbol->is_in_header && sees(run, file, job, symbol, NAME_FUNCTION)) &&
           (*symbol->owner ? sees(run, file, job, symbol, NAME_MENTIONED)
                           : !project_index_has(run->index, file, NAME_FUNCTION, symbol->name));
}

// `template class Table<float>;` defines methods that it never names.
bool file_may_define(const Run *run, const char *file, const Symbol *symbol) {
    ProjectIndex *index = run->index;
    if (!symbol->is_function)
        return project_index_has(index, file, NAME_VARIABLE, symbol->name);
    if (*symbol->owner && !project_index_has(index, file, NAME_MENTIONED, symbol->owner))
        return false;
    return project_index_has(index, file, NAME_FUNCTION, symbol->name) ||
           project_index_has(index, file, NAME_MAYBE_DEFINED, symbol->name) ||
           (*symbol->owner && !project_index_has(index, file, NAME_FUNCTION, symbol->owner) &&
            project_index_has(index, file, NAME_MAYBE_DEFINED, symbol->owner));
}

static bool is_tied(const Run *run, const char *file, const GArray *ties) {
    for (guint i = 0; i < ties->len; i++) {
        const Tie *tie = &g_array_index(ties, Tie, i);
        if (tie->symbol->kind == SYMBOL_NEEDED
                ? tie->symbol->is_function && file_may_define(run, file, tie->symbol)
                : file_may_call(run, file, tie->job, tie->symbol))
            return true;
    }
    return false;
}

bool involvement_add_related(Run *run) {
    if (run->host_files->len == 0)
        return false;
    involvement_update(run);
    g_autoptr(GHashTable) codes = g_hash_table_new(NULL, NULL);
    g_autoptr(GHashTable) through_headers = g_hash_table_new(NULL, NULL);
    g_autoptr(GArray) ties = list_ties(run, codes, through_headers);
    guint kept = 0, count = run->jobs->len;
    for (guint i = 0; i < run->host_files->len; i++) {
        void *file = run->host_files->pdata[i];
        if (g_hash_table_contains(through_headers, file) ||
            project_index_uses_gpu_header(run->index, file) ||
            (project_index_has_any(run->index, file, codes) && is_tied(run, file, ties)))
            job_add(run, file, JOB_RELATED);
        else
            run->host_files->pdata[kept++] = file;
    }
    g_ptr_array_set_size(run->host_files, (int)kept);
    return run->jobs->len > count;
}
