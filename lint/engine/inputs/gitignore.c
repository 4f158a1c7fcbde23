#include "lint/engine/inputs/gitignore.h"

#include <fnmatch.h>
#include <string.h>

#include "lint/engine/config/file_paths.h"
#include "lint/engine/config/source_lines.h"

struct Ignores {
    const Ignores *next;
    const char *folder;
    char **segments; // the pattern, split at slashes
    bool is_negated, is_for_folders;
};

static void trim_end(char *line) {
    size_t length = strlen(line);
    if (length > 0 && line[length - 1] == '\r')
        length--;
    while (length > 0 && line[length - 1] == ' ' && (length < 2 || line[length - 2] != '\\'))
        length--;
    line[length] = '\0';
}

static const Ignores *add_pattern(Arena *arena, const Ignores *next, const char *folder,
                                  char *line) {
    trim_end(line);
    bool is_negated = line[0] == '!';
    char *pattern = line + is_negated;
    if (line[0] == '#' || !pattern[0])
        return next;
    bool is_for_folders = g_str_has_suffix(pattern, "/");
    if (is_for_folders)
        pattern[strlen(pattern) - 1] = '\0';
    g_autofree char *anchored = strchr(pattern, '/') ? g_strdup(pattern + (pattern[0] == '/'))
                                                     : g_strconcat("**/", pattern, NULL);
    char **segments = arena_adopt(arena, g_strsplit(anchored, "/", -1), (GDestroyNotify)g_strfreev);
    Ignores *ignores = ARENA_NEW(arena, Ignores);
    *ignores = (Ignores){next, folder, segments, is_negated, is_for_folders};
    return ignores;
}

const Ignores *gitignore_parse(Arena *arena, const Ignores *outer, const char *folder,
                               const char *text) {
    if (g_str_has_prefix(text, BYTE_ORDER_MARK))
        text += strlen(BYTE_ORDER_MARK);
    folder = arena_strdup(arena, folder);
    g_auto(GStrv) lines = g_strsplit(text, "\n", -1);
    for (char **line = lines; *line; line++)
        outer = add_pattern(arena, outer, folder, *line);
    return outer;
}

static const Ignores *add_file(Arena *arena, const Ignores *outer, const char *folder,
                               const char *name) {
    g_autofree char *path = g_build_filename(folder, name, NULL);
    g_autofree char *text = NULL;
    if (!g_file_test(path, G_FILE_TEST_IS_REGULAR) || !g_file_get_contents(path, &text, NULL, NULL))
        return outer;
    return gitignore_parse(arena, outer, folder, text);
}

const Ignores *gitignore_enter(Arena *arena, const Ignores *outer, const char *folder) {
    if (path_has_entry(folder, ".git"))
        outer = add_file(arena, NULL, folder, ".git/info/exclude");
    return add_file(arena, outer, folder, ".gitignore");
}

// Only the last `**` is ever retried, which keeps a pattern with many of them fast.
static bool segments_match(char **pattern, char **names) {
    char **retry_pattern = NULL;
    char **retry_names = NULL;
    while (*names) {
        if (*pattern && strcmp(*pattern, "**") == 0) {
            if (!pattern[1])
                return true;
            retry_pattern = ++pattern;
            retry_names = names;
        } else if (*pattern && fnmatch(*pattern, *names, 0) == 0) {
            pattern++;
            names++;
        } else if (retry_pattern) {
            pattern = retry_pattern;
            names = ++retry_names;
        } else {
            return false;
        }
    }
    return !*pattern;
}

bool gitignore_matches(const Ignores *ignores, const char *path, bool is_folder) {
    const char *folder = NULL;
    g_auto(GStrv) names = NULL;
    for (; ignores; ignores = ignores->next) {
        if (!names || ignores->folder != folder) {
            folder = ignores->folder;
            const char *relative = path_below(folder, path);
            g_strfreev(names);
            names = g_strsplit(relative ? relative : "", "/", -1);
        }
        if (*names && (is_folder || !ignores->is_for_folders) &&
            segments_match(ignores->segments, names))
            return !ignores->is_negated;
    }
    return false;
}
