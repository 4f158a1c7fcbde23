// Turns build files into text, and commands into words.
#include "lint/front/flags/flags.h"

#include <string.h>

char *flags_read_text(const char *path, size_t *size, GError **error) {
    g_autofree char *bytes = NULL;
    gsize count;
    if (!g_file_get_contents(path, &bytes, &count, error))
        return NULL;
    // PowerShell's `>` writes UTF-16.
    if (g_str_has_prefix(bytes, "\xff\xfe") || g_str_has_prefix(bytes, "\xfe\xff")) {
        char *text = g_convert(bytes, (gssize)count, "UTF-8", "UTF-16", NULL, size, error);
        if (!text)
            g_prefix_error(error, "%s: ", path);
        return text;
    }
    size_t mark = g_str_has_prefix(bytes, "\xef\xbb\xbf") ? 3 : 0;
    if (size)
        *size = count - mark;
    return g_memdup2(bytes + mark, count - mark + 1);
}

// A POSIX command has no reason to escape a letter or a digit.
static bool is_from_windows(const char *text) {
    for (const char *at = text; (at = strchr(at, '\\')) && at[1]; at += 2)
        if (g_ascii_isalnum(at[1]))
            return true;
    return false;
}

char **flags_split(const char *text, GError **error) {
    // Rewritten for GLib, which would keep CR in a word and take `#` for a comment.
    g_autoptr(GString) command = g_string_new("command ");
    bool keeps_backslashes = is_from_windows(text);
    char quote = 0;
    for (const char *at = text; *at; at++) {
        if (*at == '\\' && quote != '\'') {
            bool is_literal = !at[1] || (keeps_backslashes && at[1] != '"');
            g_string_append_c(command, '\\');
            g_string_append_c(command, is_literal ? '\\' : *++at);
            continue;
        }
        if (quote ? *at == quote : *at == '"' || *at == '\'')
            quote = (char)(quote ? 0 : *at);
        if (*at == '#' && !quote)
            g_string_append_c(command, '\\');
        g_string_append_c(command, *at == '\r' ? ' ' : *at);
    }
    g_auto(GStrv) words = NULL;
    if (!g_shell_parse_argv(command->str, NULL, &words, NULL)) {
        g_set_error(error, FRONT_ERROR, 0, "a quotation is never closed");
        return NULL;
    }
    return g_strdupv(words + 1);
}
