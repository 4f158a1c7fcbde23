// compile_commands.json. Its commands are read and never run.
#pragma once

#include "lint/front/flags/flags.h"

typedef struct Database Database;

// The nearest database in `folder` or above it, or in the build folder of one of those; or NULL.
char *database_find(const char *folder);

// `path` is the file or its folder. An error names the file and the place.
Database *database_load(const char *path, GError **error);
void database_free(Database *database);

// The files that have an entry, in order: absolute and interned.
const GPtrArray *database_files(const Database *database);
bool database_has(const Database *database, const char *file);

// New flags for the absolute `file`: those of its entries, else of an entry that includes it, else
// of the nearest CUDA entry, else empty. NULL on error, such as a missing response file.
CompileFlags *database_flags(Database *database, const char *file, GError **error);
