#include "lint/front/compat/extension_flags.h"

#include "lint/front/flags/path_names.h"
#include "lint/front/scan/header_guess.h"
#include "lint/front/scan/inline_source.h"
#include "lint/front/scan/python_tokens.h"

typedef struct {
    Arena *arena;
    const char *folder;
    CompileFlags *flags;
    GHashTable *values; // each macro's name to its entry in `flags`
    bool removes_flags; // it takes those of the half types out of PyTorch's own
} Build;

static const Source *find_setup(SourceTree *sources, const char *file) {
    size_t root_length = strlen(guess_project_root(file));
    for (size_t length = strlen(file); length >= root_length && length > 0; length--) {
        g_autofree char *path =
            file[length] == '/' ? g_strdup_printf("%.*s/setup.py", (int)length, file) : NULL;
        if (path && source_tree_has(sources, path))
            return source_tree_read(sources, path);
    }
    return NULL;
}

static bool name_holds(const PythonToken *token, const char *part) {
    g_autofree char *name =
        token->is_string ? NULL : g_ascii_strdown(token->token.text, (gssize)token->token.size);
    return name && strstr(name, part);
}

// Under an `if`, or followed by one, only a macro such as WITH_CUDA is surely that of a CUDA build.
static bool surely_applies(const PythonToken *place, const char *name) {
    bool is_conditional = place->is_conditional;
    for (const PythonToken *at = place + 1; !at->starts_statement; at++)
        is_conditional |=
            python_is(at, "if") &&
            !memchr(place->token.text, '\n', (size_t)(at->token.text - place->token.text));
    return !is_conditional ||
           g_regex_match_simple("(WITH|USE|HAVE|HAS|ENABLE)_CUDA$", name, G_REGEX_RAW, 0);
}

// "NAME=VALUE" defines, and "NAME" undefines.
static void add_macro(Build *build, const PythonToken *place, const char *macro) {
    if (!g_regex_match_simple("^[A-Za-z_]\\w*(=[^{}%]*)?\\z", macro, G_REGEX_RAW, 0))
        return;
    char *name = arena_printf(build->arena, "%.*s", (int)strcspn(macro, "="), macro);
    if (strchr(macro, '=') && !surely_applies(place, name))
        return;
    const char *known = g_hash_table_lookup(build->values, name);
    if (!known) {
        g_hash_table_insert(build->values, name, (void *)macro);
        g_ptr_array_add(build->flags->macros, (void *)macro);
    } else if (strcmp(known, macro) != 0) {
        // Two extensions differ, and the file may belong to either.
        g_ptr_array_remove(build->flags->macros, (void *)known);
    }
}

// ("NAME", None) or ("NAME", "4"), from its opening parenthesis.
static void read_pair(Build *build, const PythonToken *at) {
    if (!python_is(at, "(") || !at[1].is_string || !python_is(at + 2, ",") ||
        python_is_end(at + 3) || !python_is(at + 4, ")"))
        return;
    const PythonToken *value = at + 3;
    if (value->is_string || g_ascii_isdigit(*value->token.text) || python_is(value, "None"))
        add_macro(build, at,
                  arena_printf(build->arena, "%s=%s", python_text(build->arena, at + 1),
                               python_is(value, "None") ? "1" : python_text(build->arena, value)));
}

static void read_option(Build *build, const PythonToken *string) {
    const char *text = python_text(build->arena, string);
    if (build->removes_flags && g_str_has_prefix(text, "-D__CUDA_NO_"))
        return;
    if (python_is(string + 1, "+") || python_is(string + 1, ".") || strchr(text, ' '))
        return;
    if (g_str_has_prefix(text, "-D"))
        add_macro(build, string,
                  arena_printf(build->arena, "%s%s", text + 2, strchr(text, '=') ? "" : "=1"));
    else if (g_str_has_prefix(text, "-U"))
        add_macro(build, string, text + 2);
}

// Each item's strings are the parts of a path, as in os.path.join(here, "third_party", "glm").
static void read_folders(Build *build, const PythonToken *name) {
    const PythonToken *opening = name + 1;
    while (python_is(opening, "=") || python_is(opening, "+") || python_is(opening, ".") ||
           python_is(opening, "append") || python_is(opening, "extend"))
        opening++;
    if (python_is(opening, "(") && python_is(opening + 1, "["))
        opening++;
    if (!python_is(opening, "[") && !python_is(opening, "("))
        return;
    for (const PythonToken *at = opening + 1; at->depth > opening->depth && !python_is_end(at);) {
        g_autoptr(GString) path = g_string_new(".");
        for (const PythonToken *end = python_expression_end(at); at < end; at++)
            if (at->is_string)
                g_string_append_printf(path, "/%.*s", (int)at->token.size, at->token.text);
        if (path->len > 1)
            g_ptr_array_add(build->flags->include_folders,
                            (void *)path_resolve(path->str, build->folder));
        at += python_is(at, ",");
    }
}

static void read_build(Build *build, const char *text) {
    bool is_about_macros = false;
    for (const PythonToken *at = python_tokens(build->arena, text); !python_is_end(at); at++) {
        is_about_macros = (is_about_macros && !at->starts_statement) || name_holds(at, "macros");
        if (at->is_string)
            read_option(build, at);
        else if (name_holds(at, "include_dirs") || name_holds(at, "include_paths"))
            read_folders(build, at);
        else if (is_about_macros)
            read_pair(build, at);
    }
}

// What torch.utils.cpp_extension adds to every command.
static void add_torch_macros(Build *build) {
    static const char *const names[] = {
        "TORCH_API_INCLUDE_EXTENSION_H", "__CUDA_NO_HALF_OPERATORS__",
        "__CUDA_NO_HALF_CONVERSIONS__",  "__CUDA_NO_BFLOAT16_CONVERSIONS__",
        "__CUDA_NO_HALF2_OPERATORS__",   "__CUDACC_RELAXED_CONSTEXPR__"};
    for (size_t i = 0; i < G_N_ELEMENTS(names); i++)
        if (!g_hash_table_contains(build->values, names[i]) &&
            !(build->removes_flags && g_str_has_prefix(names[i], "__CUDA_NO_")))
            g_ptr_array_add(build->flags->macros, arena_printf(build->arena, "%s=1", names[i]));
    g_ptr_array_insert(build->flags->macros, 0, "TORCH_EXTENSION_NAME=extension");
}

// COMMON_NVCC_FLAGS.remove(flag), or CMake's list(REMOVE_ITEM ...)
static bool removes_half_macros(SourceTree *sources, const Source *script) {
    static const char *const names[] = {"CMakeLists.txt", "cmake/utils.cmake"};
    if (strstr(script->python, "-D__CUDA_NO_HALF") && strstr(script->python, "COMMON_NVCC_FLAGS"))
        return true;
    g_autofree char *folder = g_path_get_dirname(script->file);
    for (size_t i = 0; i < G_N_ELEMENTS(names); i++) {
        g_autofree char *path = g_build_filename(folder, names[i], NULL);
        if (source_tree_has(sources, path) &&
            g_regex_match_simple("(REMOVE_ITEM|REPLACE|FILTER)[^)]*__CUDA_NO_HALF|-U__CUDA_NO_HALF",
                                 source_tree_read(sources, path)->text, G_REGEX_RAW, 0))
            return true;
    }
    return false;
}

// A library of its own below the extension's folder.
static bool is_built_without_torch(SourceTree *sources, const Source *script, const char *file) {
    size_t top = (size_t)(strrchr(script->file, '/') - script->file);
    g_autofree char *folder = g_strdup(file);
    for (char *end; (end = strrchr(folder, '/')) && (size_t)(end - folder) > top;) {
        *end = 0;
        g_autofree char *path = g_build_filename(folder, "CMakeLists.txt", NULL);
        if (source_tree_has(sources, path))
            return !strcasestr(source_tree_read(sources, path)->text, "torch");
    }
    return false;
}

const CompileFlags *extension_flags_add(Arena *arena, SourceTree *sources, const char *file,
                                        const CompileFlags *flags) {
    bool is_inline = inline_source_is_python(file);
    const Source *script = is_inline              ? source_tree_read(sources, file)
                           : flags->is_from_build ? NULL
                                                  : find_setup(sources, file);
    if (!script || !script->python || (!is_inline && !strstr(script->python, "Extension")))
        return flags;
    CompileFlags *all = arena_adopt(arena, flags_new(), (GDestroyNotify)flags_free);
    Build build = {arena, arena_adopt(arena, g_path_get_dirname(script->file), g_free), all,
                   arena_name_table(arena),
                   removes_half_macros(sources, script) ||
                       is_built_without_torch(sources, script, file)};
    read_build(&build, script->python);
    if (strstr(script->python, "cpp_extension") ||
        (is_inline && strstr(script->python, "load_inline")))
        add_torch_macros(&build);
    if (is_inline && (strstr(script->python, "load_inline") || strstr(script->text, "torch::")) &&
        !g_regex_match_simple("no_implicit_headers\\s*=\\s*True", script->python, G_REGEX_RAW, 0)) {
        g_ptr_array_add(all->pre_includes, "torch/types.h");
        g_ptr_array_add(all->pre_includes, "cuda.h");
    }
    // The user's own folders are searched first.
    GPtrArray *folders = all->include_folders;
    all->include_folders = arena_list(arena);
    flags_merge(all, flags);
    g_ptr_array_extend(all->include_folders, folders, NULL, NULL);
    all->is_from_build = false;
    return all;
}
