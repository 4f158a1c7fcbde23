#include "lint/front/flags/flags.h"

#include <string.h>

static void start_empty(CompileFlags *flags, Arena *arena) {
    *flags = (CompileFlags){
        .arena = arena,
        .quote_folders = arena_list(arena),
        .include_folders = arena_list(arena),
        .system_folders = arena_list(arena),
        .pre_includes = arena_list(arena),
        .macros = arena_list(arena),
        .instances = arena_list(arena),
        .targets = targets_new(arena),
    };
}

CompileFlags *flags_new(void) {
    Arena *arena = arena_new();
    CompileFlags *flags = ARENA_NEW(arena, CompileFlags);
    start_empty(flags, arena);
    return flags;
}

void flags_free(CompileFlags *flags) {
    while (flags) {
        Arena *arena = flags->arena;
        flags = flags->next;
        arena_free(arena);
    }
}

static void append_copies(Arena *arena, GPtrArray *list, const GPtrArray *more) {
    for (guint i = 0; i < more->len; i++)
        g_ptr_array_add(list, arena_strdup(arena, more->pdata[i]));
}

static void append(CompileFlags *flags, const CompileFlags *later) {
    Arena *arena = flags->arena;
    append_copies(arena, flags->quote_folders, later->quote_folders);
    append_copies(arena, flags->include_folders, later->include_folders);
    append_copies(arena, flags->system_folders, later->system_folders);
    append_copies(arena, flags->pre_includes, later->pre_includes);
    append_copies(arena, flags->macros, later->macros);
    append_copies(arena, flags->instances, later->instances);
    targets_add_all(flags->targets, later->targets);
    if (later->architecture)
        flags->architecture = arena_strdup(arena, later->architecture);
    if (later->standard)
        flags->standard = arena_strdup(arena, later->standard);
    if (later->toolkit)
        flags->toolkit = arena_strdup(arena, later->toolkit);
    if (later->language != LANGUAGE_BY_NAME)
        flags->language = later->language;
    flags->is_from_build |= later->is_from_build;
    flags->is_without_nvcc |= later->is_without_nvcc;
    flags->has_clang |= later->has_clang;
}

void flags_merge(CompileFlags *flags, const CompileFlags *later) {
    for (; flags; flags = flags->next) {
        if (later->targets->len > 0 || later->architecture) {
            g_array_set_size(flags->targets, 0);
            flags->architecture = NULL;
        }
        append(flags, later);
    }
}

static bool add_variable(CompileFlags *flags, const char *variable, GError **error) {
    const char *value = g_getenv(variable);
    g_autofree char *command = g_strconcat("nvcc ", value, NULL);
    g_auto(GStrv) words = flags_split(command, error);
    CompileFlags *added = flags_new();
    bool is_read = words && flags_add_command(added, (const char *const *)words, NULL, error);
    added->is_from_build = false;
    append(flags, added);
    flags_free(added);
    if (!is_read)
        g_prefix_error(error, "%s: ", variable);
    return is_read;
}

bool flags_add_environment(CompileFlags *flags, GError **error) {
    for (; flags; flags = flags->next) {
        if (flags->is_without_nvcc)
            continue;
        CompileFlags own = *flags;
        start_empty(flags, own.arena);
        flags->next = own.next;
        if (!add_variable(flags, "NVCC_PREPEND_FLAGS", error))
            return false;
        append(flags, &own);
        if (!add_variable(flags, "NVCC_APPEND_FLAGS", error))
            return false;
    }
    return true;
}

char *flags_describe(const CompileFlags *flags) {
    GString *text = g_string_new(NULL);
    const GPtrArray *lists[] = {flags->quote_folders, flags->include_folders, flags->system_folders,
                                flags->pre_includes,  flags->macros,          flags->instances};
    for (size_t i = 0; i < G_N_ELEMENTS(lists); i++)
        for (guint j = 0; j < lists[i]->len; j++)
            g_string_append_printf(text, "%zu %zu %s\n", i, strlen(lists[i]->pdata[j]),
                                   (char *)lists[i]->pdata[j]);
    for (guint i = 0; i < flags->targets->len; i++) {
        GpuTarget target = g_array_index(flags->targets, GpuTarget, i);
        g_string_append_printf(text, "sm %d %d\n", target.arch, target.suffix);
    }
    const char *words[] = {flags->architecture, flags->standard, flags->toolkit};
    for (size_t i = 0; i < G_N_ELEMENTS(words); i++)
        g_string_append_printf(text, "%s\n", words[i] ? words[i] : "");
    g_string_append_printf(text, "%d %d %d %d\n", flags->language, flags->is_from_build,
                           flags->is_without_nvcc, flags->has_clang);
    return g_string_free(text, false);
}

// The last -D or -U of the name, or NULL.
static const char *last_word_on(const CompileFlags *flags, const char *name) {
    for (guint i = flags->macros->len; i-- > 0;) {
        const char *macro = flags->macros->pdata[i];
        if (g_str_has_prefix(macro, name) && strcspn(macro, "=(") == strlen(name))
            return macro;
    }
    return NULL;
}

bool flags_have_per_thread_stream(const CompileFlags *flags) {
    const char *macro = last_word_on(flags, PER_THREAD_STREAM_MACRO);
    return macro && strchr(macro, '=');
}

bool flags_name_macro(const CompileFlags *flags, const char *name) {
    return last_word_on(flags, name) != NULL;
}
