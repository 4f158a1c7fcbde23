#include "lint/engine/link/involvement.h"

#include "lint/engine/inputs/compile_roots.h"
#include "lint/engine/inputs/project_index.h"
#include "lint/engine/link/symbols.h"

static void add_entries(const Job *job, GHashTable *cuda_entries) {
    symbols_mark_cuda(job->symbols, job->is_plain ? cuda_entries : NULL);
    for (guint i = 0; i < job->symbols->len; i++) {
        const Symbol *symbol = job->symbols->pdata[i];
        if (symbol_is_cuda_entry(symbol) && !g_str_equal(symbol->name, "main"))
            g_hash_table_add(cuda_entries, (void *)symbol->name);
    }
}

GHashTable *involvement_update(const Run *run) {
    GHashTable *cuda_entries = g_hash_table_new(g_str_hash, g_str_equal);
    for (guint known = G_MAXUINT; known != g_hash_table_size(cuda_entries);) {
        known = g_hash_table_size(cuda_entries);
        for (guint i = 0; i < run->jobs->len; i++)
            if (((const Job *)run->jobs->pdata[i])->symbols)
                add_entries(run->jobs->pdata[i], cuda_entries);
    }
    return cuda_entries;
}

bool job_is_involved(const Job *job) {
    for (guint i = 0; job->is_plain && job->symbols && i < job->symbols->len; i++)
        if (symbol_is_cuda_entry(job->symbols->pdata[i]))
            return true;
    return !job->is_plain && job->is_parsed;
}

static GHashTable *list_needed_names(const Run *run) {
    GHashTable *needed = g_hash_table_new(g_str_hash, g_str_equal);
    for (guint i = 0; i < run->jobs->len; i++) {
        const Job *job = run->jobs->pdata[i];
        const GPtrArray *symbols = job_is_involved(job) ? job->symbols : NULL;
        for (guint j = 0; symbols && j < symbols->len; j++)
            if (((const Symbol *)symbols->pdata[j])->kind == SYMBOL_NEEDED)
                g_hash_table_add(needed, (void *)((const Symbol *)symbols->pdata[j])->name);
    }
    return needed;
}

static void add_codes(GHashTable *codes, NameUse use, GHashTable *names) {
    GHashTableIter iterator;
    g_hash_table_iter_init(&iterator, names);
    for (void *name; g_hash_table_iter_next(&iterator, &name, NULL);)
        g_hash_table_add(codes, GUINT_TO_POINTER(scan_name_code(use, name)));
}

bool involvement_add_related(Run *run) {
    if (run->host_files->len == 0)
        return false;
    g_autoptr(GHashTable) cuda_entries = involvement_update(run);
    g_autoptr(GHashTable) needed = list_needed_names(run);
    g_autoptr(GHashTable) codes = g_hash_table_new(NULL, NULL);
    add_codes(codes, NAME_MENTIONED, cuda_entries);
    add_codes(codes, NAME_FUNCTION, needed);
    guint kept = 0, count = run->jobs->len;
    for (guint i = 0; i < run->host_files->len; i++) {
        void *file = run->host_files->pdata[i];
        if (project_index_has_any(run->index, file, codes))
            job_add(run, file, JOB_RELATED);
        else
            run->host_files->pdata[kept++] = file;
    }
    g_ptr_array_set_size(run->host_files, (int)kept);
    return run->jobs->len > count;
}
