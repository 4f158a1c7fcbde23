// What a parse's errors in the user's code suggest about how to parse it better.
#pragma once

#include "lint/base/arena.h"

#include <clang-c/Index.h>
#include <stdbool.h>

typedef struct {
    int count;
    int directive_count; // those that are an #error
    int host_call_count; // from `__host__ __device__` functions; nvcc allows them, clang drops them
    bool lacks_header;
    bool calls_host_function;   // from device code
    bool calls_device_function; // from host code
    bool has_clash;             // of two declarations
    bool is_too_deep;           // clang gave up on the rest of the file
    bool lacks_standard_headers;
    bool concerns_torch, lacks_cccl_name, lacks_removed_call;
    bool lacks_library_name; // one of C++ or of cuBLAS
    bool lacks_standard_name, wants_newer_standard;
    GHashTable *missing_names;
    GHashTable *messages; // a set
} ParseErrors;

ParseErrors errors_in(Arena *arena, CXTranslationUnit parsed);

bool errors_is_directive(CXDiagnostic diagnostic);
// Whether host code calls a function that is for the device alone.
bool errors_is_device_call(CXDiagnostic diagnostic);

// Whether the diagnostic is an error in the user's code that may have left the tree incomplete.
bool errors_is_damage(CXDiagnostic diagnostic);
// The same, in a library's code too.
bool errors_is_failure(CXDiagnostic diagnostic);
