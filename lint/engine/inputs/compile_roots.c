#include "lint/engine/inputs/compile_roots.h"

#include <string.h>

#include "lint/engine/config/file_paths.h"
#include "lint/engine/config/project.h"
#include "lint/engine/inputs/folder_walk.h"
#include "lint/engine/inputs/project_index.h"
#include "lint/engine/inputs/reading_budget.h"

// For one header.
enum { MOST_INCLUDERS = 8 };

struct Roots {
    Run *run;
    // What has been read already, by file or by folder.
    GHashTable *includes, *fragment_users;
    ProjectIndex *with_excluded;
    GHashTable *through_excluded; // the inputs that only excluded files include
};

Roots *roots_new(Run *run) {
    Roots *roots = ARENA_NEW(run->arena, Roots);
    *roots = (Roots){run, arena_table(run->arena), arena_table(run->arena),
                     project_index_with_excluded(run->index), arena_table(run->arena)};
    return roots;
}

bool job_add(Run *run, const char *file, JobRole role) {
    CompileFlags *flags = project_flags(run, file);
    if (!flags || g_hash_table_contains(run->job_of, file))
        return false;
    Job *job = ARENA_NEW(run->arena, Job);
    bool is_plain =
        role == JOB_RELATED || (role == JOB_CONTEXT && !project_index_is_cuda(run->index, file));
    *job = (Job){.file = file,
                 .role = role,
                 .is_plain = is_plain,
                 .project = project_of_folder(run, path_folder(file)),
                 .flags = flags};
    g_ptr_array_add(run->jobs, job);
    g_hash_table_insert(run->job_of, (void *)file, job);
    return true;
}

// Exact for a file that has been parsed, and a guess for the rest.
static GPtrArray *includes_of(Roots *roots, const char *file) {
    Run *run = roots->run;
    const Job *job = g_hash_table_lookup(run->job_of, file);
    if (job && job->is_parsed)
        return job->included;
    GPtrArray *includes = g_hash_table_lookup(roots->includes, file);
    if (!includes) {
        const CompileFlags *flags = project_flags(run, file);
        includes = flags ? front_includes(run->tree, file, flags) : g_ptr_array_new();
        arena_adopt(run->arena, includes, (GDestroyNotify)g_ptr_array_unref);
        g_hash_table_insert(roots->includes, (void *)file, includes);
    }
    return includes;
}

static void add_includes(Roots *roots, const char *file, GHashTable *set) {
    const GPtrArray *includes = includes_of(roots, file);
    for (guint i = 0; i < includes->len; i++)
        if (includes->pdata[i] != file)
            g_hash_table_add(set, includes->pdata[i]);
}

// An includer may hide part of such a file, as a test hides the main of the program it includes.
static bool is_compiled_alone(Run *run, const char *file) {
    g_autoptr(GBytes) text = run_read(run, file);
    return project_compiles(run, file) || scan_defines_main(text);
}

static void add_own_job(Run *run, Input *input) {
    input->is_settled = true;
    job_add(run, input->file, JOB_WANTED);
}

void roots_add_inputs(Roots *roots, bool takes_headers) {
    Run *run = roots->run;
    g_autoptr(GPtrArray) waiting = g_ptr_array_new();
    for (guint i = 0; i < run->inputs->len; i++) {
        Input *input = run->inputs->pdata[i];
        if (!input->is_settled && (takes_headers || !input->is_header))
            g_ptr_array_add(waiting, input);
    }
    g_autoptr(GHashTable) included = g_hash_table_new(NULL, NULL);
    for (guint i = 0; waiting->len > 1 && i < waiting->len; i++)
        add_includes(roots, ((Input *)waiting->pdata[i])->file, included);
    for (guint i = 0; !takes_headers && i < run->jobs->len; i++)
        add_includes(roots, ((Job *)run->jobs->pdata[i])->file, included);

    bool has_added = false;
    for (guint i = 0; i < waiting->len; i++) {
        Input *input = waiting->pdata[i];
        if (!g_hash_table_contains(included, input->file) || is_compiled_alone(run, input->file)) {
            add_own_job(run, input);
            has_added = true;
        }
    }
    // Files that include each other have no outermost one.
    if (takes_headers && !has_added && waiting->len > 0)
        add_own_job(run, waiting->pdata[0]);
}

static bool text_holds(const Run *run, const char *file, const char *wanted) {
    g_autoptr(GBytes) text = run_read(run, file);
    gsize size;
    const void *bytes = g_bytes_get_data(text, &size);
    return size > 0 && memmem(bytes, size, wanted, strlen(wanted));
}

// The few CUDA files of a folder that may include another.
static GPtrArray *fragment_users_in(Roots *roots, const char *folder) {
    GPtrArray *users = g_hash_table_lookup(roots->fragment_users, folder);
    if (users)
        return users;
    users = arena_list(roots->run->arena);
    g_autoptr(GPtrArray) files = walk_folder(folder, &(WalkOptions){0});
    for (guint i = 0; i < files->len; i++) {
        const char *file = files->pdata[i];
        if (path_kind(file) == FILE_CUDA_SOURCE &&
            (text_holds(roots->run, file, ".cu\"") || text_holds(roots->run, file, ".cu>")))
            g_ptr_array_add(users, (void *)file);
    }
    g_hash_table_insert(roots->fragment_users, (void *)folder, users);
    return users;
}

static bool includes(Roots *roots, const char *includer, const char *file) {
    return includer != file && g_ptr_array_find(includes_of(roots, includer), file, NULL);
}

// Every source file pays for this search, so it reads only the folders on the way to the root.
static const char *find_fragment_includer(Roots *roots, const char *file) {
    if (path_kind(file) == FILE_HOST_SOURCE)
        return NULL;
    const char *folder = path_folder(file);
    const char *root = path_project_root(folder);
    g_autofree char *name = g_path_get_basename(file);
    const char *outermost = NULL;
    for (;; folder = path_folder(folder)) {
        const GPtrArray *users = fragment_users_in(roots, folder);
        for (guint i = 0; !outermost && i < users->len; i++)
            if (text_holds(roots->run, users->pdata[i], name) &&
                includes(roots, users->pdata[i], file) &&
                !front_is_unity_of(roots->run->tree, users->pdata[i], file))
                outermost = users->pdata[i];
        for (guint i = 0; outermost && i < users->len; i++)
            if (includes(roots, users->pdata[i], outermost))
                outermost = users->pdata[i];
        if (folder == root)
            return outermost;
    }
}

const char *roots_compiled_through(Roots *roots, const char *file) {
    const char *includer = find_fragment_includer(roots, file);
    return includer && !is_compiled_alone(roots->run, file) ? includer : file;
}

static bool has_same_stem(const char *a, const char *b) {
    a = strrchr(a, '/');
    b = strrchr(b, '/');
    return strncmp(a, b, strcspn(a, ".") + 1) == 0;
}

static int compare_nearness(const void *a, const void *b, void *header) {
    const char *first = *(const char *const *)a;
    const char *second = *(const char *const *)b;
    int by_name = has_same_stem(header, second) - has_same_stem(header, first);
    int by_distance = path_distance(header, first) - path_distance(header, second);
    return by_name ? by_name : by_distance ? by_distance : strcmp(first, second);
}

static GPtrArray *likely_includers(Run *run, ProjectIndex *index, const char *file) {
    GPtrArray *sources = g_ptr_array_new();
    GHashTableIter iterator;
    g_hash_table_iter_init(&iterator, project_index_includers(index, file));
    for (void *source; g_hash_table_iter_next(&iterator, &source, NULL);)
        if (project_index_is_cuda(index, source) && !g_hash_table_contains(run->input_of, source))
            g_ptr_array_add(sources, source);
    g_ptr_array_sort_with_data(sources, compare_nearness, (void *)file);
    return sources;
}

// The nearest, and then others from all over the list, since neighbours tend to make like
// instances.
static void spread(GPtrArray *sources) {
    static const guint eighths[MOST_INCLUDERS] = {0, 8, 4, 2, 6, 1, 5, 3};
    if (sources->len <= MOST_INCLUDERS)
        return;
    g_autoptr(GPtrArray) all = g_ptr_array_copy(sources, NULL, NULL);
    for (int i = MOST_INCLUDERS; i-- > 0;) {
        void *source = all->pdata[eighths[i] * (all->len - 1) / MOST_INCLUDERS];
        g_ptr_array_remove(sources, source);
        g_ptr_array_insert(sources, 0, source);
    }
}

// The file that names the most of the header's functions that those before it do not; of equals,
// the earliest.
static const char *take_most_novel(ProjectIndex *index, GPtrArray *sources, GHashTable *unnamed) {
    guint best = 0, most = 0;
    for (guint i = 0; i < sources->len; i++) {
        guint count = project_index_count_among(index, sources->pdata[i], unnamed);
        best = count > most ? i : best;
        most = MAX(most, count);
    }
    return g_ptr_array_steal_index(sources, best);
}

// The nearest that names one of the header's functions, or else the nearest.
static bool add_first_includer(Roots *roots, ProjectIndex *index, const char *header) {
    Run *run = roots->run;
    g_autoptr(GPtrArray) sources = likely_includers(run, index, header);
    g_autoptr(GHashTable) names = project_index_functions_of(index, header);
    for (int wants_user = 1; wants_user >= 0; wants_user--) {
        for (guint i = 0; i < sources->len; i++) {
            if ((wants_user && !project_index_has_any(index, sources->pdata[i], names)) ||
                !includes(roots, sources->pdata[i], header))
                continue;
            const char *root = roots_compiled_through(roots, sources->pdata[i]);
            if (!g_hash_table_contains(run->input_of, root))
                job_add(run, root, JOB_INCLUDER);
            return true;
        }
    }
    return false;
}

// Each includer may use a header's device code in its own way.
static void add_further_includers(Roots *roots, ProjectIndex *index, const char *header) {
    Run *run = roots->run;
    g_autoptr(GPtrArray) sources = likely_includers(run, index, header);
    g_autoptr(GHashTable) unnamed = project_index_functions_of(index, header);
    spread(sources);
    guint count = 0;
    for (guint i = sources->len; i-- > 0;) {
        if (g_hash_table_contains(run->job_of, sources->pdata[i])) {
            project_index_cross_off(index, g_ptr_array_steal_index(sources, i), unnamed);
            count++;
        }
    }
    for (guint refusals = 0; sources->len > 0 && MAX(count, refusals) < MOST_INCLUDERS;) {
        const char *source = take_most_novel(index, sources, unnamed);
        const char *root = roots_compiled_through(roots, source);
        bool fits =
            run->covers_projects || budget_has_room(run, budget_weigh(run, root), WORTH_INCLUDER);
        if (g_hash_table_contains(run->input_of, root) ||
            (fits && !includes(roots, source, header)))
            continue;
        if (!budget_admits(run, root, WORTH_INCLUDER)) {
            refusals++;
            continue;
        }
        job_add(run, root, JOB_INCLUDER);
        project_index_cross_off(index, source, unnamed);
        count++;
    }
    for (guint i = 0; i < sources->len; i++)
        run_leave_out(run, sources->pdata[i]);
}

// Excluded files, such as a library's tests, count only for want of others.
static void add_header_includers(Roots *roots, const Input *input, Includers which) {
    Run *run = roots->run;
    bool is_excluded = g_hash_table_contains(roots->through_excluded, input);
    if (which == FURTHER_INCLUDERS && front_holds_cuda(run->tree, input->file) &&
        (is_excluded || !run->covers_projects))
        add_further_includers(roots, is_excluded ? roots->with_excluded : run->index, input->file);
    if (which == FIRST_INCLUDERS && !input->is_settled &&
        (run->covers_projects || !add_first_includer(roots, run->index, input->file)) &&
        add_first_includer(roots, roots->with_excluded, input->file))
        g_hash_table_add(roots->through_excluded, (void *)input);
}

// A program that a test includes has a job of its own, and of the test's findings gets only those
// that lie in it.
static void add_fragment_includer(Roots *roots, const Input *input) {
    Run *run = roots->run;
    const char *includer = find_fragment_includer(roots, input->file);
    if (!includer || g_hash_table_contains(run->input_of, includer))
        return;
    if (!is_compiled_alone(run, input->file))
        job_add(run, includer, JOB_INCLUDER);
    else if (!run->covers_projects && !run->request->dumps_ir)
        job_add(run, includer, JOB_CONTEXT);
}

void roots_add_includers(Roots *roots, Includers which) {
    const GPtrArray *inputs = roots->run->inputs;
    for (guint i = 0; i < inputs->len; i++) {
        const Input *input = inputs->pdata[i];
        if (input->is_header && which != INCLUDERS_OF_FRAGMENTS)
            add_header_includers(roots, input, which);
        else if (!input->is_header && which == INCLUDERS_OF_FRAGMENTS)
            add_fragment_includer(roots, input);
    }
}
