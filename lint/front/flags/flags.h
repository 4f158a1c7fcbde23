// What a compiler's command line says about how to read a file. Flags are translated into these
// fields and the rest are dropped, so none can make libclang load, run or write anything.
#pragma once

#include "lint/base/arena.h"
#include "lint/front/flags/gpu_targets.h"

#include <stdbool.h>

// The domain of every GError from lint/front. Messages are one line, ready to show.
#define FRONT_ERROR g_quark_from_static_string("cudalint-front")

#define PER_THREAD_STREAM_MACRO "CUDA_API_PER_THREAD_DEFAULT_STREAM"

typedef enum {
    LANGUAGE_BY_NAME, // .c is C; .cc, .cpp and .cxx are C++ unless they hold CUDA; all else is CUDA
    LANGUAGE_CUDA,
    LANGUAGE_CXX,
    LANGUAGE_C,
} Language;

// Paths are absolute.
typedef struct CompileFlags {
    Arena *arena;
    GPtrArray *quote_folders, *include_folders, *system_folders;
    GPtrArray *pre_includes;  // as spelled, if no such file was in the command's folder
    GPtrArray *macros;        // in order: "NAME=VALUE" or "NAME(a)=VALUE" defines, "NAME" undefines
    GPtrArray *instances;     // of templates, from the settings: "fill<float, 128>"
    GArray *targets;          // of GpuTarget, from the flags that add up; ascending and distinct
    const char *architecture; // the value of the last -arch, such as "sm_75" or "all"; may be NULL
    const char *standard;     // such as "c++17"; may be NULL
    const char *toolkit;      // the root of the toolkit that the command names; may be NULL
    Language language;
    bool is_from_build;              // a real command gave them, so no macro is missing
    bool is_without_nvcc, has_clang; // the command's compiler, or nvcc's host compiler, is clang
    struct CompileFlags *next;       // of another command that compiles the same file; owned
} CompileFlags;

CompileFlags *flags_new(void);
void flags_free(CompileFlags *flags);

// Adds `later` to each command of `flags` as if it followed on the command line, except that its
// targets replace any others.
void flags_merge(CompileFlags *flags, const CompileFlags *later);

// Puts NVCC_PREPEND_FLAGS and NVCC_APPEND_FLAGS around each command of nvcc's.
bool flags_add_environment(CompileFlags *flags, GError **error);

// Equal for two flags exactly when they are the same, later commands left aside.
char *flags_describe(const CompileFlags *flags);

bool flags_have_per_thread_stream(const CompileFlags *flags);
// Whether a -D or a -U names the macro.
bool flags_name_macro(const CompileFlags *flags, const char *name);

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
