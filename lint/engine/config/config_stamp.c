#include "lint/engine/config/config_stamp.h"

#include <sys/stat.h>

#include "lint/engine/config/settings.h"
#include "lint/front/database.h"

static void append_file_state(GString *state, const char *path) {
    struct stat status;
    if (path && stat(path, &status) == 0)
        g_string_append_printf(state, "%s %lld %lld.%ld\n", path, (long long)status.st_size,
                               (long long)status.st_ctim.tv_sec, status.st_ctim.tv_nsec);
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
