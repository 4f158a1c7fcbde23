#include "lint/front/front.h"

#include "lint/front/scan/notebook.h"
#include "lint/front/translation_units.h"

static void free_translation_unit(void *tu) {
    ir_unit_free(((TranslationUnit *)tu)->unit);
}

FrontResult *front_parse(SourceTree *sources, const char *file, const CompileFlags *flags,
                         bool use_cache, GError **error) {
    return front_parse_for(sources, file, flags, NULL, use_cache, error);
}

FrontResult *front_parse_for(SourceTree *sources, const char *file, const CompileFlags *flags,
                             const GArray *sought, bool use_cache, GError **error) {
    FrontResult *result = g_new0(FrontResult, 1);
    result->translation_units = g_ptr_array_new_with_free_func(free_translation_unit);
    result->included = g_ptr_array_new();
    result->tested = g_hash_table_new(NULL, NULL);
    result->settled_sites = g_array_new(false, false, sizeof(Span));
    result->open_sites = g_array_new(false, false, sizeof(Span));
    bool is_done = true;
    for (; flags && is_done; flags = flags->next) {
        Arena *arena = arena_new();
        Plan plan = units_first_plan(arena, sources, file, flags);
        plan.use_cache = use_cache;
        result->is_cuda |= plan.dialect.language == LANGUAGE_CUDA;
        is_done = units_add(arena, &plan, sought, result, error);
        arena_free(arena);
    }
    if (is_done)
        return result;
    front_result_free(result);
    return NULL;
}

void front_result_free(FrontResult *result) {
    if (!result)
        return;
    g_ptr_array_unref(result->translation_units);
    g_ptr_array_unref(result->included);
    g_hash_table_unref(result->tested);
    g_array_unref(result->settled_sites);
    g_array_unref(result->open_sites);
    g_free(result);
}

GPtrArray *front_includes(SourceTree *sources, const char *file, const CompileFlags *flags) {
    Arena *arena = arena_new();
    GHashTable *seen = arena_table(arena);
    GPtrArray *files = g_ptr_array_new();
    for (; flags; flags = flags->next) {
        Plan plan = units_first_plan(arena, sources, file, flags);
        const Scan *scan = scan_predict(arena, plan.search, &plan.dialect, plan.flags);
        for (guint i = 0; i < scan->sources->len; i++) {
            const Source *source = scan->sources->pdata[i];
            if (source != scan->main && source != scan->command_line &&
                g_hash_table_add(seen, (void *)source))
                g_ptr_array_add(files, (void *)source->file);
        }
    }
    arena_free(arena);
    return files;
}

static bool has_directive(const Source *source, DirectiveKind kind) {
    for (int i = 0; i < source->directive_count; i++)
        if (source->directives[i].kind == kind)
            return true;
    return false;
}

bool front_is_unity_of(SourceTree *sources, const char *file, const char *part) {
    const Source *list = source_tree_read(sources, file);
    for (int i = 1; i < list->directive_count; i++)
        if (list->directives[i].kind != DIRECTIVE_INCLUDE ||
            !strstr(list->directives[i].text, ".cu\""))
            return false;
    return !(list->holds & HOLDS_CODE) &&
           has_directive(source_tree_read(sources, part), DIRECTIVE_INCLUDE);
}

const char *front_notebook_code(SourceTree *sources, const char *file) {
    return file && notebook_is_named(file) ? source_tree_read(sources, file)->python : NULL;
}

bool front_holds_cuda(SourceTree *sources, const char *file) {
    const Source *source = source_tree_read(sources, file);
    return source->holds & (source->python ? HOLDS_CODE : HOLDS_DEVICE_CODE | HOLDS_LAUNCH);
}
