#include "lint/engine/config/config_stamp.h"

#include <sys/stat.h>

#include "lint/engine/config/settings.h"
#include "lint/front/database.h"

// Returns when the file last changed, or 0.
static gint64 append_file_state(GString *state, const char *path) {
    struct stat status;
    if (!path || stat(path, &status) != 0)
        return 0;
    g_string_append_printf(state, "%s %lld %lld.%ld\n", path, (long long)status.st_size,
                           (long long)status.st_ctim.tv_sec, status.st_ctim.tv_nsec);
    return status.st_ctim.tv_sec * G_USEC_PER_SEC + status.st_ctim.tv_nsec / 1000;
}

static char *database_for(const EngineRequest *request, const char *folder) {
    if (!request->build_folder)
        return database_find(folder);
    if (g_file_test(request->build_folder, G_FILE_TEST_IS_DIR))
        return g_build_filename(request->build_folder, "compile_commands.json", NULL);
    return g_strdup(request->build_folder);
}

char *configuration_state(const EngineRequest *request, const char *file) {
    g_autofree char *folder = g_path_get_dirname(file);
    g_autofree char *settings = settings_find(folder);
    g_autofree char *database = database_for(request, folder);
    GString *state = g_string_new("");
    append_file_state(state, settings);
    append_file_state(state, database);
    return g_string_free(state, false);
}

char *files_state(const GPtrArray *paths, gint64 since) {
    g_autoptr(GString) state = g_string_new("");
    for (guint i = 0; i < paths->len; i++) {
        gint64 changed = append_file_state(state, paths->pdata[i]);
        // A time yet to come is that of a file server with another clock.
        if (changed > since && changed <= g_get_real_time())
            return NULL;
    }
    return g_string_free(g_steal_pointer(&state), false);
}
