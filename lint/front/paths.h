// One name for each file, so that names can be compared as pointers.
#pragma once

#include <stdbool.h>

// Absolute, interned, and without `.` or `..`. Symbolic links stay, unless `..` leaves one, where
// dropping the two would name another file. A NULL `folder` is the working folder.
const char *path_resolve(const char *path, const char *folder);

bool path_lies_in(const char *path, const char *folder);
