// Tells whether a literal's token may also stand in code of other types than those in sight.
#include "lint/front/lower/lowering.h"

#include <string.h>

static bool leads_to_float(CXType type) {
    type = clang_getCanonicalType(type);
    CXType inner =
        type.kind == CXType_FunctionProto ? clang_getResultType(type) : clang_getPointeeType(type);
    if (inner.kind == CXType_Invalid)
        inner = clang_getArrayElementType(type);
    return inner.kind == CXType_Invalid ? type.kind == CXType_Float : leads_to_float(inner);
}

// A typedef, a macro or a template's parameter may be double in another build.
static bool is_float_by_another_name(ParsedFiles *source, CXCursor declaration) {
    if (!clang_isDeclaration(declaration.kind) || is_in_library(declaration) ||
        !leads_to_float(clang_getCursorType(declaration)))
        return false;
    size_t length;
    // As its statement lists it, the `b` of `float a, b` starts at its name.
    const char *text = text_of_extent(source, clang_getCanonicalCursor(declaration), &length);
    g_autofree char *start = g_strndup(text, length);
    return !g_regex_match_simple("^[^=({]*\\bfloat\\b", start, G_REGEX_RAW, 0);
}

static enum CXChildVisitResult find_alias(CXCursor child, CXCursor parent, void *source) {
    (void)parent;
    return is_float_by_another_name(source, clang_getCursorReferenced(child))
               ? CXChildVisit_Break
               : CXChildVisit_Recurse;
}

static bool is_generic_function(ParsedFiles *source, CXCursor function) {
    for (CXCursor outer = function; clang_isDeclaration(outer.kind);
         outer = clang_getCursorSemanticParent(outer))
        if (outer.kind == CXCursor_FunctionTemplate ||
            !clang_Cursor_isNull(clang_getSpecializedCursorTemplate(outer)))
            return true;
    return is_float_by_another_name(source, function) ||
           clang_visitChildren(function, find_alias, source);
}

static bool is_macro_argument(CXCursor cursor) {
    unsigned used, spelled;
    clang_getExpansionLocation(clang_getCursorLocation(cursor), NULL, NULL, NULL, &used);
    clang_getFileLocation(clang_getCursorLocation(cursor), NULL, NULL, NULL, &spelled);
    return used != spelled;
}

bool is_generic_text(Lowering *l, CXCursor literal) {
    Body *body = l->body;
    if (!body->function || !body->function->ir.is_device || is_macro_argument(literal))
        return true;
    if (!body->knows_if_generic)
        body->is_generic = is_generic_function(&l->source, body->function->cursor);
    body->knows_if_generic = true;
    return body->is_generic;
}
