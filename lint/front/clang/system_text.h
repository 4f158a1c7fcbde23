// The text of a system header. To find it, clang_getFileContents searches every macro expansion of
// the parse and loads every entry of the precompiled headers.
#pragma once

#include <clang-c/Index.h>
#include <stddef.h>

// Ends with a NUL that `size` does not count. NULL if it cannot be read. The caller frees it.
char *system_text_read(CXFile file, size_t *size);
