#include "lint/front/scan/dialect.h"

#include <string.h>

static Language language_of(const Source *source, const CompileFlags *flags) {
    static const char *const host_endings[] = {".c", ".cc", ".cpp", ".cxx", ".c++", NULL};
    if (flags->language != LANGUAGE_BY_NAME)
        return flags->language;
    const char *dot = strrchr(source->file, '.');
    g_autofree char *ending = g_ascii_strdown(dot ? dot : "", -1);
    if (!g_strv_contains(host_endings, ending) || (source->holds & (HOLDS_KERNEL | HOLDS_LAUNCH)))
        return LANGUAGE_CUDA;
    return g_strcmp0(dot, ".c") == 0 ? LANGUAGE_C : LANGUAGE_CXX;
}

// Older code is read as C++17, which current toolkits need.
static const char *standard_of(Language language, const char *asked) {
    if (language == LANGUAGE_C)
        return "gnu17";
    const char *version = asked ? strstr(asked, "++") : NULL;
    if (!version || version[2] != '2')
        return "gnu++17";
    return version[3] == '0' || version[3] == 'a' ? "gnu++20" : "gnu++23";
}

Dialect dialect_of(const Source *source, const CompileFlags *flags, int target) {
    Language language = language_of(source, flags);
    return (Dialect){language, standard_of(language, flags->standard),
                     language == LANGUAGE_CUDA ? target : 0};
}

static void define_targets(GString *text, const Dialect *dialect, const CompileFlags *flags) {
    if (dialect->target)
        g_string_append_printf(text, "#undef __CUDA_ARCH__\n#define __CUDA_ARCH__ %d0\n",
                               dialect->target);
    if (dialect->target >= 90 && flags->has_specific_features)
        g_string_append_printf(text,
                               "#define __CUDA_ARCH_FEAT_SM%d_ALL 1\n"
                               "#define __CUDA_ARCH_SPECIFIC__ %d0\n"
                               "#define __CUDA_ARCH_FAMILY_SPECIFIC__ %d0\n",
                               dialect->target, dialect->target, dialect->target);
    g_string_append(text, "#define __CUDA_ARCH_LIST__");
    for (guint i = 0; i < flags->targets->len; i++)
        g_string_append_printf(text, "%c%d0", i ? ',' : ' ', g_array_index(flags->targets, int, i));
    g_string_append_c(text, '\n');
}

const Source *dialect_command_line(Arena *arena, const Dialect *dialect,
                                   const CompileFlags *flags) {
    g_autoptr(GString) text = g_string_new(NULL);
    if (dialect->language == LANGUAGE_CUDA)
        define_targets(text, dialect, flags);
    for (guint i = 0; i < flags->macros->len; i++) {
        const char *macro = flags->macros->pdata[i], *equals = strchr(macro, '=');
        // The blank line ends a value whose last character is a backslash.
        if (equals)
            g_string_append_printf(text, "#define %.*s %.*s\n\n", (int)(equals - macro), macro,
                                   (int)strcspn(equals + 1, "\r\n"), equals + 1);
        else
            g_string_append_printf(text, "#undef %s\n", macro);
    }
    for (guint i = 0; i < flags->pre_includes->len; i++)
        g_string_append_printf(text, "#include \"%s\"\n", (char *)flags->pre_includes->pdata[i]);
    Source *source =
        source_new(arena, COMMAND_LINE_FILE, arena_strdup(arena, text->str), text->len);
    source->differs_from_disk = true;
    return source;
}
