// One name for each file, so that names can be compared as pointers.
#pragma once

#include <stdbool.h>

// Absolute, and without `.` or `..`. Symbolic links stay, unless `..` leaves one, where
// dropping the two would name another file. A NULL `folder` is the working folder.
char *path_normalize(const char *path, const char *folder);
// The same, interned, which keeps it for as long as the process lives.
const char *path_resolve(const char *path, const char *folder);

bool path_lies_in(const char *path, const char *folder);
