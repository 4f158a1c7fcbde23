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

Dialect dialect_of(const Source *source, const CompileFlags *flags, const GArray *targets) {
    Language language = language_of(source, flags);
    return (Dialect){language, standard_of(language, flags->standard),
                     language == LANGUAGE_CUDA ? g_array_index(targets, GpuTarget, 0)
                                               : (GpuTarget){0},
                     .targets = targets};
}

static GPtrArray *with_value(Arena *arena, const GPtrArray *macros, const char *macro) {
    GPtrArray *all = arena_list(arena);
    for (guint i = 0; macros && i < macros->len; i++)
        if (strncmp(macros->pdata[i], macro, strcspn(macro, "=") + 1) != 0)
            g_ptr_array_add(all, macros->pdata[i]);
    g_ptr_array_add(all, (void *)macro);
    return all;
}

void dialect_assume(Arena *arena, Dialect *dialect, const char *macro) {
    dialect->assumed = with_value(arena, dialect->assumed, macro);
}

void dialect_pretend(Arena *arena, Dialect *dialect, const char *test) {
    dialect->pretended = with_value(arena, dialect->pretended, test);
}

static void define_targets(GString *text, const Dialect *dialect) {
    GpuTarget target = dialect->target.arch ? dialect->target : dialect->borrowed;
    int arch = target.arch;
    if (arch)
        g_string_append_printf(text, "#undef __CUDA_ARCH__\n#define __CUDA_ARCH__ %d0\n", arch);
    if (arch >= 13)
        g_string_append(text, "#define CUDA_DOUBLE_MATH_FUNCTIONS 1\n");
    if (target.suffix == 'a')
        g_string_append_printf(text,
                               "#define __CUDA_ARCH_FEAT_SM%d_ALL 1\n"
                               "#define __CUDA_ARCH_SPECIFIC__ %d0\n",
                               arch, arch);
    if (target.suffix)
        g_string_append_printf(text, "#define __CUDA_ARCH_FAMILY_SPECIFIC__ %d0\n", arch);
    // The layers do not see these lines.
    if (arch && !dialect->target.arch)
        g_string_append_printf(text,
                               "#undef __CUDA_ARCH__\n#undef __CUDA_ARCH_FEAT_SM%d_ALL\n"
                               "#undef __CUDA_ARCH_SPECIFIC__\n"
                               "#undef __CUDA_ARCH_FAMILY_SPECIFIC__\n",
                               arch);
    g_string_append(text, "#define __CUDA_ARCH_LIST__");
    int previous = 0;
    for (guint i = 0; i < dialect->targets->len; i++) {
        arch = g_array_index(dialect->targets, GpuTarget, i).arch;
        if (arch != previous)
            g_string_append_printf(text, "%c%d0", i ? ',' : ' ', arch);
        previous = arch;
    }
    g_string_append_c(text, '\n');
}

static void define_nvcc(GString *text, int version) {
    g_string_append_printf(text,
                           "#define __NVCC__ 1\n#define __CUDA_API_VER_MAJOR__ %d\n"
                           "#define __CUDA_API_VER_MINOR__ %d\n",
                           version / 1000, version % 1000 / 10);
    if (version >= 11050)
        g_string_append(text, "#define __NVCC_DIAG_PRAGMA_SUPPORT__ 1\n");
    if (version >= 12080)
        g_string_append(text, "#define __CUDACC_DEVICE_ATOMIC_BUILTINS__ 1\n");
}

// These names are respelled here as in the user's files, so system headers still see clang's own.
static void define_compiler(GString *text, const Dialect *dialect, const CompileFlags *flags,
                            const Toolkit *toolkit) {
    int gcc = flags->has_clang ? 4 : toolkit->gcc_version;
    g_string_append_printf(text,
                           "#define __GNUC__ %d\n#define __GNUC_MINOR__ 2\n"
                           "#define __GNUC_PATCHLEVEL__ 0\n",
                           gcc);
    if (dialect->language != LANGUAGE_C)
        g_string_append_printf(text, "#define __GNUG__ %d\n", gcc);
    if (flags->has_clang)
        g_string_append(text, "#define __clang__ 1\n#define __llvm__ 1\n"
                              "#define __clang_major__ 19\n#define __clang_minor__ 1\n");
    if (dialect->language != LANGUAGE_CUDA)
        return;
    if (flags->has_clang && flags->is_without_nvcc)
        g_string_append(text, "#define __CUDA__ 1\n#define __NVPTX__ 1\n");
    else
        define_nvcc(text, toolkit->version);
}

static void define_macros(GString *text, const GPtrArray *macros) {
    for (guint i = 0; macros && i < macros->len; i++) {
        const char *macro = macros->pdata[i], *equals = strchr(macro, '=');
        // The blank line ends a value whose last character is a backslash.
        if (equals)
            g_string_append_printf(text, "#define %.*s %.*s\n\n", (int)(equals - macro), macro,
                                   (int)strcspn(equals + 1, "\r\n"), equals + 1);
        else
            g_string_append_printf(text, "#undef %s\n", macro);
    }
}

const Source *dialect_command_line(Arena *arena, const Dialect *dialect, const CompileFlags *flags,
                                   const Toolkit *toolkit) {
    g_autoptr(GString) text = g_string_new(NULL);
    define_compiler(text, dialect, flags, toolkit);
    if (dialect->language == LANGUAGE_CUDA)
        define_targets(text, dialect);
    define_macros(text, dialect->assumed);
    define_macros(text, flags->macros);
    static const char *const common[] = {"algorithm",  "array",    "chrono",  "cstdint",
                                         "functional", "iostream", "limits",  "memory",
                                         "numeric",    "optional", "sstream", "stdexcept",
                                         "string",     "tuple",    "vector"};
    for (size_t i = 0; dialect->has_standard_library && i < G_N_ELEMENTS(common); i++)
        g_string_append_printf(text, "#include <%s>\n", common[i]);
    if (dialect->has_removed_calls)
        g_string_append(text, "#include <cudalint/removed_driver.h>\n");
    if (dialect->has_removed_cccl)
        g_string_append(text, "#include <cudalint/removed_cccl.h>\n");
    for (guint i = 0; i < flags->pre_includes->len; i++)
        g_string_append_printf(text, "#include \"%s\"\n", (char *)flags->pre_includes->pdata[i]);
    Source *source =
        source_new(arena, COMMAND_LINE_FILE, arena_strdup(arena, text->str), text->len);
    source->differs_from_disk = true;
    return source;
}
