#include "lint/engine/results/submodules.h"

#include <string.h>

#include "lint/engine/config/file_paths.h"

static bool is_empty_folder(const char *root, const char *path) {
    g_autofree char *folder = g_build_filename(root, path, NULL);
    g_autoptr(GDir) listing = g_dir_open(folder, 0, NULL);
    return !listing || !g_dir_read_name(listing);
}

// "`third_party/cutlass`, `third_party/fmt`"; empty if there are none.
static const char *list_empty_submodules(Arena *arena, const char *root) {
    g_autofree char *file = g_build_filename(root, ".gitmodules", NULL), *text = NULL;
    g_autoptr(GString) list = g_string_new(NULL);
    if (!g_file_test(file, G_FILE_TEST_IS_REGULAR) || !g_file_get_contents(file, &text, NULL, NULL))
        return "";
    g_autoptr(GRegex) entry =
        g_regex_new("^\\s*path\\s*=\\s*(\\S+)", G_REGEX_RAW | G_REGEX_MULTILINE, 0, NULL);
    g_autoptr(GMatchInfo) match = NULL;
    for (g_regex_match(entry, text, 0, &match); g_match_info_matches(match);
         g_match_info_next(match, NULL)) {
        g_autofree char *path = g_match_info_fetch(match, 1);
        if (is_empty_folder(root, path))
            g_string_append_printf(list, "%s`%s`", list->len ? ", " : "", path);
    }
    return arena_strdup(arena, list->str);
}

void submodules_explain(Findings *findings) {
    for (guint i = 0; i < findings->items->len; i++) {
        Finding *finding = findings->items->pdata[i];
        if (!finding_is_gap(finding) || !finding->span.file ||
            !g_str_has_suffix(finding->message, "` was not found"))
            continue;
        const char *empty = list_empty_submodules(
            findings->arena, path_project_root(path_folder(finding->span.file)));
        if (*empty)
            finding->help = arena_printf(
                findings->arena, "run `git submodule update --init`, since nothing is in %s; or %s",
                empty, finding->help);
    }
}
