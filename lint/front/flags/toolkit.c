#include "lint/front/flags/toolkit.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { OLDEST_USABLE_VERSION = 10000, BUILTIN_VERSION = 13000 };

static int default_target(int version) {
    if (version <= 6000)
        return 10;
    if (version < 9000)
        return 20;
    // nvcc 11 and 12 default to sm_52, but their programs run on GPUs that schedule lanes apart.
    return version < 11000 ? 30 : 75;
}

// 0 if the folder holds no toolkit.
static int version_in(const char *include_folder) {
    g_autofree char *path = g_build_filename(include_folder, "cuda_runtime_api.h", NULL);
    FILE *file = g_file_test(path, G_FILE_TEST_IS_REGULAR) ? fopen(path, "re") : NULL;
    if (!file)
        return 0;
    int version = 0;
    char line[256];
    while (!version && fgets(line, sizeof line, file)) {
        const char *name = strstr(line, "CUDART_VERSION");
        if (name && g_str_has_prefix(line, "#define"))
            version = (int)strtol(name + strlen("CUDART_VERSION"), NULL, 10);
    }
    fclose(file);
    return version;
}

bool toolkit_is_in(const char *include_folder) {
    return version_in(include_folder) > 0;
}

static void add_root(GPtrArray *folders, Arena *arena, const char *root) {
    if (!root || !*root)
        return;
    g_ptr_array_add(folders, arena_printf(arena, "%s/include", root));
    // Conda's packages have only these.
    g_ptr_array_add(folders, arena_printf(arena, "%s/targets/x86_64-linux/include", root));
    g_ptr_array_add(folders, arena_printf(arena, "%s/targets/sbsa-linux/include", root));
}

static const char *root_of_nvcc(Arena *arena) {
    g_autofree char *link = g_find_program_in_path("nvcc");
    char *program = link ? realpath(link, NULL) : NULL;
    if (!program)
        return NULL;
    arena_adopt(arena, program, free);
    return arena_printf(arena, "%s/..",
                        (char *)arena_adopt(arena, g_path_get_dirname(program), g_free));
}

static GPtrArray *candidate_folders(Arena *arena, const CompileFlags *flags) {
    GPtrArray *folders = arena_list(arena);
    const char *choice = g_getenv("CUDALINT_TOOLKIT");
    if (choice && *choice) {
        if (strcmp(choice, "none") != 0)
            add_root(folders, arena, choice);
        return folders;
    }
    add_root(folders, arena, flags->toolkit);
    g_ptr_array_extend(folders, flags->include_folders, NULL, NULL);
    g_ptr_array_extend(folders, flags->system_folders, NULL, NULL);
    add_root(folders, arena, g_getenv("CUDA_HOME"));
    add_root(folders, arena, g_getenv("CUDA_PATH"));
    add_root(folders, arena, root_of_nvcc(arena));
    add_root(folders, arena, "/usr/local/cuda");
    add_root(folders, arena, "/opt/cuda");
    add_root(folders, arena, "/usr");
    return folders;
}

// That of the newest C++ library, whose headers clang reads.
static int gcc_version(void) {
    enum { USUAL_VERSION = 12 };
    int newest = 0;
    g_autoptr(GDir) listing = g_dir_open("/usr/include/c++", 0, NULL);
    for (const char *name; listing && (name = g_dir_read_name(listing));)
        newest = MAX(newest, (int)g_ascii_strtoll(name, NULL, 10));
    return newest ? newest : USUAL_VERSION;
}

Toolkit toolkit_find(Arena *arena, const CompileFlags *flags) {
    Toolkit toolkit = {NULL, BUILTIN_VERSION, default_target(BUILTIN_VERSION), gcc_version()};
    const GPtrArray *folders = candidate_folders(arena, flags);
    for (guint i = 0; i < folders->len; i++) {
        int version = version_in(folders->pdata[i]);
        if (version <= 0)
            continue;
        toolkit.default_target = default_target(version);
        // The runtime's Python package comes without the compiler's crt/, which its headers need.
        const char *needed =
            arena_printf(arena, "%s/crt/host_defines.h", (char *)folders->pdata[i]);
        if (version >= OLDEST_USABLE_VERSION && g_file_test(needed, G_FILE_TEST_EXISTS)) {
            toolkit.include_folder = arena_adopt(arena, realpath(folders->pdata[i], NULL), free);
            toolkit.version = version;
        }
        break;
    }
    return toolkit;
}

GArray *toolkit_targets(Arena *arena, const Toolkit *toolkit, const CompileFlags *flags) {
    GArray *targets = targets_new(arena);
    targets_add_all(targets, flags->targets);
    g_auto(GStrv) names = g_strsplit(flags->architecture ? flags->architecture : "", ",", -1);
    for (char **name = names; *name; name++)
        targets_add_named(targets, *name, toolkit->version);
    return targets;
}
