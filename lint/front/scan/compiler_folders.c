#include "lint/front/scan/compiler_folders.h"

#include <glob.h>
#include <string.h>
#include <sys/utsname.h>

// A relative prefix starts at the program's folder, so that a wheel can be installed anywhere.
static char *llvm_prefix(void) {
    g_autofree char *program = g_file_read_link("/proc/self/exe", NULL);
    g_autofree char *folder = g_path_get_dirname(program ? program : "/");
    return g_canonicalize_filename(CUDALINT_LLVM_PREFIX, folder);
}

const char *compiler_find_clang(Arena *arena) {
    g_autofree char *prefix = llvm_prefix();
    g_autoptr(GString) pattern = g_string_new(NULL);
    for (const char *at = prefix; *at; at++)
        g_string_append_printf(pattern, "%s%c", strchr("*?[\\", *at) ? "\\" : "", *at);
    g_string_append(pattern, "/lib*/clang/*/include/__clang_cuda_math.h");
    glob_t found;
    const char *folder = NULL;
    if (glob(pattern->str, 0, NULL, &found) == 0) {
        const char *path = found.gl_pathv[found.gl_pathc - 1];
        folder = arena_printf(arena, "%.*s", (int)(g_strrstr(path, "/include/") - path), path);
    }
    globfree(&found);
    return folder;
}

const char *compiler_find_gcc(Arena *arena) {
    struct utsname system;
    uname(&system);
    const char *compilers = arena_printf(arena, "/usr/lib/gcc/%s-linux-gnu", system.machine);
    g_autoptr(GDir) listing = g_dir_open(compilers, 0, NULL);
    const char *newest = NULL;
    for (const char *version; listing && (version = g_dir_read_name(listing));) {
        const char *folder = arena_printf(arena, "%s/%s", compilers, version);
        g_autofree char *marker = g_build_filename(folder, "crtbegin.o", NULL);
        g_autofree char *header = g_build_filename("/usr/include/c++", version, "cmath", NULL);
        if (g_file_test(marker, G_FILE_TEST_EXISTS) && g_file_test(header, G_FILE_TEST_EXISTS) &&
            (!newest || strverscmp(folder, newest) > 0))
            newest = folder;
    }
    return newest;
}
