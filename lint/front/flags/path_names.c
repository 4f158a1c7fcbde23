#include "lint/front/flags/path_names.h"

#include <glib.h>
#include <stdlib.h>
#include <string.h>

char *path_normalize(const char *path, const char *folder) {
    g_autofree char *plain = g_canonicalize_filename(path, folder);
    if (!strstr(path, ".."))
        return g_steal_pointer(&plain);
    g_autofree char *joined =
        g_build_filename(g_path_is_absolute(path) || !folder ? "" : folder, path, NULL);
    g_autofree char *meant = realpath(joined, NULL);
    g_autofree char *named = realpath(plain, NULL);
    return g_strdup(meant && g_strcmp0(meant, named) != 0 ? meant : plain);
}

const char *path_resolve(const char *path, const char *folder) {
    g_autofree char *normal = path_normalize(path, folder);
    return g_intern_string(normal);
}

bool path_lies_in(const char *path, const char *folder) {
    return g_str_has_prefix(path, folder) && (!path[strlen(folder)] || path[strlen(folder)] == '/');
}
