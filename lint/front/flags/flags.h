// What a compiler's command line says about how to read a file. Flags are translated into these
// fields and the rest are dropped, so none can make libclang load, run or write anything.
#pragma once

#include "lint/base/arena.h"

#include <stdbool.h>

// The domain of every GError from lint/front. Messages are one line, ready to show.
#define FRONT_ERROR g_quark_from_static_string("cudalint-front")

typedef enum {
    LANGUAGE_BY_NAME, // .c is C; .cc, .cpp and .cxx are C++ unless they hold CUDA; all else is CUDA
    LANGUAGE_CUDA,
    LANGUAGE_CXX,
    LANGUAGE_C,
} Language;

// Paths are absolute.
typedef struct {
    Arena *arena;
    GPtrArray *quote_folders, *include_folders, *system_folders;
    GPtrArray *pre_includes; // as spelled, if no such file was in the command's folder
    GPtrArray *macros;       // in order: "NAME=VALUE" or "NAME(a)=VALUE" defines, "NAME" undefines
    GArray *targets;         // of int, ascending and distinct: 75 means sm_75
    const char *standard;    // such as "c++17"; may be NULL
    const char *toolkit;     // the root of the toolkit that the command names; may be NULL
    Language language;
    bool has_specific_features; // a target such as sm_90a
    bool per_thread_default_stream;
    bool is_from_build; // a real command gave them, so no macro is missing
} CompileFlags;

CompileFlags *flags_new(void);
void flags_free(CompileFlags *flags);

// Adds `later` as if it followed on the command line, except that its targets replace any others.
void flags_merge(CompileFlags *flags, const CompileFlags *later);

// Reads the one compiler flag that starts the NULL-terminated `words`, with paths relative to
// `folder`. Returns how many words it took: 0 if this is no flag that we know, -1 on error.
int flags_take(CompileFlags *flags, const char *const *words, const char *folder, GError **error);

// Reads a whole command, compiler first, and skips the words that it does not know.
bool flags_add_command(CompileFlags *flags, const char *const *words, const char *folder,
                       GError **error);

// Splits a command or a response file as its shell would, POSIX or Windows. Free with g_strfreev.
char **flags_split(const char *text, GError **error);

// A build file as UTF-8, without the byte order mark that a Windows tool may have given it.
char *flags_read_text(const char *path, size_t *size, GError **error);
