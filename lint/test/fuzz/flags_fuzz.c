// Any bytes as a compiler's command line, through to the header that stands for it.
#include <stdint.h>
#include <string.h>

#include "lint/front/scan/dialect.h"

// The fuzzer must not read whatever file an input happens to name.
static bool may_read_a_file(const char *text) {
    g_autoptr(GString) letters = g_string_new(NULL);
    for (; *text; text++)
        if (g_ascii_isalpha(*text) || *text == '@')
            g_string_append_c(letters, *text);
    return strchr(letters->str, '@') || strstr(letters->str, "optf") ||
           strstr(letters->str, "optionsfile");
}

static void check(const CompileFlags *flags) {
    for (guint i = 0; i < flags->targets->len; i++)
        g_assert(g_array_index(flags->targets, GpuTarget, i).arch >=
                 (i ? g_array_index(flags->targets, GpuTarget, i - 1).arch : 10));
    for (guint i = 0; i < flags->include_folders->len; i++)
        g_assert(g_path_is_absolute(flags->include_folders->pdata[i]));
    Toolkit toolkit = {.version = 13000};
    Dialect dialect = {LANGUAGE_CUDA,
                       "gnu++17",
                       {75, 0},
                       .targets = toolkit_targets(flags->arena, &toolkit, flags)};
    const Source *header = dialect_command_line(flags->arena, &dialect, flags, &toolkit);
    g_assert(header->directive_count > 0);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    g_autofree char *text = g_strndup((const char *)data, size);
    g_autoptr(GError) error = NULL;
    g_auto(GStrv) words = flags_split(text, &error);
    g_assert(!words == !!error);
    if (!words || may_read_a_file(text))
        return 0;

    CompileFlags *command = flags_new(), *typed = flags_new();
    bool is_read = flags_add_command(command, (const char *const *)words, "/project", &error);
    g_assert(is_read == !error);
    for (guint at = 0, length = g_strv_length(words); at < length;) {
        g_clear_error(&error);
        int count = flags_take(typed, (const char *const *)words + at, "/project", &error);
        g_assert((count < 0) == !!error && count <= (int)(length - at));
        at += (guint)MAX(count, 1);
    }
    flags_merge(command, typed);
    check(command);
    flags_free(command);
    flags_free(typed);
    return 0;
}
