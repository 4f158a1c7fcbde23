// Quick looks at source text, to decide which files are worth parsing. Comments and literals do
// not count.
#pragma once

#include <glib.h>
#include <stdbool.h>

// Whether the text names CUDA's keywords, its runtime or Thrust.
bool scan_mentions_cuda(GBytes *text);
bool scan_defines_main(GBytes *text);

typedef enum {
    NAME_MENTIONED,
    NAME_FUNCTION,      // defined
    NAME_VARIABLE,      // defined, outside functions and classes
    NAME_INCLUDED,      // a file's name without its folders, in lower case
    NAME_MAYBE_DEFINED, // in the head of a definition, an explicit instance or a macro's call
    NAME_CALLED,        // inside a function or a macro
    NAME_USES_GPU,      // a function or a macro whose own text allocates, copies, launches or is a
                        // kernel
} NameUse;
// A power of two, so that a code keeps its use.
enum { NAME_USE_COUNT = 8 };

// Stands among the mentioned names if the text mentions CUDA.
#define SCAN_ANY_CUDA "<cuda>"
// Likewise, if it includes a header of such a library.
#define SCAN_INCLUDES_THRUST "<thrust>"
#define SCAN_INCLUDES_CUB "<cub>"

// A hash times NAME_USE_COUNT, plus the use. So a rare name may be taken for another.
guint32 scan_name_code(NameUse use, const char *name);
int scan_compare_codes(const void *a, const void *b);
// The sorted codes of all that the text seems to do with names.
GArray *scan_name_codes(GBytes *text);
