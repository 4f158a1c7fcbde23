// Reads compilers' command lines into CompileFlags.
#include "lint/front/flags/flag_table.h"
#include "lint/front/flags/flags.h"
#include "lint/front/flags/path_names.h"

#include <string.h>
#include <sys/stat.h>

enum { NESTING_LIMIT = 16, OPTIONS_FILE_LIMIT = 256, OPTIONS_SIZE_LIMIT = 16 << 20 };

typedef struct {
    CompileFlags *flags;
    const char *folder;
    bool splits_lists; // at commas, as nvcc does
    bool is_lenient;   // skips values that it does not know, rather than failing
    int depth, files_read;
    GError **error;
} Reader;

static bool read_words(Reader *reader, const char *const *words);

static const char *absolute(const Reader *reader, const char *path) {
    g_autofree char *slashed = g_strdelimit(g_strdup(path), "\\", '/');
    return arena_adopt(reader->flags->arena, path_normalize(slashed, reader->folder), g_free);
}

// Splits at commas that are not escaped or inside quotes or parentheses.
static char **split_list(const char *list) {
    g_autoptr(GStrvBuilder) items = g_strv_builder_new();
    g_autoptr(GString) item = g_string_new(NULL);
    bool is_quoted = false;
    int depth = 0;
    for (const char *at = list;; at++) {
        if (!*at || (*at == ',' && !is_quoted && depth <= 0)) {
            if (item->len > 0)
                g_strv_builder_add(items, item->str);
            g_string_truncate(item, 0);
            if (!*at)
                return g_strv_builder_end(items);
            continue;
        }
        is_quoted ^= *at == '"';
        depth += is_quoted ? 0 : (*at == '(') - (*at == ')');
        at += at[0] == '\\' && at[1] == ',';
        g_string_append_c(item, *at);
    }
}

static bool reject(const Reader *reader, const char *what, const char *value, const char *example) {
    if (!reader->is_lenient)
        g_set_error(reader->error, FRONT_ERROR, 0, "'%s' is not %s, such as %s", value, what,
                    example);
    return reader->is_lenient;
}

static bool add_architecture(const Reader *reader, GArray *targets, const char *name) {
    return targets_add_named(targets, name, G_MAXINT) ||
           reject(reader, "a GPU architecture", name, "sm_75");
}

// What `all` means depends on the toolkit, so the value is only checked here.
static bool set_architecture(const Reader *reader, const char *list) {
    Arena *arena = reader->flags->arena;
    g_auto(GStrv) names = split_list(list);
    for (char **name = names; *name; name++)
        if (!add_architecture(reader, targets_new(arena), *name))
            return false;
    reader->flags->architecture = arena_strdup(arena, list);
    return true;
}

static bool add_generated_code(const Reader *reader, const char *value) {
    const char *start = strstr(value, "arch=");
    if (!start)
        return reject(reader, "a value for -gencode", value, "arch=compute_75,code=sm_75");
    start += strlen("arch=");
    start += strspn(start, "\\\"");
    g_autofree char *name = g_strndup(start, strcspn(start, ",\\\""));
    return add_architecture(reader, reader->flags->targets, name);
}

static bool add_macro(const Reader *reader, const char *macro, bool is_defined) {
    size_t length = strcspn(macro, "=(");
    g_autofree char *name = g_strndup(macro, length);
    if (!g_regex_match_simple("^[A-Za-z_$][\\w$]*\\z", name, G_REGEX_RAW, 0))
        return reject(reader, "a macro", macro, "NAME or NAME=1");
    CompileFlags *flags = reader->flags;
    g_ptr_array_add(flags->macros, is_defined ? arena_printf(flags->arena, "%s%s", macro,
                                                             strchr(macro, '=') ? "" : "=1")
                                              : arena_strdup(flags->arena, name));
    return true;
}

static bool read_nested(Reader *reader, const char *text, const char *origin) {
    if (reader->depth == NESTING_LIMIT) {
        g_set_error(reader->error, FRONT_ERROR, 0,
                    "%s: options are nested past the limit of %d levels", origin, NESTING_LIMIT);
        return false;
    }
    g_auto(GStrv) words = flags_split(text, reader->error);
    if (!words) {
        g_prefix_error(reader->error, "%s: ", origin);
        return false;
    }
    reader->depth++;
    bool is_read = read_words(reader, (const char *const *)words);
    reader->depth--;
    return is_read;
}

static bool read_options_file(Reader *reader, const char *path) {
    struct stat status;
    if (++reader->files_read > OPTIONS_FILE_LIMIT ||
        (stat(path, &status) == 0 &&
         (!S_ISREG(status.st_mode) || status.st_size > OPTIONS_SIZE_LIMIT))) {
        g_set_error(
            reader->error, FRONT_ERROR, 0,
            "%s: a command may name %d options files, each a regular file of at most %d MiB", path,
            OPTIONS_FILE_LIMIT, OPTIONS_SIZE_LIMIT >> 20);
        return false;
    }
    g_autofree char *text = flags_read_text(path, NULL, reader->error);
    return text && read_nested(reader, text, path);
}

static bool read_host_options(Reader *reader, const char *text) {
    // MSVC spells -D and -I with a slash.
    g_autofree char *options = g_strdup(text);
    for (char *at = options; (at = strchr(at, '/')); at++)
        if ((at == options || at[-1] == ' ') && at[1] && strchr("DIU", at[1]))
            *at = '-';
    Reader host = *reader;
    host.splits_lists = false;
    host.is_lenient = true;
    // The host compiler's other flags, such as -std and -x, say nothing of the CUDA source.
    CompileFlags before = *reader->flags;
    bool is_read = read_nested(&host, options, "-Xcompiler");
    reader->files_read = host.files_read;
    reader->flags->standard = before.standard;
    reader->flags->language = before.language;
    return is_read;
}

static Language language_named(const char *name) {
    if (strcmp(name, "cu") == 0 || strcmp(name, "cuda") == 0)
        return LANGUAGE_CUDA;
    if (strcmp(name, "c") == 0)
        return LANGUAGE_C;
    return strcmp(name, "c++") == 0 ? LANGUAGE_CXX : LANGUAGE_BY_NAME;
}

static void add_pre_include(const Reader *reader, const char *name) {
    const char *path = absolute(reader, name);
    if (!g_file_test(path, G_FILE_TEST_EXISTS))
        path = arena_strdup(reader->flags->arena, name);
    g_ptr_array_add(reader->flags->pre_includes, (void *)path);
}

static bool is_clang(const char *program) {
    const char *slash = strrchr(program, '/');
    return strstr(slash ? slash : program, "clang") != NULL;
}

static bool apply(Reader *reader, const FlagForm *form, const char *value) {
    CompileFlags *flags = reader->flags;
    switch (form->meaning) {
    case FLAG_INCLUDE_FOLDER:
        g_ptr_array_add(flags->include_folders, (void *)absolute(reader, value));
        break;
    case FLAG_SYSTEM_FOLDER:
        g_ptr_array_add(flags->system_folders, (void *)absolute(reader, value));
        break;
    case FLAG_QUOTE_FOLDER:
        g_ptr_array_add(flags->quote_folders, (void *)absolute(reader, value));
        break;
    case FLAG_PRE_INCLUDE:
        add_pre_include(reader, value);
        break;
    case FLAG_DEFINE:
    case FLAG_UNDEFINE:
        return add_macro(reader, value, form->meaning == FLAG_DEFINE);
    case FLAG_STANDARD:
        if (!g_regex_match_simple("^(c|gnu)(\\+\\+)?\\d[\\da-z]\\z", value, G_REGEX_RAW, 0))
            return reject(reader, "a language standard", value, "c++17");
        flags->standard = arena_strdup(flags->arena, value);
        break;
    case FLAG_LANGUAGE:
        flags->language = language_named(value);
        return flags->language != LANGUAGE_BY_NAME || reject(reader, "a language", value, "cu");
    case FLAG_ARCHITECTURE:
        return set_architecture(reader, value);
    case FLAG_ADD_TARGET:
        return add_architecture(reader, flags->targets, value);
    case FLAG_HOST_COMPILER:
        flags->has_clang = is_clang(value);
        break;
    case FLAG_GENERATE_CODE:
        return add_generated_code(reader, value);
    case FLAG_OPTIONS_FILE:
        return read_options_file(reader, absolute(reader, value));
    case FLAG_HOST_OPTIONS:
        return read_host_options(reader, value);
    case FLAG_DEFAULT_STREAM:
        if (!g_strv_contains((const char *[]){"per-thread", "legacy", "null", NULL}, value))
            return reject(reader, "a kind of default stream", value, "per-thread");
        return add_macro(reader, PER_THREAD_STREAM_MACRO, strcmp(value, "per-thread") == 0);
    case FLAG_TOOLKIT:
        flags->toolkit = absolute(reader, value);
        break;
    case FLAG_MACRO:
        return add_macro(reader, form->macro, strcmp(value, "false") != 0);
    case FLAG_IGNORED:
        break;
    }
    return true;
}

static bool takes_list(const Reader *reader, FlagMeaning meaning, const char *value) {
    if (meaning == FLAG_ADD_TARGET || meaning == FLAG_HOST_OPTIONS)
        return true;
    if (!reader->splits_lists || meaning == FLAG_DEFINE || meaning == FLAG_UNDEFINE)
        return reader->splits_lists;
    bool names_paths = meaning == FLAG_INCLUDE_FOLDER || meaning == FLAG_SYSTEM_FOLDER ||
                       meaning == FLAG_PRE_INCLUDE || meaning == FLAG_OPTIONS_FILE;
    return names_paths && !g_file_test(absolute(reader, value), G_FILE_TEST_EXISTS);
}

// gcc's -Werror and -O have no value; nvcc's never starts with a dash.
static bool is_bare(const char *const *words) {
    if (strcmp(words[0], "-O") == 0)
        return !words[1] || !g_ascii_isdigit(words[1][0]) || words[1][1];
    return (strcmp(words[0], "-Werror") == 0 || strcmp(words[0], "--Werror") == 0) &&
           (!words[1] || words[1][0] == '-' || strchr(words[1], '.'));
}

static int take(Reader *reader, const char *const *words) {
    const char *value;
    const FlagForm *form = flag_table_find(words[0], &value);
    if (!form)
        return 0;
    int count = 1;
    if (!value && !is_bare(words) &&
        (form->value == VALUE_SEPARATE || form->value == VALUE_JOINED)) {
        value = words[count++];
        if (!value && !reader->is_lenient) {
            g_set_error(reader->error, FRONT_ERROR, 0, "%s needs a value", words[0]);
            return -1;
        }
        if (!value)
            return 1;
    }
    if (!value || !takes_list(reader, form->meaning, value))
        return apply(reader, form, value ? value : "") ? count : -1;
    g_auto(GStrv) items = split_list(value);
    // `-Xcompiler -I,folder` is one flag in two items.
    if (form->meaning == FLAG_HOST_OPTIONS) {
        g_autofree char *options = g_strjoinv(" ", items);
        return apply(reader, form, options) ? count : -1;
    }
    for (char **item = items; *item; item++)
        if (!apply(reader, form, *item))
            return -1;
    return count;
}

static bool read_words(Reader *reader, const char *const *words) {
    while (*words) {
        int count = take(reader, words);
        if (count < 0)
            return false;
        words += MAX(count, 1);
    }
    return true;
}

int flags_take(CompileFlags *flags, const char *const *words, const char *folder, GError **error) {
    Reader reader = {flags, folder, .splits_lists = true, .error = error};
    return *words ? take(&reader, words) : 0;
}

bool flags_add_command(CompileFlags *flags, const char *const *words, const char *folder,
                       GError **error) {
    Reader reader = {flags, folder, .is_lenient = true, .error = error};
    flags->is_from_build = true;
    // The compiler may follow launchers such as ccache.
    for (; *words && **words != '-' && **words != '@'; words++) {
        const char *program = absolute(&reader, *words), *name = strrchr(program, '/') + 1;
        flags->has_clang |= is_clang(name) && !reader.splits_lists;
        if (strcmp(name, "nvcc") != 0 && g_ascii_strcasecmp(name, "nvcc.exe") != 0)
            continue;
        reader.splits_lists = true;
        if (strchr(*words, '/'))
            flags->toolkit = absolute(&reader, arena_printf(flags->arena, "%s/../..", program));
    }
    flags->is_without_nvcc = !reader.splits_lists;
    return read_words(&reader, words);
}
