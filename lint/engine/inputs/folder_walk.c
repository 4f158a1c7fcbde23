#include "lint/engine/inputs/folder_walk.h"

#include <dirent.h>
#include <errno.h>
#include <stdlib.h>
#include <string.h>

#include "lint/engine/config/file_paths.h"
#include "lint/engine/inputs/gitignore.h"

typedef struct {
    const WalkOptions *options;
    Arena *arena;
    GPtrArray *files;
} Walk;

static int is_worth_visiting(const struct dirent *entry) {
    // CMake keeps its compiler probes, which are CUDA files, in CMakeFiles.
    static const char *const skipped[] = {
        ".", "..", ".git", ".hg", ".svn", "CMakeFiles", ".ipynb_checkpoints", NULL};
    // "._name" is the metadata that macOS leaves beside a file.
    return !g_strv_contains(skipped, entry->d_name) && !g_str_has_prefix(entry->d_name, "._");
}

static int compare_names(const struct dirent **a, const struct dirent **b) {
    return strcmp((*a)->d_name, (*b)->d_name);
}

static bool is_folder(const struct dirent *entry, const char *path) {
    if (entry->d_type != DT_UNKNOWN)
        return entry->d_type == DT_DIR;
    return !g_file_test(path, G_FILE_TEST_IS_SYMLINK) && g_file_test(path, G_FILE_TEST_IS_DIR);
}

static void visit(Walk *walk, const char *folder, const Ignores *outer, bool is_in_ignored) {
    const WalkOptions *options = walk->options;
    struct dirent **entries;
    int count = scandir(folder, &entries, is_worth_visiting, compare_names);
    if (count < 0) {
        if (options->on_error && !is_in_ignored)
            options->on_error(options->context, folder, errno);
        return;
    }
    const Ignores *ignores = is_in_ignored ? NULL : gitignore_enter(walk->arena, outer, folder);
    for (int i = 0; i < count; i++) {
        g_autofree char *path = g_build_filename(folder, entries[i]->d_name, NULL);
        if (is_folder(entries[i], path)) {
            bool is_ignored = is_in_ignored || gitignore_matches(ignores, path, true);
            if (options->is_recursive && (!is_ignored || options->ignored) &&
                (is_ignored || !options->skips_folder ||
                 !options->skips_folder(options->context, path)))
                visit(walk, path, ignores, is_ignored);
        } else if (path_kind(path) != FILE_OTHER) {
            bool is_ignored = is_in_ignored || gitignore_matches(ignores, path, false);
            GPtrArray *list = is_ignored ? options->ignored : walk->files;
            if (list && (entries[i]->d_type == DT_REG || g_file_test(path, G_FILE_TEST_IS_REGULAR)))
                g_ptr_array_add(list, (void *)g_intern_string(path));
        } else if (options->links && !is_in_ignored && entries[i]->d_type == DT_LNK &&
                   g_file_test(path, G_FILE_TEST_IS_DIR)) {
            g_ptr_array_add(options->links, (void *)g_intern_string(path));
        }
        free(entries[i]);
    }
    free(entries);
}

// The patterns that reach `folder` from above. A user who names an ignored folder means it, so
// then none do.
static const Ignores *ignores_above(Arena *arena, const char *root, const char *folder) {
    if (strcmp(root, folder) == 0)
        return NULL;
    const char *parent = path_folder(folder);
    const Ignores *ignores = gitignore_enter(arena, ignores_above(arena, root, parent), parent);
    return gitignore_matches(ignores, folder, true) ? NULL : ignores;
}

GPtrArray *walk_folder(const char *folder, const WalkOptions *options) {
    Walk walk = {options, arena_new(), g_ptr_array_new()};
    visit(&walk, folder, ignores_above(walk.arena, path_project_root(folder), folder), false);
    arena_free(walk.arena);
    return walk.files;
}
