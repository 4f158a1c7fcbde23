#include "lint/front/compat/installed_torch.h"

#include "lint/front/scan/header_guess.h"

#include <stdlib.h>

enum { OLDEST_PYTHON = 6, NEWEST_PYTHON = 20 };

typedef struct {
    Arena *arena;
    SourceTree *sources;
    const char *include_folder; // PyTorch's
    const char *prefix;         // of its environment; may be NULL
} Finder;

static bool has(const Finder *finder, const char *folder, const char *name) {
    g_autofree char *path = g_build_filename(folder, name, NULL);
    return source_tree_has(finder->sources, path);
}

static void try_folder(Finder *finder, const char *folder, const char *prefix) {
    if (finder->include_folder || !has(finder, folder, "ATen/ATen.h"))
        return;
    finder->include_folder = folder;
    finder->prefix = prefix;
}

static void try_environment(Finder *finder, const char *prefix) {
    for (int minor = NEWEST_PYTHON; prefix && *prefix && minor >= OLDEST_PYTHON; minor--)
        for (int is_debian = 0; is_debian <= 1; is_debian++)
            try_folder(finder,
                       arena_printf(finder->arena, "%s/lib/python3.%d/%s-packages/torch/include",
                                    prefix, minor, is_debian ? "dist" : "site"),
                       prefix);
}

static const char *prefix_of(Arena *arena, const char *program) {
    g_autofree char *folder = program ? g_path_get_dirname(program) : NULL;
    return folder ? arena_adopt(arena, g_path_get_dirname(folder), g_free) : NULL;
}

static void find_torch(Finder *finder, const Search *search) {
    static const char *const own[] = {".venv", "venv", "env", ".conda", ".pixi/envs/default"};
    Arena *arena = finder->arena;
    for (guint i = 0; i < search->library_folders->len; i++)
        try_folder(finder, search->library_folders->pdata[i], NULL);
    const char *list = g_getenv("PYTHONPATH");
    g_auto(GStrv) paths = g_strsplit(list ? list : "", ":", -1);
    for (char **path = paths; *path; path++)
        if (g_path_is_absolute(*path))
            try_folder(finder, arena_printf(arena, "%s/torch/include", *path), NULL);
    try_environment(finder, g_getenv("VIRTUAL_ENV"));
    for (size_t i = 0; i < G_N_ELEMENTS(own); i++)
        try_environment(
            finder, arena_printf(arena, "%s/%s", guess_project_root(search->main_file), own[i]));
    try_environment(finder, g_getenv("CONDA_PREFIX"));
    g_autofree char *python = g_find_program_in_path("python3");
    try_environment(finder, prefix_of(arena, python));
    try_environment(finder, arena_printf(arena, "%s/.local", g_get_home_dir()));
    try_environment(finder, "/usr/local");
}

// torch/extension.h needs Python.h. A virtual environment has it with the Python that it links to.
static const char *find_python_headers(const Finder *finder) {
    Arena *arena = finder->arena;
    g_autofree char *python = finder->prefix ? g_build_filename(finder->prefix, "bin/python3", NULL)
                                             : g_find_program_in_path("python3");
    const char *real = python ? arena_adopt(arena, realpath(python, NULL), free) : NULL;
    const char *prefixes[] = {prefix_of(arena, real), "/usr"};
    for (size_t i = 0; i < G_N_ELEMENTS(prefixes); i++) {
        for (int minor = NEWEST_PYTHON; prefixes[i] && minor >= OLDEST_PYTHON; minor--) {
            const char *folder = arena_printf(arena, "%s/include/python3.%d", prefixes[i], minor);
            if (has(finder, folder, "Python.h"))
                return folder;
        }
    }
    return NULL;
}

const Search *installed_torch_search(Arena *arena, const Search *search,
                                     const CompileFlags *flags) {
    Finder finder = {arena, search->sources, NULL, NULL};
    find_torch(&finder, search);
    if (!finder.include_folder)
        return NULL;
    Search *real = search_new(arena, search->sources, search->main_file, flags);
    real->has_real_torch = true;
    const char *folders[] = {
        finder.include_folder,
        arena_printf(arena, "%s/torch/csrc/api/include", finder.include_folder),
        find_python_headers(&finder)};
    for (size_t i = 0; i < G_N_ELEMENTS(folders) && folders[i]; i++)
        if (!g_ptr_array_find_with_equal_func(real->library_folders, folders[i], g_str_equal, NULL))
            g_ptr_array_add(real->library_folders, (void *)folders[i]);
    return real;
}

bool installed_torch_needs_cxx20(const Search *search) {
    for (guint i = 0; i < search->library_folders->len; i++) {
        g_autofree char *path =
            g_build_filename(search->library_folders->pdata[i], "ATen/ATen.h", NULL);
        if (source_tree_has(search->sources, path))
            return strstr(source_tree_read(search->sources, path)->text, "202002") != NULL;
    }
    return false;
}
