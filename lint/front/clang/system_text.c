#include "lint/front/clang/system_text.h"

#include "lint/front/scan/shipped_headers.h"

#include <glib.h>
#include <string.h>

static char *read_named(const char *path, size_t *size) {
    for (const ShippedFile *shipped = shipped_files;
         g_str_has_prefix(path, SHIPPED_ROOT) && shipped->path; shipped++) {
        if (g_str_equal(shipped->path, path)) {
            *size = strlen(shipped->text);
            return g_strdup(shipped->text);
        }
    }
    char *text = NULL;
    if (g_file_test(path, G_FILE_TEST_IS_REGULAR))
        g_file_get_contents(path, &text, size, NULL);
    return text;
}

char *system_text_read(CXFile file, size_t *size) {
    CXString name = clang_getFileName(file);
    char *text = read_named(clang_getCString(name), size);
    clang_disposeString(name);
    return text;
}
