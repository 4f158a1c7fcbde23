// Keeps the warnings that the parse was asked for.
#include "lint/front/clang/invocation.h"
#include "lint/front/lower/lowering.h"

// if (next = take()); `x < n & is_valid`, which spares a branch; and a `while` that only waits.
static bool is_often_meant(const char *message) {
    return g_regex_match_simple("^using the result of an assignment|^[&|] has lower .* than [<>]|"
                                "^while loop has empty body",
                                message, G_REGEX_RAW, 0);
}

void collect_warning(Lowering *l, CXDiagnostic diagnostic) {
    if (clang_getDiagnosticSeverity(diagnostic) != CXDiagnostic_Warning)
        return;
    Arena *arena = l->unit->arena;
    CXSourceLocation location = clang_getDiagnosticLocation(diagnostic);
    IrWarning warning = {span_of_range(&l->source, clang_getRange(location, location)),
                         take_string(arena, clang_getDiagnosticSpelling(diagnostic)),
                         take_string(arena, clang_getDiagnosticOption(diagnostic, NULL))};
    // A pragma in the source may have turned on others.
    if (warning.span.file && g_strv_contains(invocation_warnings, warning.option) &&
        !is_often_meant(warning.message))
        g_ptr_array_add(l->unit->warnings, arena_copy(arena, &warning, sizeof warning));
}
