#include "lint/front/compat/makefile_folders.h"

#include "lint/front/flags/path_names.h"

const CompileFlags *makefile_folders_add(Arena *arena, SourceTree *sources, const char *file,
                                         const CompileFlags *flags) {
    g_autofree char *folder = g_path_get_dirname(file);
    g_autofree char *makefile = g_build_filename(folder, "Makefile", NULL);
    if (flags->is_from_build || flags->include_folders->len > 0 ||
        !source_tree_has(sources, makefile))
        return flags;
    CompileFlags *all = arena_adopt(arena, flags_new(), (GDestroyNotify)flags_free);
    flags_merge(all, flags);
    g_autoptr(GRegex) option =
        g_regex_new("#.*|(?<![\\w-])-I ?([\\w.][\\w./+-]*)(?!\\S)", G_REGEX_RAW, 0, NULL);
    g_autoptr(GMatchInfo) match = NULL;
    for (g_regex_match(option, source_tree_read(sources, makefile)->text, 0, &match);
         g_match_info_matches(match); g_match_info_next(match, NULL)) {
        g_autofree char *path = g_match_info_fetch(match, 1);
        if (path && *path)
            g_ptr_array_add(all->quote_folders, (void *)path_resolve(path, folder));
    }
    return all;
}
