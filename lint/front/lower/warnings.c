// Keeps the warnings that the parse was asked for.
#include "lint/front/clang/invocation.h"
#include "lint/front/lower/lowering.h"

// if (next = take()); `x < n & is_valid`, which spares a branch; and a `while` that only waits.
static bool is_often_meant(const char *message) {
    return g_regex_match_simple("^using the result of an assignment|^[&|] has lower .* than [<>]|"
                                "^while loop has empty body",
                                message, G_REGEX_RAW, 0);
}

// `!a == 0` and `!(a == 0)` are the same test. The diagnostic's range is the comparison's operator.
static bool has_one_meaning(Lowering *l, CXDiagnostic diagnostic, const IrWarning *warning) {
    if (!g_str_equal(warning->option, "-Wlogical-not-parentheses"))
        return false;
    Tokens tokens = tokens_from_span(
        &l->source, l->arena, span_of_range(&l->source, clang_getDiagnosticRange(diagnostic, 0)));
    if (!tokens_at(&tokens, "==") && !tokens_at(&tokens, "!="))
        return false;
    tokens_advance(&tokens);
    return tokens_at(&tokens, "0");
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
        !is_often_meant(warning.message) && !has_one_meaning(l, diagnostic, &warning))
        g_ptr_array_add(l->unit->warnings, arena_copy(arena, &warning, sizeof warning));
}
