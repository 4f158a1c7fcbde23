#include "lint/engine/inputs/open_sites.h"

static bool take_site(GHashTable *taken, Span site) {
    return g_hash_table_add(taken, finding_place("", site));
}

// The smallest, which is the quickest to read again.
static int fewest_includes_first(const void *a, const void *b) {
    int order =
        (int)(*(const Job *const *)a)->included->len - (int)(*(const Job *const *)b)->included->len;
    return order ? order : job_compare(a, b);
}

static void add_job(Run *run, const Job *includer, GHashTable *taken) {
    g_autoptr(GArray) sought = g_array_new(false, false, sizeof(Span));
    for (guint i = 0; i < includer->open_sites->len; i++) {
        Span site = g_array_index(includer->open_sites, Span, i);
        if (g_hash_table_contains(run->input_of, site.file) && take_site(taken, site))
            g_array_append_val(sought, site);
    }
    if (sought->len == 0)
        return;
    Job job = {
        .file = includer->file,
        .role = JOB_INCLUDER,
        .project = includer->project,
        .flags = includer->flags,
        .sought = arena_adopt(run->arena, g_steal_pointer(&sought), (GDestroyNotify)g_array_unref)};
    g_ptr_array_add(run->jobs, arena_copy(run->arena, &job, sizeof job));
}

void open_sites_add_jobs(Run *run) {
    g_autoptr(GHashTable) taken = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    g_autoptr(GPtrArray) includers = g_ptr_array_new();
    for (guint i = 0; i < run->jobs->len; i++) {
        Job *job = run->jobs->pdata[i];
        for (guint j = 0; job->units && j < job->settled_sites->len; j++)
            take_site(taken, g_array_index(job->settled_sites, Span, j));
        if (job->units)
            g_ptr_array_add(includers, job);
    }
    g_ptr_array_sort(includers, fewest_includes_first);
    for (guint i = 0; i < includers->len; i++)
        add_job(run, includers->pdata[i], taken);
}
