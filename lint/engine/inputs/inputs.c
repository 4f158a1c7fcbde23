#include "lint/engine/inputs/inputs.h"

#include <errno.h>
#include <string.h>
#include <sys/stat.h>

#include "lint/engine/config/file_paths.h"
#include "lint/engine/config/project.h"
#include "lint/engine/inputs/folder_walk.h"
#include "lint/engine/inputs/text_scan.h"

typedef struct {
    Run *run;
    GHashTable *seen; // device and inode, so that a link does not double a file's findings
} Collector;

static char *identity_on_disk(const char *file) {
    struct stat status;
    return stat(file, &status) == 0
               ? g_strdup_printf("%ju:%ju", (uintmax_t)status.st_dev, (uintmax_t)status.st_ino)
               : NULL;
}

static bool is_new_file(Collector *collector, const char *file) {
    char *identity = identity_on_disk(file);
    return identity ? g_hash_table_add(collector->seen, identity)
                    : !g_hash_table_contains(collector->run->input_of, file);
}

static bool mentions_cuda(const Run *run, const char *file) {
    g_autoptr(GBytes) text = run_read(run, file);
    return scan_mentions_cuda(text);
}

static bool is_wanted(const Run *run, const char *file, bool is_named) {
    FileKind kind = path_kind(file);
    if (is_named || kind == FILE_CUDA_SOURCE || kind == FILE_CUDA_HEADER)
        return true;
    if (kind == FILE_PYTHON)
        return front_holds_cuda(run->tree, file);
    return kind != FILE_OTHER && mentions_cuda(run, file) &&
           (kind == FILE_HOST_SOURCE || front_holds_cuda(run->tree, file));
}

static void add_file(Collector *collector, const char *file, bool is_named) {
    Run *run = collector->run;
    const Project *project = project_of_folder(run, path_folder(file));
    if (!project || (!is_named && settings_excludes(project->settings, file)) ||
        !is_new_file(collector, file))
        return;
    FileKind kind = path_kind(file);
    if (is_wanted(run, file, is_named)) {
        Input *input = ARENA_NEW(run->arena, Input);
        *input = (Input){.file = file,
                         .project = project,
                         .is_header = kind == FILE_HEADER || kind == FILE_CUDA_HEADER};
        g_ptr_array_add(run->inputs, input);
        g_hash_table_insert(run->input_of, (void *)file, input);
    } else if (kind == FILE_HOST_SOURCE) {
        g_ptr_array_add(run->host_files, (void *)file);
    }
}

static bool is_excluded_folder(void *context, const char *folder) {
    const Project *project = project_of_folder(context, path_folder(folder));
    return project && settings_excludes(project->settings, folder);
}

static void on_unreadable_folder(void *context, const char *folder, int number) {
    run_fail(context, "%s: %s", run_shown(folder), g_strerror(number));
}

// Links come last, so that a file goes by its own name.
static void add_found_files(Collector *collector, const GPtrArray *files) {
    collector->run->has_folders = true;
    for (int wants_links = 0; wants_links <= 1; wants_links++)
        for (guint i = 0; i < files->len; i++)
            if (g_file_test(files->pdata[i], G_FILE_TEST_IS_SYMLINK) == wants_links)
                add_file(collector, files->pdata[i], false);
}

// A link may lead to a whole disk.
static bool is_far_below(void *link, const char *folder) {
    enum { DEEPEST = 3 };
    return path_distance(link, folder) > DEEPEST;
}

// Links to folders are not followed, so what lies behind one is named as left out.
static void add_linked_files(Collector *collector, const char *link, GPtrArray *left_out) {
    g_autoptr(GPtrArray) files = walk_folder(link, &(WalkOptions){.is_recursive = true,
                                                                  .context = (void *)link,
                                                                  .skips_folder = is_far_below});
    for (guint i = 0; i < files->len; i++) {
        g_autofree char *identity = identity_on_disk(files->pdata[i]);
        if (identity && !g_hash_table_contains(collector->seen, identity))
            g_ptr_array_add(left_out, files->pdata[i]);
    }
}

static bool holds_kernels(const Run *run, const char *file) {
    FileKind kind = path_kind(file);
    if (kind != FILE_HOST_SOURCE)
        return kind == FILE_CUDA_SOURCE || kind == FILE_CUDA_HEADER;
    g_autoptr(GBytes) text = run_read(run, file);
    gsize size;
    const char *bytes = g_bytes_get_data(text, &size);
    return size > 0 &&
           (memmem(bytes, size, "__global__", strlen("__global__")) ||
            memmem(bytes, size, ">>>(", strlen(">>>("))) &&
           front_holds_cuda(run->tree, file);
}

static void add_folder(Collector *collector, const char *folder) {
    Run *run = collector->run;
    g_autoptr(GPtrArray) ignored = g_ptr_array_new();
    g_autoptr(GPtrArray) links = g_ptr_array_new();
    WalkOptions options = {true, run, is_excluded_folder, on_unreadable_folder, ignored, links};
    g_autoptr(GPtrArray) files = walk_folder(folder, &options);
    add_found_files(collector, files);
    for (guint i = 0; i < links->len; i++)
        add_linked_files(collector, links->pdata[i], ignored);
    // The settings of an ignored folder are not read: they may be a stranger's, and wrong.
    const Project *project = project_of_folder(run, folder);
    for (guint i = 0; project && i < ignored->len; i++)
        if (!settings_excludes(project->settings, ignored->pdata[i]) &&
            holds_kernels(run, ignored->pdata[i]))
            g_ptr_array_add(run->result->ignored, ignored->pdata[i]);
}

static void add_named_path(Collector *collector, const char *name, GPtrArray *folders) {
    Run *run = collector->run;
    const char *path = path_intern(name);
    struct stat status = {.st_mode = S_IFREG};
    if (!run_has_buffer(run, path) && stat(name, &status) != 0)
        run_fail(run, "%s: %s", name, g_strerror(errno));
    else if (S_ISDIR(status.st_mode))
        g_ptr_array_add(folders, (void *)path);
    else if (S_ISREG(status.st_mode))
        add_file(collector, path, !run->request->skips_unrelated);
    else
        run_fail(run, "%s: not a regular file", name);
}

static int compare_inputs(const void *a, const void *b) {
    return strcmp((*(Input *const *)a)->file, (*(Input *const *)b)->file);
}

void inputs_collect(Run *run) {
    g_autoptr(GHashTable) seen = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    Collector collector = {run, seen};
    const char *const *paths = run->request->paths;
    g_autoptr(GPtrArray) folders = g_ptr_array_new();
    for (const char *const *name = paths; name && *name; name++)
        add_named_path(&collector, *name, folders);
    run->covers_projects = folders->len > 0 && folders->len == g_strv_length((char **)paths);
    for (guint i = 0; i < folders->len; i++) {
        add_folder(&collector, folders->pdata[i]);
        run->covers_projects &= path_project_root(folders->pdata[i]) == folders->pdata[i];
    }
    if (!paths || !*paths)
        add_found_files(&collector, project_database_files(run));
    g_ptr_array_sort(run->inputs, compare_inputs);

    // More likely the wrong folder than a clean one.
    if (run->has_folders && run->inputs->len == 0 && run->result->errors->len == 0)
        run_fail(run, "no CUDA files in %s that are not ignored or excluded",
                 folders->len > 0 ? run_shown(folders->pdata[0]) : "the compile database");
}
