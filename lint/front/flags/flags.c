#include "lint/front/flags/flags.h"

CompileFlags *flags_new(void) {
    Arena *arena = arena_new();
    CompileFlags *flags = ARENA_NEW(arena, CompileFlags);
    *flags = (CompileFlags){
        .arena = arena,
        .quote_folders = arena_list(arena),
        .include_folders = arena_list(arena),
        .system_folders = arena_list(arena),
        .pre_includes = arena_list(arena),
        .macros = arena_list(arena),
        .targets = arena_adopt(arena, g_array_new(false, false, sizeof(int)),
                               (GDestroyNotify)g_array_unref),
    };
    return flags;
}

void flags_free(CompileFlags *flags) {
    if (flags)
        arena_free(flags->arena);
}

static void append_copies(Arena *arena, GPtrArray *list, const GPtrArray *more) {
    for (guint i = 0; i < more->len; i++)
        g_ptr_array_add(list, arena_strdup(arena, more->pdata[i]));
}

void flags_merge(CompileFlags *flags, const CompileFlags *later) {
    Arena *arena = flags->arena;
    append_copies(arena, flags->quote_folders, later->quote_folders);
    append_copies(arena, flags->include_folders, later->include_folders);
    append_copies(arena, flags->system_folders, later->system_folders);
    append_copies(arena, flags->pre_includes, later->pre_includes);
    append_copies(arena, flags->macros, later->macros);
    if (later->targets->len > 0) {
        g_array_set_size(flags->targets, 0);
        g_array_append_vals(flags->targets, later->targets->data, later->targets->len);
        flags->has_specific_features = later->has_specific_features;
    }
    if (later->standard)
        flags->standard = arena_strdup(arena, later->standard);
    if (later->toolkit)
        flags->toolkit = arena_strdup(arena, later->toolkit);
    if (later->language != LANGUAGE_BY_NAME)
        flags->language = later->language;
    flags->is_from_build |= later->is_from_build;
    flags->per_thread_default_stream |= later->per_thread_default_stream;
}
