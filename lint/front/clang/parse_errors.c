#include "lint/front/clang/parse_errors.h"

#include "lint/front/clang/invocation.h"

#include <string.h>

static void note_missing_name(Arena *arena, ParseErrors *errors, const char *message) {
    static const char *const openings[] = {"use of undeclared identifier '",
                                           "unknown type name '",
                                           "redefinition of parameter '",
                                           "no member named '",
                                           "no template named '",
                                           "no type named '",
                                           "incomplete type 'struct ",
                                           "incomplete type 'class ",
                                           "incomplete type '"};
    static const char *const since_cxx20[] = {"concept",
                                              "requires",
                                              "consteval",
                                              "constinit",
                                              "span",
                                              "bit_cast",
                                              "ranges",
                                              "numbers",
                                              "remove_cvref_t",
                                              "source_location",
                                              "integral",
                                              "floating_point",
                                              "same_as",
                                              "convertible_to",
                                              "derived_from",
                                              "invocable",
                                              "unsigned_integral",
                                              "signed_integral",
                                              "type_identity_t",
                                              "popcount",
                                              "countl_zero",
                                              "countr_zero",
                                              "bit_width",
                                              "bit_ceil",
                                              "has_single_bit",
                                              "ssize",
                                              "jthread",
                                              "counting_semaphore",
                                              NULL};
    for (size_t i = 0; i < G_N_ELEMENTS(openings); i++) {
        const char *opening = strstr(message, openings[i]);
        if (!opening)
            continue;
        const char *start = opening + strlen(openings[i]);
        char *name = arena_printf(arena, "%.*s", (int)strcspn(start, "'"), start);
        g_hash_table_add(errors->missing_names, name);
        errors->wants_newer_standard |= g_strv_contains(since_cxx20, name);
        return;
    }
}

// By the macro that it stands in, or by a declaration that one of its notes shows.
static bool involves_library(CXDiagnostic diagnostic) {
    CXDiagnosticSet notes = clang_getChildDiagnostics(diagnostic);
    for (unsigned i = 0; notes && i < clang_getNumDiagnosticsInSet(notes); i++)
        if (clang_Location_isInSystemHeader(
                clang_getDiagnosticLocation(clang_getDiagnosticInSet(notes, i))))
            return true;
    return false;
}

static void note_error(Arena *arena, ParseErrors *errors, CXDiagnostic diagnostic,
                       const char *message) {
    // A clash after so many errors is their effect, and its cures parse every header again.
    enum { EARLY_ERRORS = 20 };
    errors->count++;
    g_hash_table_add(errors->messages, arena_strdup(arena, message));
    errors->lacks_header |= strstr(message, "' file not found") != NULL;
    errors->lacks_cccl_name |= strstr(message, "in namespace 'thrust'") ||
                               strstr(message, "in namespace 'cub'") ||
                               strstr(message, "nary_function'");
    errors->lacks_removed_call |=
        strstr(message, "cudaDeviceProp'") || strstr(message, "'cuCtxCreate") ||
        strstr(message, "expected 4, have 3") || strstr(message, "'cudaThread");
    errors->concerns_torch =
        errors->concerns_torch ||
        g_regex_match_simple(
            "\\b(at|c10|torch|caffe2|pybind11)(::|')|'(TORCH_|AT_|C10_|THC|PYBIND|Py|gpu[A-Z])",
            message, G_REGEX_RAW, 0);
    errors->lacks_standard_name |=
        strstr(message, "in namespace 'std'") || strstr(message, "undefined template 'std::");
    errors->lacks_library_name |= strstr(message, "namespace 'std'") ||
                                  strstr(message, "undefined template 'std::") ||
                                  strstr(message, "'cublas");
    errors->has_clash |= errors->count <= EARLY_ERRORS &&
                         (strstr(message, "is ambiguous") || strstr(message, "redefinition") ||
                          g_str_has_prefix(message, "expected unqualified-id") ||
                          g_str_has_prefix(message, "expected identifier")) &&
                         involves_library(diagnostic);
    errors->is_too_deep |= g_str_has_prefix(message, "bracket nesting level exceeded");
    errors->wants_newer_standard |=
        strstr(message, "'auto' not allowed in function prototype") != NULL;
    note_missing_name(arena, errors, message);
}

bool errors_is_directive(CXDiagnostic diagnostic) {
    CXString category = clang_getDiagnosticCategoryText(diagnostic);
    bool is_directive = g_strcmp0(clang_getCString(category), "User-Defined Issue") == 0;
    clang_disposeString(category);
    return is_directive;
}

bool errors_is_damage(CXDiagnostic diagnostic) {
    return errors_is_failure(diagnostic) &&
           !clang_Location_isInSystemHeader(clang_getDiagnosticLocation(diagnostic));
}

bool errors_is_failure(CXDiagnostic diagnostic) {
    if (clang_getDiagnosticSeverity(diagnostic) < CXDiagnostic_Error)
        return false;
    // clang reports these only after it has built the whole function, and nvcc accepts them.
    CXString spelling = clang_getDiagnosticSpelling(diagnostic);
    const char *message = clang_getCString(spelling);
    bool is_harmless = g_str_has_prefix(message, "cannot jump from") ||
                       g_str_has_prefix(message, "missing 'typename'") ||
                       g_str_has_prefix(message, "requested alignment is less than minimum") ||
                       (g_str_has_prefix(message, "reference to __") &&
                        g_str_has_suffix(message, " in __host__ __device__ function"));
    clang_disposeString(spelling);
    return !is_harmless;
}

// Whatever else the prelude includes comes with cudalint or with clang.
static bool is_missing_from_prelude(CXDiagnostic diagnostic) {
    CXString message = clang_getDiagnosticSpelling(diagnostic);
    CXFile file = NULL;
    if (g_str_has_suffix(clang_getCString(message), "file not found"))
        clang_getFileLocation(clang_getDiagnosticLocation(diagnostic), &file, NULL, NULL, NULL);
    clang_disposeString(message);
    return file && g_str_has_suffix(invocation_file_name(file), "/" PRELUDE_HEADER);
}

// The reason stands in the error, or in its note on a candidate.
static bool gives_reason(CXDiagnostic diagnostic, const char *reason) {
    CXString message = clang_getDiagnosticSpelling(diagnostic);
    bool is_given = strstr(clang_getCString(message), reason);
    clang_disposeString(message);
    CXDiagnosticSet notes = clang_getChildDiagnostics(diagnostic);
    for (unsigned i = 0; notes && !is_given && i < clang_getNumDiagnosticsInSet(notes); i++)
        is_given = gives_reason(clang_getDiagnosticInSet(notes, i), reason);
    return is_given;
}

bool errors_is_device_call(CXDiagnostic diagnostic) {
    return gives_reason(diagnostic, " to __device__ function");
}

ParseErrors errors_in(Arena *arena, CXTranslationUnit parsed) {
    ParseErrors errors = {.missing_names = arena_name_table(arena),
                          .messages = arena_name_table(arena)};
    CXDiagnosticSet all = clang_getDiagnosticSetFromTU(parsed);
    for (unsigned i = 0; i < clang_getNumDiagnosticsInSet(all); i++) {
        CXDiagnostic diagnostic = clang_getDiagnosticInSet(all, i);
        errors.lacks_standard_headers |= is_missing_from_prelude(diagnostic);
        errors.host_call_count += clang_getDiagnosticSeverity(diagnostic) >= CXDiagnostic_Error &&
                                  gives_reason(diagnostic, "reference to __host__ function");
        if (!errors_is_damage(diagnostic))
            continue;
        errors.calls_host_function =
            errors.calls_host_function || gives_reason(diagnostic, " to __host__ function");
        errors.calls_device_function =
            errors.calls_device_function || errors_is_device_call(diagnostic);
        errors.directive_count += errors_is_directive(diagnostic);
        CXString message = clang_getDiagnosticSpelling(diagnostic);
        note_error(arena, &errors, diagnostic, clang_getCString(message));
        clang_disposeString(message);
    }
    return errors;
}
