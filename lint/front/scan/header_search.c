#include "lint/front/scan/header_search.h"

#include "lint/front/flags/path_names.h"
#include "lint/front/scan/compiler_folders.h"
#include "lint/front/scan/header_guess.h"
#include "lint/front/scan/shipped_headers.h"

#include <glob.h>
#include <string.h>

static bool folder_has(const Search *search, const char *folder, const char *name) {
    g_autofree char *path = g_build_filename(folder, name, NULL);
    if (!g_str_has_prefix(folder, SHIPPED_ROOT))
        return source_tree_has(search->sources, path);
    for (const ShippedFile *file = shipped_files; file->path; file++)
        if (strcmp(file->path, path) == 0)
            return true;
    return false;
}

static const char *first_with(const Search *search, const GPtrArray *folders, const char *name) {
    for (guint i = 0; i < folders->len; i++)
        if (folder_has(search, folders->pdata[i], name))
            return folders->pdata[i];
    return NULL;
}

static bool is_library(const Search *search, const char *folder) {
    if (path_lies_in(search->main_file, folder))
        return false;
    return path_lies_in(folder, "/usr/include") || path_lies_in(folder, "/usr/local/include") ||
           path_lies_in(folder, "/usr/lib") || folder_has(search, folder, "ATen/ATen.h") ||
           ((strstr(folder, "/site-packages/") || strstr(folder, "/dist-packages/")) &&
            !strstr(search->main_file, "-packages/"));
}

const char *const search_vendored_prefixes[] = {"thrust/", "cub/", "cuda/std/", "cuda/__", NULL};

static bool holds_vendored(const Search *search, const char *folder) {
    static const char *const marks[] = {"thrust/version.h", "cub/cub.cuh", "cuda/std/version"};
    for (size_t i = 0; i < G_N_ELEMENTS(marks); i++) {
        g_autofree char *mark = g_build_filename(folder, marks[i], NULL);
        g_autofree char *library = g_path_get_dirname(mark);
        if (source_tree_has(search->sources, mark) && !path_lies_in(search->main_file, library))
            return true;
    }
    return false;
}

// libcu++'s own headers, such as cuda/atomic, have no ending.
static bool is_vendored(const char *name) {
    for (const char *const *prefix = search_vendored_prefixes; *prefix; prefix++)
        if (g_str_has_prefix(name, *prefix))
            return true;
    return (g_str_has_prefix(name, "cuda/") || g_str_has_prefix(name, "nv/")) && !strchr(name, '.');
}

const char *const search_lowered_prefixes[] = {"cute/", "cutlass/", NULL};

static bool is_lowered(const char *name) {
    for (const char *const *prefix = search_lowered_prefixes; *prefix; prefix++)
        if (g_str_has_prefix(name, *prefix))
            return true;
    return false;
}

static bool is_in_lowered_library(const char *file) {
    const char *folder = g_strrstr(file, "/include/");
    return folder && is_lowered(folder + strlen("/include/"));
}

bool search_is_lowered_library(const char *main_file, const char *file) {
    return is_in_lowered_library(file) && file != main_file;
}

// Moving one of these ahead would break #include_next, or mix two toolkits.
static bool is_searched_anyway(const char *folder) {
    g_autofree char *parent = g_path_get_dirname(folder);
    return strcmp(folder, "/usr/include") == 0 || toolkit_is_in(folder) ||
           (g_str_has_suffix(folder, "/cccl") && toolkit_is_in(parent));
}

static void add_folders(Search *search, const GPtrArray *folders, bool are_system) {
    for (guint i = 0; i < folders->len; i++) {
        char *folder = folders->pdata[i];
        if (is_searched_anyway(folder))
            continue;
        bool is_system =
            are_system ? !path_lies_in(search->main_file, folder) : is_library(search, folder);
        g_ptr_array_add(is_system ? search->library_folders : search->user_folders, folder);
        if (!is_system && holds_vendored(search, folder))
            g_ptr_array_add(search->vendor_folders, folder);
    }
}

static GPtrArray *folders_in_variable(Arena *arena, const char *variable) {
    GPtrArray *folders = arena_list(arena);
    const char *value = g_getenv(variable);
    g_auto(GStrv) parts = g_strsplit(value ? value : "", ":", -1);
    for (char **part = parts; *part; part++)
        g_ptr_array_add(folders, arena_adopt(arena, g_canonicalize_filename(*part, NULL), g_free));
    return folders;
}

static void add_default_folders(Arena *arena, GPtrArray *folders) {
    glob_t found;
    if (glob("{/usr/include{,/c++/*,/*-linux-*,/*-linux-*/c++/*},/usr/local/include}", GLOB_BRACE,
             NULL, &found) == 0)
        for (size_t i = 0; i < found.gl_pathc; i++)
            g_ptr_array_add(folders, arena_strdup(arena, found.gl_pathv[i]));
    globfree(&found);
}

static void add_toolkit_folders(Arena *arena, GPtrArray *folders, const char *include_folder) {
    g_ptr_array_add(folders, SHIPPED_ROOT "/cuda");
    if (!include_folder) {
        g_ptr_array_add(folders, SHIPPED_ROOT "/builtin");
        return;
    }
    g_ptr_array_add(folders, arena_printf(arena, "%s/cccl", include_folder));
    g_ptr_array_add(folders, (void *)include_folder);
}

Search *search_new(Arena *arena, SourceTree *sources, const char *main_file,
                   const CompileFlags *flags) {
    Search *search = ARENA_NEW(arena, Search);
    *search = (Search){.sources = sources,
                       .arena = arena,
                       .found = arena_name_table(arena),
                       .main_file = main_file,
                       .toolkit = toolkit_find(arena, flags),
                       .quote_folders = flags->quote_folders,
                       .user_folders = arena_list(arena),
                       .library_folders = arena_list(arena),
                       .vendor_folders = arena_list(arena),
                       .toolkit_folders = arena_list(arena),
                       .default_folders = arena_list(arena)};
    add_folders(search, flags->include_folders, false);
    add_folders(search, folders_in_variable(arena, "CPATH"), false);
    add_folders(search, flags->system_folders, true);
    add_folders(search, folders_in_variable(arena, "CPLUS_INCLUDE_PATH"), true);
    add_toolkit_folders(arena, search->toolkit_folders, search->toolkit.include_folder);
    add_default_folders(arena, search->default_folders);
    search->gcc_folder = compiler_find_gcc(arena);
    search->clang_folder = compiler_find_clang(arena);
    if (search->clang_folder)
        g_ptr_array_add(search->default_folders,
                        arena_printf(arena, "%s/include", search->clang_folder));
    return search;
}

bool search_is_standard(const char *name) {
    static const char *const c_headers[] = {
        "assert.h",   "ctype.h",     "errno.h",  "fcntl.h",  "float.h",   "inttypes.h",
        "limits.h",   "malloc.h",    "math.h",   "memory.h", "pthread.h", "signal.h",
        "stdarg.h",   "stdbool.h",   "stddef.h", "stdint.h", "stdio.h",   "stdlib.h",
        "string.h",   "strings.h",   "time.h",   "unistd.h", "getopt.h",  "sys/stat.h",
        "sys/time.h", "sys/types.h", NULL};
    return !strpbrk(name, "./") || g_strv_contains(c_headers, name);
}

static Header user_header(const char *folder, const char *name) {
    return (Header){HEADER_USER, path_resolve(name, folder), false};
}

static Header library_header(const Search *search, const char *folder, const char *name) {
    const Source *source = source_tree_read(search->sources, path_resolve(name, folder));
    bool is_unguarded = false;
    for (int i = 0; i < source->directive_count; i++) {
        const Directive *directive = &source->directives[i];
        if (directive->kind == DIRECTIVE_ONCE)
            return (Header){.kind = HEADER_SYSTEM};
        is_unguarded |= (directive->holds & HOLDS_CODE) && !directive_branch(directive);
    }
    return (Header){HEADER_SYSTEM, NULL, is_unguarded};
}

// A project's dispatch/torch/types.h that includes <torch/types.h> is not that header.
static bool wraps_header(const Source *source, const char *name) {
    g_autofree char *angled = g_strconcat("<", name, ">", NULL);
    for (int i = 0; i < source->directive_count; i++)
        if (source->directives[i].kind == DIRECTIVE_INCLUDE &&
            strstr(source->directives[i].text, angled))
            return true;
    return false;
}

static Header look_for(const Search *search, const char *includer, const char *name,
                       bool is_quoted) {
    const Header system = {.kind = HEADER_SYSTEM}, missing = {.kind = HEADER_MISSING};
    if (g_path_is_absolute(name))
        return source_tree_has(search->sources, name) ? user_header("/", name) : missing;
    g_autofree char *own_folder = g_path_get_dirname(includer);
    const char *folder = NULL;
    if (is_quoted)
        folder = folder_has(search, own_folder, name)
                     ? own_folder
                     : first_with(search, search->quote_folders, name);
    if (folder || (folder = first_with(search, search->user_folders, name)))
        return is_vendored(name) && first_with(search, search->vendor_folders, name)
                   ? system
                   : user_header(folder, name);
    if ((folder = first_with(search, search->library_folders, name)))
        return is_lowered(name) ? user_header(folder, name) : library_header(search, folder, name);
    if (first_with(search, search->toolkit_folders, name))
        return system;
    // "error.h" more likely means the project's file than the C library's.
    bool is_installed = first_with(search, search->default_folders, name);
    if (is_installed && (!(is_quoted || search->prefers_project) || search_is_standard(name)))
        return system;
    const char *guessed = guess_header(search->sources, search->main_file, includer, name);
    if (guessed && !wraps_header(source_tree_read(search->sources, guessed), name))
        return (Header){HEADER_GUESSED, guessed, false};
    return is_installed || folder_has(search, SHIPPED_ROOT "/sdk", name) ? system : missing;
}

Header search_find(const Search *search, const char *includer, const char *name, bool is_quoted) {
    g_autofree char *key = g_strconcat(includer, is_quoted ? "\n\"" : "\n<", name, NULL);
    Header *header = g_hash_table_lookup(search->found, key);
    if (!header) {
        header = ARENA_NEW(search->arena, Header);
        *header = look_for(search, includer, name, is_quoted);
        g_hash_table_insert(search->found, arena_strdup(search->arena, key), header);
    }
    return *header;
}

const char *search_in_toolkit(const Search *search, const char *name) {
    for (const char *slash = name; (slash = strchr(slash, '/')); slash++) {
        // A plain name such as vector_types.h may be another library's.
        g_autofree char *folder = g_strndup(name, (gsize)(slash - name));
        if ((strchr(slash + 1, '/') || g_str_has_suffix(folder, "cuda/include")) &&
            !strstr(slash, "/..") && first_with(search, search->toolkit_folders, slash + 1))
            return slash + 1;
    }
    return NULL;
}

bool search_library_has(const Search *search, const char *name) {
    return first_with(search, search->library_folders, name) ||
           first_with(search, search->vendor_folders, name);
}

bool search_user_has(const Search *search, const char *name) {
    return !is_vendored(name) && first_with(search, search->user_folders, name);
}

void search_ask_everywhere(const Search *search, const char *name) {
    const GPtrArray *lists[] = {search->quote_folders, search->user_folders,
                                search->library_folders};
    for (size_t i = 0; i < G_N_ELEMENTS(lists); i++)
        for (guint j = 0; j < lists[i]->len; j++)
            folder_has(search, lists[i]->pdata[j], name);
}
