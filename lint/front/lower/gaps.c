// Which flaws matter: those in code that a kernel reaches, and kernels that are lost altogether.
#include "lint/front/lower/lowering.h"

#include <string.h>

// Also marks as device code the functions that only clang's implicit attributes make so.
void follow_kernels(Lowering *l) {
    g_autoptr(GHashTable) seen = g_hash_table_new(NULL, NULL);
    g_autoptr(GPtrArray) reached = g_ptr_array_new();
    for (guint i = 0; i < l->unit->functions->len; i++) {
        Function *function = l->unit->functions->pdata[i];
        if (function->ir.is_kernel && g_hash_table_add(seen, function))
            g_ptr_array_add(reached, function);
    }
    for (guint i = 0; i < reached->len; i++) {
        Function *function = reached->pdata[i];
        function->ir.is_device |= function->has_no_side;
        if (function->flaw && !l->is_host_pass &&
            (!function->is_pattern || function->ir.is_damaged))
            add_gap(l, function->flaw);
        for (guint c = 0; c < function->callees->len; c++)
            if (g_hash_table_add(seen, function->callees->pdata[c]))
                g_ptr_array_add(reached, function->callees->pdata[c]);
    }
}

static bool is_in_function(Lowering *l, Span span) {
    for (guint i = 0; i < l->function_extents->len; i++)
        if (starts_within(span, g_array_index(l->function_extents, Span, i)))
            return true;
    return false;
}

static bool is_skipped(Lowering *l, const CXSourceRangeList *skipped, Span span) {
    for (unsigned i = 0; i < skipped->count; i++)
        if (starts_within(span, span_of_range(&l->source, skipped->ranges[i])))
            return true;
    return false;
}

static bool is_in_directive(const char *text, size_t offset) {
    for (; offset > 0; offset--) {
        if (text[offset - 1] != '\n')
            continue;
        size_t end = offset - 1 - (offset > 1 && text[offset - 2] == '\r');
        if (end == 0 || text[end - 1] != '\\')
            break;
    }
    return text[offset + strspn(text + offset, " \t")] == '#';
}

static bool has_body(Lowering *l, const CXToken *tokens, unsigned count) {
    for (unsigned i = 0; i < count; i++) {
        const char *token =
            take_string(l->arena, clang_getTokenSpelling(l->source.parsed, tokens[i]));
        if (*token == '{' || *token == ';')
            return *token == '{';
    }
    return false;
}

static void search_file(Lowering *l, CXFile file) {
    CXTranslationUnit parsed = l->source.parsed;
    size_t size;
    const char *text = clang_getFileContents(parsed, file, &size);
    if (!text)
        return;
    CXToken *tokens;
    unsigned count;
    clang_tokenize(parsed,
                   clang_getRange(clang_getLocationForOffset(parsed, file, 0),
                                  clang_getLocationForOffset(parsed, file, (unsigned)size)),
                   &tokens, &count);
    CXSourceRangeList *skipped = clang_getSkippedRanges(parsed, file);
    for (unsigned i = 0; i < count; i++) {
        const char *token = take_string(l->arena, clang_getTokenSpelling(parsed, tokens[i]));
        if (strcmp(token, "__global__") == 0 ? !has_body(l, tokens + i, count - i)
                                             : !suggests_launch(l, token))
            continue;
        unsigned offset;
        clang_getFileLocation(clang_getTokenLocation(parsed, tokens[i]), NULL, NULL, NULL, &offset);
        Span span = span_of_range(&l->source, clang_getTokenExtent(parsed, tokens[i]));
        if (!is_in_function(l, span) && !is_skipped(l, skipped, span) &&
            !is_in_directive(text, offset))
            add_gap(l, explain_damage(l, span));
    }
    clang_disposeSourceRangeList(skipped);
    clang_disposeTokens(parsed, tokens, count);
}

// Clang skips a whole declaration whose start it cannot parse.
void find_lost_kernels(Lowering *l) {
    g_autoptr(GHashTable) searched = g_hash_table_new(NULL, NULL);
    for (guint i = 0; i < l->errors->len; i++) {
        CXFile file = file_of(&l->source, ((const IrGap *)l->errors->pdata[i])->span.file);
        if (file && g_hash_table_add(searched, file))
            search_file(l, file);
    }
}
