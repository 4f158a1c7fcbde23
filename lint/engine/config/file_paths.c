#include "lint/engine/config/file_paths.h"

#include <glib.h>
#include <limits.h>
#include <string.h>

#include "lint/engine/config/settings.h"

// Outside a repository the working folder is the project, unless it is as far above as a home
// folder would be.
enum { UNMARKED_ROOT_HEIGHT = 3 };

FileKind path_kind(const char *path) {
    static const struct {
        const char *suffix;
        FileKind kind;
    } kinds[] = {
        {".cu", FILE_CUDA_SOURCE}, {".cuh", FILE_CUDA_HEADER}, {".c", FILE_HOST_SOURCE},
        {".cc", FILE_HOST_SOURCE}, {".cpp", FILE_HOST_SOURCE}, {".cxx", FILE_HOST_SOURCE},
        {".h", FILE_HEADER},       {".hh", FILE_HEADER},       {".hpp", FILE_HEADER},
        {".hxx", FILE_HEADER},     {".inl", FILE_HEADER},      {".inc", FILE_HEADER},
        {".ipp", FILE_HEADER},     {".tpp", FILE_HEADER},      {".py", FILE_PYTHON},
        {".ipynb", FILE_PYTHON},
    };
    const char *suffix = strrchr(path, '.');
    for (size_t i = 0; suffix && i < G_N_ELEMENTS(kinds); i++)
        if (g_ascii_strcasecmp(suffix, kinds[i].suffix) == 0)
            return kinds[i].kind;
    return FILE_OTHER;
}

const char *path_intern(const char *path) {
    g_autofree char *absolute = g_canonicalize_filename(path, NULL);
    return g_intern_string(absolute);
}

const char *path_folder(const char *path) {
    g_autofree char *folder = g_path_get_dirname(path);
    return g_intern_string(folder);
}

const char *path_below(const char *folder, const char *path) {
    size_t length = strcmp(folder, "/") == 0 ? 0 : strlen(folder);
    if (strncmp(folder, path, length) != 0 || (path[length] && path[length] != '/'))
        return NULL;
    return path + length + (path[length] == '/');
}

bool path_has_entry(const char *folder, const char *name) {
    g_autofree char *path = g_build_filename(folder, name, NULL);
    return g_file_test(path, G_FILE_TEST_EXISTS);
}

static int count_slashes(const char *text) {
    int count = 0;
    for (; *text; text++)
        count += *text == '/';
    return count;
}

int path_distance(const char *from, const char *to) {
    size_t common = 0;
    for (size_t i = 0; from[i] && from[i] == to[i]; i++)
        if (from[i] == '/')
            common = i + 1;
    return count_slashes(from + common) * PATH_MAX + count_slashes(to + common);
}

bool path_is_marked_root(const char *folder) {
    return path_has_entry(folder, ".git") || path_has_entry(folder, ".hg") ||
           path_has_entry(folder, SETTINGS_FILE_NAME);
}

const char *path_project_root(const char *folder) {
    for (const char *above = folder; strcmp(above, "/") != 0; above = path_folder(above))
        if (path_has_entry(above, ".git") || path_has_entry(above, ".hg"))
            return g_intern_string(above);
    g_autofree char *settings = settings_find(folder);
    if (settings)
        return path_folder(settings);
    const char *working = path_intern(".");
    const char *rest = path_below(working, folder);
    return rest && count_slashes(rest) < UNMARKED_ROOT_HEIGHT ? working : g_intern_string(folder);
}
