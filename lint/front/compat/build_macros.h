// Some files parse only with a macro that their build defines, as with -DGPU. The build files are
// searched as text and never run.
#pragma once

#include "lint/front/scan/scan.h"

// The macros, as "NAME=VALUE", that the build files above the main file define and that would
// supply one of the `missing` names: by being it, or by enabling text that holds it.
GPtrArray *build_macros_for(Arena *arena, const Scan *scan, GHashTable *missing);
