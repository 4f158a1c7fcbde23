#include "lint/front/scan/header_guess.h"

#include <dirent.h>
#include <limits.h>
#include <string.h>

enum { FOLDER_LIMIT = 50000 };

static bool has_any(const char *folder, const char *const *names) {
    for (; *names; names++) {
        g_autofree char *path = g_build_filename(folder, *names, NULL);
        if (g_file_test(path, G_FILE_TEST_EXISTS))
            return true;
    }
    return false;
}

// Folders that hold many unrelated things.
static bool is_common_ground(const char *folder) {
    return strcmp(folder, "/") == 0 || strcmp(folder, g_get_home_dir()) == 0 ||
           strcmp(folder, g_get_tmp_dir()) == 0;
}

const char *guess_project_root(const char *file) {
    static const char *const repository[] = {".git", ".hg", NULL};
    static const char *const project[] = {"CMakeLists.txt", "Makefile",       "setup.py",
                                          "pyproject.toml", ".cudalint.yaml", NULL};
    g_autofree char *working_folder = g_get_current_dir();
    g_autofree char *folder = g_path_get_dirname(file);
    const char *root = g_intern_string(folder);
    while (!is_common_ground(folder)) {
        if (has_any(folder, repository))
            return g_intern_string(folder);
        if (strcmp(folder, working_folder) == 0 || has_any(folder, project))
            root = g_intern_string(folder);
        char *parent = g_path_get_dirname(folder);
        g_free(folder);
        folder = parent;
    }
    return root;
}

static void list_folder(Arena *arena, const char *folder, GHashTable *tree, GPtrArray *pending) {
    DIR *listing = opendir(folder);
    if (!listing)
        return;
    for (const struct dirent *entry; (entry = readdir(listing));) {
        if (entry->d_name[0] == '.')
            continue;
        char *path = arena_printf(arena, "%s/%s", folder, entry->d_name);
        if (entry->d_type == DT_DIR ||
            (entry->d_type == DT_UNKNOWN && !g_file_test(path, G_FILE_TEST_IS_SYMLINK) &&
             g_file_test(path, G_FILE_TEST_IS_DIR))) {
            g_ptr_array_add(pending, path);
            continue;
        }
        char *key = g_ascii_strdown(entry->d_name, -1);
        GPtrArray *paths = g_hash_table_lookup(tree, key);
        if (!paths)
            paths = arena_list(arena);
        g_ptr_array_add(paths, path);
        g_hash_table_insert(tree, key, paths);
    }
    closedir(listing);
}

// Lower-case file names to lists of paths.
static GHashTable *tree_of(SourceTree *sources, const char *root) {
    GHashTable *tree = g_hash_table_lookup(sources->trees, root);
    if (tree)
        return tree;
    tree = arena_adopt(sources->arena, g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL),
                       (GDestroyNotify)g_hash_table_unref);
    g_autoptr(GPtrArray) pending = g_ptr_array_new();
    g_ptr_array_add(pending, (void *)root);
    guint limit = is_common_ground(root) ? 1 : FOLDER_LIMIT;
    for (guint i = 0; i < pending->len && i < limit; i++)
        list_folder(sources->arena, pending->pdata[i], tree, pending);
    g_hash_table_insert(sources->trees, (void *)root, tree);
    return tree;
}

static bool is_for_sharing(const char *folder) {
    static const char *const words[] = {"inc", "common", "header", "shared", "util", "src", "lib"};
    g_autofree char *name = g_ascii_strdown(folder, -1);
    for (size_t i = 0; i < G_N_ELEMENTS(words); i++)
        if (g_str_has_prefix(name, words[i]))
            return true;
    return false;
}

// From a file to the folder that would be on its include path. A neighbour's private folder counts
// as farther than a shared one a few levels up.
static int distance(const char *file, const char *folder) {
    enum { STEP_DOWN = 1, STEP_UP = 8, STEP_INTO_NEIGHBOUR = 20 };
    g_auto(GStrv) from = g_strsplit(file, "/", -1);
    g_auto(GStrv) to = g_strsplit(folder, "/", -1);
    int shared = 0;
    while (from[shared + 1] && g_strcmp0(from[shared], to[shared]) == 0)
        shared++;
    int climb = (int)g_strv_length(from) - 1 - shared, cost = climb * STEP_UP;
    for (char **part = to + shared; *part; part++)
        cost += climb > 0 && !is_for_sharing(*part) ? STEP_INTO_NEIGHBOUR : STEP_DOWN;
    return cost;
}

static const GPtrArray *namesakes_of(SourceTree *sources, const char *path) {
    g_autofree char *key = g_ascii_strdown(strrchr(path, '/') + 1, -1);
    return g_hash_table_lookup(tree_of(sources, guess_project_root(path)), key);
}

char *guess_list_namesakes(SourceTree *sources, const char *path) {
    const GPtrArray *paths = namesakes_of(sources, path);
    GString *list = g_string_new("");
    for (guint i = 0; paths && i < paths->len; i++)
        g_string_append_printf(list, "%s\n", (const char *)paths->pdata[i]);
    return g_string_free(list, false);
}

const char *guess_header(SourceTree *sources, const char *main_file, const char *includer,
                         const char *name) {
    // Code written on Windows may have backslashes and the wrong case.
    g_autofree char *slashed = g_strdelimit(g_strdup(name), "\\", '/');
    g_autofree char *ending = g_canonicalize_filename(slashed, "/");
    g_autofree char *beside = g_strdup_printf("%.*s%s", (int)(strrchr(main_file, '/') - main_file),
                                              main_file, strrchr(ending, '/'));
    g_autofree char *list = guess_list_namesakes(sources, beside);
    source_tree_note(sources, ASKED_NAMESAKES, beside, list);
    const GPtrArray *paths = namesakes_of(sources, beside);
    const char *best = NULL;
    int best_cost = INT_MAX;
    for (guint i = 0; paths && i < paths->len; i++) {
        const char *path = paths->pdata[i];
        if (strlen(path) < strlen(ending) || strcmp(path, includer) == 0)
            continue;
        const char *tail = path + strlen(path) - strlen(ending);
        if (g_ascii_strcasecmp(tail, ending) != 0 || !source_tree_has(sources, path))
            continue;
        int cost = (strcmp(tail, ending) != 0) << 24;
        g_autofree char *folder = g_strndup(path, (gsize)(tail - path));
        cost += distance(main_file, folder) + distance(includer, folder);
        if (cost < best_cost || (cost == best_cost && g_strcmp0(path, best) < 0)) {
            best = path;
            best_cost = cost;
        }
    }
    return g_intern_string(best);
}
