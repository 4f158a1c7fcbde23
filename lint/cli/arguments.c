// GOption cannot read this command line: nvcc's flags are mixed in, with one dash and values that
// look like paths.
#include "lint/cli/arguments.h"

#include <string.h>

typedef enum {
    OPTION_FORMAT,
    OPTION_COLOUR,
    OPTION_QUIET,
    OPTION_COVERAGE,
    OPTION_ENABLE,
    OPTION_DISABLE,
    OPTION_GRID,
    OPTION_BLOCK,
    OPTION_BUILD_FOLDER,
    OPTION_SKIP_UNRELATED,
    OPTION_FIX,
    OPTION_DIFF,
    OPTION_BASELINE,
    OPTION_WRITE_BASELINE,
    OPTION_JOBS,
    OPTION_TIME_LIMIT,
    OPTION_MEMORY_LIMIT,
    OPTION_NO_CACHE,
    OPTION_LIST_RULES,
    OPTION_EXPLAIN,
    OPTION_LSP,
    OPTION_STDIO,
    OPTION_CLIENT,
    OPTION_DUMP_WALKS,
    OPTION_DUMP_IR,
    OPTION_VERSION,
    OPTION_HELP,
    OPTION_COUNT,
} OptionId;

typedef struct {
    const char *name, *alias;
    const char *value; // its name in the help; NULL if the option takes none
    const char *help;
} Option;

static const Option table[OPTION_COUNT] = {
    [OPTION_FORMAT] = {"--format", NULL, "NAME", "text (default), concise, json, sarif or github"},
    [OPTION_COLOUR] = {"--color", NULL, "WHEN", "auto (default), always or never"},
    [OPTION_QUIET] = {"--quiet", "-q", NULL, "print no progress and no closing line"},
    [OPTION_COVERAGE] = {"--coverage", NULL, NULL,
                         "list what was proved, presumed or left unknown"},
    [OPTION_ENABLE] = {"--enable", NULL, "RULE,...", "turn rules on; also 'hardening' or 'all'"},
    [OPTION_DISABLE] = {"--disable", NULL, "RULE,...", "turn rules off"},
    [OPTION_GRID] = {"--grid", NULL, "X[,Y,Z]", "the grid of kernels checked on their own"},
    [OPTION_BLOCK] = {"--block", NULL, "X[,Y,Z]", "the block of those kernels"},
    [OPTION_BUILD_FOLDER] = {"-p", NULL, "BUILD_DIR", "where compile_commands.json is"},
    [OPTION_SKIP_UNRELATED] = {"--skip-unrelated", NULL, NULL,
                               "pass over named files that hold no CUDA"},
    [OPTION_FIX] = {"--fix", NULL, NULL, "make the edits that are certainly right"},
    [OPTION_DIFF] = {"--diff", NULL, NULL, "print those edits as a diff, and change nothing"},
    [OPTION_BASELINE] = {"--baseline", NULL, "FILE", "hide the findings that FILE records"},
    [OPTION_WRITE_BASELINE] = {"--write-baseline", NULL, "FILE", "record the findings in FILE"},
    [OPTION_JOBS] = {"--jobs", "-j", "N", "workers at a time (default: one for each core)"},
    [OPTION_TIME_LIMIT] = {"--time-limit", NULL, "SECONDS", "processor time for a file"},
    [OPTION_MEMORY_LIMIT] = {"--memory-limit", NULL, "MIB", "memory for a file"},
    [OPTION_NO_CACHE] = {"--no-cache", NULL, NULL, "neither read nor write the cache"},
    [OPTION_LIST_RULES] = {"--list-rules", NULL, NULL, "list the rules"},
    [OPTION_EXPLAIN] = {"--explain", NULL, "RULE", "print a rule's page"},
    [OPTION_LSP] = {"--lsp", NULL, NULL, "serve an editor over standard input and output"},
    [OPTION_STDIO] = {"--stdio", NULL, NULL, "the same, as some editors spell it"},
    [OPTION_CLIENT] = {"--clientProcessId", NULL, "PID", "stop serving when this process ends"},
    [OPTION_DUMP_WALKS] = {"--dump-walks", NULL, NULL,
                           "print each walk's scenario, accesses and events"},
    [OPTION_DUMP_IR] = {"--dump-ir", NULL, NULL, "print the code as the analysis sees it"},
    [OPTION_VERSION] = {"--version", NULL, NULL, "print the version"},
    [OPTION_HELP] = {"--help", "-h", NULL, "print this help"},
};

enum { MAX_JOBS = 1024, MAX_LIMIT = 1 << 24 };

typedef struct {
    Arena *arena;
    Options *options;
    GPtrArray *paths, *flags, *enable, *disable;
    GError **error;
} Parser;

G_GNUC_PRINTF(2, 3) static bool fail(Parser *parser, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    g_propagate_error(parser->error,
                      g_error_new_valist(G_OPTION_ERROR, G_OPTION_ERROR_FAILED, format, arguments));
    va_end(arguments);
    return false;
}

static bool read_count(const char *text, int64_t maximum, int64_t *count) {
    gint64 number;
    if (!g_ascii_string_to_signed(text, 10, 1, maximum, &number, NULL))
        return false;
    *count = number;
    return true;
}

static bool read_number(Parser *parser, OptionId id, const char *text, int maximum, int *number) {
    int64_t count;
    if (!read_count(text, maximum, &count))
        return fail(parser, "%s takes a whole number from 1 to %d, not '%s'", table[id].name,
                    maximum, text);
    *number = (int)count;
    return true;
}

static bool read_dimensions(Parser *parser, OptionId id, const char *text, int64_t sizes[3]) {
    g_auto(GStrv) parts = g_strsplit(text, ",", -1);
    guint count = g_strv_length(parts);
    bool is_valid = count >= 1 && count <= 3;
    for (guint i = 0; is_valid && i < 3; i++)
        is_valid = read_count(i < count ? g_strstrip(parts[i]) : "1", G_MAXUINT32, &sizes[i]);
    return is_valid || fail(parser, "%s takes one to three positive numbers, as in 16,16, not '%s'",
                            table[id].name, text);
}

static bool read_rules(Parser *parser, OptionId id, const char *text, GPtrArray *rules) {
    guint old_length = rules->len;
    g_auto(GStrv) names = g_strsplit_set(text, ", ", -1);
    for (char **name = names; *name; name++)
        if (**name)
            g_ptr_array_add(rules, arena_strdup(parser->arena, *name));
    return rules->len > old_length || fail(parser, "%s needs a rule's name", table[id].name);
}

static bool read_colour(Parser *parser, const char *text) {
    static const char *const names[] = {
        [COLOUR_AUTO] = "auto", [COLOUR_ALWAYS] = "always", [COLOUR_NEVER] = "never"};
    for (size_t i = 0; i < G_N_ELEMENTS(names); i++) {
        if (strcmp(text, names[i]) == 0) {
            parser->options->colour = (ColourChoice)i;
            return true;
        }
    }
    return fail(parser, "--color takes auto, always or never, not '%s'", text);
}

static bool apply_value(Parser *parser, OptionId id, const char *value) {
    Options *options = parser->options;
    EngineRequest *request = &options->request;
    switch (id) {
    case OPTION_FORMAT:
        return report_format_from_name(value, &options->format) ||
               fail(parser, "unknown format '%s'; use %s", value, table[id].help);
    case OPTION_COLOUR:
        return read_colour(parser, value);
    case OPTION_ENABLE:
        return read_rules(parser, id, value, parser->enable);
    case OPTION_DISABLE:
        return read_rules(parser, id, value, parser->disable);
    case OPTION_GRID:
        return read_dimensions(parser, id, value, request->grid);
    case OPTION_BLOCK:
        return read_dimensions(parser, id, value, request->block);
    case OPTION_JOBS:
        return read_number(parser, id, value, MAX_JOBS, &request->jobs);
    case OPTION_TIME_LIMIT:
        return read_number(parser, id, value, MAX_LIMIT, &request->time_limit);
    case OPTION_MEMORY_LIMIT:
        return read_number(parser, id, value, MAX_LIMIT, &request->memory_limit);
    case OPTION_CLIENT:
        return read_number(parser, id, value, G_MAXINT, &options->client);
    case OPTION_BUILD_FOLDER:
        request->build_folder = value;
        return true;
    case OPTION_BASELINE:
        request->baseline = value;
        return true;
    case OPTION_WRITE_BASELINE:
        request->new_baseline = value;
        return true;
    case OPTION_EXPLAIN:
        options->action = ACTION_EXPLAIN;
        options->rule = value;
        return true;
    default:
        g_assert_not_reached();
    }
}

static void apply_switch(Options *options, OptionId id) {
    static const Action actions[OPTION_COUNT] = {[OPTION_LIST_RULES] = ACTION_LIST_RULES,
                                                 [OPTION_LSP] = ACTION_SERVE,
                                                 [OPTION_STDIO] = ACTION_SERVE,
                                                 [OPTION_VERSION] = ACTION_VERSION,
                                                 [OPTION_HELP] = ACTION_HELP};
    if (actions[id] != ACTION_LINT)
        options->action = actions[id];
    options->is_quiet |= id == OPTION_QUIET;
    options->lists_coverage |= id == OPTION_COVERAGE;
    options->fixes |= id == OPTION_FIX;
    options->shows_diff |= id == OPTION_DIFF;
    options->request.skips_unrelated |= id == OPTION_SKIP_UNRELATED;
    options->request.no_cache |= id == OPTION_NO_CACHE;
    options->request.dumps_walks |= id == OPTION_DUMP_WALKS;
    options->request.dumps_ir |= id == OPTION_DUMP_IR;
}

// If the word is this option, returns its attached value (as in -j4 and --jobs=4) through `value`.
static bool is_spelled(const char *word, const char *name, const char **value) {
    if (!name || !g_str_has_prefix(word, name))
        return false;
    const char *rest = word + strlen(name);
    if (*rest && *rest != '=' && !(strcmp(name, "-j") == 0 && g_ascii_isdigit(*rest)))
        return false;
    *value = *rest ? rest + (*rest == '=') : NULL;
    return true;
}

// Each `take` function returns how many words it took: 0 if they are not for it, -1 on error.
static int take_option(Parser *parser, const char *const *words) {
    for (OptionId id = 0; id < OPTION_COUNT; id++) {
        const Option *option = &table[id];
        const char *attached;
        if (!is_spelled(words[0], option->name, &attached) &&
            !is_spelled(words[0], option->alias, &attached))
            continue;
        const char *value = attached || !option->value ? attached : words[1];
        if (!option->value && !value) {
            apply_switch(parser->options, id);
            return 1;
        }
        if (!option->value)
            fail(parser, "%s takes no value", option->name);
        else if (!value || !*value)
            fail(parser, "%s needs a value: %s", option->name, option->value);
        else if (apply_value(parser, id, value))
            return attached ? 1 : 2;
        return -1;
    }
    return 0;
}

static int take_flag(Parser *parser, const char *const *words) {
    int taken = engine_flag_length(words, parser->error);
    for (int i = 0; i < taken; i++)
        g_ptr_array_add(parser->flags, (void *)words[i]);
    return taken;
}

static bool take_all(Parser *parser, const char *const *words) {
    while (*words && strcmp(*words, "--") != 0) {
        if (**words != '-') {
            g_ptr_array_add(parser->paths, (void *)*words++);
            continue;
        }
        int taken = take_option(parser, words);
        if (taken == 0)
            taken = take_flag(parser, words);
        if (taken == 0)
            fail(parser, "unknown option '%s' (see --help)", *words);
        if (taken <= 0)
            return false;
        words += taken;
    }
    for (words += *words != NULL; *words; words++)
        g_ptr_array_add(parser->paths, (void *)*words);
    return true;
}

static bool check_combination(Parser *parser) {
    const Options *options = parser->options;
    const EngineRequest *request = &options->request;
    if (options->action != ACTION_LINT)
        return true;
    if (!request->paths[0] && !request->build_folder)
        return fail(parser, "name the files or folders to check, as in 'cudalint .' (see --help)");
    if (request->new_baseline && (request->baseline || options->fixes || options->shows_diff))
        return fail(parser, "--write-baseline cannot go with --baseline, --fix or --diff");
    return true;
}

static const char *const *finish_list(GPtrArray *list) {
    g_ptr_array_add(list, NULL);
    return (const char *const *)list->pdata;
}

bool options_parse(Arena *arena, const char *const *words, Options *options, GError **error) {
    *options = (Options){.format = REPORT_TEXT};
    Parser parser = {
        arena, options, arena_list(arena), arena_list(arena), arena_list(arena), arena_list(arena),
        error};
    if (!take_all(&parser, words))
        return false;
    options->request.paths = finish_list(parser.paths);
    options->request.flags = finish_list(parser.flags);
    options->request.enable = finish_list(parser.enable);
    options->request.disable = finish_list(parser.disable);
    return check_combination(&parser);
}

void options_print_help(FILE *out) {
    fputs("Usage: cudalint [options] [nvcc flags] PATH...\n\n"
          "Finds faults in CUDA code without running it. A PATH is a file or a folder.\n"
          "Flags such as -arch, -gencode, -I, -D, -std and -include are spelled as for nvcc.\n\n",
          out);
    for (OptionId id = 0; id < OPTION_COUNT; id++) {
        const Option *option = &table[id];
        g_autoptr(GString) usage = g_string_new(NULL);
        if (option->alias)
            g_string_printf(usage, "%s, ", option->alias);
        g_string_append(usage, option->name);
        if (option->value)
            g_string_append_printf(usage, "%c%s", option->name[1] == '-' ? '=' : ' ',
                                   option->value);
        fprintf(out, "  %-23s %s\n", usage->str, option->help);
    }
    fputs("\nExit status: 0 clean, 1 findings, 2 could not do the job.\n", out);
}
